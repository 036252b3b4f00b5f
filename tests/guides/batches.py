import numpy as np

from neuron_lab.reader import shipped_network
from neuron_lab.reader.scoring import SCORING
from nncore.metrics import surest_mistakes
from pages.batches.browsing import leaf_through
from pages.batches.confusion import pick_cell
from pages.batches.shapes import resize_batch


def find_a_mistake(hand):
    hand.wait()
    hand.drag(leaf_through, (0.062, 0))


GESTURES = {
    2: find_a_mistake,
    5: lambda hand: hand.drag(pick_cell, (4.5, 9.5)),
    6: lambda hand: hand.drag(resize_batch, (237, 5)),
    8: lambda hand: hand.set(axis="1"),
}


def FACTS():
    scored = SCORING.start().result()
    right = scored.confusion.trace()
    surest = surest_mistakes(scored.probabilities, scored.labels)[0]
    # Small whole numbers in the words are not checked with the others.
    assert (scored.labels[surest], scored.answers[surest]) == (5, 3)
    assert np.argmax(scored.confusion * (1 - np.eye(10))) == 94
    assert scored.answers[:3].tolist() == [7, 2, 1]
    sure = 100 * scored.probabilities[surest].max()
    return {
        3: [scored.count, scored.count - right, right, 100 * right / scored.count],
        4: [sure, int(sure)],
        6: [scored.count],
        7: shipped_network().weights[0].shape,
    }
