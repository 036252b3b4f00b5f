"""One neuron that answers 0 or 1, the gates that it can be, and the rule by which it learns."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array, as_floats, check_finite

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
        check_finite(x, "inputs")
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


class RuleStep(NamedTuple):
    """One look at one point, and where it left the neuron."""

    point: int  # its row, or −1 before the first look
    neuron: Perceptron
    wrong: Array  # (N,): the points that this neuron gets wrong
    loss: float
    updates: int  # so far


def rule_update(neuron: Perceptron, x: ArrayLike, t: int, rate: float) -> Perceptron:
    """w ← w + η(t − y)x and b ← b + η(t − y), for one input (n,) and its target t."""
    push = rate * (int(t) - int(neuron.fire(x)))
    weights, bias = np.add(neuron.weights, push * as_floats(x)), neuron.bias + push
    # On paper 0.1 + 0.2 − 0.3 is 0. Rounding keeps it so, or a speck could decide a tie.
    rounded = tuple(round(w, 10) for w in weights.tolist())
    return Perceptron(rounded, round(bias, 10), neuron.fires_on_tie)


def perceptron_loss(neuron: Perceptron, inputs: ArrayLike, targets: ArrayLike) -> float:
    """L = Σ (y − t)(w·x + b). A right point adds 0, and a wrong one the size of its sum."""
    return float(
        np.vdot(neuron.fire(inputs) - as_floats(targets).ravel(), neuron.weighted_sum(inputs))
    )


def rule_steps(
    neuron: Perceptron,
    inputs: Array,
    targets: Array,
    rate: float = 1.0,
    rng: np.random.Generator | None = None,
) -> Iterator[RuleStep]:
    """The start, then every step, on inputs (N, n). It never ends if no line separates them.

    It goes through the points in order until a whole pass, an epoch, makes no mistake.
    Given `rng`, it picks a wrong point at random until there is none.
    """
    inputs, targets = as_floats(inputs), as_floats(targets).ravel()
    if len(targets) != len(inputs) or not np.isin(targets, (0, 1)).all():
        raise ValueError(f"inputs of shape {inputs.shape} need a target of 0 or 1 for each row")

    def scored(point: int, neuron: Perceptron, updates: int) -> RuleStep:
        wrong = neuron.fire(inputs) != targets
        return RuleStep(point, neuron, wrong, perceptron_loss(neuron, inputs, targets), updates)

    now = scored(-1, neuron, 0)
    yield now
    for _epoch in count():
        updates_before = now.updates
        for point in range(len(inputs)):
            if rng is not None:
                if not now.wrong.any():
                    return
                wrong_points = np.flatnonzero(now.wrong)
                point = int(wrong_points[rng.integers(len(wrong_points))])
            if now.wrong[point]:
                better = rule_update(now.neuron, inputs[point], int(targets[point]), rate)
                now = scored(point, better, now.updates + 1)
            yield RuleStep(point, *now[1:])
        # Count mistakes. On XOR the weights come back to where they were, and L can be 0.
        if now.updates == updates_before:
            return


def separable_clouds(each: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Inputs (2·each, 2) in tenths, on the two sides of a random line, and their targets."""
    angle, targets = rng.uniform(0, 2 * np.pi), np.arange(2 * each) % 2
    across = (2 * targets - 1) * rng.uniform(0.2, 1.4, 2 * each) + rng.uniform(-0.6, 0.6)
    along = rng.permutation(np.linspace(-1.9, 1.9, 2 * each))
    cos, sin = np.cos(angle), np.sin(angle)
    inputs = np.column_stack([across * cos - along * sin, across * sin + along * cos])
    return inputs.round(1), targets
