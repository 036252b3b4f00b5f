"""Cross-entropy: as the book writes it, from a label, from scores, and for a mini-batch."""

import numpy as np


def cross_entropy_error(y, t):
    logs = np.log(y + 1e-7)
    terms = t * logs
    return -np.sum(terms)


def exact_cross_entropy(y, label):
    y_true = y[label]
    return -np.log(y_true)


def loss_from_scores(a, label):
    a = a - np.max(a)
    log_y = a - np.log(np.sum(np.exp(a)))
    return -log_y[label]


def mean_loss(y, labels):
    rows = np.arange(len(labels))
    y_true = y[rows, labels]
    losses = -np.log(y_true)
    return np.mean(losses)
