"""Arriving at a guide, leaving it, and using it carelessly."""

import numpy as np
import pytest

from pages.perceptron.machine import flip
from pages.perceptron.questions import weighted_sum
from tests.learner import Browser, Learner


def newcomer():
    browser = Browser()
    browser.course = {}
    return browser


def done(learner):
    return {int(step) for step, is_done in learner.progress["perceptron-steps"].items() if is_done}


@pytest.mark.parametrize(
    ("link", "step"), [("", 1), ("lang=zh", 1), ("guide=3", 3), ("gate=or", 0), ("scene=cell", 0)]
)
def test_a_bare_link_opens_step_1_and_one_with_settings_opens_its_scene(link, step):
    assert Learner("perceptron", link, browser=newcomer()).settings.guide == step


def test_a_step_that_is_not_there_is_named():
    assert "steps 1 to 12" in Learner("perceptron", "guide=40").notice


def test_explore_is_remembered_until_a_guide_is_opened_again():
    browser = newcomer()
    Learner("perceptron", browser=browser).do("explore", always=True)
    again = Learner("perceptron", browser=browser)
    assert again.settings.guide == 0
    assert again.do("resume_guide").settings.guide == 1
    assert Learner("perceptron", browser=browser).settings.guide == 1


def test_a_reload_keeps_the_learners_numbers_and_answer():
    learner = Learner("perceptron", "guide=7")
    problem = weighted_sum(np.random.default_rng(learner.settings.guide_seed))
    forgot = problem.answer - problem.settings["b"]
    assert "without the bias" in learner.do("calculate", value=str(round(forgot, 2))).text
    before = learner.text
    assert learner.reload().text == learner.reconnect().text == before
    assert "Right." in learner.do("calculate", value=f"{problem.answer:.1f}".replace("-", "−")).text


@pytest.mark.parametrize("typed", ["", "abc", "1e999", "<b>1</b>"])
def test_an_answer_that_is_no_number_gets_a_message(typed):
    learner = Learner("perceptron", "guide=7").do("calculate", value=typed)
    assert "is not a number" in learner.notice
    assert "<b>1" not in learner.html


def test_a_prediction_is_covered_until_it_is_made_and_each_choice_has_its_reply():
    learner = Learner("perceptron", "guide=4")
    assert "covered" in learner.reply["classes"]
    assert "Not quite. Either switch" in learner.do("predict", choice=1).text
    assert "covered" not in learner.reply["classes"]
    assert -0.7 < learner.tick(25).settings.b < -0.3
    assert learner.tick(70).settings.b == -0.3


def test_next_in_the_middle_of_show_me_leaves_the_new_step_alone():
    learner = Learner("perceptron", "guide=3").do("show_me").tick(10).do("go_to_step", step=4)
    assert learner.tick(70).settings.w1 == 0.5


def test_a_wrong_filling_shows_the_first_input_that_fails():
    learner = Learner("perceptron", "guide=11").do("show_me")
    first = (int(learner.settings.guide_answer[0]) + 1) % 3
    assert "gives 1, but should give 0" in learner.do("fill_gap", gap=0, value=str(first)).text


def test_a_tap_turns_a_switch_over_and_two_tabs_keep_each_others_steps():
    one = Learner("perceptron", "guide=1")
    other = Learner("perceptron", "guide=3", browser=one.browser)
    for index in 0, 1:
        for phase in "start", "end":
            one.do(flip, index=index, x=0, y=1, phase=phase)
    assert done(other.set(w1=1)) == {1, 3}


def test_a_clicker_gives_each_answer_then_the_next_step_then_the_next_lesson():
    learner, seen = Learner("perceptron", "guide=1"), []
    while "go" not in learner.do("turn", by=1).reply:
        seen.append(learner.tick(70).settings.guide)
    assert seen[:5] == [1, 2, 3, 3, 4]
    assert learner.reply["go"] == ["learning", "guide=1"]
    assert done(learner) == set(range(1, 13))


def test_a_calculations_numbers_hold_still_until_it_is_answered():
    learner = Learner("perceptron", "guide=7")
    line, row = learner.settings.line, learner.settings.row
    assert "belong to the question" in learner.set(w1=1.5).notice
    assert (learner.set(row=3).settings.line, learner.settings.row) == (line, row)
    assert "data-locked" in learner.html
    assert learner.do("show_me").set(w1=1.5).settings.w1 == 1.5
