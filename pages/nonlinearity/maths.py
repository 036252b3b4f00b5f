"""Linear layers collapse into one, while a sum of ReLU units can follow any smooth curve."""

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array, as_floats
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
    return float(np.abs(np.asarray(first) - np.asarray(second)).max())


def is_affine(inputs: Array, outputs: Array) -> bool:
    """Whether any one layer x W + b gives these outputs. Shapes are (N, n) and (N, m)."""
    with_ones = np.column_stack([inputs, np.ones(len(inputs))])
    best = np.linalg.lstsq(with_ones, outputs, rcond=None)[0]
    return largest_difference(with_ones @ best, outputs) < 1e-9


def hinge_network(xs: ArrayLike, ys: ArrayLike, activation: str = "relu") -> Network:
    """The 1-n-1 network through n + 1 points, from left to right: y = b + Σ vⱼ relu(x − xⱼ).

    It is level up to the first point. Unit j wakes at xⱼ and changes the slope by vⱼ.
    """
    xs, ys = as_floats(xs), as_floats(ys)
    if xs.shape != ys.shape or (np.diff(xs) <= 0).any():
        raise ValueError(f"xs of shape {xs.shape} must rise, and fit ys of shape {ys.shape}")
    slopes = np.diff(ys) / np.diff(xs)
    v = np.diff(slopes, prepend=0)
    return Network([np.ones((1, len(v))), v[:, None]], [-xs[:-1], ys[:1]], activation)


def wave_curve(x: ArrayLike) -> Array:
    """1.5 sin x."""
    return 1.5 * np.sin(as_floats(x))


def bowl_curve(x: ArrayLike) -> Array:
    """x² / 3 − 1.5."""
    return as_floats(x) ** 2 / 3 - 1.5


def bump_curve(x: ArrayLike) -> Array:
    """2.5 exp(−x²) − 1."""
    return 2.5 * np.exp(-(as_floats(x) ** 2)) - 1


TARGET_CURVES = {"wave": wave_curve, "bowl": bowl_curve, "bump": bump_curve}
