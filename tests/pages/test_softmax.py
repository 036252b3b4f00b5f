import re

import pytest
from numpy.testing import assert_allclose

from pages.softmax.figures import number, probability
from pages.softmax.settings import (
    EXAMPLES,
    add_to_all,
    change_classes,
    drag_score,
    drag_shift,
    drag_temperature,
    load_example,
    score_reach,
)
from tests.learner import Learner


def overflow(link=""):
    return Learner("softmax", f"scene=overflow&{link}")


@pytest.mark.parametrize(("k", "y"), [(0, "0.01821127"), (1, "0.24519181"), (2, "0.73659691")])
def test_it_opens_on_the_textbook_example_with_the_fraction_written_out(k, y):
    text = Learner("softmax").set(pick=k).text
    assert "exp(0.3) + exp(2.9) + exp(4)" in text
    assert f"74.1222 = {y}" in text
    assert "sum = 1" in text


def test_dragging_one_score_up_lowers_every_other_probability():
    learner = Learner("softmax")
    before = learner.settings.y
    learner.drag(drag_score, (0.3, 0), (5.04, 0), index=0)
    assert learner.settings.scores == (5, 2.9, 4)
    assert (learner.settings.y[1:] < before[1:]).all()
    assert "Stay home is the most likely" in learner.view.summary


def test_the_axis_holds_still_until_the_bar_is_let_go():
    learner = Learner("softmax", "scores=50,1")
    learner.do(drag_score, index=0, x=50, phase="start").do(drag_score, index=0, x=2, phase="move")
    assert score_reach(learner.state) == 60
    assert score_reach(learner.do(drag_score, index=0, x=2, phase="end").state) == 6


def test_adding_to_every_score_changes_nothing():
    learner = Learner("softmax").do(add_to_all, amount=1)
    assert learner.settings.scores == (1.3, 3.9, 5)
    assert "0.73659691" in learner.text


def test_there_are_two_to_ten_classes():
    learner = Learner("softmax")
    for by, count in ((1, 10), (-1, 2)):
        for _ in range(9):
            learner.do(change_classes, by=by)
        assert len(learner.settings.scores) == count
        assert "2 to 10 numbers" in learner.notice


def test_text_among_the_scores_is_explained_and_they_stay():
    learner = Learner("softmax", "scores=1,2").set(scores="1, two")
    assert "enter 2 to 10 numbers" in learner.notice
    assert learner.settings.scores == (1, 2)


@pytest.mark.parametrize(
    ("scores", "shown"), [("1010,1000,990", "0.99995460"), ("-10000,-10000", "0.50000000")]
)
def test_extreme_scores_give_nan_only_in_the_naive_formula(scores, shown):
    stable = Learner("softmax", f"scores={scores}&pick=0")
    broken = overflow(f"scores={scores}&shift=0")
    assert shown in stable.text
    assert "NaN" not in "".join([*stable.view.picture, *stable.view.working])
    assert "the largest is first taken off" in stable.text
    assert "the largest is first taken off" in stable.set(scene="temperature").text
    assert "= NaN stable" in broken.text
    assert shown in broken.text
    assert "not a number" in broken.view.summary


@pytest.mark.parametrize(
    ("link", "verdict"),
    [
        ("scores=0,100", "agree"),
        ("scores=0,709.78", "agree"),
        ("scores=0,709.79", "exp gave ∞"),
        ("scores=0,88.72&precision=float32", "agree"),
        ("scores=0,88.73&precision=float32", "exp gave ∞"),
        ("scores=709.5,709.5", "their sum is ∞"),
        ("scores=-744,-743", "lose digits"),
        ("scores=-700,-750", "lose digits"),
        ("scores=-746,-750", "Underflow"),
    ],
)
def test_each_way_of_failing_is_named(link, verdict):
    assert verdict in overflow(f"{link}&shift=0").view.summary


def test_the_last_decimals_in_float32_are_explained():
    text = overflow("precision=float32&shift=80").text
    assert "0.73659" in text
    assert "0.73659691" not in text
    assert "keeps only about 7 digits" in text


def test_temperature_runs_from_sharp_to_even_and_keeps_the_order():
    learner = Learner("softmax", "scene=temperature")
    for power, share in [(-1, ">99.9%"), (0, "73.7%"), (2, "33.9%")]:
        learner.drag(drag_temperature, (power, 0))
        assert f"Picnic is the most likely, at {share}" in learner.view.summary
        assert learner.settings.y.argsort().tolist() == [0, 1, 2]


@pytest.mark.parametrize("scene", ["bars", "temperature", "overflow", "outputs"])
def test_probabilities_near_0_and_1_keep_their_figures(scene):
    text = Learner("softmax", f"scene={scene}&scores=1010,1000,990&shift=0").text
    assert all(y in text for y in ("0.999955", "4.54×10⁻⁵", "2.06×10⁻⁹"))
    assert not re.search(r"0\.0000\b|100\.0%", text)


def test_an_exponential_that_rounds_to_0_is_explained():
    text = Learner("softmax", "scores=0,-1000").text
    assert "rounds a number this small to 0" in text
    assert "most likely, at >99.9%" in text


@pytest.mark.parametrize(
    ("typed", "scores", "y"),
    [
        ("1,000, 2,000", ["1000", "2000"], "y₂ = 1.0000"),
        ("0,5 1,5", ["0.5", "1.5"], "y₂ = 0.7311"),
        ("1000.001, 1000.002", ["1000.001", "1000.002"], "y₂ = 0.5002"),
        ("[1010, 1000, 990]", ["1010", "1000", "990"], "y₂ = 4.54×10⁻⁵"),
        ("1、2、3", ["1", "2", "3"], "y₂ = 0.2447"),
    ],
)
def test_typed_scores_are_shown_as_they_were_meant(typed, scores, y):
    learner = Learner("softmax", "shift=0").set(scores=typed).reload()
    assert re.findall(r"a[₁₂₃₄] = (\S+)", learner.text) == scores
    assert f'value="{", ".join(scores)}"' in learner.html
    assert y in learner.text
    assert f"softmax {' '.join(scores * 2)} =" in learner.set(scene="overflow").text


@pytest.mark.parametrize("scene", ["bars", "temperature", "overflow", "outputs"])
@pytest.mark.parametrize(
    ("name", "actions"),
    [
        ("scores", {"drag_score", "add_to_all", "change_classes", "load_example"}),
        ("temperature", {"drag_temperature"}),
        ("shift", {"drag_shift", "load_example"}),
    ],
)
def test_a_lock_marks_all_that_would_change_the_setting_and_nothing_else(scene, name, actions):
    page = Learner("softmax", f"scene={scene}&lock={name}").html
    for action, args, mark in re.findall(
        r"""(?:click|drag|input)='\["(\w+)",(.*?)'( data-locked)?""", page
    ):
        assert bool(mark) == (action in actions or f'"name":"{name}"' in args), action


@pytest.mark.parametrize(
    ("scores", "shown"), [("-3,2.9,4", "−0.77 ✗"), ("0.1,0.2,-0.3", "Divided by 0 ✗")]
)
def test_plain_shares_that_are_no_probabilities_are_marked(scores, shown):
    learner = Learner("softmax", "guide=2")
    assert "✗" not in learner.text
    assert shown in learner.set(scores=scores).text
    learner.assert_sound()


def test_a_tie_names_both_classes():
    assert "Stay home, Picnic tie for first" in Learner("softmax", "scores=2,0,2").view.summary
    assert "Class 1, Class 2 tie for first" in Learner("softmax", "scores=2,2").view.summary


def test_a_sum_just_above_one_is_not_rounded_to_one():
    assert "1 1.0000454 = 0.99995460" in overflow("scores=1010,1000,990&shift=0").text


def test_exp_of_100_is_not_infinity():
    assert "2.69×10⁴³" in overflow("scores=0,100&shift=0").text


def test_two_rows_of_one_batch_give_equal_results():
    text = overflow("scores=0,1,2&shift=1000").text
    assert "0 1 2 1000 1001 1002 = 0.0900 0.2447 0.6652 0.0900 0.2447 0.6652" in text


def test_the_output_layer_is_softmax_for_classes_and_the_identity_for_regression():
    learner = Learner("softmax", "scene=outputs&scores=-2.5,7")
    assert "Largest score: Class 2" in learner.view.summary
    assert "7.48×10⁻⁵" in learner.text
    assert "y₂ −2.5 7" in learner.set(task="regression").text


def test_each_challenge_can_be_solved_and_no_example_does_it():
    learner = Learner("softmax")
    for index, score in enumerate((-0.5, -5, -5)):
        learner.drag(drag_score, (score, 0), index=index)
    learner.do("reset").set(scene="temperature").drag(drag_temperature, (2, 0))
    learner.set(scene="overflow")
    for index in range(len(EXAMPLES)):
        learner.do(load_example, index=index)
    assert learner.solved == {"negative", "even"}
    learner.set(precision="float32", shift=90).drag(drag_shift, (-900, 0))
    assert learner.solved == {"negative", "even", "overflow", "underflow"}


@pytest.mark.parametrize(
    ("link", "changes", "solved"),
    [
        ("scene=overflow&shift=0", {"scores": "-800, -900"}, {"underflow"}),
        ("scene=overflow&shift=0&precision=float32", {"scores": "88.5, 88.5"}, {"overflow"}),
        ("scene=temperature&scores=0,0.5", {"temperature": 20}, {"even"}),
        ("scene=temperature&scores=1,1", {"temperature": 20}, set()),
        ("scene=temperature&temperature=5", {"scores": "0, 0.2"}, set()),
        ("scores=-9000,-9000", {"temperature": 2, "scene": "overflow"}, set()),
        ("scene=overflow&scores=-1,-9", {"shift": 2, "scene": "bars"}, set()),
    ],
)
def test_a_challenge_credits_what_the_learner_did(link, changes, solved):
    assert Learner("softmax", link).set(**changes).solved == solved


@pytest.mark.parametrize("scene", ["bars", "temperature", "overflow", "outputs"])
def test_the_script_prints_the_numbers_on_the_page(scene, capsys):
    learner = Learner("softmax", f"scene={scene}&scores=1,-20,0.5,2&temperature=2")
    learner.run_script()
    printed = re.search(r"y = \[(.*?)\]", capsys.readouterr().out, re.DOTALL)[1].split()
    assert len(printed) == 4
    assert all(probability(float(y)) in learner.text for y in printed)


def test_the_script_overflows_as_the_page_does():
    variables = overflow("precision=float32&shift=90").run_script()
    assert [number(float(y)) for y in variables["naive"]] == ["NaN"] * 3
    assert_allclose(variables["y"], [0.01821127, 0.24519181, 0.73659691], atol=1e-5)
