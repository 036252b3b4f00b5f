import pytest

from neuron_lab.mnist import load_mnist
from neuron_lab.reader import shipped_network
from neuron_lab.textbook.basics import relu
from neuron_lab.textbook.digits import read
from nncore.network import forward


def test_reading_an_image_equals_nncore():
    network = shipped_network()
    for x in load_mnist("test").images[:20] / 255:
        y = forward(network, x).y
        found = read(x.reshape(28, 28), network.weights, network.biases, relu)
        assert found == pytest.approx((y.argmax(), y.max()), abs=1e-5)
