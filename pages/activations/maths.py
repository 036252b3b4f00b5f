"""Where an activation is so flat that a change in the sum hardly gets through."""

import numpy as np

from nncore.activations import Activation

FLAT_SLOPE = 0.05


def flat_stretches(activation: Activation) -> list[tuple[float, float]]:
    """Each (from, to) of a in which h′(a) < 0.05, to two decimals. An open end is infinite."""
    a = np.arange(-1000, 1001) / 100
    flat = activation.derivative(a) < FLAT_SLOPE
    a[0], a[-1] = -np.inf, np.inf
    changes = np.flatnonzero(np.diff(flat, prepend=False, append=False))
    return [(float(a[start]), float(a[stop - 1])) for start, stop in changes.reshape(-1, 2)]
