"""The matrix product, which computes all of a layer's weighted sums at once."""

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array, as_floats


def matrix_product(left: ArrayLike, right: ArrayLike) -> Array:
    """C[i, j] = Σ_k A[i, k] B[k, j]. Shapes (N, n)·(n, m) → (N, m), and (n,)·(n, m) → (m,)."""
    a, b = as_floats(left), as_floats(right)
    if a.shape[-1] != b.shape[0]:
        raise ValueError(f"shapes {a.shape} and {b.shape} clash: {a.shape[-1]} ≠ {b.shape[0]}")
    return np.dot(a, b)


def product_terms(left: ArrayLike, right: ArrayLike, i: int, j: int) -> Array:
    """The n numbers that add up to C[i, j]: row i of A times column j of B, pair by pair."""
    return as_floats(left)[i, :] * as_floats(right)[:, j]


def add_bias(sums: ArrayLike, bias: ArrayLike) -> Array:
    """(N, m) + (m,) → (N, m). NumPy broadcasts b: every row gets the same copy of it."""
    return as_floats(sums) + as_floats(bias)
