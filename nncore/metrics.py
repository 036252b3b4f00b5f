"""Running a whole data set through a network, and counting what it gets wrong."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array
from nncore.losses import class_labels, one_hot, output_loss, target_rows
from nncore.network import OUTPUTS, Network, chosen_classes, forward, input_rows, without_softmax

__all__ = ["batch_scores", "confusion_matrix", "evaluate", "surest_mistakes", "without_softmax"]


def evaluate(
    network: Network,
    inputs: ArrayLike,
    labels: ArrayLike,
    prepare: Callable[[Array], Array] = np.asarray,
) -> tuple[float, float]:
    """The mean loss and the accuracy. Rows are taken 500 at a time, to save memory."""
    x, scorer = np.atleast_2d(input_rows(network, inputs)), without_softmax(network)
    t = target_rows(labels, (len(x), network.sizes[-1]))
    a = np.concatenate([forward(scorer, prepare(x[i : i + 500])).y for i in range(0, len(x), 500)])
    right = chosen_classes(a, network.output) == class_labels(t, t.shape)
    return output_loss(network.output, a, OUTPUTS[network.output](a), t, None), float(right.mean())


def batch_scores(network: Network, inputs: ArrayLike, batch_size: int) -> Array:
    """The last layer's sums for every row, one batch at a time. (N, n) → (N, K).

    The last batch is short if the size does not divide N.
    """
    if batch_size < 1:
        raise ValueError(f"a batch holds at least one row, not {batch_size}")
    x, network = np.asarray(inputs), without_softmax(network)
    scores = np.empty((len(x), network.sizes[-1]), network.parameters.dtype)
    for start in range(0, len(x), batch_size):
        batch = slice(start, start + batch_size)
        scores[batch] = forward(network, x[batch]).y
    return scores


def confusion_matrix(labels: ArrayLike, answers: ArrayLike, classes: int) -> Array:
    """Cell [t, k] counts the examples of class t that were read as k. Shape (K, K)."""
    labels, answers = np.asarray(labels), np.asarray(answers)
    if labels.shape != answers.shape:
        raise ValueError(f"labels of shape {labels.shape} do not fit answers {answers.shape}")
    return (one_hot(labels, classes).T @ one_hot(answers, classes)).astype(int)


def surest_mistakes(probabilities: Array, labels: Array) -> Array:
    """The numbers of the wrong rows, starting with the one that the network was surest of."""
    wrong = np.flatnonzero(probabilities.argmax(axis=1) != labels)
    return wrong[np.argsort(-probabilities[wrong].max(axis=1), kind="stable")]
