"""Perceptrons wired together: two layers make XOR, and XOR makes an adder."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array
from nncore.perceptron import GATE_NEURONS, Perceptron


class TwoLayers(NamedTuple):
    """Two hidden neurons read the input. The output neuron reads only their answers."""

    first: Perceptron
    second: Perceptron
    output: Perceptron

    def hidden(self, inputs: ArrayLike) -> Array:
        """(s₁, s₂). Inputs (N, 2) → (N, 2)."""
        return np.stack([self.first.fire(inputs), self.second.fire(inputs)], axis=-1)

    def fire(self, inputs: ArrayLike) -> Array:
        """y. Inputs (N, 2) → (N,)."""
        return self.output.fire(self.hidden(inputs))


XOR_LAYERS = TwoLayers(GATE_NEURONS["nand"], GATE_NEURONS["or"], GATE_NEURONS["and"])


def negated(neuron: Perceptron) -> Perceptron:
    """NOT after a neuron is again one neuron: the same line, with its sides swapped."""
    weights = tuple((-np.asarray(neuron.weights)).tolist())
    return Perceptron(weights, -neuron.bias, not neuron.fires_on_tie)


# Each perceptron of a circuit: its gate, and the two signals that it reads.
Wiring = dict[str, tuple[str, str, str]]

HALF_ADDER: Wiring = {
    "not_both": ("nand", "A", "B"),
    "either": ("or", "A", "B"),
    "sum": ("and", "not_both", "either"),  # A XOR B
    "carry": ("and", "A", "B"),
}

FULL_ADDER: Wiring = {
    "not_both": ("nand", "A", "B"),
    "either": ("or", "A", "B"),
    "odd": ("and", "not_both", "either"),  # A XOR B
    "both": ("and", "A", "B"),
    "not_both_2": ("nand", "odd", "C"),
    "either_2": ("or", "odd", "C"),
    "sum": ("and", "not_both_2", "either_2"),  # A XOR B XOR C
    "both_2": ("and", "odd", "C"),
    "carry": ("or", "both", "both_2"),
}


def run_circuit(wiring: Wiring, **inputs: ArrayLike) -> dict[str, Array]:
    """Every signal, by name. The inputs are bits, or arrays of bits of one shape."""
    signals = {name: np.asarray(bits) for name, bits in inputs.items()}
    for name, (gate, left, right) in wiring.items():
        signals[name] = GATE_NEURONS[gate].fire(np.stack([signals[left], signals[right]], axis=-1))
    return signals


def ripple_add(first: ArrayLike, second: ArrayLike) -> tuple[Array, list[dict[str, Array]]]:
    """The sum of two numbers from 0 to 15, and the signals of four full adders, lowest bit first."""
    carry, columns = np.zeros_like(first), []
    for place in range(4):
        bits = np.array([first, second]) // 2**place % 2
        columns.append(run_circuit(FULL_ADDER, A=bits[0], B=bits[1], C=carry))
        carry = columns[-1]["carry"]
    lamps = [*(column["sum"] for column in columns), carry]
    return np.stack(lamps, axis=-1) @ [1, 2, 4, 8, 16], columns
