import pytest

from neuron_lab.textbook.perceptron import AND, neuron, neuron_firing_on_tie
from nncore.perceptron import GATE_INPUTS, GATES, Perceptron


def test_and_is_the_gate():
    assert tuple(AND(*x) for x in GATE_INPUTS) == GATES["and"]


@pytest.mark.parametrize("line", [(0.1, 0.2, -0.3), (1, 1, -1), (-0.5, 0.7, 0.2), (0, 0, 0)])
@pytest.mark.parametrize("function", [neuron, neuron_firing_on_tie])
def test_the_neuron_equals_nncore(function, line):
    ours = Perceptron(line[:2], line[2], fires_on_tie=function is neuron_firing_on_tie)
    for x in GATE_INPUTS.tolist():
        assert function(*x, *line) == pytest.approx((float(ours.weighted_sum(x)), ours.fire(x)))
