import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from nncore import (
    GATE_INPUTS,
    GATES,
    Network,
    Optimiser,
    accuracy,
    random_network,
    train,
    train_step,
)


def mini_batches(count, size):
    x = np.zeros((count, 1))
    return [step.rows for step in train(Network([[[0]]], [[0]]), "sgd", x, x, 0, 1, size)]


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(1, 200), st.integers(1, 250))
def test_an_epoch_uses_each_row_once(count: int, size: int) -> None:
    batches = mini_batches(count, size)
    assert sorted(row for batch in batches for row in batch) == list(range(count))
    assert all(len(batch) == size for batch in batches[:-1])


def test_an_empty_batch_is_refused() -> None:
    with pytest.raises(ValueError, match="at least one row"):
        mini_batches(10, 0)


def trained_on_xor(seed: int) -> Network:
    rng = np.random.default_rng(seed)
    network = random_network([2, 6, 2], rng, "tanh")
    list(train(network, Optimiser("adam", 0.05), GATE_INPUTS, GATES["xor"], rng, 150, 2))
    return network


def test_xor_is_learned_and_the_seed_decides_the_run() -> None:
    network = trained_on_xor(0)
    assert accuracy(network, GATE_INPUTS, GATES["xor"]) == 1
    assert_array_equal(network.parameters, trained_on_xor(0).parameters)
    assert (network.parameters != trained_on_xor(1).parameters).all()


def test_regression_finds_a_line() -> None:
    network, x = Network([[[0]]], [[0]]), np.linspace(-1, 1, 20).reshape(-1, 1)
    list(train(network, Optimiser(rate=0.5), x, 3 * x[:, 0] - 1, np.random.default_rng(0), 50, 5))
    assert_allclose(network.parameters, [3, -1], atol=1e-6)


def test_progress_reports_each_prepared_batch() -> None:
    network, x = Network([[[0]]], [[0]]), np.arange(5).reshape(-1, 1)
    run = train(network, Optimiser(), x, x, np.random.default_rng(0), 2, 3, lambda b: b / 10)
    assert not network.parameters.any()
    steps = list(run)
    assert [(step.epoch, len(step.rows)) for step in steps] == [(0, 3), (0, 2), (1, 3), (1, 2)]
    for step in steps:
        assert_array_equal(step.trace.values[0], x[step.rows] / 10)


@pytest.mark.parametrize(("l1", "l2", "after"), [(1, 0, [1.9, -2.9]), (0, 1, [1.8, -2.7])])
def test_penalties_shrink_weights_and_spare_biases(l1: int, l2: int, after: list[float]) -> None:
    network = Network([[[2], [-3]]], [[5]])
    train_step(network, Optimiser(rate=0.1), np.zeros((1, 2)), np.array([[5]]), l1, l2)
    assert_allclose(network.parameters, [*after, 5])


def test_a_wrong_shape_names_both_shapes() -> None:
    rng = np.random.default_rng(0)
    with pytest.raises(ValueError, match=r"\(3,\).*\(4, 2\)"):
        next(train(random_network([2, 2], rng), Optimiser(), GATE_INPUTS, [0, 1, 0], rng))
