"""Softmax, losses and scores."""

from functools import partial

import numpy as np
from numpy.random import Generator
from scipy import special, stats
from sklearn import metrics, preprocessing

from benchmarks.core.cases import Cases, sized
from nncore import (
    collapsing,
    estimates,
    loss_terms,
    losses,
    overflow,
    probabilities,
    scoring,
    temperature,
)


@sized(1, "call")
def limits(_n: int, _rng: Generator) -> Cases:
    yield partial(overflow.exp_limits, float), "log of finfo", lambda: np.log(np.finfo(float).max)


@sized(10, "classes")
def one_row(n: int, rng: Generator) -> Cases:
    y, p = rng.dirichlet(np.ones(n)), np.linspace(0, 1, 21)
    yield partial(loss_terms.with_probability, y, 2, p), "an outer product", lambda: np.outer(p, y)
    yield partial(loss_terms.whole_hundredths, y), "round and argsort", lambda: y.round(2).argsort()


@sized(100, "rows of 10")
def batch(n: int, rng: Generator) -> Cases:
    a, labels = rng.normal(size=(n, 10)), np.arange(n) % 10
    y, t = probabilities.softmax(a), losses.one_hot(labels, 10)
    yield partial(probabilities.softmax, a), "SciPy", lambda: special.softmax(a, 1)
    yield partial(probabilities.log_softmax, a), "SciPy", lambda: special.log_softmax(a, 1)
    yield partial(temperature.tempered_softmax, a, 2), "SciPy", lambda: special.softmax(a / 2, 1)
    yield partial(overflow.naive_softmax, a), "SciPy", lambda: special.softmax(a, 1)
    yield partial(overflow.subtract_largest, a), "a − max", lambda: a - a.max(1, keepdims=True)
    yield (
        partial(losses.one_hot, labels, 10),
        "scikit-learn",
        lambda: preprocessing.label_binarize(labels, classes=range(10)),
    )
    yield partial(losses.target_rows, labels, y.shape), "rows of eye", lambda: np.eye(10)[labels]
    for error in losses.half_squared_error, losses.mean_squared_error:
        yield partial(error, y, t), "scikit-learn", lambda: metrics.mean_squared_error(t, y)
    yield (
        partial(losses.cross_entropy, y, labels),
        "scikit-learn",
        lambda: metrics.log_loss(labels, y),
    )
    yield (
        partial(losses.softmax_cross_entropy, a, labels),
        "SciPy log_softmax",
        lambda: special.log_softmax(a, 1)[np.arange(n), labels].mean(),
    )
    yield partial(loss_terms.squared_error_terms, y, t), "(y − t)²", lambda: (y - t) ** 2
    yield partial(loss_terms.cross_entropy_terms, y, t), "SciPy xlogy", lambda: -special.xlogy(t, y)
    yield partial(collapsing.largest_difference, y, t), "abs and max", lambda: abs(y - t).max()


@sized(10_000, "examples")
def whole_set(n: int, rng: Generator) -> Cases:
    a, labels, values = rng.normal(size=(n, 10)), np.arange(n) % 10, rng.random(n)
    a[np.arange(n), labels] += 4  # few mistakes, as from a trained network
    y, answers = probabilities.softmax(a), a.argmax(axis=1)
    yield (
        partial(estimates.example_losses, a, labels),
        "SciPy log_softmax",
        lambda: special.log_softmax(a, 1)[np.arange(n), labels],
    )
    yield partial(estimates.shuffled_rows, n, 0), "permutation", lambda: rng.permutation(n)
    yield partial(estimates.running_means, values), "cumsum", values.cumsum
    yield partial(estimates.standard_error, values, 100), "SciPy sem", lambda: stats.sem(values)
    yield (
        partial(scoring.confusion_matrix, labels, answers, 10),
        "scikit-learn",
        lambda: metrics.confusion_matrix(labels, answers),
    )
    yield partial(scoring.surest_mistakes, y, labels), "argmax", lambda: y.argmax(1) != labels
