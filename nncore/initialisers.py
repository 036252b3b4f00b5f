"""Where the weights start. The last axis of a shape counts the neurons, the others their inputs."""

import math
from collections.abc import Callable

import numpy as np

from nncore.floats import Array, Seed, as_floats

InitialiserLike = str | float | Callable[[tuple[int, ...], "np.random.Generator"], Array]


def xavier(shape: tuple[int, ...], rng: Seed = None) -> Array:
    """A standard deviation of √(1 / n) for n inputs, so that sums vary as much as the inputs."""
    return np.random.default_rng(rng).normal(0, np.sqrt(1 / math.prod(shape[:-1])), shape)


def he(shape: tuple[int, ...], rng: Seed = None) -> Array:
    """A standard deviation of √(2 / n), which makes up for the half that ReLU silences."""
    return np.random.default_rng(rng).normal(0, np.sqrt(2 / math.prod(shape[:-1])), shape)


INITIALISERS = {"xavier": xavier, "he": he}


def usual_initialiser(activation: str) -> str:
    return "he" if activation in ("relu", "leaky_relu") else "xavier"


def initial_weights(shape: tuple[int, ...], rng: Seed, initialiser: InitialiserLike) -> Array:
    """By a name, by a standard deviation such as 0.01, or by a function written like `he`."""
    rng = np.random.default_rng(rng)
    if isinstance(initialiser, str):
        if initialiser not in INITIALISERS:
            raise ValueError(f"choose from initialisers {[*INITIALISERS]}, not {initialiser!r}")
        return INITIALISERS[initialiser](shape, rng)
    if callable(initialiser):
        return as_floats(initialiser(shape, rng))
    return rng.normal(0, initialiser, shape)
