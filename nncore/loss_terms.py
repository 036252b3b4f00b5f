"""A loss taken apart: what each output adds to it, and how it changes with one of them."""

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array, as_floats


def squared_error_terms(y: ArrayLike, t: ArrayLike) -> Array:
    """(y − t)² for each output. The shape is kept."""
    return (as_floats(y) - as_floats(t)) ** 2


def cross_entropy_terms(y: ArrayLike, t: ArrayLike, guard: float = 0.0) -> Array:
    """−t log(y + guard) for each output. Where t is 0 so is the term, even if y is 0."""
    t = as_floats(t)
    with np.errstate(divide="ignore"):
        return -t * np.log(np.where(t > 0, as_floats(y) + guard, 1))


def with_probability(y: ArrayLike, k: int, p: ArrayLike) -> Array:
    """y with y_k = p, and the others scaled so that the sum is 1. p of shape (N,) gives (N, K)."""
    chosen = np.arange(np.size(y)) == k
    others = np.where(chosen, 0, as_floats(y))
    if not others.any():
        others = np.where(chosen, 0.0, 1.0)
    p = as_floats(p)[..., None]
    return p * chosen + (1 - p) * (others / others.sum())


def whole_hundredths(y: Array) -> Array:
    """Probabilities (K,) rounded to 0.01, still summing to 1: the largest remainders round up."""
    whole, remainders = np.divmod(np.round(100 * y, 9), 1)
    whole[np.argsort(-remainders, kind="stable")[: 100 - int(whole.sum())]] += 1
    return whole / 100
