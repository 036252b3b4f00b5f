import numpy as np
import pytest

from nncore.gradcheck import numerical_gradient
from nncore.optimisers import Optimiser
from pages.gradients.maths import LANDSCAPES, RUNAWAY, descend

BOWL, DIPS = LANDSCAPES["bowl"], LANDSCAPES["dips"]


@pytest.mark.parametrize("landscape", LANDSCAPES.values(), ids=LANDSCAPES)
def test_each_gradient_is_the_slope_of_its_loss(landscape):
    for point in np.random.default_rng(0).uniform(-5, 5, (20, 2)):
        measured = numerical_gradient(lambda w: landscape.loss(*w), point)
        assert landscape.gradient(*point) == pytest.approx(measured, abs=1e-7)


@pytest.mark.parametrize("landscape", LANDSCAPES.values(), ids=LANDSCAPES)
def test_the_lowest_loss_is_zero(landscape):
    across = np.arange(-50, 51) / 10
    assert landscape.loss(across, across[:, np.newaxis]).min() == 0


@pytest.mark.parametrize("rate", [0.01, 0.1, 0.5, 0.9, 1.05])
def test_each_step_on_the_bowl_multiplies_w_by_one_minus_twice_the_rate(rate):
    path = descend(BOWL, (-3, 4), Optimiser("sgd", rate), 20)
    assert path == pytest.approx(np.outer((1 - 2 * rate) ** np.arange(21), (-3, 4)))


def test_the_start_decides_which_dip_is_found():
    ends = [descend(DIPS, (w1, 1), Optimiser("sgd", 0.1), 200)[-1] for w1 in (0.4, 0.6)]
    assert ends == [pytest.approx((-3, 0), abs=1e-6), pytest.approx((3, 0), abs=1e-6)]
    assert DIPS.loss(3, 0) == 3


@pytest.mark.parametrize("rule", ["sgd", "momentum"])
def test_a_runaway_is_cut_short_before_it_overflows(rule):
    with np.errstate(all="raise"):
        path = descend(DIPS, (5, 5), Optimiser(rule, 10), 1000)
    assert np.abs(path[:-1]).max() < RUNAWAY <= np.abs(path[-1]).max() < np.inf


def test_the_start_is_left_as_it_was():
    start = np.array([-3.0, 4.0])
    descend(BOWL, start, Optimiser(), 3)
    assert start.tolist() == [-3, 4]
