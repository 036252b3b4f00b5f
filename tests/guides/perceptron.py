from nncore.perceptron import GATE_INPUTS, Perceptron
from pages.perceptron.machine import flip
from pages.perceptron.settings import move_line, set_threshold


def both_switches(hand):
    hand.drag(flip, (1, 1), index=0)
    hand.drag(flip, (1, 1), index=1)


GESTURES = {
    1: both_switches,
    3: lambda hand: hand.set(w1=0.8),
    5: lambda hand: hand.enter(set_threshold, 0.6),
    6: lambda hand: hand.drag(move_line, (0.25, 0.25), knob="move"),
    8: lambda hand: hand.drag(move_line, (0, 0.6), knob="turn"),
    9: lambda hand: hand.drag(move_line, (0.25, 0.25), knob="move"),
}


def FACTS():
    sums = Perceptron((0.5, 0.5), 0).weighted_sum(GATE_INPUTS)
    return {4: sums, 5: sums}
