import copy
import pickle
from collections.abc import Callable
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from nncore import (
    ACTIVATIONS,
    Network,
    accuracy,
    forward,
    predict,
    random_network,
    textbook_network,
)
from nncore.floats import dot_without_blas


def test_every_number_of_the_textbook_example() -> None:
    trace = forward(textbook_network(), [1.0, 0.5])
    assert_array_equal(trace.values[0], [1.0, 0.5])
    assert_allclose(trace.sums[0], [0.3, 0.7, 1.1])
    assert_allclose(trace.values[1], [0.57444252, 0.66818777, 0.75026011], atol=5e-9, rtol=0)
    assert_allclose(trace.sums[1], [0.51615984, 1.21402696], atol=5e-9, rtol=0)
    assert_allclose(trace.values[2], [0.62624937, 0.77101070], atol=5e-9, rtol=0)
    assert_allclose(trace.y, [0.31682708, 0.69627909], atol=5e-9, rtol=0)


def test_weights_are_stored_from_to_and_the_input_is_layer_zero() -> None:
    network = textbook_network()
    assert network.weights[0][1, 0] == 0.2
    assert network.sizes == (2, 3, 2, 2)
    assert len(network.weights) == len(forward(network, [0, 0]).sums) == 3


def test_a_layer_is_a_matrix_product() -> None:
    layer = Network([[[5, 6], [7, 8]]], [[0, 0]])
    assert_array_equal(forward(layer, [[1, 2], [3, 4]]).y, [[19, 22], [43, 50]])


def test_linear_layers_collapse_into_one() -> None:
    rng = np.random.default_rng(0)
    w1, w2, x = (rng.normal(size=shape) for shape in [(2, 3), (3, 2), (5, 2)])
    b1, b2 = rng.normal(size=3), rng.normal(size=2)
    two, one = Network([w1, w2], [b1, b2], "identity"), Network([w1 @ w2], [b1 @ w2 + b2])
    assert_allclose(forward(two, x).y, forward(one, x).y)
    assert forward(Network([[[2]]] * 3, [[0]] * 3, "identity"), [5]).y == 2**3 * 5


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(st.lists(st.integers(1, 6), min_size=2, max_size=5), st.sampled_from([*ACTIVATIONS]))
def test_a_batch_gives_what_its_rows_give_alone(sizes: list[int], activation: str) -> None:
    rng = np.random.default_rng(sizes)
    network, x = random_network(sizes, rng, activation, "softmax"), rng.normal(size=(4, sizes[0]))
    y = forward(network, x).y
    assert_allclose(y, [forward(network, row).y for row in x], atol=1e-12)
    assert_allclose(y.sum(axis=1), 1)


def test_predictions_and_accuracy() -> None:
    network, x = Network([np.eye(2)], [[0, 0]]), [[1, 0], [0, 1], [2, 3], [5, 4]]
    assert_array_equal(predict(network, x), [0, 1, 1, 0])
    assert accuracy(network, x, [0, 1, 1, 1]) == 0.75


@pytest.mark.parametrize(
    "duplicate", [Network.copy, copy.copy, copy.deepcopy, lambda n: pickle.loads(pickle.dumps(n))]
)
def test_a_copy_is_its_own_and_keeps_its_views(duplicate: Callable[[Network], Network]) -> None:
    original = textbook_network()
    twin = duplicate(original)
    twin.parameters += 1
    assert (twin.weights[0][1, 0], twin.biases[2][1]) == (1.2, 1.2)
    assert original.weights[0][1, 0] == 0.2


@pytest.mark.parametrize(("activation", "gain"), [("relu", 2), ("tanh", 1)])
def test_random_weights_are_seeded_and_scaled(activation: str, gain: int) -> None:
    a, b = (random_network([200, 100], np.random.default_rng(1), activation) for _ in range(2))
    assert_array_equal(a.parameters, b.parameters)
    assert a.weights[0].var() == pytest.approx(gain / 200, rel=0.05)
    assert not a.biases[0].any()


@pytest.mark.parametrize(
    ("mistake", "first", "second"),
    [
        (lambda: forward(textbook_network(), np.ones((5, 4))), "(5, 4)", "(2, 3)"),
        (lambda: forward(textbook_network(), 1), "()", "(2, 3)"),
        (lambda: Network([np.ones((2, 3))], [np.ones(4)]), "(2, 3)", "(4,)"),
        (lambda: Network([np.ones((2, 1)), np.ones((4, 1))], [[0], [0]]), "(2, 1)", "(4, 1)"),
        (lambda: textbook_network().with_parameters([1, 2]), "(23,)", "(2,)"),
        (
            lambda: accuracy(textbook_network(), np.ones((3, 2)), np.ones((4, 1))),
            "(4, 1)",
            "(3, 2)",
        ),
    ],
)
def test_a_wrong_shape_names_both(mistake: Callable[[], object], first: str, second: str) -> None:
    with pytest.raises(ValueError) as error:
        mistake()
    assert first in str(error.value) and second in str(error.value)


def test_an_unknown_activation_lists_the_known_ones() -> None:
    with pytest.raises(ValueError, match="leaky_relu"):
        Network([[[1]]], [[0]], "swish")


@pytest.mark.parametrize("shape", [(3,), (300,), (4, 300), (300, 300)])
def test_a_product_without_blas_is_the_same(shape):
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=shape), rng.normal(size=(shape[-1], 80))
    out = np.empty((*shape[:-1], 80))
    assert dot_without_blas(a, b, out) is out
    assert_allclose(out, a @ b, atol=1e-12)


def test_a_batch_with_too_many_products_for_a_browser_goes_in_parts(monkeypatch):
    monkeypatch.setattr("nncore.floats.MOST_PRODUCTS", 30)
    a, b, out = np.arange(28).reshape(7, 4), np.arange(12).reshape(4, 3), np.empty((7, 3), int)
    with mock.patch("numpy.einsum", wraps=np.einsum) as einsum:
        assert dot_without_blas(a, b, out) is out
    assert max(len(call.args[1]) for call in einsum.call_args_list) == 2
    assert (out == a @ b).all()
