"""From scores to probabilities."""

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array, as_floats


def softmax(scores: ArrayLike) -> Array:
    """y_k = exp(a_k) / Σ exp(a_i), for each row. Shape (K,) or (N, K), kept."""
    a = as_floats(scores)
    # Taking off the row's maximum cancels in the fraction, and exp cannot overflow.
    exponentials = np.exp(a - a.max(axis=-1, keepdims=True))
    return exponentials / exponentials.sum(axis=-1, keepdims=True)


def log_softmax(scores: ArrayLike) -> Array:
    """log y_k = a_k − log Σ exp(a_i). Finite even where y_k rounds to 0."""
    a = as_floats(scores)
    shifted = a - a.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
