import numpy as np
import pytest

from neuron_lab.textbook import basics
from neuron_lab.textbook.nonlinearity import bent_line, chain, collapse, two_layers
from nncore.network import forward
from pages.nonlinearity.grid import GRID
from pages.nonlinearity.maths import collapse_layers
from pages.nonlinearity.settings import BENDS, NonlinearitySettings

XS = np.linspace(-3, 3, 25)[:, None]


@pytest.mark.parametrize("name", BENDS)
def test_two_layers_and_their_collapse_equal_nncore(name):
    network = NonlinearitySettings(activation=name).two_layers
    (w1, w2), (b1, b2) = network.weights, network.biases
    y = two_layers(GRID, w1, b1, w2, b2, getattr(basics, name))
    assert y == pytest.approx(forward(network, GRID).y)
    w, b = collapse(w1, b1, w2, b2)
    assert GRID @ w + b == pytest.approx(forward(collapse_layers(network), GRID).y)


@pytest.mark.parametrize("h", [basics.identity, basics.tanh])
@pytest.mark.parametrize("depth", [2, 5])
def test_the_chain_equals_nncore(h, depth):
    network = NonlinearitySettings(c=-1.3, depth=depth, squash=h is basics.tanh).chain
    assert chain(XS, -1.3, depth, h) == pytest.approx(forward(network, XS).y)


@pytest.mark.parametrize("h", [basics.identity, basics.relu])
def test_the_bent_line_equals_nncore(h):
    settings = NonlinearitySettings(linear=h is basics.identity)
    network = settings.hinges
    y = bent_line(XS, np.array(settings.corners), network.weights[1], settings.heights[0], h)
    assert y == pytest.approx(forward(network, XS).y)
