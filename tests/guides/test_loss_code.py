import numpy as np
import pytest

from neuron_lab.textbook import basics
from neuron_lab.textbook.loss import (
    cross_entropy_error,
    exact_cross_entropy,
    loss_from_scores,
    mean_loss,
)
from nncore.losses import cross_entropy, half_squared_error, one_hot, softmax_cross_entropy
from pages.loss.settings import EXAMPLE

Y = np.array(EXAMPLE)


@pytest.mark.parametrize("label", [0, 2, 3])
def test_the_books_losses_equal_nncore(label):
    t = one_hot(label, 10)
    assert basics.squared_error(Y, t) == pytest.approx(half_squared_error(Y, t))
    for function in basics.cross_entropy, cross_entropy_error:
        assert function(Y, t) == pytest.approx(cross_entropy(Y, t, 1e-7), rel=1e-12)


@pytest.mark.parametrize("label", [0, 2])
def test_with_nothing_added_it_is_exact(label):
    assert exact_cross_entropy(Y, label) == pytest.approx(cross_entropy(Y, label), rel=1e-12)


@pytest.mark.parametrize("a", [[0.0, 100.0], [0.0, 1000.0], [0.3, 2.9, 4.0]])
def test_the_loss_from_scores_has_no_ceiling(a):
    assert loss_from_scores(np.array(a), 0) == pytest.approx(softmax_cross_entropy(a, 0))


def test_a_batch_takes_the_mean_of_its_rows():
    rng = np.random.default_rng(0)
    y, labels = rng.dirichlet(np.ones(10), 7), rng.integers(0, 10, 7)
    assert mean_loss(y, labels) == pytest.approx(cross_entropy(y, labels))
