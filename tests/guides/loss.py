import numpy as np

from nncore.losses import cross_entropy
from pages.loss.guarding import drag_score
from pages.loss.sampling import drag_batch, draw_next
from pages.loss.settings import EXAMPLE, WHOLE_SET
from pages.loss.table import drag_probability


def four_more(hand):
    hand.wait()
    for _ in range(4):
        hand.click(draw_next)


def larger_batches(hand):
    hand.wait()
    hand.drag(drag_batch, (3, 2))


GESTURES = {
    1: lambda hand: hand.drag(drag_probability, (0.26, 2), digit=2),
    2: lambda hand: hand.drag(drag_probability, (0.7, 0), digit=2),
    3: lambda hand: hand.set(target=7),
    4: lambda hand: hand.drag(drag_probability, (0.99, 7), digit=7),
    5: lambda hand: hand.drag(drag_probability, (0.02, 2), digit=2),
    8: lambda hand: hand.drag(drag_score, (50, 50)),
    10: four_more,
    11: larger_batches,
}


def FACTS():
    """0.3, 0.9 and 0.1 are limits that a question sets."""
    return {
        1: [0.3],
        4: [0.9],
        5: np.exp([1, -2]),
        6: [cross_entropy(EXAMPLE, 2)],
        10: [WHOLE_SET],
        11: [WHOLE_SET, 0.1],
    }
