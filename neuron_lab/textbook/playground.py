"""Training a network of any depth. `params` is [W1, b1, W2, b2, ...]."""

import numpy as np


def gradients(X, T, params, h, slope, out):
    Ws, Zs, grads = params[::2], [X], []
    for W, b in zip(Ws, params[1::2]):
        A = Zs[-1] @ W + b
        Zs.append(h(A))
    dA = (out(A) - T) / len(X)
    for W, Z in zip(Ws[::-1], Zs[-2::-1]):
        grads = [Z.T @ dA, dA.sum(0), *grads]
        dA = (dA @ W.T) * slope(Z)
    return grads


def penalise(grads, params, l1, l2):
    for dW, W in zip(grads[::2], params[::2]):
        dW += l1 * np.sign(W) + l2 * W


def momentum(grads, v):
    for i, g in enumerate(grads):
        v[i] = 0.9 * v[i] + g
    return v


def adam(grads, m, v, count):
    ways = []
    for i, g in enumerate(grads):
        m[i] = 0.9 * m[i] + 0.1 * g
        v[i] = 0.999 * v[i] + 0.001 * g**2
        mean = m[i] / (1 - 0.9**count)
        square = v[i] / (1 - 0.999**count)
        ways.append(mean / (square**0.5 + 1e-8))
    return ways
