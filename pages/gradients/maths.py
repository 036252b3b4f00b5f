"""Losses of one or two weights, which are few enough to draw, and descent on them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array
from nncore.network import Network, forward, network_loss
from nncore.optimisers import Optimiser

RUNAWAY = 1e6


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


def loss_by_parameters(
    network: Network, chosen: Sequence[int], inputs: ArrayLike, targets: ArrayLike
) -> Callable[[ArrayLike], float]:
    """L as a function of `network.parameters[chosen]`, with all the others held still."""
    trial = network.copy()

    def loss(values: ArrayLike) -> float:
        trial.parameters.put(chosen, values)
        return network_loss(trial, forward(trial, inputs), targets)

    return loss
