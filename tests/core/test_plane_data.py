import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from nncore.datasets import (
    FEATURES,
    PATTERNS,
    drawn_lots,
    feature_columns,
    fit_scaling,
    pattern_points,
    train_test_split,
)


def made(name, classes=2, noise=0.0, seed=0):
    return pattern_points(name, 400, classes, noise, np.random.default_rng(seed))


@pytest.mark.parametrize("name", PATTERNS)
def test_a_pattern_follows_its_seed_and_stays_in_the_square(name):
    points, targets = made(name, noise=2)
    assert (points.shape, targets.shape) == ((400, 2), (400,))
    assert np.abs(points).max() <= 6
    assert np.array_equal(points, made(name, noise=2)[0])
    assert not np.array_equal(points, made(name, noise=2, seed=1)[0])


def test_targets_follow_their_rules():
    points, targets = made("circle")
    assert np.array_equal(np.hypot(*points.T) < 3, targets)
    points, targets = made("xor")
    assert np.array_equal((points[:, 0] > 0) ^ (points[:, 1] > 0), targets)
    points, targets = made("slope")
    assert targets == pytest.approx(points.sum(axis=1) / 10)


def test_a_line_separates_blobs_but_not_the_spiral():
    def linear_score(points, targets):
        return LogisticRegression().fit(points, targets).score(points, targets)

    assert linear_score(*made("blobs", classes=8)) > 0.98
    assert linear_score(*made("spiral")) < 0.7
    assert np.bincount(made("spiral", classes=8)[1]).tolist() == [50] * 8


def test_features_of_one_point():
    columns = feature_columns(np.array([[2.0, -3.0]]), list(FEATURES))
    assert columns[0] == pytest.approx([2, -3, 4, 9, -6, np.sin(2), np.sin(-3)])


def test_scaling_agrees_with_scikit_learn_even_on_a_constant_column():
    rows = np.column_stack([np.random.default_rng(0).normal(4000, 800, 30), np.full(30, 0.1)])
    scaling = fit_scaling(rows[:20])
    assert scaling.apply(rows) == pytest.approx(StandardScaler().fit(rows[:20]).transform(rows))
    assert scaling.undo(scaling.apply(rows)) == pytest.approx(rows)


@pytest.mark.parametrize("seed", range(4))
def test_the_share_held_back_is_exact_and_never_everything(seed):
    lots = drawn_lots(500)
    assert train_test_split(lots, 0.3, seed).sum() == 150
    assert np.array_equal(
        train_test_split(lots[:99], 0.3, seed), train_test_split(lots, 0.3, seed)[:99]
    )
    assert not train_test_split(lots[:1], 0.9, seed).any()
