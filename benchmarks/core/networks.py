"""Building, running, training and saving a network."""

import copy
import io
import tempfile
import zipfile
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator
from scipy import interpolate, optimize
from sklearn import linear_model, metrics
from sklearn.neural_network import MLPClassifier

from benchmarks.core.cases import Cases, sized
from nncore import (
    backprop,
    collapsing,
    descent,
    hinges,
    network,
    nudging,
    optimisers,
    products,
    resuming,
    scoring,
    storage,
    training,
)
from nncore.floats import Array
from nncore.optimisers import Optimiser

SCRATCH = tempfile.TemporaryDirectory()


def fitted_peer(hidden: int, batch: int, x: Array, labels: Array) -> MLPClassifier:
    peer = MLPClassifier((hidden,), solver="sgd", momentum=0, alpha=0, batch_size=batch)
    return peer.partial_fit(x[:batch], labels[:batch], classes=range(10))


@sized(1, "call")
def textbook(_n: int, _rng: Generator) -> Cases:
    net, name = network.textbook_network(), np.array("relu")
    w, b, x, t = net.weights, net.biases, np.ones(2), np.ones(2)
    lists = [array.tolist() for array in w + b]
    yield partial(network.textbook_network), "6 arrays from lists", lambda: [*map(np.array, lists)]
    yield partial(network.check_layers, w, b), "reading 6 shapes", lambda: [a.shape for a in w + b]
    yield (
        partial(nudging.loss_by_parameters, net, [0], x, t),
        "deepcopy of the arrays",
        lambda: copy.deepcopy(w + b),
    )
    yield partial(storage.read_name, name), "item", name.item


@sized(8, "units")
def small(n: int, rng: Generator) -> Cases:
    xs, ys, net = np.arange(n + 1.0), rng.random(n + 1), network.random_network([2, n, n, 2], rng)
    left, right = rng.random((2, n, n))
    yield (
        partial(hinges.hinge_network, xs, ys),
        "SciPy linear spline",
        lambda: interpolate.make_interp_spline(xs, ys, k=1),
    )
    yield (
        partial(collapsing.collapse_layers, net),
        "NumPy multi_dot",
        lambda: np.linalg.multi_dot(net.weights),
    )
    yield partial(products.matrix_product, left, right), "A @ B", lambda: left @ right
    yield (
        partial(products.product_terms, left, right, 0, 0),
        "row × column",
        lambda: left[0] * right[:, 0],
    )
    yield partial(products.add_bias, left, ys[1:]), "A + b", lambda: left + ys[1:]


@sized(40, "steps or weights")
def slopes(n: int, rng: Generator) -> Cases:
    point = rng.random(n)

    def square(p: Array) -> float:
        return float(p @ p)

    def bare_descent() -> None:
        w = np.ones(2)
        for _ in range(n):
            w -= 0.2 * w

    yield (
        partial(backprop.numerical_gradient, square, point),
        "SciPy, one-sided",
        lambda: optimize.approx_fprime(point, square),
    )
    yield (
        partial(descent.descend, descent.LANDSCAPES["bowl"], [1, 1], Optimiser(), n),
        "a loop of w −= η g",
        bare_descent,
    )


@sized(500, "points")
def ordering(n: int, rng: Generator) -> Cases:
    x, t = rng.random((2, n, 2))
    yield (
        partial(collapsing.is_affine, x, t),
        "scikit-learn",
        lambda: linear_model.LinearRegression().fit(x, t).predict(x),
    )
    yield (
        partial(training.mini_batches, n, 10, rng),
        "NumPy array_split",
        lambda: np.array_split(rng.permutation(n), n // 10),
    )
    yield (
        partial(resuming.epoch_order, n, 0, 1),
        "a seeded permutation",
        lambda: np.random.default_rng(0).permutation(n),
    )
    yield (
        partial(resuming.batches_from, x, t, 10, 0),
        "a seeded shuffle of x",
        lambda: np.random.default_rng(0).permutation(x),
    )


@sized(100, "rows, 784-50-10")
def passes(n: int, rng: Generator) -> Cases:
    x, labels = rng.random((n, 784), np.float32), np.arange(n) % 10
    net, sgd = network.random_network([784, 50, 10], rng, dtype=np.float32), Optimiser("sgd", 0.01)
    trace, peer, tenths = (
        network.forward(net, x),
        fitted_peer(50, n, x, labels),
        fitted_peer(50, n // 10, x, labels),
    )
    yield partial(network.forward, net, x), "scikit-learn", lambda: peer.predict_proba(x)
    yield partial(network.predict, net, x), "scikit-learn", lambda: peer.predict(x)
    yield partial(network.accuracy, net, x, labels), "scikit-learn", lambda: peer.score(x, labels)
    yield partial(scoring.batch_scores, net, x, 100), "scikit-learn", lambda: peer.predict_proba(x)
    yield (
        partial(backprop.network_loss, net, trace, labels),
        "scikit-learn",
        lambda: metrics.log_loss(labels, trace.y),
    )
    yield (
        partial(backprop.backward, net, trace, labels),
        "its largest product",
        lambda: x.T @ trace.values[1],
    )
    yield (
        partial(training.train_step, net, sgd, x, labels),
        "scikit-learn",
        lambda: peer.partial_fit(x, labels),
    )
    yield (
        partial(training.train, net, sgd, x, labels, rng, 1, n // 10),
        "scikit-learn",
        lambda: tenths.partial_fit(x, labels),
    )


@sized(128, "hidden units")
def parameters(n: int, rng: Generator) -> Cases:
    net = network.random_network([784, n, 10], rng, dtype=np.float32)
    p, g = net.parameters, rng.standard_normal(net.parameters.size, np.float32)
    gradients, moved = backprop.backward(net, network.forward(net, g[:784]), 0), p.copy()
    yield (
        partial(network.random_network, net.sizes, rng),
        "normal draws",
        lambda: rng.normal(size=p.size),
    )
    yield partial(net.split, p), "NumPy split", lambda: np.split(p, [784 * n, 794 * n, 795 * n])
    yield partial(net.with_parameters, p), "copy", p.copy
    yield partial(net.copy), "copy", p.copy
    yield partial(scoring.without_softmax, net), "copy", p.copy
    yield partial(gradients.vector), "copy", p.copy
    yield (
        partial(Optimiser().update, moved, g),
        "w −= η g",
        lambda: np.subtract(moved, 0.1 * g, out=moved),
    )
    for step in optimisers.STEP_RULES.values():
        yield partial(step, Optimiser(steps=1), g), "η g", lambda: 0.1 * g
    yield (
        partial(optimisers.forget_tiny_values, Optimiser(velocity=g.copy())),
        "abs",
        lambda: abs(g),
    )


@sized(50, "hidden units")
def files(n: int, rng: Generator) -> Cases:
    net = network.random_network([784, n, 10], rng, dtype=np.float32)
    storage.save_network(net, path := Path(SCRATCH.name, f"{n}.npz"))
    content, other = path.read_bytes(), path.with_stem("other")
    archive = zipfile.ZipFile(io.BytesIO(content))
    yield (
        partial(storage.save_network, net, other),
        "NumPy savez_compressed",
        lambda: np.savez_compressed(other, net.parameters),
    )
    yield partial(storage.load_network, path), "NumPy load, unchecked", lambda: dict(np.load(path))
    yield (
        partial(storage.read_arrays, content),
        "NumPy load, unchecked",
        lambda: dict(np.load(io.BytesIO(content))),
    )
    yield (
        partial(storage.read_member, archive, archive.getinfo("W1.npy")),
        "NumPy load, unchecked",
        lambda: np.load(archive.open("W1.npy")),
    )
