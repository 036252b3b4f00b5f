import numpy as np

from nncore.activations import softmax
from pages.softmax.settings import NEW_SCORES, drag_score, drag_shift, drag_temperature

GESTURES = {
    1: lambda hand: hand.drag(drag_score, (5, 1), index=1),
    2: lambda hand: hand.drag(drag_score, (-2, 0), index=0),
    4: lambda hand: hand.drag(drag_score, (0, 1), index=1),
    7: lambda hand: hand.drag(drag_temperature, (1, 0)),
    8: lambda hand: hand.drag(drag_shift, (900, 0)),
    10: lambda hand: hand.set(task="regression"),
}


def FACTS():
    asked = {4: [0.9], 7: [0.5]}  # limits that a question sets
    return {3: [np.e], 6: softmax(NEW_SCORES[:3])} | asked
