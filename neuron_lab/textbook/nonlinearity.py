"""Layers that collapse into one, and neurons that make corners."""

import numpy as np


def chain(x, c, depth, h):
    z = x
    for _ in range(depth - 1):
        z = h(c * z)
    return c * z


def two_layers(x, W1, b1, W2, b2, h):
    z = h(x @ W1 + b1)
    return z @ W2 + b2


def collapse(W1, b1, W2, b2):
    W = W1 @ W2
    b = b1 @ W2 + b2
    return W, b


def bent_line(x, corners, v, b, h):
    a = x - corners
    z = h(a)
    return np.dot(z, v) + b
