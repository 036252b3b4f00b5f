"""Layers with no activation between them do no more than one layer."""

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array
from nncore.network import Network


def collapse_layers(network: Network) -> Network:
    """The one layer that the network would be without its activation.

    (x W₁ + b₁) W₂ + b₂ = x (W₁ W₂) + (b₁ W₂ + b₂), and so on for any further layers.
    """
    w, b = network.weights[0], network.biases[0]
    for next_w, next_b in zip(network.weights[1:], network.biases[1:], strict=True):
        w, b = w @ next_w, b @ next_w + next_b
    return Network([w], [b], "identity", network.output)


def largest_difference(first: ArrayLike, second: ArrayLike) -> float:
    """max |first − second|, over all elements."""
    return float(np.abs(np.subtract(first, second)).max())


def is_affine(inputs: Array, outputs: Array) -> bool:
    """Whether any one layer x W + b gives these outputs. Shapes are (N, n) and (N, m)."""
    with_ones = np.column_stack([inputs, np.ones(len(inputs))])
    best = np.linalg.lstsq(with_ones, outputs, rcond=None)[0]
    return largest_difference(with_ones @ best, outputs) < 1e-9
