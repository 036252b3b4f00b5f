from pages.backprop.chain import RATE, drag_weight, small_passes, update_chain
from pages.backprop.scores import drag_score
from pages.backprop.settings import BOOK, move


def five_clicks(action):
    def solve(hand):
        for _ in range(5):
            hand.click(action, **({"by": 1} if action is move else {}))

    return solve


GESTURES = {
    1: lambda hand: hand.drag(drag_weight, (2.2, 0.5), index=1),
    3: lambda hand: hand.drag(drag_weight, (-0.5, 0.5), index=0),
    5: five_clicks(update_chain),
    8: five_clicks(move),
    11: lambda hand: hand.drag(drag_score, (3.9, 0.5), index=2),
}


def FACTS():
    gradients, count = small_passes((2.5, 3), (11,)).gradients, len(BOOK.parameters)
    losses = [small_passes((2.5, y / 5), (11,)).loss for y in (14, 16)]
    return {
        2: [gradients.deltas[0], 14, 16, *losses],
        5: RATE * gradients.vector(),
        10: [count, 2 * count],
    }
