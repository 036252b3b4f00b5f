"""Each pixel's pull on a neuron, and the inputs that excite it most."""

import numpy as np
import pytest

from nncore.network import Network, forward, random_network
from pages.digits.maths import favourite_inputs, pixel_weights

X = np.random.default_rng(0).random(6)


def test_in_the_first_layer_the_pull_is_the_neurons_own_weights():
    network = random_network((6, 5, 3), np.random.default_rng(1), "relu")
    pull = pixel_weights(network, forward(network, X), layer=1, neuron=2)
    np.testing.assert_array_equal(pull, network.weights[0][:, 2])


@pytest.mark.parametrize("activation", ["relu", "leaky_relu", "sigmoid", "tanh"])
@pytest.mark.parametrize("layer", [2, 3])
def test_deeper_down_it_matches_finite_differences(activation, layer):
    network = random_network((6, 8, 7, 3), np.random.default_rng(1), activation)
    nudges = 1e-6 * np.eye(6)
    above, below = (forward(network, X + s * nudges).sums[layer - 1][:, 1] for s in (1, -1))
    pull = pixel_weights(network, forward(network, X), layer, neuron=1)
    assert pull.any()
    np.testing.assert_allclose(pull, (above - below) / 2e-6, atol=1e-7)


def test_a_silent_relu_cuts_its_paths_and_the_votes_add_up_to_the_sum():
    network = Network([[[1, -1], [2, -3]], [[10], [100]]], [[0, 0], [0]], "relu")
    trace = forward(network, [1, 2])
    pull = pixel_weights(network, trace, layer=2, neuron=0)
    assert pull.tolist() == [10, 20]
    assert pull @ [1, 2] == trace.sums[1][0] == 50


def test_favourites_come_strongest_first():
    network = Network([[[1, -1]]], [[0, 0]])
    (rows,) = favourite_inputs(forward(network, [[2], [9], [-4], [5]]), count=2)
    assert rows.T.tolist() == [[1, 3], [2, 0]]
