"""Each function that a learner writes: its answer, the inputs to try, and its usual slips."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from neuron_lab.lesson.language import N_
from neuron_lab.textbook import (
    arrays,
    basics,
    digits,
    graphs,
    learning,
    nonlinearity,
    perceptron,
    xor,
)
from neuron_lab.textbook.basics import bowl, relu, sigmoid, softmax

Function = Callable[..., Any]
Case = tuple[Any, ...]
Rng = np.random.Generator


class Task(NamedTuple):
    """`cases` begins with the easiest to follow. A slip is a wrong function, with its advice."""

    lesson: str
    answer: Function
    cases: Callable[[Rng], Sequence[Case]]
    slips: Mapping[str, Function] = {}
    not_finite: str = ""  # the advice for NaN or infinity
    tolerance: float = 1e-6


def _corners(rng: Rng) -> list[Case]:
    return list(product((0, 1), repeat=2))


def _sums(rng: Rng) -> list[Case]:
    edges = [np.array([-1.0, 0.0, 2.0]), 0.5, -3.0, np.array([-1000.0, 1000.0]), np.array([-2, 3])]
    return [(a,) for a in (*edges, rng.normal(0, 3, 7), rng.normal(0, 3, (3, 4)))]


def _numbers(rng: Rng, *shapes: Any) -> list[Any]:
    return [rng.normal(size=shape).round(1) for shape in shapes]


def _updates(rng: Rng) -> list[Case]:
    days = product((1, 0), (0, 1), (1, 0), (0, 1))
    easy = [(0, 0, 0, *day, 1) for day in days]
    return easy + [(*rng.normal(size=5).round(1).tolist(), *ty, 0.1) for ty in _corners(rng) * 3]


def _layers(rng: Rng) -> list[Case]:
    shapes = [((2,), (2, 3), 3), ((2, 2), (2, 2), 2), ((4, 3), (3, 5), 5), ((1, 6), (6, 1), 1)]
    return [tuple(_numbers(rng, *three)) for three in shapes]


def _pairs_of_layers(rng: Rng) -> list[Case]:
    sizes = (2, 2, 2), (2, 3, 2), (4, 3, 5)
    return [tuple(_numbers(rng, (i, j), j, (j, k), k)) for i, j, k in sizes]


def _network(rng: Rng, *sizes: int) -> tuple[list[Any], list[Any]]:
    return _numbers(rng, *zip(sizes, sizes[1:], strict=False)), _numbers(rng, *sizes[1:])  # noqa: RUF007


def _passes(rng: Rng) -> list[Case]:
    shapes = [((2,), (2, 2)), ((2,), (2, 3, 2)), ((2,), (2, 3, 2, 2)), ((5, 3), (3, 4, 4, 4, 2))]
    return [(*_numbers(rng, x), *_network(rng, *n), h) for x, n in shapes for h in (sigmoid, relu)]


def _scores(rng: Rng) -> list[Case]:
    rows = [0.3, 2.9, 4.0], [1010, 1000, 990], [-10000, -10000], [[0, 1, 2], [1, 1, 1]]
    hard = [[0, 1, 2], [1000, 1001, 1002]], rng.normal(0, 4, (4, 4)), rng.normal(0, 4, (5, 10)), [7]
    return [(np.array(a, float),) for a in (*rows, *hard)]


def _images(rng: Rng) -> list[Case]:
    return [
        (rng.random((n, n)).round(1), *_network(rng, n * n, 5, 10), relu) for n in (2, 3, 4, 4, 6)
    ]


def _predictions(rng: Rng, rows: int, classes: int) -> tuple[Any, Any]:
    return softmax(rng.normal(size=(rows, classes))), rng.integers(classes, size=rows)


def _marks(rng: Rng) -> list[Case]:
    easy = np.array([[0.1, 0.9], [0.8, 0.2], [0.3, 0.7], [0.4, 0.6]]), np.array([1, 0, 0, 1])
    return [easy, *(_predictions(rng, *shape) for shape in ((3, 3), (6, 6), (1, 4), (50, 10)))]


def _targets(rng: Rng) -> list[Case]:
    book = np.array([0.1, 0.05, 0.6, 0, 0.05, 0.1, 0, 0.1, 0, 0])
    rows: list[Case] = [
        (np.array([0.1, 0.3, 0.6]), 2),
        (book, 2),
        (np.array([[0.2, 0.8], [0.5, 0.5]]), [1, 0]),
    ]
    rows += [_predictions(rng, *shape) for shape in ((1, 4), (5, 5), (20, 3))]
    return [(y, np.eye(y.shape[-1])[labels]) for y, labels in rows]


def ridge(w: Any) -> Any:
    return np.sin(np.sum(w)) + np.prod(w)


def _slopes(rng: Rng) -> list[Case]:
    points = np.array([3.0, 4.0]), np.array([0.0, 2.0]), *_numbers(rng, 4, (2, 3))
    return [(f, w) for f in (bowl, ridge) for w in points]


def _products(rng: Rng) -> list[Case]:
    return [(100, 2, 1.1), (200, 1.1, 1), (0, 3, 2), *map(tuple, rng.normal(size=(5, 3)).round(1))]


def _batch(rng: Rng, rows: int, inputs: int, hidden: int, classes: int) -> Case:
    """Not rounded, so that no sum falls on ReLU's corner."""
    shapes = (inputs, hidden), hidden, (hidden, classes), classes
    targets = np.eye(classes)[rng.integers(classes, size=rows)]
    return rng.normal(size=(rows, inputs)), targets, [rng.normal(size=shape) for shape in shapes]


def _batches(rng: Rng) -> list[Case]:
    return [
        _batch(rng, *sizes) for sizes in ((1, 2, 3, 2), (3, 3, 3, 3), (6, 4, 5, 3), (7, 2, 8, 4))
    ]


def _steps(rng: Rng) -> list[Case]:
    easy = [np.array([1.0, 2.0])], [np.array([10.0, -10.0])], 0.1
    shapes = (2, 3), 3, (3, 2), 2
    return [easy, *((_numbers(rng, *shapes), _numbers(rng, *shapes), r) for r in (0.5, 0.01))]


def _epochs(rng: Rng) -> list[Case]:
    return [
        (*_batch(rng, rows, 3, 4, 2), 0.3, size) for rows, size in ((2, 2), (6, 2), (7, 3), (4, 1))
    ]


def _without_relu_slope(x: Any, t: Any, params: Any) -> list[Any]:
    delta = (softmax(basics.forward(x, params[::2], params[1::2], relu)) - t) / len(x) @ params[2].T
    return [x.T @ delta, delta.sum(axis=0), *basics.backward(x, t, params)[2:]]


def _always_using(h: Function) -> Function:
    return lambda x, weights, biases, _ignored: basics.forward(x, weights, biases, h)


def _whole_batches(x: Any, t: Any, params: Any, rate: float, size: int) -> Any:
    rows = len(x) // size * size
    return basics.train_epoch(x[:rows], t[:rows], params, rate, size)


OVERFLOW = N_(
    "np.exp overflows above about 709. Subtract each row's largest score first: that changes nothing else."
)
WRONG_AXIS = N_("That is the wrong axis. Each row is one example, so work along the last axis.")
NO_MEAN = N_("That is the sum over the batch. Divide by the number of rows, to get the mean.")
WRONG_SIGN = N_("The sign is the wrong way round.")

TASKS = {
    task.answer.__name__: task
    for task in (
        Task(
            "perceptron",
            perceptron.AND,
            _corners,
            {
                N_("That is OR. Lower the bias, so that one input is not enough."): xor.OR,
                N_("That is NAND. The neuron must give 1 when its sum is above zero."): xor.NAND,
                N_("It always gives 1. The bias is minus the threshold."): lambda x1, x2: 1,
            },
        ),
        Task(
            "learning",
            learning.update,
            _updates,
            {
                N_("The error is t − y, and not y − t."): lambda *v: learning.update(
                    *(*v[:7], -v[7])
                ),
                N_("Multiply each change by the learning rate."): lambda *v: learning.update(
                    *(*v[:7], 1)
                ),
                N_("The bias must change too."): lambda *v: (*learning.update(*v)[:2], v[2]),
            },
        ),
        Task(
            "xor", xor.XOR, _corners, {N_("That is OR. Both inputs together must give 0."): xor.OR}
        ),
        Task(
            "activations",
            sigmoid,
            _sums,
            {N_("The power is −a, and not a."): lambda a: sigmoid(-a)},
            N_("Infinity divided by infinity is NaN. Write it as 1 / (1 + np.exp(-a))."),
        ),
        Task(
            "activations",
            relu,
            _sums,
            {
                N_(
                    "np.max gives one number for a whole array. np.maximum compares place by place."
                ): np.max,
                N_("That is the step function. ReLU passes a positive number on."): basics.step,
            },
        ),
        Task(
            "arrays",
            arrays.layer,
            _layers,
            {N_("Add the bias."): lambda x, w, b: x @ w},
        ),
        Task(
            "nonlinearity",
            nonlinearity.collapse,
            _pairs_of_layers,
            {
                N_("The first bias passes through W2 as well."): lambda w, b, v, c: (w @ v, b + c),
                N_("The order matters: the input meets W1 first."): lambda w, b, v, c: (
                    v @ w,
                    b @ v + c,
                ),
            },
        ),
        Task(
            "forward",
            basics.forward,
            _passes,
            {
                N_("The last layer has no activation: return its sums."): lambda *v: v[3](
                    basics.forward(*v)
                ),
                N_("Apply h between the layers."): _always_using(lambda a: a),
                N_("Use the function h that is passed in."): _always_using(sigmoid),
            },
        ),
        Task(
            "softmax",
            softmax,
            _scores,
            {
                N_(
                    "Each row needs its own sum. Give np.sum axis=-1 and keepdims=True."
                ): lambda a: softmax(a.ravel()).reshape(a.shape),
                WRONG_AXIS: lambda a: softmax(a.T).T,
                N_("Take the exponential of each score first."): lambda a: (
                    a / a.sum(axis=-1, keepdims=True)
                ),
            },
            OVERFLOW,
        ),
        Task(
            "digits",
            digits.read,
            _images,
            {
                N_(
                    "That is the digit's score. Softmax turns it into a probability."
                ): lambda image, *v: (
                    digits.read(image, *v)[0],
                    basics.forward(image.ravel(), *v).max(),
                )
            },
        ),
        Task(
            "batches",
            basics.accuracy,
            _marks,
            {
                NO_MEAN: lambda y, t: len(y) * basics.accuracy(y, t),
                N_("Give a share from 0 to 1, and not a percentage."): lambda y, t: (
                    100 * basics.accuracy(y, t)
                ),
                WRONG_AXIS: lambda y, t: basics.accuracy(y.T, t),
            },
        ),
        Task(
            "loss",
            basics.cross_entropy,
            _targets,
            {
                NO_MEAN: lambda y, t: basics.cross_entropy(y.ravel(), t.ravel()),
                N_("Sum over the classes, and take the mean only over the rows."): lambda y, t: (
                    basics.cross_entropy(y, t) / y.shape[-1]
                ),
                WRONG_SIGN: lambda y, t: -basics.cross_entropy(y, t),
                N_("Use the natural logarithm, np.log."): lambda y, t: (
                    basics.cross_entropy(y, t) / np.log(10)
                ),
            },
            N_("The log of 0 is minus infinity, and 0 times that is NaN. Add 1e-7 inside the log."),
            tolerance=1e-4,
        ),
        Task(
            "gradients",
            basics.numerical_gradient,
            _slopes,
            {
                N_("The two points are 2ε apart, so divide by 2ε."): lambda f, w: (
                    2 * basics.numerical_gradient(f, w)
                ),
                WRONG_SIGN: lambda f, w: -basics.numerical_gradient(f, w),
                N_("Move one number at a time, and hold the others still."): lambda f, w: (
                    0 * w + basics.numerical_gradient(f, w).sum()
                ),
            },
            tolerance=2e-3,
        ),
        Task(
            "graphs",
            graphs.multiply_backward,
            _products,
            {
                N_("A product swaps its inputs: the slope for a uses b."): lambda a, b, s: (
                    s * a,
                    s * b,
                ),
                N_("Multiply by the slope that arrives."): lambda a, b, s: (b, a),
            },
        ),
        Task(
            "backprop",
            basics.backward,
            _batches,
            {
                NO_MEAN: lambda x, *v: [len(x) * grad for grad in basics.backward(x, *v)],
                WRONG_SIGN: lambda *v: [-grad for grad in basics.backward(*v)],
                N_("ReLU passes a slope back only where its sum was above 0."): _without_relu_slope,
            },
            tolerance=1e-4,
        ),
        Task(
            "playground",
            basics.sgd_step,
            _steps,
            {
                N_("The gradient points uphill, so subtract it."): lambda p, g, r: basics.sgd_step(
                    p, g, -r
                ),
                N_("Multiply each change by the learning rate."): lambda p, g, r: basics.sgd_step(
                    p, g, 1
                ),
            },
        ),
        Task(
            "training",
            basics.train_epoch,
            _epochs,
            {
                N_(
                    "The last mini-batch may be smaller than the others. Do not leave it out."
                ): _whole_batches,
                N_("Take one step for each mini-batch."): lambda x, t, p, r, n: basics.train_epoch(
                    x, t, p, r, len(x)
                ),
                N_("Keep what sgd_step returns, for the next mini-batch."): lambda x, t, p, r, n: p,
            },
        ),
    )
}


def given_names(name: str) -> dict[str, Any]:
    """What an exercise may use: NumPy, two gates, and the answers of those before it."""
    earlier = list(TASKS)[: list(TASKS).index(name)]
    return {"np": np, "OR": xor.OR, "NAND": xor.NAND} | {key: TASKS[key].answer for key in earlier}


def starter(name: str) -> str:
    return f"def {name}{inspect.signature(TASKS[name].answer)}:\n    "
