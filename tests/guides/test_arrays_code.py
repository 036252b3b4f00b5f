import numpy as np
import pytest
from numpy.testing import assert_allclose

from neuron_lab.textbook.arrays import dot, layer, product_cell
from nncore.network import Network, forward
from pages.arrays.settings import edit_cell
from tests.guides.catalogue import questions
from tests.learner import Learner


@pytest.mark.parametrize("seed", range(5))
def test_the_dot_product_the_cell_and_the_layer_equal_nncore(seed):
    rng = np.random.default_rng(seed)
    x, w, b = rng.normal(size=(4, 2)), rng.normal(size=(2, 3)), rng.normal(size=3)
    sums = forward(Network([w], [b], "identity", "identity"), x).sums[0]
    assert_allclose(layer(x, w, b), sums)
    for (i, j), a in np.ndenumerate(sums - b):
        assert (dot(x[i], w[:, j]), product_cell(x, w, i, j)) == pytest.approx((a, a))


@pytest.mark.parametrize(("step", "printed"), [(2, "(4, 2)"), (4, "[0 2]")])
def test_the_right_prediction_is_what_numpy_prints(step, printed):
    choices = dict(questions("arrays", "predict"))[step].choices
    assert [choice.text for choice in choices if choice.right] == [printed]
    learner = Learner("arrays", f"guide={step}").do("show_me").tick(70)
    assert f") {printed}" in learner.text


@pytest.mark.parametrize(("bias", "right"), [(1, False), (1.1, True), (5, True), (5.5, False)])
def test_staying_home_must_win_tuesday_outright_and_lose_monday(bias, right):
    learner = Learner("arrays", "guide=10").do(edit_cell, array="bias", index=2, value=str(bias))
    assert ('data-right="true"' in learner.html) == right
