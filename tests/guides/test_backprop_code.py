import numpy as np
import pytest

from neuron_lab.textbook.backprop import backprop, chain_slopes, fork_slopes, softmax_slopes, zhou
from nncore.activations import ACTIVATIONS, softmax
from nncore.losses import half_squared_error, output_delta, softmax_cross_entropy
from nncore.network import backward, forward, random_network
from pages.backprop.chain import INVITED, small_passes

X, T = np.array([1, -0.5]), np.array([1.0, 0])


@pytest.mark.parametrize("w1", [2.5, 0, -1])
def test_the_small_networks_equal_nncore(w1):
    chain, fork = small_passes((w1, 3), (11,)), small_passes((w1, 3, 2), (11, 12))
    assert chain_slopes(INVITED, w1, 3, 11) == pytest.approx(chain.gradients.vector()[:2])
    assert fork_slopes(INVITED, w1, 3, 2, 11, 12) == pytest.approx(fork.gradients.vector()[:3])


@pytest.mark.parametrize("h", ACTIVATIONS.values(), ids=ACTIVATIONS)
def test_backprop_equals_nncore(h):
    network = random_network([2, 4, 3, 2], 0, h, "identity")
    dws, dbs = backprop(X, T, network.weights, network.biases, h.function, h.derivative)
    ours = backward(network, forward(network, X), T).vector()
    assert np.concatenate(dws + dbs, axis=None) == pytest.approx(ours)


def test_zhous_g_and_e_are_minus_delta():
    network = random_network([2, 3, 2], 0, "sigmoid", "sigmoid")
    network.biases = [[0.1, -0.2, 0.3], [0.4, -0.5]]
    (v, w), (gamma, theta) = network.weights, (-b for b in network.biases)
    _b, g, e = zhou(X, T, v, gamma, w, theta)
    deltas = backward(network, forward(network, X), T, half_squared_error).deltas
    assert np.r_[e, g] == pytest.approx(-np.concatenate(deltas, axis=None))


def test_softmax_slopes_equal_nncore():
    loss, slopes = softmax_slopes(X, T)
    assert loss == pytest.approx(softmax_cross_entropy(X, T))
    assert slopes == pytest.approx(output_delta("softmax", softmax([X]), [T], None)[0])
