from collections.abc import Callable

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from sklearn.metrics import log_loss

from nncore import cross_entropy, half_squared_error, mean_squared_error, one_hot, softmax
from nncore.losses import softmax_cross_entropy

Y = [0.1, 0.05, 0.6, 0, 0.05, 0.1, 0, 0.1, 0, 0]
Loss = Callable[..., float]
each_loss = pytest.mark.parametrize(
    "loss", [half_squared_error, mean_squared_error, cross_entropy, softmax_cross_entropy]
)


def test_half_the_sum_is_not_the_mean() -> None:
    assert half_squared_error(Y, 2) == pytest.approx(0.0975)
    assert mean_squared_error(Y, 2) == pytest.approx(0.0195)


def test_worked_cross_entropies() -> None:
    assert round(cross_entropy(Y, 2), 5) == 0.51083
    assert round(cross_entropy(Y, 0), 5) == 2.30259
    assert round(cross_entropy(Y, 0, guard=1e-7), 5) == 2.30258
    assert round(cross_entropy([Y] * 100, [2] * 100), 5) == 0.51083


def test_the_guard_caps_the_loss_and_log_softmax_does_not() -> None:
    assert cross_entropy(Y, 3) == np.inf
    assert round(cross_entropy(softmax([0, 100]), 0, guard=1e-7), 3) == 16.118
    assert softmax_cross_entropy([0, 100], 0) == 100


@each_loss
def test_a_batch_has_the_mean_loss_of_its_rows(loss: Loss) -> None:
    assert loss([Y, Y], [2, 0]) == pytest.approx((loss(Y, 2) + loss(Y, 0)) / 2)


@each_loss
def test_labels_and_one_hot_targets_agree_in_every_shape(loss: Loss) -> None:
    targets = [2, [2], one_hot(2, 10), one_hot([2], 10)]
    assert len({loss(y, t) for y in (Y, [Y]) for t in targets}) == 1


def test_one_output_takes_its_targets_as_numbers() -> None:
    assert half_squared_error([[1], [2]], [0.5, 4]) == (0.25 + 4) / 4


@each_loss
@pytest.mark.parametrize("shape", [(3,), (4, 2), (3, 4), (3, 1)])
def test_a_wrong_shape_names_both_shapes(loss: Loss, shape: tuple[int, ...]) -> None:
    with pytest.raises(ValueError) as error:
        loss(np.ones((4, 3)), np.zeros(shape))
    assert str(shape) in str(error.value) and "(4, 3)" in str(error.value)


def test_one_hot() -> None:
    assert_array_equal(one_hot([2, 0], 3), [[0, 0, 1], [1, 0, 0]])


@pytest.mark.parametrize("label", [-1, 3, 0.5, np.nan])
def test_one_hot_refuses_what_is_no_class(label: float) -> None:
    with pytest.raises(ValueError, match="0 to 2"):
        one_hot([label], 3)


@settings(derandomize=True, deadline=None, database=None, max_examples=25)
@given(st.integers(0, 2**32), st.integers(2, 9), st.integers(3, 9))
def test_cross_entropy_agrees_with_scikit_learn(seed: int, rows: int, classes: int) -> None:
    rng = np.random.default_rng(seed)
    scores, labels = rng.normal(0, 2, (rows, classes)), rng.integers(classes, size=rows)
    expected = pytest.approx(log_loss(labels, softmax(scores), labels=range(classes)))
    assert cross_entropy(softmax(scores), labels) == expected
    assert softmax_cross_entropy(scores, labels) == expected
