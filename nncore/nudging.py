"""A network's loss as a function of a few of its parameters, to check backpropagation with."""

from collections.abc import Callable, Sequence

from numpy.typing import ArrayLike

from nncore.backprop import network_loss
from nncore.network import Network, forward


def loss_by_parameters(
    network: Network, chosen: Sequence[int], inputs: ArrayLike, targets: ArrayLike
) -> Callable[[ArrayLike], float]:
    """L as a function of `network.parameters[chosen]`, with all the others held still."""
    trial = network.copy()

    def loss(values: ArrayLike) -> float:
        trial.parameters.put(chosen, values)
        return network_loss(trial, forward(trial, inputs), targets)

    return loss
