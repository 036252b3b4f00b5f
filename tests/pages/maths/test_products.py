import numpy as np
import pytest
from numpy.testing import assert_allclose

from nncore import Network, forward
from pages.arrays.maths import add_bias, matrix_product, product_terms


def test_the_worked_example_and_that_order_matters() -> None:
    a, b = [[1, 2], [3, 4]], [[5, 6], [7, 8]]
    assert matrix_product(a, b).tolist() == [[19, 22], [43, 50]]
    assert matrix_product(b, a).tolist() == [[23, 34], [31, 46]]
    assert product_terms(a, b, 1, 0).tolist() == [15, 28]


def test_the_outer_sizes_give_the_shape() -> None:
    assert matrix_product(np.ones((3, 2)), np.ones((2, 4))).shape == (3, 4)
    assert matrix_product(np.ones(2), np.ones((2, 3))).shape == (3,)


def test_shapes_that_clash_are_both_named() -> None:
    with pytest.raises(ValueError, match=r"\(2, 3\) and \(2, 2\)"):
        matrix_product(np.ones((2, 3)), np.ones((2, 2)))
    with pytest.raises(ValueError, match=r"\(2,3\) \(4,\)"):
        add_bias(np.ones((2, 3)), np.ones(4))


def test_a_product_and_a_bias_are_a_layer() -> None:
    rng = np.random.default_rng(0)
    x, w, b = rng.normal(size=(5, 3)), rng.normal(size=(3, 4)), rng.normal(size=4)
    sums = add_bias(matrix_product(x, w), b)
    assert_allclose(sums, forward(Network([w], [b]), x).y)
    assert sums[4, 2] == pytest.approx(product_terms(x, w, 4, 2).sum() + b[2])
