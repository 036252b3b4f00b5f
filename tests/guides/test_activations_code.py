import numpy as np
import pytest

from neuron_lab.textbook import basics
from neuron_lab.textbook.activations import dimmer, neuron, slope
from nncore import ACTIVATIONS

SUMS = np.arange(-60, 61) / 10

every_activation = pytest.mark.parametrize("name", ACTIVATIONS)


@every_activation
def test_each_activation_equals_nncore(name):
    assert getattr(basics, name)(SUMS) == pytest.approx(ACTIVATIONS[name].function(SUMS))


@every_activation
def test_the_slope_equals_nncore_also_at_a_corner(name):
    wanted = ACTIVATIONS[name].derivative(SUMS)
    assert slope(getattr(basics, name), SUMS) == pytest.approx(wanted, abs=1e-6)


def test_the_dimmer_is_a_sigmoid_neuron():
    wanted = ACTIVATIONS["sigmoid"].function(2 * SUMS - 3)
    assert dimmer(SUMS, 2, -3) == pytest.approx(wanted)
    assert neuron(SUMS, 2, -3, basics.sigmoid) == pytest.approx(wanted)


def test_a_sum_that_is_zero_on_paper_does_not_pass_the_step():
    assert neuron(3, 0.1, -0.3, basics.step) == 0
