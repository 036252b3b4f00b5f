"""A network's loss as a function of a few of its parameters, for measuring their slopes."""

from collections.abc import Callable, Sequence

from numpy.typing import ArrayLike

from nncore.losses import half_squared_error
from nncore.network import Network, forward, network_loss


def loss_by_parameters(
    network: Network, chosen: Sequence[int], inputs: ArrayLike, targets: ArrayLike
) -> Callable[[ArrayLike], float]:
    """L = ½ Σ (y − t)² as a function of `network.parameters[chosen]`, the rest held still."""
    trial = network.copy()

    def loss(values: ArrayLike) -> float:
        trial.parameters.put(chosen, values)
        return network_loss(trial, forward(trial, inputs), targets, half_squared_error)

    return loss
