"""What several lessons use."""

import numpy as np


def step(a):
    return np.where(a > 0, 1, 0)


def sigmoid(a):
    return 1 / (1 + np.exp(-a))


def relu(a):
    return np.maximum(0, a)


def identity(a):
    return a


def tanh(a):
    return np.tanh(a)


def leaky_relu(a):
    return np.maximum(0.1 * a, a)


def softmax(a):
    a = a - np.max(a, axis=-1, keepdims=True)
    exps = np.exp(a)
    return exps / np.sum(exps, axis=-1, keepdims=True)


def forward(x, weights, biases, h):
    z = x
    for W, b in zip(weights, biases):
        a = z @ W + b
        z = h(a)
    return a


def accuracy(y, labels):
    answers = np.argmax(y, axis=1)
    right = answers == labels
    return np.mean(right)


def squared_error(y, t):
    return 0.5 * np.sum((y - t) ** 2)


def cross_entropy(y, t):
    losses = -np.sum(t * np.log(y + 1e-7), axis=-1)
    return np.mean(losses)


def bowl(w):
    return np.sum(w**2)


def numerical_gradient(f, w):
    grad = np.zeros(w.shape)
    for i in np.ndindex(w.shape):
        eps = np.zeros(w.shape)
        eps[i] = 1e-4
        rise = f(w + eps) - f(w - eps)
        grad[i] = rise / (2 * eps[i])
    return grad


def backward(X, T, params):
    W1, b1, W2, b2 = params
    A1 = X @ W1 + b1
    Z1 = relu(A1)
    Y = softmax(Z1 @ W2 + b2)
    dA2 = (Y - T) / len(X)
    dA1 = (dA2 @ W2.T) * (A1 > 0)
    dW1, db1 = X.T @ dA1, dA1.sum(axis=0)
    dW2, db2 = Z1.T @ dA2, dA2.sum(axis=0)
    return [dW1, db1, dW2, db2]


def sgd_step(params, grads, rate):
    moved = []
    for p, grad in zip(params, grads):
        moved.append(p - rate * grad)
    return moved


def train_epoch(X, T, params, rate, size):
    for i in range(0, len(X), size):
        x = X[i : i + size]
        t = T[i : i + size]
        g = backward(x, t, params)
        params = sgd_step(params, g, rate)
    return params
