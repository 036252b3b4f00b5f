"""What a neuron responds to: its saliency, its strongest connections and its favourite inputs."""

import numpy as np

from nncore.activations import ACTIVATIONS
from nncore.floats import Array
from nncore.network import Network, Trace


def pixel_weights(network: Network, trace: Trace, layer: int, neuron: int) -> Array:
    """∂a/∂x: how fast one neuron's sum grows with each input, for the one input of the trace.

    In layer 1 these are the neuron's own weights. Deeper down, each path back to a pixel is
    multiplied out, so a ReLU that is silent for this input cuts every path through it.
    """
    slope = ACTIVATIONS[network.activation].slope
    weights = network.weights[layer - 1][:, neuron]
    for earlier in reversed(range(1, layer)):
        weights = network.weights[earlier - 1].dot(weights * slope(trace.values[earlier]))
    return weights


def strongest_connections(
    network: Network, trace: Trace, layer: int, neuron: int, count: int
) -> list[tuple[int, Array, Array]]:
    """The largest terms z × w that the neuron receives, and those that it sends on.

    For each of the two: the other layer, its neurons, and their terms. A term of 0 is left out.
    """
    terms = {layer - 1: trace.values[layer - 1] * network.weights[layer - 1][:, neuron]}
    if layer < len(network.weights):
        terms[layer + 1] = trace.values[layer][neuron] * network.weights[layer][neuron]
    found = []
    for other, values in terms.items():
        largest = np.argsort(-np.abs(values))[: min(count, np.count_nonzero(values))]
        found.append((other, largest, values[largest]))
    return found


def favourite_inputs(trace: Trace, count: int) -> list[Array]:
    """For each layer, the rows of a batch that give each neuron its largest sums. (count, n)."""
    return [np.argsort(-a, axis=0)[:count].copy() for a in trace.sums]
