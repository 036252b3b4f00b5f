"""A loss taken apart: what each output adds to it, and how well a mini-batch estimates it."""

import numpy as np
from numpy.typing import ArrayLike

from nncore.activations import log_softmax
from nncore.floats import Array, as_floats
from nncore.losses import target_rows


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


def example_losses(scores: ArrayLike, labels: ArrayLike) -> Array:
    """Each row's cross-entropy, −log y_t. Scores (N, K) and labels (N,) give (N,)."""
    log_y = log_softmax(scores)
    return -np.sum(target_rows(labels, log_y.shape) * log_y, axis=1)


def shuffled_rows(count: int, seed: int) -> Array:
    """The row numbers in a random order. Its first n are a mini-batch of size n."""
    return np.random.default_rng(seed).permutation(count)


def running_means(values: Array) -> Array:
    """The mean of the first value, of the first two, and so on. (N,) → (N,)."""
    return np.cumsum(values) / np.arange(1, len(values) + 1)


def standard_error(values: Array, size: int) -> float:
    """How far the mean of `size` of the N values, drawn without repeats, strays from theirs.

    It is the root mean square distance, σ / √size × √((N − size) / (N − 1)).
    """
    count = len(values)
    if not 1 <= size <= count:
        raise ValueError(f"a batch holds 1 to {count} of these values, not {size}")
    return float(np.std(values) * np.sqrt((count - size) / (size * max(count - 1, 1))))
