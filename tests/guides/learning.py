from pages.learning.diary import read_day
from pages.learning.run import go


def days(count):
    def press(hand):
        for _ in range(count):
            hand.click(go, by=1)

    return press


GESTURES = {
    1: lambda hand: hand.drag(read_day, (0, 2), (0, 4)),
    5: days(2),
    6: days(12),
    7: lambda hand: hand.set(rate=0.4),
    9: lambda hand: hand.set(rate=1),
}


def FACTS():
    return {}
