from fractions import Fraction
from itertools import cycle, islice, pairwise

import numpy as np
import pytest
from sklearn.linear_model import Perceptron as Oracle

from nncore.perceptron import (
    GATE_INPUTS,
    GATES,
    Perceptron,
    perceptron_loss,
    rule_steps,
    rule_update,
    separable_clouds,
)

ZERO = Perceptron((0, 0), 0)


def learn(gate, start=ZERO, rate=1.0, rng=None, most=200):
    return list(islice(rule_steps(start, GATE_INPUTS, np.array(GATES[gate]), rate, rng), most))


def numbers(neuron):
    return (*neuron.weights, neuron.bias)


@pytest.mark.parametrize(
    ("gate", "fires_on_tie", "epochs", "updates", "result"),
    [
        ("and", False, 6, 10, (2, 1, -2)),
        ("or", False, 4, 4, (1, 1, 0)),
        ("nand", False, 6, 11, (-2, -1, 3)),
        ("and", True, 6, 11, (2, 1, -3)),
        ("or", True, 4, 5, (1, 1, -1)),
        ("nand", True, 6, 10, (-2, -1, 2)),
    ],
)
@pytest.mark.parametrize("rate", [1, 0.1, 0.35, 10])
def test_the_gates_from_zero_where_the_rate_only_scales(
    gate, fires_on_tie, epochs, updates, result, rate
):
    steps = learn(gate, Perceptron((0, 0), 0, fires_on_tie), rate)
    assert [step.point for step in steps] == [-1, *[0, 1, 2, 3] * epochs]
    assert steps[-1].updates == updates
    assert numbers(steps[-1].neuron) == pytest.approx(np.multiply(rate, result))


def test_from_another_start_the_rate_matters():
    start = Perceptron((-1, 2), -0.5)
    assert learn("and", start, 0.1)[-1].updates > learn("and", start, 1)[-1].updates


@pytest.mark.parametrize("rate", [0.01, 10, 1e6])
def test_no_rate_makes_it_diverge(rate):
    assert not learn("and", Perceptron((-1, 2), -0.5), rate, most=2000)[-1].wrong.any()


@pytest.mark.parametrize("gate", ["and", "or", "nand", "xor"])
@pytest.mark.parametrize("rate", ["0.1", "0.3", "0.07"])
def test_every_step_agrees_with_exact_fractions(gate, rate):
    w1, w2, b = map(Fraction, ("0.1", "0.2", "-0.3"))
    steps = learn(gate, Perceptron((0.1, 0.2), -0.3), float(rate))[1:]
    for step, ((x1, x2), t) in zip(
        steps, cycle(zip(GATE_INPUTS.tolist(), GATES[gate], strict=True))
    ):
        push = Fraction(rate) * (t - (w1 * x1 + w2 * x2 + b > 0))
        w1, w2, b = w1 + push * x1, w2 + push * x2, b + push
        assert numbers(step.neuron) == (float(w1), float(w2), float(b))


def test_on_xor_each_epoch_from_the_third_ends_where_it_began_and_it_never_stops():
    steps = learn("xor", most=401)
    ends = [step.neuron for step in steps[::4]]
    assert ends[0] != ends[1] != ends[2]
    assert ends[2:] == [ends[2]] * 99
    assert all(step.wrong.any() for step in steps)


def test_the_loss_is_zero_at_zero_weights_although_points_are_wrong():
    start = learn("xor")[0]
    assert (start.loss, start.wrong.sum()) == (0, 2)


def test_the_loss_adds_the_sizes_of_the_wrong_sums():
    # The sums are −0.5, 1.5, −1.5 and 0.5. XOR disagrees with the last two.
    assert perceptron_loss(Perceptron((-1, 2), -0.5), GATE_INPUTS, GATES["xor"]) == 2


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("t", [0, 1])
def test_an_update_is_one_step_down_the_gradient_of_that_points_loss(seed, t):
    line, x = np.split(np.random.default_rng(seed).normal(size=5), [3])

    def loss(values):
        return perceptron_loss(Perceptron(values[:2], values[2]), x, t)

    gradient = np.array([loss(line + h) - loss(line - h) for h in 1e-6 * np.eye(3)]) / 2e-6
    after = rule_update(Perceptron(line[:2], line[2]), x, t, 0.3)
    assert numbers(after) == pytest.approx(line - 0.3 * gradient, abs=1e-7)


@pytest.mark.parametrize("seed", range(5))
def test_it_agrees_with_scikit_learn(seed):
    # scikit-learn counts a tie as a mistake for both classes, so the data avoids ties.
    rng = np.random.default_rng(seed)
    inputs, targets = rng.normal(size=(12, 3)), np.arange(1, 13) % 2
    *_, last = islice(rule_steps(Perceptron((0, 0, 0), 0), inputs, targets, 0.5), 61)
    oracle = Oracle(eta0=0.5, max_iter=5, tol=None, shuffle=False).fit(inputs, targets)
    assert numbers(last.neuron) == pytest.approx([*oracle.coef_[0], *oracle.intercept_])


@pytest.mark.parametrize("seed", range(30))
def test_clouds_are_learnt_in_either_order(seed):
    inputs, targets = separable_clouds(8, np.random.default_rng(seed))
    assert np.abs(inputs).max() < 3
    for rng in None, np.random.default_rng(seed):
        *_, last = islice(rule_steps(ZERO, inputs, targets, 1, rng), 1000)
        assert last.neuron.fire(inputs).tolist() == targets.tolist()


def test_a_random_step_always_takes_a_wrong_point():
    steps = learn("and", rng=np.random.default_rng(0))
    assert all(before.wrong[after.point] for before, after in pairwise(steps))
    assert not steps[-1].wrong.any()


def test_with_no_points_there_is_only_the_start():
    assert [step.neuron for step in rule_steps(ZERO, np.empty((0, 2)), np.empty(0))] == [ZERO]
