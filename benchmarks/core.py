"""Each public nncore function at its usual size and at ten times that, beside a library's."""

import io
import timeit
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy import optimize, special
from sklearn import metrics, preprocessing
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

import nncore as nn
from benchmarks.baseline import print_table

Call = Callable[[], Any]
Case = tuple[str, Call, str, Call]
USUAL_ROWS = 100


def elementwise(rows: int, rng: np.random.Generator) -> Iterator[Case]:
    a, labels = rng.normal(size=(rows, 10)), np.arange(rows) % 10
    y, t, classes = nn.softmax(a), nn.one_hot(labels, 10), np.arange(10)
    neuron = nn.Perceptron(a[0], 0.5)
    yield (
        "Perceptron.fire",
        lambda: neuron.fire(a),
        "NumPy, ties unguarded",
        lambda: a @ a[0] > -0.5,
    )
    yield "step", lambda: nn.step(a), "NumPy", lambda: (a > 0).astype(float)
    yield "sigmoid", lambda: nn.sigmoid(a), "SciPy", lambda: special.expit(a)
    yield "relu", lambda: nn.relu(a), "NumPy", lambda: np.maximum(a, 0)
    yield "leaky_relu", lambda: nn.leaky_relu(a), "NumPy", lambda: np.where(a > 0, a, 0.1 * a)
    yield "tanh", lambda: nn.tanh(a), "NumPy", lambda: np.tanh(a)
    yield "softmax", lambda: nn.softmax(a), "SciPy", lambda: special.softmax(a, axis=1)
    yield "log_softmax", lambda: nn.log_softmax(a), "SciPy", lambda: special.log_softmax(a, axis=1)
    peers: dict[str, tuple[Call, Call]] = {
        "one_hot": (
            lambda: nn.one_hot(labels, 10),
            lambda: preprocessing.label_binarize(labels, classes=classes),
        ),
        "cross_entropy": (lambda: nn.cross_entropy(y, labels), lambda: metrics.log_loss(labels, y)),
        "mean_squared_error": (
            lambda: nn.mean_squared_error(y, t),
            lambda: metrics.mean_squared_error(t, y),
        ),
        "half_squared_error": (
            lambda: nn.half_squared_error(y, t),
            lambda: 5 * metrics.mean_squared_error(t, y),
        ),
    }
    yield from ((name, ours, "scikit-learn", peer) for name, (ours, peer) in peers.items())


def networks(rows: int, rng: np.random.Generator) -> Iterator[Case]:
    x, labels = rng.random((rows, 784), np.float32), np.arange(rows) % 10
    network, sgd = (
        nn.random_network([784, 50, 10], rng, dtype=np.float32),
        nn.Optimiser("sgd", 0.01),
    )
    peer = MLPClassifier((50,), solver="sgd", momentum=0, alpha=0, batch_size=rows)
    peer.partial_fit(x, labels, classes=np.arange(10))
    trace, name = nn.forward(network, x), "scikit-learn"
    yield "forward", lambda: nn.forward(network, x), name, lambda: peer.predict_proba(x)
    yield "predict", lambda: nn.predict(network, x), name, lambda: peer.predict(x)
    yield "accuracy", lambda: nn.accuracy(network, x, labels), name, lambda: peer.score(x, labels)
    yield (
        "network_loss",
        lambda: nn.network_loss(network, trace, labels),
        name,
        lambda: metrics.log_loss(labels, trace.y),
    )
    yield (
        "backward",
        lambda: nn.backward(network, trace, labels),
        "its largest product",
        lambda: x.T.dot(trace.values[1]),
    )
    yield (
        "train_step",
        lambda: nn.train_step(network, sgd, x, labels),
        name,
        lambda: peer.partial_fit(x, labels),
    )


def parameters(rows: int, rng: np.random.Generator) -> Iterator[Case]:
    """Here the size is that of a hidden layer, or of the point to differentiate at."""
    network, point, file = nn.random_network([784, rows, 10], rng), rng.random(rows), io.BytesIO()
    nn.save_network(network, file)
    content = file.getvalue()

    def f(p: Any) -> float:
        return float(p @ p)

    yield (
        "numerical_gradient",
        lambda: nn.numerical_gradient(f, point),
        "SciPy, one-sided",
        lambda: optimize.approx_fprime(point, f),
    )
    yield (
        "random_network",
        lambda: nn.random_network(network.sizes, rng),
        "NumPy",
        lambda: rng.normal(size=network.parameters.size),
    )
    yield (
        "save_network",
        lambda: nn.save_network(network, io.BytesIO()),
        "NumPy",
        lambda: np.savez_compressed(io.BytesIO(), network.parameters),
    )
    yield (
        "load_network",
        lambda: nn.load_network(io.BytesIO(content)),
        "NumPy, unchecked",
        lambda: dict(np.load(io.BytesIO(content))),
    )


def microseconds(call: Call) -> float:
    number = max(1, int(0.01 / timeit.timeit(call, number=1)))
    return 1e6 * min(timeit.repeat(call, number=number, repeat=7)) / number


def main() -> None:
    rng, rows = np.random.default_rng(0), []
    with threadpool_limits(1):
        for cases in (elementwise, networks, parameters):
            for both in zip(cases(USUAL_ROWS, rng), cases(10 * USUAL_ROWS, rng), strict=True):
                row = [f"`{both[0][0]}`", both[0][2]]
                for _name, ours, _peer, theirs in both:
                    time = microseconds(ours)
                    row += [f"{time:,.0f} µs", f"{time / microseconds(theirs):.2f}"]
                rows.append(row)
    print_table(["Function", "Baseline", "Usual size", "Ratio", "Ten times", "Ratio"], rows)


if __name__ == "__main__":
    main()
