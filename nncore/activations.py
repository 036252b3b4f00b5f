"""What a neuron does after its weighted sum: z = h(a)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array, as_floats

LEAK = 0.1


def step(a: ArrayLike) -> Array:
    """1 where a > 0, else 0."""
    a = as_floats(a)
    return (a > 0).astype(a.dtype)


def sigmoid(a: ArrayLike) -> Array:
    """1 / (1 + exp(−a))."""
    with np.errstate(over="ignore"):  # exp(1000) is inf, and 1 / inf is the right answer
        return 1 / (1 + np.exp(-as_floats(a)))


def relu(a: ArrayLike) -> Array:
    """max(a, 0)."""
    return np.maximum(as_floats(a), 0)


def leaky_relu(a: ArrayLike) -> Array:
    """a where a > 0, else 0.1 a."""
    a = as_floats(a)
    return np.maximum(a, LEAK * a)


def tanh(a: ArrayLike) -> Array:
    """(exp(a) − exp(−a)) / (exp(a) + exp(−a))."""
    return np.tanh(as_floats(a))


def identity(a: ArrayLike) -> Array:
    """a itself."""
    return as_floats(a)


class Activation(NamedTuple):
    """h, and its slope written in terms of z = h(a), which the forward pass already has."""

    name: str
    function: Callable[[ArrayLike], Array]
    slope: Callable[[Array], Array]

    def derivative(self, a: ArrayLike) -> Array:
        """h′(a). At a corner or a jump it is the slope on the left."""
        return self.slope(self.function(a))


ACTIVATIONS = {
    activation.name: activation
    for activation in [
        Activation("step", step, np.zeros_like),
        Activation("sigmoid", sigmoid, lambda z: z * (1 - z)),
        Activation("relu", relu, lambda z: (z > 0).astype(z.dtype)),
        Activation("identity", identity, np.ones_like),
        Activation("tanh", tanh, lambda z: 1 - z * z),
        Activation("leaky_relu", leaky_relu, lambda z: np.where(z > 0, 1, LEAK).astype(z.dtype)),
    ]
}


def softmax(scores: ArrayLike) -> Array:
    """y_k = exp(a_k) / Σ exp(a_i), for each row. Shape (K,) or (N, K), kept."""
    a = as_floats(scores)
    # Taking off the row's maximum cancels in the fraction, and exp cannot overflow.
    exponentials = np.exp(a - a.max(axis=-1, keepdims=True))
    return exponentials / exponentials.sum(axis=-1, keepdims=True)


def log_softmax(scores: ArrayLike) -> Array:
    """log y_k = a_k − log Σ exp(a_i). Finite even where y_k rounds to 0."""
    a = as_floats(scores)
    shifted = a - a.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
