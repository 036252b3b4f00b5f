import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nncore import (
    ACTIVATIONS,
    Network,
    backward,
    forward,
    network_loss,
    numerical_gradient,
    random_network,
    textbook_network,
)
from nncore.network import OUTPUTS


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.parametrize("sizes", [(3, 2), (2, 4, 3, 3), (2, 1, 2)])
def test_gradients_match_finite_differences(
    activation: str, output: str, sizes: tuple[int, ...]
) -> None:
    rng = np.random.default_rng(0)
    network = random_network(sizes, rng, activation, output)
    network.parameters += rng.normal(0, 0.3, network.parameters.shape)  # off ReLU's corner
    x, t = rng.normal(size=(5, sizes[0])), rng.dirichlet(np.ones(sizes[-1]), size=5)

    def loss(parameters: np.ndarray) -> float:
        nudged = network.with_parameters(parameters)
        return network_loss(nudged, forward(nudged, x), t)

    gradient = backward(network, forward(network, x), t).vector()
    assert_allclose(gradient, numerical_gradient(loss, network.parameters), atol=1e-8)


def test_one_example_is_a_batch_of_one() -> None:
    network = textbook_network()
    alone = backward(network, forward(network, [1, 0.5]), [0, 1])
    assert_allclose(alone.deltas[-1], [[0.31682708, 0.69627909 - 1]], atol=5e-9)
    assert_allclose(alone.vector(), backward(network, forward(network, [[1, 0.5]]), [1]).vector())


def test_nothing_flows_back_through_relu_at_zero() -> None:
    network = Network([[[1]], [[1]]], [[-1], [0]], "relu")
    gradients = backward(network, forward(network, [1]), [5])
    assert [delta.item() for delta in gradients.deltas] == [0, -5]


def test_backward_keeps_float32_and_leaves_the_trace_alone() -> None:
    network = random_network([2, 3, 2], np.random.default_rng(0), dtype=np.float32)
    trace = forward(network, [[1, 2]])
    assert backward(network, trace, [1]).vector().dtype == np.float32
    assert_array_equal(trace.y, forward(network, [[1, 2]]).y)


def test_numerical_gradient_of_a_bowl() -> None:
    assert_allclose(numerical_gradient(lambda p: float(p @ p), [3, 4]), [6, 8])


def test_a_wrong_shape_names_both_shapes() -> None:
    network = textbook_network()
    with pytest.raises(ValueError, match=r"\(4, 3\).*\(4, 2\)"):
        backward(network, forward(network, np.ones((4, 2))), np.ones((4, 3)))
