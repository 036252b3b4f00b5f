"""How well one neuron can do on a truth table, found by trying."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from nncore.perceptron import GATE_INPUTS, Perceptron


def best_neuron(answers: Sequence[int]) -> tuple[Perceptron, int]:
    """The neuron that gets most rows of a two-input truth table right, and how many that is.

    These few weights are enough: they give every way in which a line can split a square's corners.
    """
    choices = product((0, 1, -1), (0, 1, -1), (-0.5, 0.5, -1.5, 1.5))
    neurons = [Perceptron((w1, w2), b) for w1, w2, b in choices]
    scores = [int(np.sum(neuron.fire(GATE_INPUTS) == answers)) for neuron in neurons]
    return neurons[int(np.argmax(scores))], max(scores)
