from pages.gradients.settings import Drop
from pages.gradients.slope import drag_weight
from pages.gradients.terrain import drop_ball, track

GESTURES = {
    1: lambda hand: hand.drag(drag_weight, (3, 0.5)),
    4: lambda hand: hand.set(epsilon=0.05),
    7: lambda hand: hand.drag(drop_ball, (0.3, 0.3)),
    10: lambda hand: hand.set(rate=0.4),
}


def FACTS():
    rates = (0.3, 0.7)
    return {10: [rate for rate in rates if track(Drop("bowl", (-3, 4), rate), "sgd").settled <= 10]}
