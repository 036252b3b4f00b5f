from pages.arrays.settings import edit_cell
from pages.arrays.story import drag_amount


def day(sunshine, friends):
    def drag_both(hand):
        hand.drag(drag_amount, (sunshine, 1), index=0)
        hand.drag(drag_amount, (friends, 1), index=1)

    return drag_both


GESTURES = {
    1: day(1, 0.5),
    3: lambda hand: hand.set(axis="1"),
    6: day(0.2, 0.9),
    8: lambda hand: hand.set(cell=9),
    10: lambda hand: hand.enter(edit_cell, 3, array="bias", index=2),
}


def FACTS():
    return {}
