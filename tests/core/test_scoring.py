import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics

from nncore.metrics import batch_scores, confusion_matrix, surest_mistakes
from nncore.network import forward, predict, random_network

NETWORK = random_network([6, 5, 4], np.random.default_rng(0))
X = np.random.default_rng(1).normal(size=(23, 6))


@pytest.mark.parametrize("size", [1, 5, 22, 23, 1000])
def test_every_batch_size_gives_the_last_sums_of_every_row(size):
    scores = batch_scores(NETWORK, X, size)
    assert_allclose(scores, forward(NETWORK, X).sums[-1])
    assert_array_equal(scores.argmax(axis=1), predict(NETWORK, X))
    assert NETWORK.output == "softmax"


def test_no_rows_give_no_scores():
    assert batch_scores(NETWORK, X[:0], 5).shape == (0, 4)


@pytest.mark.parametrize("size", [0, -1])
def test_a_batch_cannot_be_empty(size):
    with pytest.raises(ValueError, match="at least one row"):
        batch_scores(NETWORK, X, size)


def test_the_confusion_matrix_agrees_with_scikit_learn():
    labels, answers = np.random.default_rng(2).integers(4, size=(2, 200))
    expected = metrics.confusion_matrix(labels, answers, labels=range(5))
    assert_array_equal(confusion_matrix(labels, answers, 5), expected)


def test_labels_that_do_not_fit_the_answers_name_both_shapes():
    with pytest.raises(ValueError, match=r"\(3,\).*\(3, 1\)"):
        confusion_matrix([0, 1, 1], [[0], [1], [1]], 2)


@pytest.mark.parametrize(("label", "answer"), [(-1, 0), (0, -1), (2, 0), (0, 2), (0.5, 0)])
def test_what_is_no_class_is_refused(label, answer):
    with pytest.raises(ValueError, match="0 to 1"):
        confusion_matrix([label], [answer], 2)


def test_the_surest_mistake_comes_first():
    y = np.array([[0.6, 0.4], [0.99, 0.01], [0.1, 0.9], [0.7, 0.3]])
    assert surest_mistakes(y, np.array([1, 0, 0, 1])).tolist() == [2, 3, 0]
