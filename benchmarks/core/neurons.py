"""Perceptrons, activations, and points in the plane."""

from functools import partial

import numpy as np
from numpy.random import Generator
from scipy import optimize, spatial, special
from sklearn import datasets, linear_model, model_selection, preprocessing

from benchmarks.core.cases import STEPS, Cases, sized
from nncore import (
    activations,
    circuits,
    features,
    floats,
    hinges,
    patterns,
    perceptron,
    saturation,
    separability,
)
from nncore import perceptron_rule as rule

NEURON = perceptron.GATE_NEURONS["and"]
W, B = np.array(NEURON.weights), NEURON.bias
SIGMOID = activations.ACTIVATIONS["sigmoid"]


@sized(1, "call")
def gates(_n: int, rng: Generator) -> Cases:
    x, xor = perceptron.GATE_INPUTS, perceptron.GATES["xor"]
    lines, a = rng.normal(size=(2, 36)), np.linspace(-10, 10, 2001)
    yield (
        partial(perceptron.wrong_rows, NEURON, "xor"),
        "(x w > θ) ≠ t",
        lambda: (x @ W > -B) != xor,
    )
    yield partial(circuits.negated, NEURON), "−w", lambda: -W
    yield (
        partial(rule.rule_update, NEURON, x[3], 0, 1),
        "w − y x",
        lambda: W - (x[3] @ W > -B) * x[3],
    )
    yield (
        partial(separability.best_neuron, xor),
        "36 lines in one product",
        lambda: (xor == (x @ lines > 0).T).sum(1).argmax(),
    )
    yield partial(saturation.flat_stretches, SIGMOID), "2,001 sigmoids", lambda: special.expit(a)


@sized(40, "points")
def lines(n: int, rng: Generator) -> Cases:
    x, t = rng.normal(size=(n, 2)), np.arange(n) % 2
    left, right = x[::2] - 4, x[1::2] + 4  # apart, so that every test has to be made
    signed = np.column_stack([np.vstack([left, -right]), np.repeat([1, -1], n // 2)])
    peer = linear_model.Perceptron(max_iter=1, tol=None)
    yield partial(NEURON.weighted_sum, x), "x w + b", lambda: x @ W + B
    yield partial(NEURON.fire, x), "x w > θ", lambda: x @ W > -B
    yield (
        partial(rule.perceptron_loss, NEURON, x, t),
        "(y − t) · a",
        lambda: (((a := x @ W + B) > 0) - t) @ a,
    )
    yield (
        partial(rule.rule_steps, NEURON, x, t),
        f"scikit-learn, {STEPS} points",
        lambda: peer.partial_fit(x[:STEPS], t[:STEPS], [0, 1]),
    )
    yield (
        partial(rule.separable_clouds, n // 2, rng),
        "scikit-learn",
        lambda: datasets.make_blobs(n),
    )
    yield partial(separability.convex_hull, x), "SciPy", lambda: spatial.ConvexHull(x)
    yield (
        partial(separability.shared_spot, left, right),
        "SciPy linprog",
        lambda: optimize.linprog([0, 0, 0], signed, -np.ones(n), bounds=(None, None)),
    )


@sized(256, "inputs")
def wiring(n: int, rng: Generator) -> Cases:
    x, xor, adder = rng.integers(2, size=(n, 2)), circuits.XOR_LAYERS, circuits.FULL_ADDER
    (a, b), (first, second), pair = x.T, rng.integers(16, size=(2, n)), np.column_stack([W, W])
    yield partial(xor.hidden, x), "x W > θ", lambda: x @ pair > -B
    yield partial(xor.fire, x), "(x W > θ) w > θ", lambda: (x @ pair > -B) @ W > -B
    yield (
        partial(circuits.run_circuit, adder, A=a, B=b, C=a),
        "9 × (x w > θ)",
        lambda: [x @ W > -B for _ in range(9)],
    )
    yield (
        partial(circuits.ripple_add, first, second),
        "36 × (x w > θ)",
        lambda: [x @ W > -B for _ in range(36)],
    )


@sized(1000, "sums")
def curves(n: int, rng: Generator) -> Cases:
    a = rng.normal(size=n)
    values = a.tolist()
    yield partial(floats.as_floats, values), "asarray", lambda: np.asarray(values, float)
    yield partial(activations.identity, a), "asarray", lambda: np.asarray(a)
    yield partial(activations.step, a), "NumPy heaviside", lambda: np.heaviside(a, 0)
    yield partial(activations.sigmoid, a), "SciPy", lambda: special.expit(a)
    yield partial(activations.relu, a), "maximum", lambda: np.maximum(a, 0)
    yield partial(activations.leaky_relu, a), "where", lambda: np.where(a > 0, a, 0.1 * a)
    yield partial(activations.tanh, a), "NumPy tanh", lambda: np.tanh(a)
    yield (
        partial(SIGMOID.derivative, a),
        "SciPy, z (1 − z)",
        lambda: (z := special.expit(a)) * (1 - z),
    )
    yield partial(hinges.wave_curve, a), "sin", lambda: np.sin(a)
    yield partial(hinges.bowl_curve, a), "square", lambda: a * a
    yield partial(hinges.bump_curve, a), "exp", lambda: np.exp(a)


@sized(500, "points")
def plane(n: int, rng: Generator) -> Cases:
    x, labels, lots = rng.normal(size=(n, 2)), np.arange(n) % 2, rng.random(n)
    scaling, scaler = features.fit_scaling(x), preprocessing.StandardScaler().fit(x)
    for pattern in patterns.PATTERNS.values():
        yield (
            partial(pattern, labels, rng),
            "2 normal draws a point",
            lambda: rng.normal(size=(n, 2)),
        )
    yield (
        partial(patterns.pattern_points, "circle", n, 2, 0.3, rng),
        "scikit-learn",
        lambda: datasets.make_circles(n, noise=0.3),
    )
    yield partial(patterns.from_polar, 2, lots), "cos and sin", lambda: (np.cos(lots), np.sin(lots))
    yield (
        partial(features.feature_columns, x, [*features.FEATURES]),
        "x² and sin x",
        lambda: np.hstack([x, x * x, np.sin(x)]),
    )
    yield partial(features.fit_scaling, x), "scikit-learn", lambda: scaler.fit(x)
    yield partial(scaling.apply, x), "scikit-learn", lambda: scaler.transform(x)
    yield partial(scaling.undo, x), "scikit-learn", lambda: scaler.inverse_transform(x)
    yield (
        partial(features.drawn_lots, n),
        "a seeded permutation",
        lambda: np.random.default_rng(0).permutation(n),
    )
    yield (
        partial(features.held_for_testing, lots, 0.3, 1),
        "scikit-learn",
        lambda: model_selection.train_test_split(lots),
    )
