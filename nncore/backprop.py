"""Which way is downhill: the gradient of the loss, by the chain rule and by brute force."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nncore.activations import ACTIVATIONS
from nncore.floats import Array
from nncore.losses import half_squared_error, softmax_cross_entropy, target_rows
from nncore.network import Network, Trace


def network_loss(network: Network, trace: Trace, targets: ArrayLike) -> float:
    """Cross-entropy after a softmax output, ½ Σ (y − t)² after an identity output."""
    if network.output == "softmax":
        return softmax_cross_entropy(trace.sums[-1], targets)
    return half_squared_error(trace.y, targets)


class Gradients(NamedTuple):
    """∂L/∂W, ∂L/∂b and δ = ∂L/∂a for each layer, first layer first."""

    weights: list[Array]
    biases: list[Array]
    deltas: list[Array]

    def vector(self) -> Array:
        """All of ∂L/∂W and ∂L/∂b, laid out like `Network.parameters`."""
        return np.concatenate(self.weights + self.biases, axis=None)


def backward(network: Network, trace: Trace, targets: ArrayLike) -> Gradients:
    """Carry δ from the output back to the first layer: δ ← (δ Wᵀ) h′(a)."""
    values = trace.values if trace.y.ndim == 2 else [z[np.newaxis] for z in trace.values]
    y, slope = values[-1], ACTIVATIONS[network.activation].slope
    # Both losses, each after its own output function, give the same δ = y − t.
    delta = np.subtract(y, target_rows(targets, y.shape), dtype=y.dtype) / len(y)
    weights, biases, deltas = [], [], []
    for layer in reversed(range(len(network.weights))):
        z = values[layer]
        weights.append(z.T.dot(delta))
        biases.append(delta.sum(axis=0))
        deltas.append(delta)
        if layer > 0:
            delta = delta.dot(network.weights[layer].T) * slope(z)
    return Gradients(weights[::-1], biases[::-1], deltas[::-1])


def numerical_gradient(f: Callable[[Array], float], point: ArrayLike, h: float = 1e-5) -> Array:
    """(f(p + h) − f(p − h)) / 2h, nudging one coordinate of p at a time."""
    p = np.array(point, dtype=np.float64)
    gradient = np.zeros_like(p)
    for index in np.ndindex(p.shape):
        nudge = np.zeros_like(p)
        nudge[index] = h
        gradient[index] = (f(p + nudge) - f(p - nudge)) / (2 * h)
    return gradient
