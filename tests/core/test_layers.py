import copy
import pickle
from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nncore as nn
from nncore import BatchNorm, Convolution, Dense, Dropout, Flatten, MaxPool, Sequential
from nncore.convolution import PooledConvolution

HEAD = [Flatten(), Dense(3)]
STACKS = {
    "dense": (4, [Dense(5), "tanh", Dense(3)]),
    "dropout": (4, [Dense(5), Dropout(0.4), "sigmoid", Dense(3)]),
    "batch norm": (4, [Dense(5), BatchNorm(), "tanh", Dense(3)]),
    "own activation": (4, [Dense(5), np.sin, Dense(3)]),
    "book": ((7, 8, 1), [Convolution(2, 3), "relu", MaxPool(2), *HEAD]),
    "strides": ((7, 6, 2), [Convolution(2, 1), Convolution(2, 3, 2, 1), BatchNorm(), *HEAD]),
    "deep": ((9, 8, 2), [Convolution(2, 2), Convolution(3, 2, 2, 2), "tanh", MaxPool(3), *HEAD]),
    "two pools": (
        (8, 8, 1),
        [Convolution(2, 3, 1, 1), "tanh", MaxPool(), "tanh", MaxPool(), *HEAD],
    ),
    "overlap": ((6, 6, 1), [Convolution(2, 2), MaxPool(3, 1), *HEAD]),
    "falling": ((6, 6, 1), [Convolution(2, 2), np.cos, MaxPool(2), *HEAD]),
}


def example(name, dtype=float):
    rng, (shape, layers) = np.random.default_rng(0), STACKS[name]
    network = Sequential(shape, layers, rng, dtype=dtype)
    network.parameters += rng.uniform(0, 0.1, network.parameters.shape)
    return network, rng.normal(size=(5, *network.shapes[0])), [0, 1, 2, 1, 0]


@pytest.mark.parametrize("training", [False, True])
@pytest.mark.parametrize("name", STACKS)
def test_every_gradient_agrees_with_finite_differences(name, training):
    network, x, t = example(name)

    def trace():
        return network.forward(x, np.random.default_rng(1) if training else None)

    derived = nn.backward(network, trace(), t)
    pairs = zip(network.named.items(), derived.weights + derived.biases, strict=True)
    for ((kind, _place), array), gradient in pairs:
        if kind in ("mean", "variance"):
            assert not gradient.any()
        else:
            measured = nn.numerical_gradient(lambda _: nn.network_loss(network, trace(), t), array)
            assert_allclose(gradient, measured, atol=1e-7)


@pytest.mark.parametrize("blank", [False, True])
@pytest.mark.parametrize("name", ["book", "deep", "two pools", "overlap", "falling"])
def test_pooling_early_changes_nothing_even_in_a_tie(name, blank):
    network, x, t = example(name)
    x[:, :4] *= not blank
    plain, fast = nn.forward(network, x), network.forward(x, np.random.default_rng(0))
    joined = any(isinstance(layer, PooledConvolution) for layer, *_ in fast.passed)
    assert joined == (name not in ("overlap", "falling"))
    assert_allclose(fast.y, plain.y)
    assert_allclose(*(nn.backward(network, each, t).vector() for each in (fast, plain)), atol=1e-12)


@pytest.mark.parametrize("name", STACKS)
def test_float32_stays_float32_and_a_pass_changes_nothing(name):
    network, x, t = example(name, np.float32)
    before, trace = network.parameters.copy(), network.forward(x, np.random.default_rng(0))
    assert nn.backward(network, trace, t).vector().dtype == trace.y.dtype == np.float32
    assert_array_equal(network.parameters, before)


@pytest.mark.parametrize("name", ["dropout", "batch norm", "book"])
def test_pauses_change_nothing(name):
    def trained(*stretches):
        network, x, t = example(name)
        config = nn.TrainConfig("adam", 0.01, decay=4, batch=2, l2=0.1)
        optimiser = config.new_optimiser()
        for steps in stretches:
            list(islice(nn.training_steps(network, optimiser, x, t, config), steps))
            network, optimiser = pickle.loads(pickle.dumps((network, optimiser)))
        return network.parameters

    assert_array_equal(trained(11), trained(1, 3, 2, 5))
    assert not np.allclose(trained(11), trained(10))


def image(rows):
    return np.array(rows, float)[np.newaxis, :, :, np.newaxis]


def test_the_worked_convolution():
    x = image([[1, 2, 3, 0], [0, 1, 2, 3], [3, 0, 1, 2], [2, 3, 0, 1]])
    arrays = np.reshape([[2, 0, 1], [0, 1, 2], [1, 0, 2]], (3, 3, 1, 1)), np.zeros(1)
    assert_array_equal(Convolution(1, 3).forward(x, arrays)[0], image([[15, 16], [6, 15]]))
    padded, _saved = Convolution(1, 3, padding=1).forward(x, arrays)
    assert_array_equal(padded[0, 0, :, 0], [7, 12, 10, 2])
    assert_array_equal(nn.im2col(x, 3)[0, 0, 1], [2, 3, 0, 1, 2, 3, 0, 1, 2])
    assert Convolution(1, 5, stride=3, padding=2).output_shape((28, 31, 1)) == (10, 11, 1)


def test_the_worked_pooling():
    x = image([[1, 2, 1, 0], [0, 1, 2, 3], [3, 0, 1, 2], [2, 4, 0, 1]])
    assert_array_equal(MaxPool(2).forward(x)[0], image([[2, 3], [4, 2]]))


def test_a_tie_in_a_pool_has_one_winner():
    y, saved = MaxPool(2).forward(image([[1, 1], [1, 1]]))
    assert_array_equal(MaxPool(2).backward(y, saved), image([[1, 0], [0, 0]]))


def test_dropout_scales_in_training_and_does_nothing_in_use():
    x = np.ones((100, 100))
    y, _mask = Dropout(0.2).forward(x, rng=np.random.default_rng(0))
    assert (set(y.flat), y.mean()) == ({0, 1.25}, pytest.approx(1, abs=0.02))
    assert_array_equal(Dropout(0.2).forward(x)[0], x)


def test_batch_norm_learns_the_statistics_that_it_later_uses():
    rng = np.random.default_rng(0)
    network, x = Sequential(2, [BatchNorm()], dtype=float), rng.normal([5, -3], [2, 0.1], (200, 2))
    assert_allclose(network.forward(x, rng).sums[-1].std(axis=0), 1, atol=1e-3)
    assert_allclose(nn.forward(network, x).sums[-1], x, rtol=1e-4)
    nn.fit(network, nn.Optimiser(rate=0), x, np.zeros(200), 0, 200, batch_size=200, l2=1)
    assert_allclose(network.arrays[0], [[1, 1], [0, 0], x.mean(axis=0), x.var(axis=0)], atol=1e-6)


def test_dense_layers_are_the_plain_network():
    plain = nn.random_network([2, 5, 1], 3)
    layered = Sequential(2, [Dense(5), "relu", Dense(1)], 3, dtype=float)
    for network in (plain, layered):
        nn.fit(network, "adam", nn.GATE_INPUTS, nn.GATES["xor"], 0, 20, 3, l1=0.01, l2=0.1)
    assert_allclose(layered.parameters, plain.parameters)


def test_a_convolutional_network_learns_bars_anywhere():
    x = np.zeros((12, 6, 6))
    for i in range(6):
        x[i, i, :] = x[6 + i, :, i] = 1
    labels = np.arange(12) // 6
    network = Sequential((6, 6, 1), [Convolution(4, 3, 1, 1), "relu", MaxPool(6), *HEAD], 0)
    nn.fit(network, nn.Optimiser("adam", 0.05), x[::2], labels[::2], 0, 60)
    assert nn.accuracy(network, x, labels) == 1


def test_an_image_may_come_in_any_shape_that_means_the_same():
    network, x, _t = example("book")
    y = nn.forward(network, x).y
    for shape in [(56,), (7, 8), (1, 7, 8), (7, 8, 1)]:
        assert_allclose(nn.forward(network, x.reshape(5, *shape)).y, y)
        assert_allclose(nn.forward(network, x[0].reshape(shape)).y.ravel(), y[0])
    assert_array_equal(nn.predict(network, np.tile(x, (120, 1, 1, 1))), np.tile(y.argmax(1), 120))
    with pytest.raises(ValueError, match=r"\(5, 8, 7\).*\(7, 8, 1\)"):
        nn.forward(network, np.zeros((5, 8, 7)))


@pytest.mark.parametrize("duplicate", [Sequential.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_its_own_and_assignment_takes_effect(duplicate):
    network, x, _t = example("dense")
    twin = duplicate(network)
    twin.weights[1], twin.arrays[2][1] = np.zeros((5, 3)), [1, 2, 3]
    assert_allclose(nn.forward(twin, x[0]).sums[-1], [1, 2, 3])
    assert network.weights[1].all()


def test_a_layer_of_your_own():
    class Double(nn.Layer):
        def forward(self, x, arrays=(), rng=None):
            return 2 * x, None

        def backward(self, dy, saved):
            return 2 * dy

    network = Sequential(1, [Dense(1), Double()], 0, "identity")
    nn.fit(network, "sgd", [-1, 0, 1], [-4, 2, 8], 0, 100)
    assert_allclose(network.parameters, [3, 1], atol=1e-4)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Sequential((4, 4, 1), [Dense(2)]), "Flatten"),
        (lambda: Sequential((4, 4, 1), [Convolution(2, 3)]), "Flatten"),
        (lambda: Sequential((1, 28, 28), [Convolution(2, 5), *HEAD]), r"\(5, 5\).*\(1, 28, 28\)"),
        (lambda: Sequential(4, [Flatten, Dense(2)]), "not its class"),
        (lambda: Sequential(4, ["relu"]), "learns"),
        (lambda: Sequential(4, [Dense(2), "softmax"]), "leaky_relu"),
        (lambda: Dense(2.5), "whole number"),
        (lambda: Dropout(1), "below 1"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()


def five_layers(activation, initialiser):
    network = nn.random_network([100] * 7, 0, activation, initialiser=initialiser)
    return nn.forward(network, np.random.default_rng(1).normal(size=(1000, 100))).values[1:6]


def test_the_scale_of_the_start_decides_what_five_layers_pass_on():
    assert np.mean(np.abs(five_layers("sigmoid", 1)[-1] - 0.5) > 0.4) == pytest.approx(
        0.75, abs=0.1
    )
    assert np.abs(five_layers("sigmoid", 0.01)[-1] - 0.5).max() < 0.05
    for initialiser, ratio in [("xavier", 2**-0.5), (nn.he, 1)]:
        first, *_, last = (np.sqrt(np.mean(z**2)) for z in five_layers("relu", initialiser))
        assert (last / first) ** 0.25 == pytest.approx(ratio, rel=0.12)
