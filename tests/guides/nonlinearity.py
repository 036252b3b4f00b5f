import numpy as np

from pages.nonlinearity.chain import tilt
from pages.nonlinearity.fitting import XS, add_unit, move_corner
from pages.nonlinearity.grid import move_weights
from pages.nonlinearity.maths import bump_curve


def level_line(hand):
    hand.drag(move_corner, (-3, 0.25), index=0)
    hand.drag(move_corner, (3, 0.25), index=1)


def add_five(hand):
    for _ in range(5):
        hand.click(add_unit)


GESTURES = {
    1: level_line,
    3: lambda hand: hand.drag(tilt, (1, -1)),
    4: lambda hand: hand.drag(move_weights, (1, -1), layer=1, row=0),
    5: lambda hand: hand.drag(move_weights, (1, 1), layer=2, row=0),
    9: lambda hand: hand.drag(move_corner, (1, -1), index=0),
    10: lambda hand: hand.drag(move_corner, (0, 1.5), index=1),
    11: add_five,
}


def FACTS():
    # The hill is symmetric, so the best line is level, halfway between its foot and its top.
    least_gap = np.ptp(bump_curve(XS)) / 2
    return {1: [least_gap, 1.5], 10: [0.4], 11: [0.2]}  # with the bounds that the questions set
