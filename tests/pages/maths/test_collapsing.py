import numpy as np
import pytest
from numpy.testing import assert_allclose

from nncore import Network, forward, random_network
from pages.nonlinearity.maths import collapse_layers, is_affine, largest_difference


def test_two_layers_by_hand() -> None:
    single = collapse_layers(Network([[[1, 2], [3, 4]], [[5, 6], [7, 8]]], [[1, -1], [10, 20]]))
    assert single.weights[0].tolist() == [[19, 22], [43, 50]]
    assert single.biases[0].tolist() == [8, 18]


@pytest.mark.parametrize("sizes", [(2, 2), (3, 5, 2), (2, 4, 1, 6, 3)])
@pytest.mark.parametrize("activation", ["identity", "tanh", "relu"])
def test_only_linear_layers_collapse(sizes: tuple[int, ...], activation: str) -> None:
    rng = np.random.default_rng(1)
    network = random_network(sizes, rng, activation, "identity")
    network.parameters += rng.normal(0, 0.1, network.parameters.shape)
    inputs = rng.normal(0, 3, (200, sizes[0]))
    outputs, linear = forward(network, inputs).y, activation == "identity" or len(sizes) == 2
    gap = largest_difference(outputs, forward(collapse_layers(network), inputs).y)
    assert (gap < 1e-12) == is_affine(inputs, outputs) == linear


def test_three_times_c_is_c_cubed() -> None:
    assert_allclose(collapse_layers(Network([[[1.5]]] * 3, [[0]] * 3)).parameters, [3.375, 0])


def test_the_largest_difference_ignores_the_sign() -> None:
    assert largest_difference([[1, 2], [3, 4]], [[0, 7], [3, 4]]) == 5
