from itertools import product

import pytest

from neuron_lab.draw.knobs import line_of
from neuron_lab.textbook.learning import answer, answer_firing_on_tie, update
from nncore.perceptron import GATE_INPUTS, Perceptron, rule_update


@pytest.mark.parametrize("line", [(0.1, 0.2, -0.3), (1, 1, -2.5), (-0.5, 0.7, 0.2), (0, 0, 0)])
@pytest.mark.parametrize("function", [answer, answer_firing_on_tie])
def test_the_answer_and_the_update_equal_nncore(function, line):
    ours = Perceptron(line[:2], line[2], fires_on_tie=function is answer_firing_on_tie)
    for x, t in product([*GATE_INPUTS.tolist(), (0.8, -0.6)], (0, 1)):
        y = function(*line, *x)
        assert y == ours.fire(x)
        assert update(*line, *x, t, y, 0.3) == pytest.approx(line_of(rule_update(ours, x, t, 0.3)))
