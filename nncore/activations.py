"""What a neuron does after its weighted sum: z = h(a)."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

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


def sigmoid_derivative(a: ArrayLike) -> Array:
    """z (1 − z). Since 1 − z rounds to 0 for a large a, it is computed as sigmoid(−a)."""
    return sigmoid(a) * sigmoid(-as_floats(a))


def relu(a: ArrayLike) -> Array:
    """max(a, 0)."""
    return np.maximum(as_floats(a), 0)


def leaky_relu(a: ArrayLike) -> Array:
    """a where a > 0, else 0.1 a."""
    a = as_floats(a)
    return np.maximum(a, LEAK * a)


def leaky_relu_derivative(a: ArrayLike) -> Array:
    """1 where a > 0, else 0.1."""
    return np.maximum(step(a), LEAK)


def tanh(a: ArrayLike) -> Array:
    """(exp(a) − exp(−a)) / (exp(a) + exp(−a))."""
    return np.tanh(as_floats(a))


def identity(a: ArrayLike) -> Array:
    """a itself."""
    return as_floats(a)


class Activation(NamedTuple):
    """h and its derivative h′(a). At a corner or a jump, h′ is the slope on the left.

    `slope` is an optional shortcut: h′ written in terms of z = h(a), which is already known.
    """

    name: str
    function: Callable[[Any], Array]
    derivative: Callable[[Any], Array]
    slope: Any = None

    def backward(self, a: Array, z: Array, dz: Array) -> Array:
        """∂L/∂a = ∂L/∂z h′(a)."""
        return dz * (self.slope(z) if self.slope else self.derivative(a))


ACTIVATIONS = {
    activation.name: activation
    for activation in [
        Activation("step", step, lambda a: np.zeros_like(step(a)), np.zeros_like),
        Activation("sigmoid", sigmoid, sigmoid_derivative, lambda z: z * (1 - z)),
        Activation("relu", relu, step, lambda z: z > 0),
        Activation("identity", identity, lambda a: np.ones_like(identity(a)), np.ones_like),
        Activation(
            "tanh", tanh, lambda a: 4 * sigmoid_derivative(2 * as_floats(a)), lambda z: 1 - z * z
        ),
        Activation("leaky_relu", leaky_relu, leaky_relu_derivative, leaky_relu_derivative),
    ]
}

ActivationLike = str | Activation | Callable[[Array], Array]


def as_activation(h: ActivationLike) -> Activation:
    """A name, an Activation, or a bare function, whose derivative is then measured."""
    if isinstance(h, Activation):
        return h
    for known in ACTIVATIONS.values():
        if h in (known.name, known.function):
            return known
    if not callable(h) or getattr(h, "__name__", "") == "softmax":
        raise ValueError(f"an activation is one of {[*ACTIVATIONS]} or a function, not {h!r}")
    return Activation(getattr(h, "__name__", "own"), h, partial(measured_slope, h))


def portable_name(h: ActivationLike) -> str:
    """The name to write in a file."""
    h = as_activation(h)
    if h not in ACTIVATIONS.values():
        raise ValueError(f"a file holds no code, so your own activation {h.name} cannot be saved")
    return h.name


def measured_slope(h: Callable[[Array], Array], a: ArrayLike) -> Array:
    """(h(a + ε) − h(a − ε)) / 2ε, for each number."""
    exact = np.asarray(a, np.float64)
    return ((h(exact + 1e-6) - h(exact - 1e-6)) / 2e-6).astype(as_floats(a).dtype)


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
