from nncore.network import textbook_network
from pages.forward.settings import drag_input, edit


def today(hand):
    hand.drag(drag_input, (1, 0), index=0)
    hand.drag(drag_input, (0.5, 0), index=1)


GESTURES = {
    1: today,
    3: lambda hand: hand.click("set", name="pick", value=1),
    4: lambda hand: hand.enter(edit, 1, index=5),
    9: lambda hand: hand.enter(edit, 1, index=12),
}


def FACTS():
    return {9: [len(textbook_network().parameters)]}
