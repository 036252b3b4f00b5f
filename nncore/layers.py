"""Layers that snap together. Each has a forward rule and, beside it, a backward rule.

A layer holds only its settings. Its arrays are passed in, and whatever the way back needs is
returned as `saved`, so that every number can be shown. A name such as dx stands for ∂L/∂x.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nncore.activations import ActivationLike, as_activation
from nncore.floats import Array

Dimensions = tuple[int, ...]
# A generator is passed while training, and None when the network is in use.
type TrainingRng = np.random.Generator | None


class Layer:
    """A layer of your own needs `forward` and `backward`. The rest is for layers that learn."""

    def forward(
        self, x: Array, arrays: Sequence[Array] = (), rng: TrainingRng = None
    ) -> tuple[Array, Any]:
        """The output for a batch, and what to save for the way back."""
        raise NotImplementedError

    def backward(self, dy: Array, saved: Any) -> Array:
        """dx, given dy."""
        raise NotImplementedError

    def gradients(self, dy: Array, saved: Any) -> list[Array]:
        """The gradient of each of the layer's arrays, given dy."""
        return []

    def output_shape(self, shape: Dimensions) -> Dimensions:
        """The shape of one example's output, given the shape of its input."""
        return shape

    def array_shapes(self, shape: Dimensions) -> dict[str, Dimensions]:
        """The names and shapes of the layer's arrays, given the shape of one example's input."""
        return {}

    def remember(self, arrays: Sequence[Array], saved: Any) -> None:
        """Called after each step of training, for what is learnt without a gradient."""


def check_whole(lowest: int, **settings: int) -> None:
    for name, value in settings.items():
        if not isinstance(value, int | np.integer) or isinstance(value, bool) or value < lowest:
            raise ValueError(f"{name} is a whole number from {lowest} up, not {value!r}")


@dataclass(frozen=True)
class Dense(Layer):
    """y = x W + b: every input feeds every neuron. (N, n) → (N, neurons)."""

    neurons: int

    def __post_init__(self) -> None:
        check_whole(1, neurons=self.neurons)

    def forward(
        self, x: Array, arrays: Sequence[Array] = (), rng: TrainingRng = None
    ) -> tuple[Array, Any]:
        w, b = arrays
        return x @ w + b, (x, w)

    def backward(self, dy: Array, saved: tuple[Array, Array]) -> Array:
        _x, w = saved
        return dy @ w.T

    def gradients(self, dy: Array, saved: tuple[Array, Array]) -> list[Array]:
        x, _w = saved
        return [x.T @ dy, dy.sum(axis=0)]

    def output_shape(self, shape: Dimensions) -> Dimensions:
        if len(shape) != 1:
            raise ValueError(f"Dense takes rows, not shape {shape}: put Flatten() before it")
        return (self.neurons,)

    def array_shapes(self, shape: Dimensions) -> dict[str, Dimensions]:
        return {"W": (*shape, self.neurons), "b": (self.neurons,)}


@dataclass(frozen=True)
class Activate(Layer):
    """y = h(x), for each number."""

    activation: ActivationLike = "relu"

    def __post_init__(self) -> None:
        as_activation(self.activation)

    def forward(
        self, x: Array, arrays: Sequence[Array] = (), rng: TrainingRng = None
    ) -> tuple[Array, Any]:
        y = as_activation(self.activation).function(x)
        return y, (x, y)

    def backward(self, dy: Array, saved: tuple[Array, Array]) -> Array:
        x, y = saved
        return as_activation(self.activation).backward(x, y, dy)


@dataclass(frozen=True)
class Dropout(Layer):
    """Training silences a random share of the neurons, and scales up the rest to keep the mean."""

    share: float = 0.5

    def __post_init__(self) -> None:
        if not 0 <= self.share < 1:
            raise ValueError(f"the share dropped is at least 0 and below 1, not {self.share}")

    def forward(
        self, x: Array, arrays: Sequence[Array] = (), rng: TrainingRng = None
    ) -> tuple[Array, Any]:
        if rng is None:
            return x, 1
        kept = rng.random(x.shape, np.float32) >= self.share
        mask = np.divide(kept, 1 - self.share, dtype=np.result_type(x, np.float32))
        return x * mask, mask

    def backward(self, dy: Array, saved: Array) -> Array:
        return dy * saved


@dataclass(frozen=True)
class BatchNorm(Layer):
    """y = gamma (x − mean) / √(variance + ε) + beta, for each neuron or channel.

    Training uses the batch's own mean and variance. In use, their running averages stand in.
    """

    momentum: float = 0.9
    epsilon: float = 1e-5

    def __post_init__(self) -> None:
        if not (0 <= self.momentum < 1 and 0 < self.epsilon < 1):
            raise ValueError(f"momentum and epsilon lie between 0 and 1, unlike those of {self}")

    def forward(
        self, x: Array, arrays: Sequence[Array] = (), rng: TrainingRng = None
    ) -> tuple[Array, Any]:
        gamma, beta, mean, variance = arrays
        statistics = None
        if rng is not None:
            statistics = mean, variance = last_axis(x).mean(axis=0), last_axis(x).var(axis=0)
        spread = np.sqrt(variance + self.epsilon)
        normal = (x - mean) / spread
        return gamma * normal + beta, (normal, gamma / spread, statistics)

    def backward(self, dy: Array, saved: tuple[Array, Array, Any]) -> Array:
        normal, scale, statistics = saved
        if statistics:  # each x also moved the batch's mean and variance
            dy = dy - last_axis(dy).mean(axis=0) - normal * last_axis(dy * normal).mean(axis=0)
        return dy * scale

    def gradients(self, dy: Array, saved: tuple[Array, Array, Any]) -> list[Array]:
        normal, scale, _statistics = saved
        still = np.zeros_like(scale)  # the optimiser leaves the running averages alone
        return [last_axis(dy * normal).sum(axis=0), last_axis(dy).sum(axis=0), still, still]

    def array_shapes(self, shape: Dimensions) -> dict[str, Dimensions]:
        return dict.fromkeys(["gamma", "beta", "mean", "variance"], shape[-1:])

    def remember(self, arrays: Sequence[Array], saved: tuple[Array, Array, Any]) -> None:
        normal, _scale, statistics = saved
        if len(last_axis(normal)) > 1:  # a lone last row says nothing about the variance
            for average, latest in zip(arrays[2:], statistics, strict=True):
                average[:] += (1 - self.momentum) * (latest - average)


def last_axis(x: Array) -> Array:
    """A table with a column for each neuron or channel. (…, C) → (M, C)."""
    return x.reshape(-1, x.shape[-1])


@dataclass(frozen=True)
class Flatten(Layer):
    """Each example as one row. (N, height, width, C) → (N, height × width × C)."""

    def forward(
        self, x: Array, arrays: Sequence[Array] = (), rng: TrainingRng = None
    ) -> tuple[Array, Any]:
        return x.reshape(len(x), *self.output_shape(x.shape[1:])), x.shape

    def backward(self, dy: Array, saved: Dimensions) -> Array:
        return dy.reshape(saved)

    def output_shape(self, shape: Dimensions) -> Dimensions:
        return (math.prod(shape),)
