import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from nncore import softmax
from pages.softmax.maths import tempered_softmax

SCORES = [0.3, 2.9, 4.0]


def test_cold_picks_the_winner_and_hot_shares_evenly() -> None:
    assert_array_equal(tempered_softmax(SCORES, 1), softmax(SCORES))
    assert_allclose(tempered_softmax(SCORES, 0.01), [0, 0, 1], atol=1e-9)
    assert_allclose(tempered_softmax(SCORES, 1e6), [1 / 3] * 3, atol=1e-5)


def test_no_temperature_changes_the_sum_or_the_order() -> None:
    scores = np.random.default_rng(0).normal(0, 3, 10)
    ys = tempered_softmax(scores, np.geomspace(0.1, 100, 50).reshape(-1, 1))
    assert_allclose(ys.sum(axis=1), 1)
    assert (ys.argsort(axis=1) == scores.argsort()).all()
