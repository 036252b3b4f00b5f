"""The array type that every other module works on, and the checks that data passes on its way in."""

import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
# Evaluated lazily, so importing nncore does not load numpy.random, which a browser must fetch.
type Seed = np.random.Generator | int | None
MOST_PRODUCTS = 2**31 - 1


def as_floats(values: ArrayLike) -> Array:
    """A scalar, list or array as floats. float32 stays float32, which is twice as fast."""
    array = np.asarray(values)
    if array.dtype.char in "fd":
        return array
    if array.dtype.kind == "c":
        raise ValueError("expected real numbers, not complex ones")
    return array.astype(np.float32 if array.dtype == np.float16 else np.float64)


def check_finite(rows: Array, name: str) -> None:
    """Raise at the first row that holds NaN or infinity, which would spread to every weight."""
    # The sum of squares is one quick pass, and it is finite only if every number is.
    if rows.dtype.kind != "f" or math.isfinite(np.vdot(rows, rows)):
        return
    for place in np.argwhere(~np.isfinite(np.atleast_2d(rows)))[:1]:
        value = np.atleast_2d(rows)[tuple(place)]
        raise ValueError(f"row {place[0]} of the {name} holds {value}, which is no finite number")


def dot_without_blas(a: Array, b: Array, out: Array | None = None) -> Array:
    """A browser's einsum counts its products in 32 bits, so a large batch goes in halves."""
    if a.ndim == 1 or len(a) * b.size <= MOST_PRODUCTS:
        return np.einsum("...j,jk->...k", a, b, out=out)
    halves = [dot_without_blas(half, b) for half in np.array_split(a, 2)]
    return np.concatenate(halves, out=out)


def quickest_dot(weights: int) -> Callable[..., Array]:
    """In a browser NumPy has no BLAS, and einsum is three times as fast for a large network."""
    if sys.platform == "emscripten" and weights > 2000:
        return dot_without_blas
    return np.ndarray.dot
