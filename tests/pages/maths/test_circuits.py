from itertools import product

import numpy as np
import pytest

from nncore.perceptron import GATE_INPUTS, GATE_NEURONS, GATES, Perceptron
from pages.xor.maths import FULL_ADDER, HALF_ADDER, XOR_LAYERS, negated, ripple_add, run_circuit


def test_two_layers_are_xor_because_both_ones_land_on_one_corner():
    assert XOR_LAYERS.hidden(GATE_INPUTS).tolist() == [[1, 0], [1, 1], [1, 1], [0, 1]]
    assert tuple(XOR_LAYERS.fire(GATE_INPUTS)) == GATES["xor"]


def test_not_after_and_serves_as_nand():
    network = XOR_LAYERS._replace(first=negated(GATE_NEURONS["and"]))
    assert tuple(network.fire(GATE_INPUTS)) == GATES["xor"]


@pytest.mark.parametrize("fires_on_tie", [False, True])
def test_negating_flips_every_answer_even_on_the_line(fires_on_tie):
    neuron = Perceptron((1, 1), -1, fires_on_tie)
    assert (negated(neuron).fire(GATE_INPUTS) == 1 - neuron.fire(GATE_INPUTS)).all()


@pytest.mark.parametrize(
    ("wiring", "names", "size"), [(HALF_ADDER, "AB", 4), (FULL_ADDER, "ABC", 9)]
)
def test_an_adder_counts_its_inputs(wiring, names, size):
    assert len(wiring) == size
    for bits in product((0, 1), repeat=len(names)):
        signals = run_circuit(wiring, **dict(zip(names, bits, strict=True)))
        assert 2 * signals["carry"] + signals["sum"] == sum(bits)


def test_all_256_sums_are_right_together_and_singly():
    first, second = np.indices((16, 16))
    assert (ripple_add(first, second)[0] == first + second).all()
    assert ripple_add(15, 1)[0] == 16


def test_the_sums_really_come_from_the_perceptrons(monkeypatch):
    monkeypatch.setitem(GATE_NEURONS, "or", GATE_NEURONS["and"])
    assert ripple_add(6, 7)[0] != 13
