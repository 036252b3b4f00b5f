"""Losses of so few weights that they can be drawn, and descent on them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array
from nncore.network import Network, accuracy, forward, network_loss
from nncore.optimisers import Optimiser

RUNAWAY = 1e6
PEOPLE, EATEN = 2, 6
# Eight days: how sunny each was, and whether it ended in a picnic.
SUNSHINE, WENT = (0.1, 0.2, 0.35, 0.45, 0.6, 0.7, 0.8, 0.95), (0, 0, 0, 1, 0, 1, 1, 1)
DAY, PICNIC = (0.6, 0.9), 2

CURVES: dict[str, Callable[[Any], Any]] = {
    "picnic": lambda w: (w * PEOPLE - EATEN) ** 2 / 2,
    "book": lambda x: 0.01 * x**2 + 0.1 * x,
}


def day_scores(threshold: float) -> tuple[float, float]:
    """The accuracy and cross-entropy of y = sigmoid(10 (x − θ)) over the eight days."""
    neuron = Network([[[10.0]]], [[-10 * threshold]], output="sigmoid")
    x, t = np.reshape(SUNSHINE, (-1, 1)), np.reshape(WENT, (-1, 1))
    return accuracy(neuron, x, WENT), network_loss(neuron, forward(neuron, x), t)


def softmax_layer(weights: ArrayLike) -> Network:
    return Network([np.reshape(weights, (2, 3))], [np.zeros(3)], output="softmax")


def layer_loss(weights: ArrayLike) -> float:
    """The cross-entropy of that layer, on a day that ended in a picnic."""
    layer = softmax_layer(weights)
    return network_loss(layer, forward(layer, DAY), np.eye(3)[PICNIC])


class Landscape(NamedTuple):
    """L(w₁, w₂) and its gradient (∂L/∂w₁, ∂L/∂w₂). The lowest loss of each is 0."""

    loss: Callable[[Any, Any], Any]
    gradient: Callable[[Any, Any], tuple[Any, Any]]


LANDSCAPES = {
    "bowl": Landscape(lambda w1, w2: w1**2 + w2**2, lambda w1, w2: (2 * w1, 2 * w2)),
    "valley": Landscape(lambda w1, w2: w1**2 / 20 + w2**2, lambda w1, w2: (w1 / 10, 2 * w2)),
    "dips": Landscape(
        lambda w1, w2: (w1 + 3) ** 2 * (3 * w1**2 - 20 * w1 + 39) / 72 + w2**2,
        lambda w1, w2: ((w1 + 3) * (w1 - 0.5) * (w1 - 3) / 6, 2 * w2),
    ),
}


def descend(landscape: Landscape, start: ArrayLike, optimiser: Optimiser, steps: int) -> Array:
    """The start and the place after each step: (steps + 1, 2), or fewer if it runs away."""
    w = np.array(start, dtype=float)
    path = [w.tolist()]
    while len(path) <= steps and max(map(abs, path[-1])) < RUNAWAY:
        optimiser.update(w, np.array(landscape.gradient(*path[-1])))
        path.append(w.tolist())
    return np.array(path)
