"""How wrong an output y is, given its target t. A batch's loss is the mean over its rows."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nncore.activations import log_softmax
from nncore.floats import Array, as_floats, check_finite
from nncore.gradcheck import numerical_gradient


def one_hot(labels: ArrayLike, classes: int) -> Array:
    """A row of zeros for each label, with a 1 in that label's place. (N,) → (N, classes)."""
    labels = np.asarray(labels)
    if labels.dtype.kind in "SU":
        raise ValueError("labels are numbers: np.unique(labels, return_inverse=True)[1] gives them")
    labels = labels[:, 0] if labels.shape[1:] == (1,) else labels
    matches = labels[..., np.newaxis] == np.arange(classes)
    if np.count_nonzero(matches) != labels.size:
        row = matches.any(axis=-1).argmin()
        raise ValueError(
            f"labels must be whole numbers from 0 to {classes - 1}, "
            f"but row {row} holds {labels.item(row)!r}"
        )
    return matches.astype(float)


def target_rows(targets: ArrayLike, shape: tuple[int, ...]) -> Array:
    """Targets as rows of floats that fit outputs of shape (N, K). They may be given as N labels."""
    t = np.asarray(targets)
    if t.shape == shape and t.size and t.ndim == 2:
        return as_floats(t)
    if len(shape) != 2 or 0 in shape:
        raise ValueError(f"expected at least one row of outputs, not shape {shape}")
    rows, columns = shape
    if t.size == rows * columns and t.ndim <= 1 and 1 in shape:
        return as_floats(t).reshape(shape)
    if t.size == rows and t.shape in ((), (rows,), (rows, 1)):
        return one_hot(t.reshape(rows), columns)
    raise ValueError(f"targets of shape {t.shape} do not fit outputs of shape {shape}")


def class_labels(targets: ArrayLike, shape: tuple[int, ...]) -> Array:
    """The class of each row of outputs (N, K), from labels or from one-hot rows."""
    t = target_rows(targets, shape)
    t = np.hstack([1 - t, t]) if shape[1] == 1 else t
    labels: Array = t.argmax(axis=1)
    if np.count_nonzero(t) != len(t) or (t[np.arange(len(t)), labels] != 1).any():
        raise ValueError("labels must be classes, counted from 0, or one-hot rows")
    return labels


def paired_rows(outputs: ArrayLike, targets: ArrayLike) -> tuple[Array, Array]:
    """y and t, both of shape (N, K)."""
    y = np.atleast_2d(as_floats(outputs))
    t = target_rows(targets, y.shape)
    check_finite(t, "targets")
    return y, t


def check_probabilities(rows: Array, name: str) -> None:
    outside = (rows < 0) | (rows > 1)
    if outside.any():
        row, value = outside.any(axis=1).argmax(), rows[outside][0]
        raise ValueError(f"row {row} of the {name} holds {value:g}, which is not from 0 to 1")


def half_squared_error(outputs: ArrayLike, targets: ArrayLike) -> float:
    """½ Σ (y − t)², which some books call the mean squared error."""
    y, t = paired_rows(outputs, targets)
    return float(0.5 * np.sum((y - t) ** 2) / len(y))


def mean_squared_error(outputs: ArrayLike, targets: ArrayLike) -> float:
    """The true mean of (y − t)²."""
    y, t = paired_rows(outputs, targets)
    return float(np.mean((y - t) ** 2))


def cross_entropy(probabilities: ArrayLike, targets: ArrayLike, guard: float = 0.0) -> float:
    """−Σ t log(y + guard). A guard of 1e-7 caps the loss at 16.118."""
    y, t = paired_rows(probabilities, targets)
    if y.shape[1] == 1:
        raise ValueError("one output stands for two classes, so use binary_cross_entropy")
    check_probabilities(y, "probabilities")
    check_probabilities(t, "targets")
    wanted = t > 0  # the other terms are 0, even where y is 0
    with np.errstate(divide="ignore"):
        return float(np.sum(-t[wanted] * np.log(y[wanted] + guard)) / len(y))


def binary_cross_entropy(probabilities: ArrayLike, targets: ArrayLike, guard: float = 0.0) -> float:
    """−Σ (t log y + (1 − t) log(1 − y)), for outputs that each say yes or no. (N,) is N rows."""
    y = as_floats(probabilities)
    y, t = paired_rows(y if y.ndim > 1 else y.reshape(-1, 1), targets)
    return cross_entropy(np.hstack([y, 1 - y]), np.hstack([t, 1 - t]), guard)


def softmax_cross_entropy(scores: ArrayLike, targets: ArrayLike) -> float:
    """The cross-entropy of softmax(scores), in one step that needs no guard."""
    log_y, t = paired_rows(log_softmax(scores), targets)
    return float(np.sum(-t * np.where(t == 0, 0, log_y)) / len(t))


def sigmoid_cross_entropy(scores: ArrayLike, targets: ArrayLike) -> float:
    """The binary cross-entropy of sigmoid(scores), in one step that needs no guard."""
    a, t = paired_rows(scores, targets)
    return float(np.sum(t * np.logaddexp(0, -a) + (1 - t) * np.logaddexp(0, a)) / len(t))


class Loss(NamedTuple):
    """A batch's loss L(y, t), and its gradient ∂L/∂y. Both take rows of shape (N, K)."""

    function: Callable[[Array, Array], float]
    gradient: Callable[[Array, Array], Array]


LOSSES = {
    "half_squared_error": Loss(half_squared_error, lambda y, t: (y - t) / len(y)),
    "mean_squared_error": Loss(mean_squared_error, lambda y, t: 2 * (y - t) / y.size),
    "cross_entropy": Loss(cross_entropy, lambda y, t: -t / np.maximum(y, 1e-30) / len(y)),
    "binary_cross_entropy": Loss(
        binary_cross_entropy, lambda y, t: (y - t) / np.maximum(y * (1 - y), 1e-30) / len(y)
    ),
}
USUAL_LOSSES = {
    "identity": LOSSES["half_squared_error"],
    "sigmoid": LOSSES["binary_cross_entropy"],
    "softmax": LOSSES["cross_entropy"],
}

LossLike = str | Loss | Callable[[Array, Array], float]


def as_loss(loss: LossLike) -> Loss:
    """A name, a Loss, or a bare function, whose gradient is then measured, slowly."""
    if isinstance(loss, Loss):
        return loss
    for name, known in LOSSES.items():
        if loss in (name, known.function):
            return known
    if not callable(loss):
        raise ValueError(f"a loss is one of {[*LOSSES]} or a function, not {loss!r}")
    return Loss(loss, lambda y, t: numerical_gradient(lambda p: loss(p, t), y.astype(float), 1e-7))


def is_usual_loss(output: str, loss: LossLike | None) -> bool:
    return loss is None or as_loss(loss) is USUAL_LOSSES[output]


def check_output(output: str, t: Array) -> None:
    """One softmax output suits only data that is all of one class."""
    if output == "softmax" and t.shape[-1] == 1 and (t != 1).any():
        raise ValueError('softmax of one score is always 1: use output="sigmoid" or "identity"')


def output_loss(output: str, a: Array, y: Array, t: ArrayLike, loss: LossLike | None) -> float:
    """The loss of a last layer with the sums a and the outputs y."""
    y, t = paired_rows(y, t)
    check_output(output, t)
    if output != "identity" and is_usual_loss(output, loss):
        return softmax_cross_entropy(a, t) if output == "softmax" else sigmoid_cross_entropy(a, t)
    return float(as_loss(loss or half_squared_error).function(y, t))


def output_delta(output: str, y: Array, targets: ArrayLike, loss: LossLike | None) -> Array:
    """δ = ∂L/∂a of the last layer. Each output, with its usual loss, gives the same y − t."""
    t = target_rows(targets, y.shape)
    check_output(output, t)
    if loss is None or is_usual_loss(output, loss):
        return (y - t.astype(y.dtype, copy=False)) / len(y)
    dy = np.asarray(as_loss(loss).gradient(y, t), y.dtype)
    if dy.shape != y.shape:
        raise ValueError(f"a loss's gradient of shape {dy.shape} does not fit outputs {y.shape}")
    if output == "softmax":
        return y * (dy - np.sum(dy * y, axis=1, keepdims=True))
    return dy * y * (1 - y) if output == "sigmoid" else dy
