from nncore import Node
from pages.graphs.settings import move_input, step, write_expression


def two_steps(hand):
    for _ in range(2):
        hand.click(step, by=1)


GESTURES = {
    1: lambda hand: hand.drag(move_input, (4, 1), index=1),
    4: two_steps,
    5: lambda hand: hand.drag(move_input, (5, 1), index=1),
    9: lambda hand: hand.drag(move_input, (250, 1), index=1),
    11: lambda hand: hand.enter(write_expression, "x × (x + 1)"),
}


def FACTS():
    return {2: [(Node(100) * 2 * 1.1).value]}
