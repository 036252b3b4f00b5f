"""What a reader of the textbooks would type."""

import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nncore as nn
from nncore.losses import LOSSES, softmax_cross_entropy
from nncore.metrics import evaluate
from nncore.network import OUTPUTS
from nncore.perceptron import perceptron_loss, rule_steps

X, XOR = nn.GATE_INPUTS, np.array(nn.GATES["xor"])
DTYPES = [bool, np.uint8, np.int8, np.uint64, np.float16, np.float32, np.longdouble, object]
each_dtype = pytest.mark.parametrize("dtype", DTYPES)


class Frame:
    """Like a pandas table: it converts to an array, but its indexing is by label."""

    def __init__(self, rows):
        self.rows = np.array(rows)

    def __array__(self, dtype=None, copy=None):
        return self.rows.astype(dtype or self.rows.dtype)


def trained(x, t, outputs=2, **options):
    network = nn.random_network([2, 4, outputs], 0)
    nn.fit(network, "adam", x, t, 0, 3, **options)
    return network.parameters


@each_dtype
def test_losses_and_activations_of_every_dtype(dtype):
    y, t = np.array([[1, 0, 0], [0, 0, 1]], dtype)
    assert nn.cross_entropy([0.1, 0.3, 0.6], t) == pytest.approx(0.5108, abs=1e-4)
    assert nn.binary_cross_entropy([0.1, 0.3, 0.6], t) == pytest.approx(0.32429, abs=1e-5)
    assert (nn.half_squared_error(y, t), nn.cross_entropy(t, t)) == (1, 0)
    for h in [nn.softmax, *(f for known in nn.ACTIVATIONS.values() for f in known[1:3])]:
        assert_allclose(h(y), h([1.0, 0, 0]), rtol=1e-6)


@each_dtype
def test_training_on_every_dtype(dtype):
    for t in (XOR, XOR[:, None], np.eye(2)[XOR]):
        assert_array_equal(trained(X.astype(dtype), t.astype(dtype)), trained(X, XOR))
    assert_array_equal(trained(X, XOR[:, None].astype(dtype), 1), trained(X, XOR, 1))


@each_dtype
def test_weights_of_every_dtype_can_learn(dtype):
    network = nn.Network([np.ones((1, 1), dtype)], [np.zeros(1, dtype)])
    nn.fit(network, nn.Optimiser(rate=0.5), [-1, 0, 1], [0, 0.25, 0.5], epochs=60)
    assert_allclose(network.parameters, 0.25, atol=1e-6)


@pytest.mark.parametrize("kind", [Frame, np.ndarray.tolist])
def test_lists_and_tables(kind):
    assert_array_equal(trained(kind(X), kind(XOR)), trained(X, XOR))


@pytest.mark.parametrize(("dtype", "error"), [(np.float64, 1e-8), (np.float32, 1e-3)])
def test_the_books_numerical_gradient(dtype, error):
    w = [[0.47355232, 0.9977393, 0.84668094], [0.85557411, 0.03563661, 0.69422093]]
    network = nn.Network([np.array(w, dtype)], [np.zeros(3, dtype)], output="softmax")
    before, x = network.parameters.copy(), [0.6, 0.9]
    gradient = nn.numerical_gradient(
        lambda _: nn.cross_entropy(nn.forward(network, x).y, 2), network.weights[0]
    )
    assert_allclose(gradient[0], [0.21925, 0.14356, -0.36281], atol=error + 1e-5)
    assert_allclose(
        gradient, nn.backward(network, nn.forward(network, x), 2).weights[0], atol=error
    )
    with pytest.raises(ZeroDivisionError):
        nn.numerical_gradient(lambda _: 1 / 0, network.weights[0])
    assert_array_equal(network.parameters, before)


@pytest.mark.parametrize("point", [[3, 4], np.array([3, 4]), np.uint8([3, 4]), np.float32([3, 4])])
def test_the_gradient_at_a_point_of_any_type(point):
    assert_allclose(nn.numerical_gradient(lambda p: np.sum(p**2), point), [6, 8], rtol=1e-4)


def test_assignments_take_effect():
    network = nn.random_network([2, 2, 2], 0)
    network.weights[0] = [[1, 2], [3, 4]]
    network.weights[1] = 0.5 * network.weights[0]
    network.weights = network.weights[::-1]
    network.biases = [[1, 1], np.uint8([2, 2])]
    network.biases[-1] -= 3
    network.activation = "tanh"
    assert_array_equal(network.copy().parameters, [0.5, 1, 1.5, 2, 1, 2, 3, 4, 1, 1, -1, -1])
    assert_allclose(nn.forward(network.copy(), [0, 0]).values[1], np.tanh(1))
    network.parameters = np.full(12, 0.1)
    nn.fit(network, "sgd", X, [0, 0, 0, 1])
    assert (network.weights[1] != 0.1).all()
    with pytest.raises(TypeError, match="new Network"):
        network.weights.append(np.eye(2))


def test_one_output_learns_xor():
    network = nn.random_network([2, 8, 1], 0)
    losses = nn.fit(network, nn.Optimiser("adam", 0.05), X, XOR, 0, 200)
    assert (network.output, len(losses)) == ("sigmoid", 200)
    assert losses[0] > 0.5 > 0.02 > losses[-1] > 0
    assert_array_equal(nn.predict(network, X), XOR)
    assert nn.accuracy(network, X, XOR[:, None] == 1) == evaluate(network, X, XOR)[1] == 1


def test_labels_of_every_form_give_one_accuracy():
    network, t = nn.Network([np.eye(2)], [[0, 0]]), np.array([0, 1, 1, 0])
    forms = t, t[:, None], np.eye(2, dtype=np.uint8)[t], t == 1, Frame(t)
    assert {nn.accuracy(network, X, labels) for labels in forms} == {0.75}


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf, None])
@pytest.mark.parametrize("learn", [nn.fit, nn.train, nn.train_step])
def test_a_gap_names_its_row_and_changes_nothing(learn, bad):
    network, spoilt = nn.random_network([2, 3, 2], 0, output="identity"), X.tolist()
    before, spoilt[2][1] = network.parameters.copy(), bad
    with pytest.raises(ValueError, match="row 2 of the inputs"):
        learn(network, nn.Optimiser(), spoilt, X)
    with pytest.raises(ValueError, match="row 2 of the targets"):
        learn(network, nn.Optimiser(), X, spoilt)
    with pytest.raises(ValueError, match="row 2 of the inputs"):
        nn.predict(network, spoilt)
    assert_array_equal(network.parameters, before)


def test_a_huge_input_is_no_gap():
    assert nn.predict(nn.Network([np.eye(2)], [[0, 0]]), [1, 1e200]) == 1


def test_divergence_is_reported_and_can_be_retried():
    network, optimiser = nn.Network([[[1]]], [[0]]), nn.Optimiser("momentum", 1e9)
    x = np.linspace(-1, 1, 100)
    with pytest.raises(ValueError, match="diverged in epoch 1"):
        nn.fit(network, optimiser, x, 2 * x, 0, 30, 1)
    optimiser.rate = 0.01
    nn.fit(network, optimiser, x, 2 * x, 0, 30, 1)
    assert_allclose(network.parameters, [2, 0], atol=1e-6)


def test_train_on_a_line_of_its_own_warns():
    network = nn.random_network([2, 2], 0)
    with pytest.warns(RuntimeWarning, match="fit"):
        nn.train(network, nn.Optimiser(), X, XOR, 0)
    with warnings.catch_warnings(record=True) as caught:
        next(nn.train(network, nn.Optimiser(), X, XOR, 0, epochs=5))
    assert not caught


def test_fitting_twice_is_fitting_for_longer():
    def fitted(*stretches):
        network, optimiser = nn.random_network([2, 4, 2], 0), nn.Optimiser("adam", 0.1)
        for epochs in stretches:
            nn.fit(network, optimiser, X, XOR, 7, epochs, 3, decay=3, augment=jitter)
        return network.parameters

    def jitter(x, rng):
        return x + rng.normal(0, 0.1, x.shape)

    assert_array_equal(fitted(5), fitted(2, 0, 3))


def test_an_optimiser_moves_lists_and_dicts():
    numbers, arrays = [1, 2], {"W": np.ones((1, 2)), "b": np.array([3])}
    view = arrays["W"]
    nn.Optimiser(rate=0.5).update(numbers, [1, -1])
    nn.Optimiser(rate=0.5).update(arrays, {"b": [1], "W": np.uint8([[2, 4]])})
    assert (numbers, view.tolist(), arrays["b"].tolist()) == ([0.5, 2.5], [[0, -1]], [2.5])


@pytest.mark.parametrize(
    ("rule", "rate", "end"),
    [
        ("sgd", 0.95, (-0.3504, 0.0848)),
        ("momentum", 0.1, (0.8964, 0.0881)),
        ("adagrad", 1.5, (-0.1202, 0)),
        ("adam", 0.3, (0.1360, 0.3182)),
    ],
)
def test_thirty_steps_down_the_books_valley(rule, rate, end):
    optimiser, p = nn.Optimiser(rule, rate), {"x": -7, "y": 2}
    for _ in range(30):
        optimiser.update(p, {"x": p["x"] / 10, "y": 2 * p["y"]})
    assert_allclose([p["x"], p["y"]], end, atol=5e-5)


def test_the_constants_are_arguments():
    for optimiser, end in [
        (nn.Optimiser("momentum", 1, momentum=0.5), -2 - 5),
        (nn.Optimiser("adam", 1, beta1=0, beta2=0, epsilon=4), -2 / 6 - 4 / 8),
    ]:
        p = [0]
        for gradient in (2, 4):
            optimiser.update(p, [gradient])
        assert p == pytest.approx([end])


def test_an_optimiser_of_your_own():
    class Plain:
        def update(self, parameters, gradient):
            parameters -= 0.1 * gradient

    networks = [nn.random_network([2, 3, 2], 0) for _ in range(3)]
    own_rule = nn.Optimiser(lambda state, gradient: state.rate * gradient)
    for network, optimiser in zip(networks, ["sgd", Plain(), own_rule], strict=True):
        nn.fit(network, optimiser, X, XOR, 0, 5)
        assert_array_equal(network.parameters, networks[0].parameters)


def quartic(y, t):
    return np.mean((y - t) ** 4)


SQUARE = nn.Activation("square", np.square, lambda a: 2 * a)


@pytest.mark.parametrize("activation", ["tanh", nn.sigmoid, np.sin, SQUARE])
@pytest.mark.parametrize(
    ("output", "loss"),
    [
        (output, loss)
        for output in OUTPUTS
        for loss in [None, quartic, *LOSSES]
        if output != "identity" or "cross" not in str(loss)
    ],
)
def test_every_output_loss_and_activation_agrees_with_finite_differences(output, loss, activation):
    network, x = nn.random_network([2, 3, 3], 0, activation, output), X / 2
    derived = nn.backward(network, nn.forward(network, x), XOR, loss).vector()
    measured = nn.numerical_gradient(
        lambda _: nn.network_loss(network, nn.forward(network, x), XOR, loss), network.parameters
    )
    assert_allclose(derived, measured, atol=1e-7)


def test_fit_follows_the_loss_that_it_is_given():
    network, t = nn.Network([[[0]]], [[0]]), [0, 0, 0, 1]
    nn.fit(network, nn.Optimiser(rate=0.5), np.zeros(4), t, 0, 60, loss=quartic)
    assert network.biases[0] == pytest.approx(1 / (1 + 3 ** (1 / 3)), abs=1e-4)


@each_dtype
def test_the_perceptron_rule_on_every_dtype(dtype):
    start, t = nn.Perceptron((1, 1), 1), np.array(nn.GATES["and"])
    *_, last = rule_steps(start, X.astype(dtype), t.astype(dtype)[:, None])
    assert_array_equal(last.neuron.fire(X), t)
    assert perceptron_loss(start, X.astype(dtype), t.astype(dtype)[:, None]) == 5


def test_data_of_one_class_has_nothing_to_learn():
    assert nn.fit(net(2, 1, output="softmax"), "sgd", X, np.ones((4, 1))) == [0]


def test_a_column_of_labels_and_a_score_that_is_ruled_out():
    assert nn.one_hot([[1], [0]], 2).tolist() == [[0, 1], [1, 0]]
    assert softmax_cross_entropy([-np.inf, 0], 1) == 0


def test_a_flat_tail_keeps_its_slope():
    assert_allclose(nn.ACTIVATIONS["sigmoid"].derivative([-40, 40]), 4.248e-18, rtol=1e-3)
    assert_allclose(nn.ACTIVATIONS["tanh"].derivative([-20, 20]), 4 * 4.248e-18, rtol=1e-3)


def net(*sizes, **options):
    return nn.random_network(sizes, 0, **options)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: nn.predict(net(2, 1, output="identity"), X), "regression"),
        (lambda: nn.accuracy(net(2, 1, output="identity"), X, XOR), "regression"),
        (lambda: nn.accuracy(net(2, 2), X[:0], []), "at least one row"),
        (lambda: nn.accuracy(net(2, 2), X, X), "one-hot"),
        (lambda: nn.accuracy(net(2, 1), X, 2 * XOR - 1), "counted from 0"),
        (lambda: nn.fit(net(2, 1, output="softmax"), "sgd", X, XOR), "always 1"),
        (lambda: nn.train_step(net(2, 1, output="softmax"), nn.Optimiser(), X, XOR), "always 1"),
        (lambda: nn.fit(net(2, 1), "sgd", X, [0, 1, 7, 0]), 'row 2.*output="identity"'),
        (lambda: nn.fit(net(2, 2), "sgd", X, X), "row 0.*add up to 1"),
        (lambda: nn.fit(net(2, 2), "sgd", X, XOR + 1), "0 to 1.*row 1 holds 2"),
        (lambda: nn.fit(net(2, 2), "sgd", X, list("abba")), "np.unique"),
        (lambda: nn.fit(net(2, 2), "sgd", [], []), "no rows"),
        (lambda: nn.fit(net(3, 2), "sgd", X, XOR), r"\(4, 2\).*\(4, 3\)"),
        (lambda: nn.fit(net(4, 2), "sgd", np.ones((4, 2, 2)), XOR), r"\(4, 2, 2\).*\(4, 4\)"),
        (lambda: nn.fit(net(2, 2), X, XOR, 0), "optimiser"),
        (lambda: nn.fit(net(2, 2), "sgd", X, XOR, epochs=1e3), "whole number"),
        (lambda: nn.fit(net(2, 2), "sgd", X, XOR, l2=-1), "negative"),
        (lambda: nn.cross_entropy([0.3, 2.9, 4.0], 2), "not from 0 to 1"),
        (lambda: nn.cross_entropy([[0.3], [0.9]], [0, 1]), "binary_cross_entropy"),
        (lambda: nn.half_squared_error([], []), "at least one row"),
        (lambda: nn.Perceptron((1, 1), 0).fire([np.inf, 1]), "row 0"),
        (lambda: nn.sigmoid(1j), "real"),
        (lambda: net(2, 2, dtype=int), "floats"),
        (lambda: net(2), "sizes"),
        (lambda: net(2, 3).weights.__setitem__(0, np.ones((3, 2))), r"\(3, 2\).*\(2, 3\)"),
        (lambda: nn.Optimiser().update(np.array([1, 2]), [1, 1]), "floats"),
        (lambda: nn.Optimiser().update(np.ones(2), [1]), r"\(1,\).*\(2,\)"),
        (lambda: nn.Optimiser().update(1.0, 1.0), "in place"),
        (lambda: nn.Optimiser().update((1.0, 2.0), (1, 1)), "in place"),
        (lambda: nn.numerical_gradient(lambda p: np.sum(p**2, axis=1), X), "batch of points"),
        (lambda: nn.numerical_gradient(lambda _: np.sum(X**2), X), "float"),
        (lambda: nn.numerical_gradient(np.sum, net(2, 3, 2).weights), "one array"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()
