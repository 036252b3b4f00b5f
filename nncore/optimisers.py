"""Ways to turn a gradient into a step."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

import numpy as np

from nncore.floats import Array, as_floats


class OptimiserLike(Protocol):
    """An optimiser of your own needs only this method, which changes the parameters in place."""

    def update(self, parameters: Array, gradient: Array, /) -> None: ...


class Optimiser:
    """A rule, its rate η and constants, and what it remembers between steps.

    The rule is "sgd", "momentum", "adagrad", "adam", or a function written like `sgd_step`.
    """

    def __init__(
        self,
        rule: str | Callable[[Optimiser, Array], Array] = "sgd",
        rate: float | None = None,
        steps: int = 0,
        velocity: Array | float = 0.0,
        square: Array | float = 0.0,
        *,
        momentum: float = 0.9,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: float = 1e-8,
    ) -> None:
        if not callable(rule) and rule not in STEP_RULES:
            raise ValueError(f"rule must be one of {[*STEP_RULES]} or a function, not {rule!r}")
        self.rule = rule
        self.rate = {"adagrad": 0.01, "adam": 0.001}.get(str(rule), 0.1) if rate is None else rate
        if not (0 <= self.rate < np.inf and epsilon > 0):
            raise ValueError(f"the rate and epsilon must be positive, not {rate} and {epsilon}")
        if not all(0 <= share < 1 for share in (momentum, beta1, beta2)):
            raise ValueError("momentum, beta1 and beta2 must be at least 0 and below 1")
        self.momentum, self.beta1, self.beta2, self.epsilon = momentum, beta1, beta2, epsilon
        self.steps, self.velocity, self.square = steps, velocity, square
        self.shape: tuple[int, ...] | None = None  # of the parameters that it last moved

    def update(self, parameters: Any, gradient: Any) -> None:
        """Move the parameters one step downhill, in place: an array, or a list or dict of them."""
        if not isinstance(parameters, np.ndarray):
            return update_parts(self, parameters, gradient)
        if parameters.dtype.kind != "f":
            raise ValueError(f"parameters of type {parameters.dtype} cannot move: make them floats")
        gradient = as_floats(gradient)
        if gradient.shape != parameters.shape:
            raise ValueError(
                f"a gradient of shape {gradient.shape} does not fit {parameters.shape}"
            )
        if self.rule != "sgd" and self.shape not in (None, parameters.shape):
            raise ValueError(
                f"this optimiser remembers shape {self.shape}, not {parameters.shape}: "
                "make a new one, or pass all the arrays at once in a list"
            )
        self.shape = parameters.shape
        self.steps += 1
        rule = STEP_RULES[self.rule] if isinstance(self.rule, str) else self.rule
        parameters -= rule(self, gradient)
        return None

    def __repr__(self) -> str:
        return f"Optimiser({self.rule!r}, {self.rate}, steps={self.steps})"


def update_parts(optimiser: Optimiser, parts: Any, gradients: Any) -> None:
    """Join a list or dict of arrays or numbers into one vector, move it, and put it back."""
    if not (hasattr(parts, "__setitem__") and hasattr(gradients, "__len__")):
        raise ValueError("pass parameters that can change in place: an array, a list or a dict")
    keys = list(parts) if isinstance(parts, Mapping) else range(len(parts))
    shapes = [np.shape(parts[key]) for key in keys]
    given = [np.shape(gradients[key]) for key in keys] if len(gradients) == len(keys) else None
    if given != shapes:
        raise ValueError(f"{len(gradients)} gradients of shapes {given} do not fit {shapes}")
    vector, gradient = (
        np.concatenate([as_floats(each[key]) for key in keys], axis=None)
        for each in (parts, gradients)
    )
    optimiser.update(vector, gradient)
    for key, shape in zip(keys, shapes, strict=True):
        moved, vector = np.split(vector, [np.size(parts[key])])
        if isinstance(parts[key], np.ndarray) and parts[key].dtype.kind == "f":
            parts[key][...] = moved.reshape(shape)
        else:
            parts[key] = moved.reshape(shape) if shape else moved.item()


def sgd_step(state: Optimiser, gradient: Array) -> Array:
    """η g: straight down the slope."""
    return state.rate * gradient


def momentum_step(state: Optimiser, gradient: Array) -> Array:
    """η v, where v ← 0.9 v + g keeps most of the last step."""
    state.velocity *= state.momentum
    state.velocity += gradient
    forget_tiny_values(state)
    return np.multiply(state.rate, state.velocity)


def adagrad_step(state: Optimiser, gradient: Array) -> Array:
    """η g / √s, where s is the sum of every g² so far."""
    state.square += gradient * gradient
    return state.rate * gradient / (np.sqrt(state.square) + state.epsilon)


def adam_step(state: Optimiser, gradient: Array) -> Array:
    """η m / √s, where m and s are running means of g and g²."""
    state.velocity += (1 - state.beta1) * (gradient - state.velocity)
    state.square += (1 - state.beta2) * (gradient * gradient - state.square)
    forget_tiny_values(state)
    # Both means start at 0, so the first ones are too small; this makes up for it.
    rate = state.rate * (1 - state.beta2**state.steps) ** 0.5 / (1 - state.beta1**state.steps)
    return rate * state.velocity / (np.sqrt(state.square) + state.epsilon)


def forget_tiny_values(state: Optimiser) -> None:
    """A velocity left to fade reaches subnormal floats, which many processors crawl through."""
    if state.steps % 100 == 0:
        state.velocity *= np.abs(state.velocity) > 1e-20


STEP_RULES = {
    "sgd": sgd_step,
    "momentum": momentum_step,
    "adagrad": adagrad_step,
    "adam": adam_step,
}
