import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from nncore import log_softmax, softmax


def test_worked_values() -> None:
    assert_allclose(softmax([0.3, 2.9, 4.0]), [0.01821127, 0.24519181, 0.73659691], atol=5e-9)
    assert softmax([1010, 1000, 990])[0] == pytest.approx(0.99995460, abs=5e-9)
    assert_array_equal(softmax([-10000, -10000]), [0.5, 0.5])


def test_each_row_has_its_own_maximum_and_sum() -> None:
    scores = [[0, 1, 2], [1000, 1001, 1002]]
    assert_array_equal(softmax(scores), [softmax([0, 1, 2])] * 2)
    assert_array_equal(log_softmax(scores), [log_softmax([0, 1, 2])] * 2)


def test_exp_of_100_is_finite() -> None:
    assert 1 / softmax([0, 100])[0] == pytest.approx(2.69e43, rel=1e-3)


@pytest.mark.parametrize(("dtype", "edge"), [("float64", 709.78), ("float32", 88.72)])
def test_softmax_works_past_the_point_where_exp_overflows(dtype: str, edge: float) -> None:
    scores = np.array([edge, edge + 0.01], dtype=dtype)
    with np.errstate(over="ignore"):
        assert np.isinf(np.exp(scores)).tolist() == [False, True]
    assert softmax(scores).dtype == dtype
    assert_allclose(softmax(scores), [0.4975, 0.5025], atol=1e-5)


def test_log_softmax_is_finite_where_the_probability_rounds_to_zero() -> None:
    assert softmax([0, 1000])[0] == 0
    assert_array_equal(log_softmax([0, 1000]), [-1000, 0])


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.floats(-1e4, 1e4), min_size=1, max_size=10), st.floats(-1e4, 1e4))
def test_sums_to_one_keeps_the_order_and_ignores_a_shift(scores: list[float], shift: float) -> None:
    y = softmax(scores)
    assert y.sum() == pytest.approx(1)
    assert (np.diff(y[np.argsort(scores)]) >= 0).all()
    assert_allclose(softmax(np.add(scores, shift)), y, atol=1e-9)
    assert_allclose(np.exp(log_softmax(scores)), y, atol=1e-12)
