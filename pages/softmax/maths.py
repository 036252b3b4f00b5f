"""Softmax with a temperature, and softmax exactly as it is written, where that overflows."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from nncore.activations import softmax
from nncore.floats import Array, as_floats


def tempered_softmax(scores: ArrayLike, temperature: ArrayLike) -> Array:
    """softmax(a / T), for T > 0. Scores (K,) at temperatures (N, 1) give shape (N, K)."""
    return softmax(as_floats(scores) / as_floats(temperature))


class SoftmaxSteps(NamedTuple):
    exponentials: Array
    total: Array
    y: Array


def naive_softmax(scores: ArrayLike) -> SoftmaxSteps:
    """exp(a_k) / Σ exp(a_i) with no guard, so ∞/∞ and 0/0 give NaN. Shape (K,) or (N, K)."""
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
