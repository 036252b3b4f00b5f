"""Three ways to turn a gradient into a step."""

from dataclasses import dataclass

import numpy as np

from nncore.floats import Array


@dataclass
class Optimiser:
    """A rule ("sgd", "momentum" or "adam"), its rate η, and what it remembers between steps."""

    rule: str = "sgd"
    rate: float = 0.1
    steps: int = 0
    velocity: Array | float = 0.0
    square: Array | float = 0.0

    def __post_init__(self) -> None:
        if self.rule not in STEP_RULES:
            raise ValueError(f"rule must be one of {[*STEP_RULES]}, not {self.rule!r}")

    def update(self, parameters: Array, gradient: Array) -> None:
        """Move the parameters one step downhill, in place."""
        self.steps += 1
        parameters -= STEP_RULES[self.rule](self, gradient)


def sgd_step(state: Optimiser, gradient: Array) -> Array:
    """η g: straight down the slope."""
    return state.rate * gradient


def momentum_step(state: Optimiser, gradient: Array) -> Array:
    """η v, where v ← 0.9 v + g keeps most of the last step."""
    state.velocity *= 0.9
    state.velocity += gradient
    forget_tiny_values(state)
    return np.multiply(state.rate, state.velocity)


def adam_step(state: Optimiser, gradient: Array) -> Array:
    """η m / √s, where m and s are running means of g and g²."""
    state.velocity += 0.1 * (gradient - state.velocity)
    state.square += 0.001 * (gradient * gradient - state.square)
    forget_tiny_values(state)
    # Both means start at 0, so the first ones are too small; this makes up for it.
    rate = state.rate * (1 - 0.999**state.steps) ** 0.5 / (1 - 0.9**state.steps)
    return rate * state.velocity / (np.sqrt(state.square) + 1e-8)


def forget_tiny_values(state: Optimiser) -> None:
    """A velocity left to fade reaches subnormal floats, which many processors crawl through."""
    if state.steps % 100 == 0:
        state.velocity *= np.abs(state.velocity) > 1e-20


STEP_RULES = {"sgd": sgd_step, "momentum": momentum_step, "adam": adam_step}
