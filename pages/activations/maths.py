"""Where an activation is so flat that a change in the sum hardly gets through."""

from functools import cache

import numpy as np

from nncore.activations import Activation, sigmoid

FLAT_SLOPE = 0.05


@cache
def flat_stretches(activation: Activation) -> list[tuple[float, float]]:
    """Each (from, to) of a in which h′(a) < 0.05, to two decimals. An open end is infinite."""
    a = np.arange(-1000, 1001) / 100
    flat = activation.derivative(a) < FLAT_SLOPE
    a[0], a[-1] = -np.inf, np.inf
    changes = np.flatnonzero(np.diff(flat, prepend=False, append=False))
    return [(float(a[start]), float(a[stop - 1])) for start, stop in changes.reshape(-1, 2)]


def rise(h: Activation, a: float, run: float) -> float:
    """h(a + run) − h(a), also where both round to 1."""
    if h.name not in ("sigmoid", "tanh"):
        return float(h.function(a + run) - h.function(a))
    # Both are symmetric, and tanh a = 2 sigmoid(2a) − 1. Near 0, floats lose no figures.
    scale, left = 2 if h.name == "tanh" else 1, min(a, -a - run)
    return float(scale * (sigmoid(scale * (left + run)) - sigmoid(scale * left)))
