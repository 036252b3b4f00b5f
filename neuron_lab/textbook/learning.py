"""A neuron's answer, and the rule by which it learns."""


def answer(w1, w2, b, x1, x2):
    a = w1 * x1 + w2 * x2 + b
    return int(round(a, 10) > 0)  # as on paper


def answer_firing_on_tie(w1, w2, b, x1, x2):
    a = w1 * x1 + w2 * x2 + b
    return int(round(a, 10) >= 0)


def update(w1, w2, b, x1, x2, t, y, eta):
    error = t - y
    w1 = w1 + eta * error * x1
    w2 = w2 + eta * error * x2
    b = b + eta * error
    return w1, w2, b
