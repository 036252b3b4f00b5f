import numpy as np
import pytest

from neuron_lab.textbook import basics
from nncore import ACTIVATIONS

SUMS = np.arange(-60, 61) / 10

every_activation = pytest.mark.parametrize("name", ACTIVATIONS)


@every_activation
def test_each_activation_equals_nncore(name):
    assert getattr(basics, name)(SUMS) == pytest.approx(ACTIVATIONS[name].function(SUMS))
