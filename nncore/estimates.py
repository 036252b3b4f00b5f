"""A mini-batch's mean loss as an estimate of the whole set's."""

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array
from nncore.losses import target_rows
from nncore.probabilities import log_softmax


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
