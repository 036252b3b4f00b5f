"""One neuron, and a gate made of it."""


def AND(x1, x2):
    w1, w2, b = 0.5, 0.5, -0.7
    a = w1 * x1 + w2 * x2 + b
    if a > 0:
        return 1
    return 0


def neuron(x1, x2, w1, w2, b):
    a = w1 * x1 + w2 * x2 + b
    a = round(a, 12)  # so that 0.1 + 0.2 - 0.3 is 0, as on paper
    return a, int(a > 0)


def neuron_firing_on_tie(x1, x2, w1, w2, b):
    a, y = neuron(x1, x2, w1, w2, b)
    return a, int(y or a == 0)
