"""Softmax for one row of scores: as the formula is written, and so that it cannot overflow."""

import numpy as np


def naive_softmax(a):
    e = np.exp(a)
    total = np.sum(e)
    return e / total


def stable_softmax(a):
    a = a - np.max(a)
    e = np.exp(a)
    total = np.sum(e)
    return e / total
