"""The book's network written out, one neuron, and the activations that basics lacks."""

import numpy as np

from neuron_lab.textbook.basics import sigmoid

W1 = np.array([[0.1, 0.3, 0.5], [0.2, 0.4, 0.6]])
W2 = np.array([[0.1, 0.4], [0.2, 0.5], [0.3, 0.6]])
W3 = np.array([[0.1, 0.3], [0.2, 0.4]])
b1 = np.array([0.1, 0.2, 0.3])
b2 = np.array([0.1, 0.2])
b3 = np.array([0.1, 0.2])


def network(x):
    a1 = x @ W1 + b1
    z1 = sigmoid(a1)
    a2 = z1 @ W2 + b2
    z2 = sigmoid(a2)
    a3 = z2 @ W3 + b3
    return a3


def neuron(x, w, b, h):
    terms = x * w
    a = np.sum(terms) + b
    return h(a)


def identity(a):
    return a


def tanh(a):
    return np.tanh(a)


def leaky_relu(a):
    return np.maximum(0.1 * a, a)
