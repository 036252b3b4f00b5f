"""Softmax with a temperature, and softmax exactly as it is written, where that overflows."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from nncore.activations import softmax
from nncore.floats import Array, as_floats


def plain_shares(scores: ArrayLike) -> Array:
    """Each score over the sum of them all. As on paper, 0.1 + 0.2 − 0.3 is a sum of 0."""
    a = as_floats(scores)
    with np.errstate(all="ignore"):
        shares: Array = a / a.sum().round(10)
    return shares


def are_probabilities(values: ArrayLike) -> bool:
    return bool(np.all((as_floats(values) >= 0) & (as_floats(values) <= 1 + 1e-9)))


def tempered_softmax(scores: ArrayLike, temperature: ArrayLike) -> Array:
    """softmax(a / T), for T > 0. Scores (K,) at temperatures (N, 1) give shape (N, K)."""
    return softmax(as_floats(scores) / as_floats(temperature))


class SoftmaxSteps(NamedTuple):
    exponentials: Array
    total: Array
    y: Array


def naive_softmax(scores: ArrayLike) -> SoftmaxSteps:
    """exp(a_k) / Σ exp(a_i) as it is written, so ∞/∞ and 0/0 give NaN. Shape (K,) or (N, K)."""
    with np.errstate(all="ignore"):
        exponentials = np.exp(as_floats(scores))
        total = exponentials.sum(axis=-1, keepdims=True)
        return SoftmaxSteps(exponentials, total, exponentials / total)


def subtract_largest(scores: ArrayLike) -> Array:
    """a − max(a), for each row. The largest exponential is then exp(0) = 1."""
    a = as_floats(scores)
    return a - a.max(axis=-1, keepdims=True)


def exp_limits(dtype: DTypeLike) -> tuple[float, float]:
    """Below the first number exp rounds to 0, and above the second it overflows to ∞."""
    floats = np.finfo(np.dtype(dtype).name)
    return math.log(floats.smallest_subnormal) - math.log(2), math.log(floats.max)
