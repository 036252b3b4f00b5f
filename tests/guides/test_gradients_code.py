import numpy as np
import pytest

from neuron_lab.textbook import basics, gradients
from nncore.gradcheck import numerical_gradient
from nncore.optimisers import Optimiser
from pages.gradients import maths
from pages.gradients.settings import BOOK_LAYER
from pages.gradients.slope import TEXTBOOK


@pytest.mark.parametrize("curve", maths.CURVES)
def test_the_derivative_equals_nncore(curve):
    ours = maths.CURVES[curve]
    assert TEXTBOOK[curve](1.7) == pytest.approx(ours(1.7))
    assert [gradients.derivative(TEXTBOOK[curve], 5, 0.1)] == pytest.approx(
        numerical_gradient(ours, [5], 0.1)
    )


@pytest.mark.parametrize("theta", [0, 0.23, 0.35, 0.5, 0.7, 1])
def test_the_days_scores_equal_nncore(theta):
    days = np.array(maths.SUNSHINE), np.array(maths.WENT)
    assert gradients.day_scores(theta, *days) == pytest.approx(maths.day_scores(theta))


def test_the_layers_numerical_gradient_equals_nncore():
    weights, day, target = np.reshape(BOOK_LAYER, (2, 3)), np.array(maths.DAY), np.eye(3)[2]
    plain = basics.numerical_gradient(lambda w: gradients.layer_loss(w, day, target), weights)
    assert plain == pytest.approx(numerical_gradient(maths.layer_loss, weights))


@pytest.mark.parametrize("rule", ["sgd", "momentum", "adam"])
@pytest.mark.parametrize("landscape", maths.LANDSCAPES.values())
def test_each_descent_equals_nncore(rule, landscape):
    walk, start = getattr(gradients, rule, gradients.gradient_descent), np.array([-4.5, 1.5])
    ours = maths.descend(landscape, start, Optimiser(rule, 0.1), 40)
    assert walk(lambda w: landscape.loss(*w), start, 0.1, 40) == pytest.approx(ours, abs=1e-6)
