"""A sum of ReLU units is a chain of straight pieces, which can follow any smooth curve."""

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array, as_floats
from nncore.network import Network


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
