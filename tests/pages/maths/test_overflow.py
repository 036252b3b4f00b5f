import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nncore import softmax
from pages.softmax.maths import exp_limits, naive_softmax, subtract_largest


@pytest.mark.parametrize(("dtype", "edge"), [("float64", 709.78), ("float32", 88.72)])
def test_the_limits_are_where_exp_really_fails(dtype: str, edge: float) -> None:
    low, high = exp_limits(dtype)
    assert round(high, 2) == edge
    scores = np.array([low - 0.01, low + 0.01, high - 0.01, high + 0.01], dtype)
    exponentials = naive_softmax(scores).exponentials
    assert exponentials.dtype == dtype
    assert 0 == exponentials[0] < exponentials[1] < exponentials[2] < exponentials[3] == np.inf


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scores", [[1010, 1000, 990], [-10000, -10000]])
def test_the_naive_formula_gives_nan_until_the_largest_is_taken_off(scores: list[int]) -> None:
    assert np.isnan(naive_softmax(scores).y).all()
    cured = naive_softmax(subtract_largest(scores))
    assert cured.exponentials.max() == 1
    assert_array_equal(cured.y, softmax(scores))


def test_in_range_it_is_softmax_row_by_row() -> None:
    scores = np.random.default_rng(0).normal(0, 5, (20, 10))
    assert_allclose(naive_softmax(scores).y, softmax(scores))
    assert_array_equal(subtract_largest(scores).max(axis=1), np.zeros(20))
