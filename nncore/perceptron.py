"""One neuron that answers 0 or 1, and the logic gates that it can be."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array, as_floats

GATE_INPUTS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])

# What each gate answers for the rows of GATE_INPUTS. NOT looks at x₁ alone.
GATES = {
    "and": (0, 0, 0, 1),
    "or": (0, 1, 1, 1),
    "nand": (1, 1, 1, 0),
    "not": (1, 1, 0, 0),
    "xor": (0, 1, 1, 0),
}


class Perceptron(NamedTuple):
    """Weights w and a bias b = −θ. It fires when w·x + b > 0, or ≥ 0 if `fires_on_tie`."""

    weights: ArrayLike
    bias: float
    fires_on_tie: bool = False

    def weighted_sum(self, inputs: ArrayLike) -> Array:
        """a = w·x + b. Inputs (n,) → (), or (N, n) → (N,)."""
        x, w = as_floats(inputs), as_floats(self.weights)
        if x.shape[-1:] != w.shape:
            raise ValueError(f"inputs of shape {x.shape} do not fit weights of shape {w.shape}")
        a = x @ w + self.bias
        # In floats 0.1 + 0.2 − 0.3 is 5.6e-17. On paper it is a tie, so make it one.
        rounding_error = 1e-13 * (np.abs(x) @ np.abs(w) + abs(self.bias))
        return np.where(np.abs(a) <= rounding_error, 0.0, a)

    def fire(self, inputs: ArrayLike) -> Array:
        """y: 1 where the neuron fires, else 0."""
        a = self.weighted_sum(inputs)
        return (a >= 0 if self.fires_on_tie else a > 0).astype(int)


GATE_NEURONS = {
    "and": Perceptron((0.5, 0.5), -0.7),
    "or": Perceptron((1, 1), -0.5),
    "nand": Perceptron((-0.5, -0.5), 0.7),
    "not": Perceptron((-1, 0), 0.5, fires_on_tie=True),
}


def wrong_rows(neuron: Perceptron, gate: str) -> Array:
    """True for each row of the truth table where the neuron and the gate disagree."""
    return neuron.fire(GATE_INPUTS) != np.array(GATES[gate])
