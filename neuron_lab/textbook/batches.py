"""Many images at once."""

import numpy as np

from neuron_lab.textbook.basics import forward, relu, softmax


def read_batch(X, W, b, axis):
    A = forward(X, W, b, relu)
    Y = softmax(A)
    return np.argmax(Y, axis=axis)


def in_batches(X, size, predict):
    answers = []
    for i in range(0, len(X), size):
        Y = predict(X[i : i + size])
        digits = np.argmax(Y, axis=1)
        answers.extend(digits)
    return np.array(answers)
