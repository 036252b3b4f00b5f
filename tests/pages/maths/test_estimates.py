from itertools import combinations

import numpy as np
import pytest

from nncore.losses import softmax_cross_entropy
from pages.loss.maths import example_losses, running_means, shuffled_rows, standard_error

VALUES = np.array([0.1, 0.2, 0.2, 0.7, 1.5, 6.0])


def test_the_mean_of_the_rows_losses_is_the_loss_of_the_batch():
    scores, labels = np.random.default_rng(0).normal(size=(4, 3)), [2, 0, 1, 1]
    expected = softmax_cross_entropy(scores, labels)
    assert example_losses(scores, labels).mean() == pytest.approx(expected)


def test_a_very_wrong_row_keeps_its_whole_loss():
    assert example_losses([[0, 100], [0, 100]], [0, 1]) == pytest.approx([100, 0])


def test_labels_that_do_not_fit_the_scores_name_both_shapes():
    with pytest.raises(ValueError, match=r"\(2,\).*\(4, 3\)"):
        example_losses(np.zeros((4, 3)), [0, 1])


def test_a_seed_fixes_an_order_without_repeats():
    order = shuffled_rows(50, 3).tolist()
    assert sorted(order) == list(range(50))
    assert order == shuffled_rows(50, 3).tolist() != shuffled_rows(50, 4).tolist()


def test_running_means():
    assert running_means(np.array([2, 4, 9])).tolist() == [2, 3, 5]


@pytest.mark.parametrize("size", range(1, 7))
def test_over_every_possible_batch_the_mean_is_right_and_strays_by_the_standard_error(size):
    means = np.mean(list(combinations(VALUES, size)), axis=1)
    assert means.mean() == pytest.approx(VALUES.mean())
    assert standard_error(VALUES, size) == pytest.approx(means.std())


@pytest.mark.parametrize("size", [0, 7])
def test_a_batch_must_fit_in_the_set(size):
    with pytest.raises(ValueError, match="1 to 6"):
        standard_error(VALUES, size)
