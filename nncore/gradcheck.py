"""Numerical differentiation, to check backpropagation with."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array


def numerical_gradient(f: Callable[[Array], float], point: ArrayLike, h: float = 1e-5) -> Array:
    """(f(p + h) − f(p − h)) / 2h, nudging one coordinate of p at a time."""
    p = np.array(point, dtype=np.float64)
    gradient = np.zeros_like(p)
    for index in np.ndindex(p.shape):
        nudge = np.zeros_like(p)
        nudge[index] = h
        gradient[index] = (f(p + nudge) - f(p - nudge)) / (2 * h)
    return gradient
