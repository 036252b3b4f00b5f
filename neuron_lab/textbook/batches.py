"""Many images at once."""

import numpy as np

from neuron_lab.textbook.basics import forward, relu, softmax


def read_batch(X, W, b, axis):
    A = forward(X, W, b, relu)
    Y = softmax(A)
    return np.argmax(Y, axis=axis)


def in_batches(x, size, predict):
    answers = []
    for i in range(0, len(x), size):
        Y = predict(x[i : i + size])
        answers.extend(Y.argmax(axis=1))
    return np.array(answers)
