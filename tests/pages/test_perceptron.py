import math
import re

import pytest

from nncore.perceptron import GATE_INPUTS, GATES
from pages.perceptron.settings import PRESETS, load_preset, move_line, set_threshold
from tests.learner import Learner


def outputs(learner):
    return learner.settings.neuron.fire(GATE_INPUTS).tolist()


def test_it_opens_on_and_with_the_sum_written_out():
    text = Learner("perceptron", "gate=and&w1=0.5&w2=0.5&b=-0.7").text
    assert "this neuron is AND" in text
    assert "0.5 × 1 + 0.5 × 1 + (−0.7) = 0.3 > 0" in text


@pytest.mark.parametrize("index", range(len(PRESETS)))
def test_each_preset_is_its_gate_under_its_own_rule_and_solves_no_challenge(index):
    learner = Learner("perceptron").do(load_preset, value=str(index))
    assert tuple(outputs(learner)) == GATES[PRESETS[index]["gate"]]
    assert learner.solved == set()


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("w1=1&w2=1&b=-1&rule=gt", [0, 0, 0, 1]),
        ("w1=1&w2=1&b=-1&rule=ge", [0, 1, 1, 1]),
        ("w1=1&w2=1&b=-2&rule=gt", [0, 0, 0, 0]),
        ("w1=0.1&w2=0.2&b=-0.3", [0, 0, 0, 0]),
    ],
)
def test_ties_go_as_the_text_says(link, expected):
    assert outputs(Learner("perceptron", link)) == expected


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("w1=1&w2=1&b=-0.5", "The line is x₂ = 0.5 − x₁."),
        ("w1=-1&w2=0&b=0.5", "The line is x₁ = 0.5."),
        ("w1=1&w2=-2&b=1", "The line is x₂ = 0.5 + 0.5x₁."),
        ("w1=0&w2=0", "There is no line"),
        ("b=50", "lies outside the picture"),
        ("gate=xor&w1=1&w2=1&b=-0.5", "3 of 4 rows match XOR. No line gets more than 3"),
        ("w1=1&w2=-1&b=-0.5&scene=surface", "above zero at 1 of the 4"),
        ("w1=1&w2=-1&b=-0.5&scene=cell&row=2", "The cell fires"),
        ("w1=1&w2=-1&b=-0.5&scene=cell&row=1", "The cell stays silent"),
    ],
)
def test_what_the_page_says_about_the_line(link, words):
    assert words in Learner("perceptron", link).text


def test_a_threshold_is_minus_the_bias():
    learner = Learner("perceptron", "form=threshold").do(set_threshold, value="0.8")
    assert learner.settings.b == -0.8
    assert "= 1 > θ = 0.8" in learner.text


def test_turning_points_w_at_the_pointer_and_keeps_its_length():
    settings = Learner("perceptron").drag(move_line, (0.7, 1.3), (1.4, 1.0), knob="turn").settings
    assert (settings.w1, settings.w2) == pytest.approx((math.hypot(0.5, 0.5), 0), abs=0.006)


def test_the_challenges_can_be_solved():
    learner = Learner("perceptron").drag(move_line, (0.4, 1.0), (0.25, 0.25))
    assert learner.solved == {"or"}
    learner.drag(move_line, (0.25, 0.25), (0.75, 0.75)).drag(move_line, (1, 1), (0, 0), knob="turn")
    assert learner.solved == {"or", "nand"}
    assert learner.set(w1=1, w2=-1, b=-0.5).solved == {"or", "nand", "only"}


def test_the_script_gives_the_numbers_on_the_page(capsys):
    learner = Learner("perceptron", "w1=0.3&w2=-0.9&b=0.25&rule=ge")
    learner.run_script()
    printed = re.findall(r"a = (\S+)   y = (\d)", capsys.readouterr().out)
    assert printed == [("0.25", "1"), ("-0.65", "0"), ("0.55", "1"), ("-0.35", "0")]
    assert outputs(learner) == [1, 0, 1, 0]
    assert "= −0.35 < 0" in learner.text


def test_an_example_earns_nothing_but_the_same_weights_typed_do():
    assert not Learner("perceptron").do(load_preset, value="5").set(gate="and").solved
    assert not Learner("perceptron").do(load_preset, value="2").set(rule="ge").solved
    assert Learner("perceptron").set(gate="nand", w1=-0.5, w2=-0.5, b=0.7).solved == {"nand"}


def test_with_b_locked_the_move_knob_looks_locked_and_the_line_still_turns():
    learner = Learner("perceptron", "lock=b")
    assert re.search('data-locked[^<>]*data-testid="boundary-handle"', learner.html)
    assert "“Bias b” is locked" in learner.drag(move_line, (0.4, 1), (0, 0)).notice
    learner.drag(move_line, (0.7, 1.3), (1.4, 1.0), knob="turn")
    assert learner.settings.line == (0.71, 0, -0.7)


def test_only_examples_that_keep_the_locks_are_offered():
    text = Learner("perceptron", "gate=or&lock=gate").text
    assert "Examples Your own OR (1, 1), θ = 0.5, >" in text
    assert "AND (0.5" not in text
    assert "Examples" not in Learner("perceptron", "gate=xor&lock=gate").text


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ("bias", "0.50001 × 1 + 0.5 × 1 + (−1) = 1×10⁻⁵ > 0"),
        ("threshold", "0.50001 × 1 + 0.5 × 1 = 1.00001 > θ = 1"),
    ],
)
def test_a_near_tie_can_be_followed(form, words):
    assert words in Learner("perceptron", f"w1=0.50001&b=-1&form={form}").text


@pytest.mark.parametrize("scene", ["decide", "xor"])
def test_the_script_prints_the_score(scene, capsys):
    learner = Learner("perceptron", f"scene={scene}&gate=or")
    learner.run_script()
    assert learner.view.summary.split(".")[0] in capsys.readouterr().out
