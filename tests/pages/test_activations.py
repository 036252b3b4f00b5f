import math

import numpy as np
import pytest

from neuron_lab.draw.plane import Plane
from nncore import ACTIVATIONS
from pages.activations.curves import graph, move_along, move_input
from pages.activations.layer import move_sum
from pages.activations.sharpening import shift, steepen
from tests.learner import Learner


def opened(link=""):
    return Learner("activations", link)


def test_it_opens_on_sigmoid_at_one():
    text = opened().text
    assert "1 / (1 + exp(−1)) = 0.7311" in text
    assert "0.7311 × (1 − 0.7311) = 0.1966" in text
    assert "y gains 0.00196" in text


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("a=0", "the output is 0.5 and the slope is 0.25"),
        ("a=4", "Saturated: the slope is only 0.0177"),
        ("activation=tanh&a=-1", "1 − (−0.7616)² = 0.42"),
        ("activation=relu&a=-2", "Dead: the slope is exactly 0"),
        ("activation=relu&a=-2", "max(a, 0) = max(−2, 0) = 0"),
        ("activation=relu&a=0", "we take the left one, 0."),
        ("activation=relu&a=1000", "the output is 1000 and the slope is 1."),
        ("activation=step&a=0", "a = 0 ≤ 0 , so y = h(a) = 0"),
        ("activation=leaky_relu&a=-2", "the output is −0.2 and the slope is 0.1"),
        ("activation=identity&a=-2", "the output is −2 and the slope is 1."),
        ("scene=compare&a=2", "Step function 1; Sigmoid 0.881; ReLU 2."),
        ("scene=sharpen", "2 × (−1.5) + 1 = −2"),
        ("scene=sharpen&w=0&b=0", "y is always 0.5"),
        ("scene=sharpen&w=1000&b=0", "y goes from 1.38×10⁻⁸⁷ to 1."),
        ("scene=sharpen&activation=step&w=0.1&x=3&b=-0.3", "a = 0 ≤ 0, so y = h(a) = 0"),
        ("a=40", "y × (1 − y) = 1 × (4.25×10⁻¹⁸) = 4.25×10⁻¹⁸"),
        ("a=40", "y gains 4.23×10⁻²⁰: that is 4.23×10⁻¹⁸ times as much"),
        ("a=-40", "the slope is only 4.25×10⁻¹⁸"),
        ("activation=tanh&a=40", "(1 + y) = (3.61×10⁻³⁵) × 2 = 7.22×10⁻³⁵"),
        ("activation=tanh&a=-40", "that is 7.29×10⁻³⁵ times as much"),
        ("a=1000", "the computer rounds to 0"),
        ("scene=compare&a=-9", "Sigmoid 0.0001 0.0001 ReLU 0.000 0.000"),
    ],
)
def test_what_the_page_says(link, words):
    assert words.replace(" ,", ",") in opened(link).text.replace(" ,", ",")


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(("a", "y"), [(-1000, 0), (1000, 1)])
def test_huge_sums_raise_no_warning(a, y):
    assert f"the output is {y}." in opened(f"a={a}").view.summary


@pytest.mark.parametrize(("name", "slope"), [("step", False), ("relu", True)])
@pytest.mark.parametrize("w", [0.5, -3, 1000])
def test_a_jump_is_two_level_lines_and_never_a_ramp(name, slope, w):
    drawn = graph(Plane(0, 0, 100, 100, (-4, 4), (0, 1)), name, "pos", w, 1, slope)
    halves = drawn.split(' d="M')[1].split('"')[0].split("M")
    assert [set(map(float, half.split()[1::2])) for half in halves] == [{100}, {0}]
    assert "hollow" in drawn


def test_flat_stretches_are_named():
    assert opened().html.count(">saturated<") == 2
    assert opened("lang=zh").html.count(">饱和区<") == 2
    assert ">dead<" in opened("activation=relu").html
    assert "muted wash" not in opened("activation=leaky_relu").html


def test_the_last_curve_cannot_be_switched_off():
    learner = opened("scene=compare&shown=relu").set(shown="")
    assert "at least 1" in learner.notice
    assert learner.settings.shown == ("relu",)


def test_one_knob_slides_the_curve_and_the_other_turns_it_about_its_middle():
    learner = opened("scene=sharpen").drag(shift, (1.5, 0))
    assert (learner.settings.w, learner.settings.b) == (2, -3)
    for x, w in [(2, 4), (1.5, 40), (0.5, -2)]:
        learner.drag(steepen, (x, 0))
        assert (learner.settings.w, learner.settings.middle) == (w, 1.5)
    assert learner.drag(move_input, (1.5, 0)).run_script()["y"] == 0.5


def test_dragging_one_sum_moves_only_its_own_output():
    learner = opened("scene=layer").drag(move_sum, (0, 0), index=1)
    for reading in ("h(−3) = 0.0474", "h(0) = 0.5", "h(1) = 0.7311", "h(2) = 0.8808"):
        assert reading in learner.text


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_the_scripts_give_the_numbers_on_the_page(name):
    for scene in ("probe", "sharpen"):
        learner = opened(f"scene={scene}&activation={name}&a=-0.7&x=0.3")
        shown = learner.view.working[scene == "sharpen"].striptags().split("= ")[-1]
        assert learner.run_script()["y"] == pytest.approx(float(shown.replace("−", "-")), abs=5e-5)


def test_the_script_prints_the_value_and_slope_on_the_page(capsys):
    opened().run_script()
    assert "y = 0.7311   slope = 0.1966" in capsys.readouterr().out


@pytest.mark.parametrize("link", ["a=-1000", "scene=sharpen&w=1000"])
def test_a_script_with_a_huge_sum_raises_no_warning(link):
    with np.errstate(over="warn"):
        assert opened(link).run_script()["y"] == 0


def test_the_scripts_for_several_curves_and_several_sums():
    overlay = opened("scene=compare&shown=step,tanh").run_script()
    assert overlay["y"] == pytest.approx(math.tanh(1))
    assert opened("scene=layer&activation=relu").run_script()["y"].tolist() == [0, 0, 1, 2]


def test_every_challenge_can_be_solved_by_dragging():
    learner = opened().drag(move_along, (4.5, 0))
    assert not learner.solved
    learner.drag(move_along, (4.6, 0))
    learner.set(scene="compare").drag(move_along, (0.66, 0))
    learner.set(scene="sharpen").drag(shift, (1, 0)).drag(steepen, (1.15, 0))
    learner.set(scene="layer", activation="relu").drag(move_sum, (-1, 0), index=2)
    assert learner.solved == {"saturate", "meet", "switch"}
    assert "silence" in learner.drag(move_sum, (0, 0), index=3).solved


def test_curves_that_only_come_close_and_a_layer_of_one_earn_nothing():
    assert not opened("scene=compare").drag(move_along, (-4, 0)).solved
    assert not opened("scene=layer&activation=relu").set(sums="-1").solved
    assert not opened("activation=relu&a=6").set(activation="sigmoid").solved


def test_with_b_locked_the_curve_still_steepens():
    learner = opened("scene=sharpen&lock=b").drag(steepen, (0, 0))
    assert (learner.settings.w, learner.settings.b) == (4, 1)
