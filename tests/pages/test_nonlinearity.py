import pytest

from pages.nonlinearity.chain import tilt
from pages.nonlinearity.fitting import add_unit, move_corner, remove_unit, snap
from pages.nonlinearity.grid import move_bias, move_point, move_weights
from pages.nonlinearity.settings import CURVE_NAMES, MOST_UNITS, move_input
from tests.learner import Learner


def opened(link=""):
    return Learner("nonlinearity", link)


def gap(learner):
    return float(learner.view.summary.split(": ")[-1].rstrip("."))


def test_it_opens_on_two_layers_that_are_one():
    learner = opened()
    assert "W = W₁W₂ = [[1.7, −0.3], [−0.1, 1.5]], b = b₁W₂ + b₂ = [0.04, 0.1]" in learner.text
    assert "y = [−0.71, −1.25]" in learner.text
    assert "xW + b = [−0.71, −1.25]" in learner.text
    assert learner.run_script()["gap"] < 1e-14


def test_no_drag_bends_the_grid_under_the_identity():
    learner = opened().drag(move_bias, (1, -1), layer=1).drag(move_point, (2.5, 0.32))
    learner.drag(move_weights, (-2, 0.5), layer=1, row=1)
    assert (learner.settings.w1, learner.settings.point) == ((1.5, 0.5, -3, 1.5), (1, 0.3))
    assert learner.view.summary.startswith("Still a grid")


@pytest.mark.parametrize("name", ["sigmoid", "tanh", "relu", "leaky_relu"])
def test_any_other_activation_bends_it(name):
    learner = opened(f"activation={name}")
    assert learner.view.summary.startswith("The grid is bent")
    assert "grey: the sums a, before h" in learner.text
    assert learner.run_script()["gap"] == pytest.approx(gap(learner), abs=5e-4)


def test_a_grid_that_relu_crushes_to_a_point_is_not_called_bent():
    assert opened("activation=relu&b1=-5,-5").view.summary.startswith("Nothing bends")


def test_three_times_c_is_c_cubed_until_tanh_comes_between():
    learner = opened("scene=chain").drag(move_input, (1, 0))
    assert "x = 1 → p = 1.5 → q = 2.25 → y = 3.375" in learner.text
    assert "c³x = 1.5³ × 1 = 3.375" in learner.text
    assert learner.run_script()["y"] == 3.375
    y = learner.set(squash=True).run_script()["y"]
    assert f"y = {y:.4f}" in learner.text
    assert y < 1.5


@pytest.mark.parametrize("curve", CURVE_NAMES)
def test_units_are_added_and_removed_one_at_a_time(curve):
    learner = opened(f"scene=fit&curve={curve}").do(snap)
    first = gap(learner)
    for count in range(3, MOST_UNITS + 1):
        assert len(learner.do(add_unit).settings.corners) == count
    assert gap(learner) < first / 4
    assert learner.run_script()["gap"] == pytest.approx(gap(learner), abs=5e-4)
    assert "room for 8" in learner.do(add_unit).notice
    for _ in range(MOST_UNITS + 1):
        learner.do(remove_unit)
    assert len(learner.settings.corners) == 1


def test_a_corner_stops_short_of_its_neighbours():
    learner = opened("scene=fit").drag(move_corner, (3, 1), index=0)
    assert learner.settings.corners == (-1.7, -1.6)
    assert learner.drag(move_corner, (3, 1), index=1).settings.corners == (-1.7, 2.9)


@pytest.mark.parametrize("link", ["corners=1,1", "corners=2,1", "heights=0,0"])
def test_corners_that_make_no_chain_are_ignored(link):
    learner = opened(f"scene=fit&{link}")
    assert link.split("=")[0] in learner.notice
    assert learner.settings.corners == (-3, -1.6)


def test_without_relu_the_script_draws_the_same_straight_line():
    learner = opened("scene=fit&linear=1")
    variables = learner.run_script()
    assert variables["gap"] == pytest.approx(gap(learner), abs=5e-4)
    assert variables["ys"][300] == pytest.approx(variables["ys"][[0, -1]].mean())


def test_layer_two_can_undo_layer_one():
    learner = opened()
    for layer, size in [(1, 2), (2, 0.5)]:
        learner.drag(move_bias, (0, 0), layer=layer)
        learner.drag(move_weights, (size, 0), layer=layer, row=0)
        assert not learner.solved
        learner.drag(move_weights, (0, size), layer=layer, row=1)
    assert learner.solved == {"undo"}


def test_relu_leaves_a_positive_grid_alone():
    learner = opened().set(activation="relu")
    assert not learner.solved
    assert learner.drag(move_bias, (2.1, 1.6), layer=1).solved == {"idle"}
    assert learner.view.summary.startswith("Still a grid")


def test_minus_two_cubed():
    assert opened("scene=chain").drag(tilt, (1, -2.4)).solved == {"eight"}


def test_five_units_fit_the_wave():
    learner = opened("scene=fit").do(add_unit).do(add_unit).do(add_unit)
    assert not learner.solved
    places = [(-3, -0.25), (-2, -1.45), (-1, -1.38), (1, 1.38), (2, 1.45), (3, 0.25)]
    for index, place in [*enumerate(places)] * 3:
        learner.drag(move_corner, place, index=index)
    assert learner.solved == {"wave"}


@pytest.mark.parametrize(
    "typed",
    [
        {"w1": "1 0 0 1", "b1": "0 0", "w2": "1 0 0 1", "b2": "0 0"},
        {"activation": "relu", "w1": "0 0 0 0"},
    ],
)
def test_a_layer_that_does_nothing_or_leaves_no_grid_earns_nothing(typed):
    assert not opened().set(**typed).solved


def test_the_guides_picture_of_the_product_shows_both_factors():
    learner = opened("guide=6")
    figures = learner.view.picture[-1].striptags().replace("−", "-").replace(" ", "")
    for name, weights in [("W₁", learner.settings.w1), ("W₂", learner.settings.w2)]:
        assert f"{name}={''.join(f'{w:g}' for w in weights)}" in figures


def test_the_largest_gap_counts_a_sharp_corner():
    learner = opened("scene=fit&corners=-0.08,0.02,0.12&heights=0,2,0,0")
    assert gap(learner) == pytest.approx(2 - 1.5 * 0.02, abs=1e-3)


@pytest.mark.parametrize(
    ("scene", "on_page", "printed"),
    [
        ("grid", "y = [−0.71, −1.25]", "y = [-0.71 -1.25]"),
        ("chain", "y = 2.7", "the layers give 2.7"),
        ("fit", "≈ −0.61", "y = -0.613"),
    ],
)
def test_the_script_prints_the_output_on_the_page(scene, on_page, printed, capsys):
    learner = opened(f"scene={scene}")
    learner.run_script()
    assert on_page in learner.text
    assert printed in capsys.readouterr().out
