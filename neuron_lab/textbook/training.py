"""A rule for a 5, hand-made features, and training with any number of layers."""

import numpy as np

from neuron_lab.textbook.basics import relu, softmax


def half_fives(labels):
    fives = np.where(labels == 5)[0]
    others = np.where(labels != 5)[0]
    return np.append(fives, others[: len(fives)])


def has_ink(X, left, top):
    images = X.reshape(-1, 28, 28)
    box = images[:, top : top + 4, left : left + 6]
    return box.mean(axis=(1, 2)) > 0.2


def is_five(X, ink, blank):
    first = has_ink(X, *ink)
    second = has_ink(X, *blank)
    return first & ~second


def box_features(X):
    middle = X.reshape(-1, 28, 28)[:, 4:24, 4:24]
    boxes = middle.reshape(-1, 5, 4, 5, 4)
    return boxes.mean(axis=(2, 4)).reshape(-1, 25)


def shifted(X, rng, most):
    move = rng.integers(-most, most + 1, size=2)
    images = X.reshape(-1, 28, 28)
    return np.roll(images, move, (1, 2)).reshape(-1, 784)


def deep_backward(X, T, weights, biases):
    Z = [X]
    for W, b in zip(weights, biases):
        A = Z[-1] @ W + b
        Z.append(relu(A))
    dA = (softmax(A) - T) / len(X)
    dWs, dbs = [], []
    for i in reversed(range(len(weights))):
        dWs.insert(0, Z[i].T @ dA)
        dbs.insert(0, dA.sum(axis=0))
        dA = (dA @ weights[i].T) * (Z[i] > 0)
    return dWs + dbs
