import pytest

from nncore.gradcheck import numerical_gradient
from nncore.network import backward, forward, textbook_network
from pages.backprop.maths import loss_by_parameters

X, T = [1, 0.5], [1, 0]


def test_the_loss_at_the_present_values_is_the_networks_own():
    loss = loss_by_parameters(textbook_network(), [0], X, T)
    assert loss([0.1]) == pytest.approx(((1 - 0.31682708) ** 2 + 0.69627909**2) / 2)


@pytest.mark.parametrize("chosen", [[0], [20, 3, 11], range(23)])
def test_nudging_the_chosen_parameters_measures_their_gradients(chosen):
    network = textbook_network()
    loss = loss_by_parameters(network, chosen, X, T)
    derived = backward(network, forward(network, X), T).vector()[chosen]
    assert numerical_gradient(loss, network.parameters[chosen]) == pytest.approx(derived, abs=1e-9)


def test_the_network_itself_is_never_changed():
    network = textbook_network()
    loss_by_parameters(network, [0, 1], X, T)([5, 5])
    assert network.parameters.tolist() == textbook_network().parameters.tolist()
