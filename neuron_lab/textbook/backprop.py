"""The backward pass, from a chain of two weights to a whole network."""

import numpy as np

from neuron_lab.textbook.basics import relu, sigmoid, softmax


def chain_slopes(x, w1, w2, t):
    a = w1 * x
    z = relu(a)
    y = w2 * z
    dy = y - t
    dw2 = dy * z
    dz = dy * w2
    da = dz if a > 0 else 0
    dw1 = da * x
    return dw1, dw2


def fork_slopes(x, w1, w2, w3, t1, t2):
    a = w1 * x
    z = relu(a)
    dy1 = w2 * z - t1
    dy2 = w3 * z - t2
    dz = dy1 * w2 + dy2 * w3
    da = dz if a > 0 else 0
    return da * x, dy1 * z, dy2 * z


def backprop(x, t, Ws, bs, h, slope):
    zs, sums = [x], []
    for W, b in zip(Ws, bs):
        sums.append(zs[-1] @ W + b)
        zs.append(h(sums[-1]))
    delta = sums[-1] - t  # y is the last sum
    dWs, dbs = [], []
    for k in reversed(range(len(Ws))):
        dWs.insert(0, np.outer(zs[k], delta))
        dbs.insert(0, delta)
        if k > 0:
            dz = Ws[k] @ delta
            delta = dz * slope(sums[k - 1])
    return dWs, dbs


def zhou(x, y, V, gamma, W, theta):
    b = sigmoid(x @ V - gamma)
    y_hat = sigmoid(b @ W - theta)
    g = y_hat * (1 - y_hat) * (y - y_hat)
    e = b * (1 - b) * (W @ g)
    return b, g, e


def softmax_slopes(a, t):
    y = softmax(a)
    loss = -np.sum(t * np.log(y))
    return loss, y - t
