"""Measuring a slope, and walking down it."""

import numpy as np

from neuron_lab.textbook.basics import numerical_gradient, sigmoid, softmax


def picnic_loss(w):
    x, t = 2, 6  # people, and sandwiches eaten
    y = w * x
    return 0.5 * (y - t) ** 2


def book_curve(x):
    return 0.01 * x**2 + 0.1 * x


def derivative(f, w, eps):
    above = f(w + eps)
    below = f(w - eps)
    return (above - below) / (2 * eps)


def day_scores(theta, x, t):
    y = sigmoid(10 * (x - theta))
    accuracy = np.mean((y > 0.5) == t)
    p = np.where(t == 1, y, 1 - y)
    loss = np.mean(-np.log(p))
    return accuracy, loss


def layer_loss(W, x, t):
    y = softmax(x @ W)
    return -np.sum(t * np.log(y))


def gradient_descent(f, w, rate, steps):
    path = [w]
    for _ in range(steps):
        grad = numerical_gradient(f, w)
        w = w - rate * grad
        path.append(w)
    return np.array(path)


def momentum(f, w, rate, steps):
    path, v = [w], 0
    for _ in range(steps):
        v = 0.9 * v + numerical_gradient(f, w)
        w = w - rate * v
        path.append(w)
    return np.array(path)


def adam(f, w, rate, steps):
    path, m, v = [w], 0, 0
    for n in range(1, steps + 1):
        grad = numerical_gradient(f, w)
        m = 0.9 * m + 0.1 * grad
        v = 0.999 * v + 0.001 * grad**2
        size = np.sqrt(v / (1 - 0.999**n)) + 1e-8
        w = w - rate * m / (1 - 0.9**n) / size
        path.append(w)
    return np.array(path)
