"""A neuron with an activation, and the activation's slope."""

import numpy as np


def dimmer(x, w, b):
    a = w * x + b
    power = np.exp(-a)
    y = 1 / (1 + power)
    return y


def neuron(x, w, b, h):
    a = w * x + b
    a = np.round(a, 10)  # as on paper
    return h(a)


def slope(h, a):
    run = 0.000001
    rise = h(a) - h(a - run)
    return rise / run
