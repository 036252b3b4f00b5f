from itertools import product

import pytest

from neuron_lab.textbook import xor
from nncore.perceptron import GATE_INPUTS, GATES, Perceptron
from pages.xor.maths import FULL_ADDER, HALF_ADDER, TwoLayers, ripple_add, run_circuit


@pytest.mark.parametrize("gate", ["and", "or", "nand", "xor"])
def test_each_gate_has_its_truth_table(gate):
    assert tuple(getattr(xor, gate.upper())(*x) for x in GATE_INPUTS) == GATES[gate]


def test_two_layers_equal_nncore():
    for lines in product([(0.1, 0.2, -0.3), (-0.5, -0.5, 0.7), (1, -1, 0), (0, 0, 0)], repeat=3):
        ours = TwoLayers(*(Perceptron(line[:2], line[2]) for line in lines))
        assert [xor.two_layers(*x, *lines) for x in GATE_INPUTS] == ours.fire(GATE_INPUTS).tolist()


def test_the_adders_equal_the_circuits():
    for a, b, c in product((0, 1), repeat=3):
        half, full = run_circuit(HALF_ADDER, A=a, B=b), run_circuit(FULL_ADDER, A=a, B=b, C=c)
        assert xor.half_adder(a, b) == (half["carry"], half["sum"])
        assert xor.full_adder(a, b, c) == (full["carry"], full["sum"])
    assert all(xor.add(a, b) == ripple_add(a, b)[0] for a, b in product(range(16), repeat=2))
