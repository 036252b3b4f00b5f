"""How wrong an output y is, given its target t. A batch's loss is the mean over its rows."""

import numpy as np
from numpy.typing import ArrayLike

from nncore.activations import log_softmax
from nncore.floats import Array, as_floats


def one_hot(labels: ArrayLike, classes: int) -> Array:
    """A row of zeros for each label, with a 1 in that label's place. (N,) → (N, classes)."""
    matches = as_floats(labels)[..., np.newaxis] == np.arange(classes)
    if np.count_nonzero(matches) != np.size(labels):
        raise ValueError(f"labels must be whole numbers from 0 to {classes - 1}")
    return matches.astype(float)


def target_rows(targets: ArrayLike, shape: tuple[int, ...]) -> Array:
    """Targets as rows that fit outputs of shape (N, K). They may be given as N labels."""
    t = np.asarray(targets)
    rows, columns = shape
    if t.shape == shape or (rows == 1 and t.shape == (columns,)):
        return t.reshape(shape)
    if t.ndim <= 1 and t.size == rows:
        return t.reshape(shape) if columns == 1 else one_hot(t.reshape(rows), columns)
    raise ValueError(f"targets of shape {t.shape} do not fit outputs of shape {shape}")


def half_squared_error(outputs: ArrayLike, targets: ArrayLike) -> float:
    """½ Σ (y − t)², which some books call the mean squared error."""
    y = np.atleast_2d(as_floats(outputs))
    return float(0.5 * np.sum((y - target_rows(targets, y.shape)) ** 2) / len(y))


def mean_squared_error(outputs: ArrayLike, targets: ArrayLike) -> float:
    """The true mean of (y − t)²."""
    y = np.atleast_2d(as_floats(outputs))
    return float(np.mean((y - target_rows(targets, y.shape)) ** 2))


def cross_entropy(probabilities: ArrayLike, targets: ArrayLike, guard: float = 0.0) -> float:
    """−Σ t log(y + guard). A guard of 1e-7 caps the loss at 16.118."""
    y = np.atleast_2d(as_floats(probabilities))
    t = target_rows(targets, y.shape)
    wanted = t > 0  # the other terms are 0, even where y is 0
    with np.errstate(divide="ignore"):
        return float(np.sum(-t[wanted] * np.log(y[wanted] + guard)) / len(y))


def softmax_cross_entropy(scores: ArrayLike, targets: ArrayLike) -> float:
    """The cross-entropy of softmax(scores), in one step that needs no guard."""
    log_y = np.atleast_2d(log_softmax(scores))
    return float(np.sum(-target_rows(targets, log_y.shape) * log_y) / len(log_y))
