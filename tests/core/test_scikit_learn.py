"""An independent library, started from the same weights, must take the same steps."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.neural_network import MLPClassifier

from nncore import Network, Optimiser, backward, forward, network_loss, random_network, train_step

X = np.random.default_rng(0).normal(size=(12, 4))
LABELS = np.arange(12) % 3
each_activation = pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu", "identity"])


def twins(activation: str, rule: str, rate: float, l2: float) -> tuple[Network, MLPClassifier]:
    ours = random_network([4, 5, 6, 3], np.random.default_rng(1), activation)

    class SameStart(MLPClassifier):  # type: ignore[misc]
        def _init_coef(self, fan_in: int, *_: object) -> tuple[np.ndarray, np.ndarray]:
            layer = ours.sizes.index(fan_in)
            return weights[layer], biases[layer]

    weights, biases = ours.split(ours.parameters.copy())
    return ours, SameStart(
        hidden_layer_sizes=(5, 6),
        activation=activation.replace("sigmoid", "logistic"),
        solver="adam" if rule == "adam" else "sgd",
        momentum=0.9 if rule == "momentum" else 0,
        nesterovs_momentum=False,
        learning_rate_init=rate,
        alpha=l2 * len(X),  # it divides the penalty by the batch size
        shuffle=False,
    )


def parameters(model: MLPClassifier) -> np.ndarray:
    return np.concatenate(model.coefs_ + model.intercepts_, axis=None)


@each_activation
def test_loss_and_gradients(activation: str) -> None:
    ours, theirs = twins(activation, "sgd", rate=1, l2=0)
    theirs.partial_fit(X, LABELS, classes=[0, 1, 2])  # at rate 1, the step is the gradient
    trace = forward(ours, X)
    assert network_loss(ours, trace, LABELS) == pytest.approx(theirs.loss_)
    gradient = backward(ours, trace, LABELS).vector()
    assert_allclose(gradient, ours.parameters - parameters(theirs), atol=1e-12)


@each_activation
@pytest.mark.parametrize("rule", ["sgd", "momentum", "adam"])
@pytest.mark.parametrize("l2", [0, 0.01])
def test_ten_steps(activation: str, rule: str, l2: float) -> None:
    ours, theirs = twins(activation, rule, rate=0.05, l2=l2)
    optimiser = Optimiser(rule, 0.05)
    for _ in range(10):
        train_step(ours, optimiser, X, LABELS, l2=l2)
        theirs.partial_fit(X, LABELS, classes=[0, 1, 2])
    assert_allclose(ours.parameters, parameters(theirs), atol=1e-9)
    assert_allclose(forward(ours, X).y, theirs.predict_proba(X), atol=1e-9)
