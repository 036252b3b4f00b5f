"""Softmax for one row of scores: as the formula is written, and so that it cannot overflow."""

import numpy as np


def naive_softmax(a):
    exps = np.exp(a)
    total = np.sum(exps)
    return exps / total


def stable_softmax(a):
    a = a - np.max(a)
    exps = np.exp(a)
    total = np.sum(exps)
    return exps / total
