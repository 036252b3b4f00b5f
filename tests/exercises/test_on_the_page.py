"""Exercises as the page shows them, and Use mine."""

import json
import re

import numpy as np
import pytest

from neuron_lab.exercises.tasks import TASKS
from neuron_lab.guide.loading import exercises_of
from neuron_lab.lesson.course import COURSE
from pages import load_lesson
from pages.digits.reading import EXAMPLE
from tests.exercises.coder import ANSWERS, Coder
from tests.learner import Learner

# It calls the right answer, and spoils every number in the result.
SPOILER = """
right = {name}
def {name}(*given):
    spoil = lambda v: [spoil(part) for part in v] if isinstance(v, (list, tuple)) else 1 - 0.5 * v
    return spoil(right(*given))
"""


def words(learner):
    return re.sub("<[^>]*>", " ", learner.picture).split()


@pytest.mark.parametrize("lesson", COURSE)
def test_both_languages_have_the_lessons_exercises(lesson):
    english, chinese = (exercises_of(load_lesson(lesson), language) for language in ("en", "zh"))
    assert set(english) - {"own_reader"} == {
        n for n, task in TASKS.items() if task.lesson == lesson
    }
    assert [step.keys for step in chinese.values()] == [step.keys for step in english.values()]


@pytest.mark.parametrize("name", TASKS)
def test_the_answer_passes_and_is_remembered(name):
    lesson = TASKS[name].lesson
    learner = Coder(lesson, name).check()
    assert 'data-right="true"' in learner.html
    assert learner.progress[f"{lesson}-code"] == {name.lower(): True}
    assert learner.reload().link == f"lang=en&exercise={name}"


@pytest.mark.parametrize("name", TASKS)
@pytest.mark.parametrize("narrow", [False, True])
def test_use_mine_drives_the_picture_wrong_or_right(name, narrow):
    def drawn(code):
        learner = Coder(TASKS[name].lesson, name, {name: code}, narrow=narrow).wait()
        if name == "read":
            learner.drag("draw", *EXAMPLE.tolist())
        assert "covered" in learner.set(mine=True).reply["classes"]
        learner.answer_calls().assert_sound()
        assert learner.result["passed"], learner.result
        assert "covered" not in learner.reply["classes"]
        return learner

    right, wrong = drawn(ANSWERS[name]), drawn(ANSWERS[name] + SPOILER.format(name=name))
    assert wrong.picture != right.picture
    assert words(right) == words(right.set(mine=False))
    assert wrong.solved == set()


@pytest.mark.parametrize(
    ("code", "advice", "line"),
    [
        ("def AND(x1, x2):\n    a = 1\n    return a + c", "NameError", 3),
        ("def AND(x1, x2):\nreturn 1", "IndentationError", 2),
        ("def AND(x1，x2):\n    return 1", "English punctuation", 1),
        ("def and_gate(x1, x2):\n    return 1", "no function called AND", 0),
        ("x = 1\nraise SystemExit", "SystemExit", 2),
        ("def AND(x1, x2):\n    return AND(x1, x2)", "RecursionError", 2),
        ("while True:\n    try: print('<b>')\n    except Exception: pass", "printed too much", 0),
    ],
)
def test_an_error_points_at_the_learners_line_and_output_stays_text(code, advice, line):
    from neuron_lab.exercises.running import check_code

    assert json.loads(check_code("AND", json.dumps({"AND": code}), "en"))["line"] == line
    learner = Coder("perceptron", "AND", {"AND": code}).check()
    assert advice in learner.text
    assert "<b>" not in learner.html.partition("workbench")[2]
    assert not learner.progress


@pytest.mark.parametrize(
    ("body", "advice"),
    [("pass", "gives back nothing"), ("return 1, 2", "gives 2 numbers"), ("return np.nan", "NaN")],
)
def test_a_result_that_cannot_be_drawn_is_named_and_ours_is_not_shown_for_it(body, advice):
    learner = Coder("perceptron", "AND", {"AND": f"def AND(x1, x2):\n    {body}"}).use_mine()
    assert advice in learner.text
    assert "covered" in learner.reply["classes"]


def test_a_server_with_no_runtime_offers_the_notebook():
    learner = Learner("perceptron", "exercise=AND")
    assert "data-editor" not in learner.html
    assert learner.do("take_notebook").reply["download"][0] == "neuron-lab-en.ipynb"


def test_a_network_of_the_learners_own_functions_learns_mnist_and_reads_the_pad():
    learner = Coder("digits", "own_reader").drag("draw", *EXAMPLE.tolist()).use_mine()
    done, accuracy, digit, *probabilities = learner.result["values"][0]
    assert (done, digit, np.argmax(probabilities)) == (1, 3, 3)
    assert accuracy > 0.95
    assert f"gets {accuracy:.1%} of the test images right" in learner.text
    assert 'data-digit="3"' in learner.html


def test_it_uses_none_of_ours():
    codes = {name: code for name, code in ANSWERS.items() if name not in ("softmax", "relu")}
    assert "still to write: relu, softmax" in Coder("digits", "own_reader", codes).use_mine().text
    idle = ANSWERS | {"sgd_step": "def sgd_step(params, grads, rate):\n    return params"}
    assert Coder("digits", "own_reader", idle).use_mine().result["values"][0][1] < 0.3
