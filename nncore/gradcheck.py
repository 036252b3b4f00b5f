"""Numerical differentiation, to check backpropagation with."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array


def numerical_gradient(
    f: Callable[[Array], float], point: ArrayLike, h: float | None = None
) -> Array:
    """(f(p + h) − f(p − h)) / 2h, nudging one coordinate of p at a time.

    An array of floats is nudged in place and then put back, so f may ignore its argument and
    read the network that owns the array. h is 1e-5, or 1e-3 for the coarser float32.
    """
    if isinstance(point, dict) or (isinstance(point, list | tuple) and any(map(is_array, point))):
        raise ValueError("pass one array at a time, such as network.weights[0] or .parameters")
    in_place = isinstance(point, np.ndarray) and point.dtype.char in "fd" and point.flags.writeable
    p = np.asarray(point) if in_place else np.array(point, dtype=np.float64)
    if h is None:
        h = 1e-3 if p.dtype == np.float32 else 1e-5
    gradient = np.zeros(p.shape)
    for index in np.ndindex(p.shape):
        start = p[index]
        try:
            p[index] = high = start + h
            above = one_number(f(p.astype(np.float64)))
            p[index] = low = start - h
            below = one_number(f(p.astype(np.float64)))
        finally:
            p[index] = start
        if high == low and p.itemsize == 4:
            raise ValueError(f"a nudge of h = {h} is too small to change {start} in float32")
        # float32 rounds the nudge, so there it is measured.
        gradient[index] = (above - below) / (float(high - low) if p.itemsize == 4 else 2 * h)
    if is_array(point) and not in_place and not gradient.any() and f(p) == f(p + np.pi):
        raise ValueError("f ignores its argument, so pass a writable float32 or float64 array")
    return gradient


def is_array(value: object) -> bool:
    return isinstance(value, np.ndarray)


def one_number(value: ArrayLike) -> float:
    if np.size(value) != 1:
        raise ValueError(
            f"f must return one number, not shape {np.shape(value)}. "
            "For a batch of points, use [numerical_gradient(f, point) for point in points]"
        )
    return float(np.asarray(value).item())
