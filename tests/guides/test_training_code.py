import numpy as np
import pytest

from neuron_lab.mnist import training_samples
from neuron_lab.runs.reader import pixels
from neuron_lab.textbook.basics import train_epoch
from neuron_lab.textbook.training import box_features, deep_backward, is_five, shifted
from nncore.augment import shift_image
from nncore.network import backward, forward, random_network
from nncore.training import TrainConfig, training_steps

X, T = pixels(training_samples().images[:25]), np.eye(10)[training_samples().labels[:25]]


@pytest.mark.parametrize("hidden", [(), (7,), (7, 5, 6)])
def test_the_gradients_of_any_depth_equal_nncore(hidden):
    network = random_network((784, *hidden, 10), 0)
    found = deep_backward(X, T, list(network.weights), list(network.biases))
    wanted = backward(network, forward(network, X), T).vector()
    assert np.allclose(np.concatenate(found, axis=None), wanted)


def test_an_epoch_equals_nncore():
    network, config = random_network((784, 7, 10), 0), TrainConfig(rate=0.3, batch=10)
    (w1, w2), (b1, b2) = network.weights, network.biases
    w1, b1, w2, b2 = train_epoch(X, T, [w1, b1, w2, b2], 0.3, 10)
    optimiser = config.new_optimiser()
    steps = training_steps(network, optimiser, X, T, config, shuffle=lambda epoch: np.arange(25))
    for _ in range(3):
        next(steps)
    assert np.allclose(np.concatenate([w1, w2, b1, b2], axis=None), network.parameters)


def test_the_rule_and_the_features_look_where_their_boxes_are():
    image = np.zeros((28, 28))
    image[8:12, 12:16] = 1
    assert box_features(image).tolist() == [np.eye(25)[7].tolist()]
    assert is_five(image, (12, 8), (8, 12))
    assert not is_five(image, (8, 12), (0, 0))
    assert not is_five(image, (12, 8), (11, 8))


def test_a_shift_equals_nncore():
    down, right = np.random.default_rng(0).integers(-1, 2, size=2)
    found = shifted(X[:1], np.random.default_rng(0), 1).reshape(28, 28)
    assert (down, right) != (0, 0)
    assert np.allclose(found, shift_image(X[0].reshape(28, 28), right, down), atol=1e-6)
