"""One neuron, one cell of a product, and one layer."""

import numpy as np


def dot(x, w):
    products = x * w
    return np.sum(products)


def product_cell(A, B, i, j):
    row = A[i]
    column = B[:, j]
    return row @ column


def layer(X, W, b):
    sums = X @ W
    a = sums + b
    return a
