import math

from nncore import ACTIVATIONS
from pages.activations.curves import move_along, move_input

GESTURES = {
    1: lambda hand: hand.drag(move_input, (0.8, 0)),
    3: lambda hand: hand.drag(move_input, (0.75, 0)),
    4: lambda hand: hand.drag(move_along, (-2, 0)),
    6: lambda hand: hand.drag(move_along, (0, 0)),
    9: lambda hand: hand.drag(move_along, (-2, 0)),
}


def FACTS():
    slopes, middle = ACTIVATIONS["sigmoid"].derivative([0, 5]), 6 / 10
    asked = [0.7, 0.9, 0.2]  # the bounds that questions set
    return {1: [middle], 3: asked, 4: [math.e, *asked], 7: slopes, 8: [middle]}
