import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nncore.losses import cross_entropy, half_squared_error, one_hot
from pages.loss.maths import (
    cross_entropy_terms,
    squared_error_terms,
    whole_hundredths,
    with_probability,
)

Y = [0.5, 0.3, 0.2, 0]


@pytest.mark.parametrize("label", range(4))
@pytest.mark.parametrize("guard", [0, 1e-7])
def test_the_terms_add_up_to_the_losses(label, guard):
    t = one_hot(label, 4)
    assert squared_error_terms(Y, t).sum() / 2 == pytest.approx(half_squared_error(Y, t))
    terms = cross_entropy_terms(Y, t, guard)
    assert terms.sum() == pytest.approx(cross_entropy(Y, t, guard))
    assert np.flatnonzero(terms).tolist() == [label]


def test_the_other_probabilities_keep_their_proportions():
    expected = np.array([[0, 0.6, 0.4, 0], [0.75, 0.15, 0.1, 0]])
    assert with_probability(Y, 0, [0, 0.75]) == pytest.approx(expected)


def test_others_that_were_all_zero_share_alike():
    assert with_probability([0, 1, 0], 1, 0.5).tolist() == [0.25, 0.5, 0.25]


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(st.lists(st.integers(0, 99), min_size=2, max_size=10), st.integers(0, 100))
def test_rounding_keeps_the_sum_and_the_probability_that_was_set(weights, hundredths):
    y = with_probability(weights, 0, hundredths / 100)
    rounded = whole_hundredths(y)
    assert rounded.sum() == pytest.approx(1)
    assert rounded[0] == hundredths / 100
    assert np.abs(rounded - y).max() < 0.01
