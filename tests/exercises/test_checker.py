"""The checker takes any right way of writing a function, and names the usual slips."""

import math
import subprocess
import sys
from copy import deepcopy

import numpy as np
import pytest

import neuron_lab
import nncore as nn
from neuron_lab import check
from neuron_lab.exercises.tasks import TASKS
from neuron_lab.lesson.course import COURSE
from neuron_lab.textbook import basics


def books_softmax(x):
    if x.ndim == 2:
        x = x.T - np.max(x, axis=1)
        return (np.exp(x) / np.sum(np.exp(x), axis=0)).T
    return np.exp(x - np.logaddexp.reduce(x))


def gradient_in_place(f, x):
    grad = np.zeros_like(x)
    for i in range(x.size):
        x.flat[i] += 1e-5
        grad.flat[i] = f(x)
        x.flat[i] -= 1e-5
        grad.flat[i] = (grad.flat[i] - f(x)) / 1e-5
    return grad


def entropy_by_label(y, t):
    y, t = np.atleast_2d(y, t)
    return float(-np.log(y[t == 1]).mean())


def shifts_in_place(a):
    a -= a.max(axis=-1, keepdims=True)
    return np.exp(a) / np.exp(a).sum(axis=-1, keepdims=True)


@pytest.mark.parametrize("name", TASKS)
def test_each_answer_passes_and_each_slip_gets_its_own_advice(name):
    assert check(name, TASKS[name].answer).passed
    for advice, slip in TASKS[name].slips.items():
        report = check(name, slip)
        assert not report.passed
        assert advice in report.advice or "stopped with an error" in report.advice


def test_every_lesson_has_one_to_three():
    lessons = [task.lesson for task in TASKS.values()]
    assert list(dict.fromkeys(lessons)) == list(COURSE)
    assert max(map(lessons.count, lessons)) <= 3


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("AND", lambda x1, x2: bool(x1 and x2)),
        ("AND", lambda x1, x2: np.heaviside(np.dot([x1, x2], [1, 1]) - 1.5, 0)),
        ("XOR", np.logical_xor),
        ("sigmoid", lambda x: 0.5 + 0.5 * np.tanh(x / 2)),
        ("sigmoid", nn.sigmoid),
        ("relu", lambda x: x * (x > 0)),
        ("layer", lambda x, w, b: (np.dot(x, w) + b).astype(np.float32).tolist()),
        ("softmax", books_softmax),
        ("softmax", nn.softmax),
        ("cross_entropy", entropy_by_label),
        ("cross_entropy", nn.cross_entropy),
        ("accuracy", lambda y, t: sum(r.argmax() == k for r, k in zip(y, t, strict=True)) / len(t)),
        ("numerical_gradient", gradient_in_place),
        ("numerical_gradient", nn.numerical_gradient),
        ("multiply_backward", lambda a, b, slope: slope * np.array([b, a])),
        ("sgd_step", lambda ps, gs, r: tuple(p - r * g for p, g in zip(ps, gs, strict=True))),
    ],
)
def test_other_right_ways_pass(name, function):
    assert check(name, function).passed, check(name, function)


@pytest.mark.parametrize(
    ("name", "function", "advice"),
    [
        ("softmax", lambda a: np.exp(a) / np.exp(a).sum(-1, keepdims=True), "overflows"),
        ("softmax", lambda a: np.exp(a - a.max()) / np.exp(a - a.max()).sum(), "its own sum"),
        ("softmax", lambda a: basics.softmax(a.T).T, "wrong axis"),
        ("softmax", shifts_in_place, "changes an array"),
        ("softmax", lambda a: print(basics.softmax(a)), "gives back nothing"),
        ("softmax", lambda: 1, "softmax(a)"),
        ("softmax", 3, "softmax(a)"),
        ("sigmoid", lambda a: 1 / (1 + math.exp(-a)), "math module"),
        ("sigmoid", lambda a: np.exp(a) / (1 + np.exp(a)), "Infinity divided"),
        ("relu", lambda a: a if a > 0 else 0, "An if cannot"),
        ("cross_entropy", lambda y, t: -np.sum(t * np.log(y + 1e-7)), "to get the mean"),
        ("cross_entropy", lambda y, t: -np.mean(np.sum(t * np.log(y), -1)), "log of 0"),
        ("accuracy", lambda y, t: y.argmax(axis=1) == t, "Its shape is (4,)"),
        ("layer", lambda x, w, b: x * w + b, "Use @"),
        ("update", lambda *values: values[:2], "3 values"),
        ("AND", lambda x1, x2: str(x1 and x2), "gives '0'"),
    ],
)
def test_a_slip_is_explained_in_both_languages(name, function, advice):
    report = check(name, function)
    assert not report.passed
    assert advice in str(report)
    assert any("一" <= letter <= "鿿" for letter in str(check(name, function, "zh")))


def test_an_unknown_exercise_lists_the_known_ones():
    with pytest.raises(ValueError, match="Choose from: AND, update"):
        check("softmin", abs)


def test_the_textbooks_backward_and_epoch_equal_nncore():
    x, t, params = TASKS["backward"].cases(np.random.default_rng(1))[2]
    network = nn.Network(params[::2], params[1::2], "relu", "softmax")

    def loss(_array):
        return nn.cross_entropy(nn.forward(network, x).y, t)

    arrays = [a for pair in zip(network.weights, network.biases, strict=True) for a in pair]
    slopes = [nn.numerical_gradient(loss, array) for array in arrays]
    stepped = basics.train_epoch(x, t, deepcopy(params), 0.5, len(x))
    for old, new, ours, slope in zip(
        params, stepped, basics.backward(x, t, params), slopes, strict=True
    ):
        assert ours == pytest.approx(slope, abs=1e-6)
        assert new == pytest.approx(old - 0.5 * slope, abs=1e-6)


def test_mnist_comes_in_two_halves_from_0_to_1():
    (x, labels), (x_test, test_labels) = neuron_lab.load_mnist()
    assert (x.shape, x_test.shape, x.min(), x.max()) == ((60_000, 784), (10_000, 784), 0, 1)
    assert (labels[:3].tolist(), test_labels[:3].tolist()) == ([5, 0, 4], [7, 2, 1])


def test_it_needs_nothing_but_numpy():
    program = """
import sys, numpy
before = set(sys.modules)
import neuron_lab
assert "函数" in str(neuron_lab.check("relu", lambda a: None, "zh"))
neuron_lab.load_mnist
print(*sorted({name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names))
"""
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", program], capture_output=True, text=True
    )
    others = {name for name in done.stdout.split() if "cython" not in name}
    others -= {"numpy", "_missing_stdlib_info"}  # Python 3.15 does not list that module of its own
    assert others == {"neuron_lab", "nncore"}, done.stderr
