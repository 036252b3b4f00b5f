import numpy as np
import pytest

from neuron_lab.textbook import basics
from neuron_lab.textbook.softmax import naive_softmax, stable_softmax
from nncore.activations import softmax


@pytest.mark.parametrize("function", [naive_softmax, stable_softmax, basics.softmax])
@pytest.mark.parametrize("a", [[0.3, 2.9, 4.0], [-5.0, 0.0], [7.0] * 10])
def test_each_softmax_equals_nncore(function, a):
    assert function(np.array(a)) == pytest.approx(softmax(a))


def test_only_the_naive_one_overflows():
    a = np.array([1010.0, 1000.0, 990.0])
    assert stable_softmax(a) == pytest.approx(softmax(a))
    with pytest.warns(RuntimeWarning):
        assert np.isnan(naive_softmax(a)).all()


def test_the_shared_one_takes_each_row_by_itself():
    rows = np.array([[0.0, 1.0, 2.0], [1000.0, 1001.0, 1002.0]])
    assert basics.softmax(rows) == pytest.approx(softmax(rows))
