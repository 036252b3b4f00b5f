"""What a wrong function does to the pictures of lessons 2 to 7, 15 and 16."""

import pytest

from neuron_lab.exercises.tasks import TASKS
from tests.exercises.coder import ANSWERS, Coder

NAMES = "update XOR sigmoid relu layer collapse forward sgd_step train_epoch"
WILD = """
right = {name}
def {name}(*given):
    spoil = lambda v: [spoil(part) for part in v] if isinstance(v, (list, tuple)) else {wild}
    return spoil(right(*given))
"""


def using(name, code, link=""):
    return Coder(TASKS[name].lesson, name, {name: code}, link).wait().use_mine()


@pytest.mark.parametrize("name", NAMES.split())
@pytest.mark.parametrize("wild", ["0 * v", "1e300 * (v - 0.1)", "1e-300 * v"])
def test_wild_values_are_drawn_and_leave_no_trace(name, wild):
    learner = Coder(
        TASKS[name].lesson, name, {name: ANSWERS[name] + WILD.format(name=name, wild=wild)}
    )
    picture, work = learner.wait().picture, learner.work
    learner.use_mine().assert_sound()
    assert learner.result["passed"]
    assert (learner.set(mine=False).picture, learner.work) == (picture, work)


def test_an_update_that_moves_a_right_neuron_is_named():
    code = "def update(w1, w2, b, x1, x2, t, y, eta):\n    return w1, w2, b + 1"
    assert "still wrong" in using("update", code).text
    assert "yet your function changes" in using("update", code).set(target="0").answer_calls().text


@pytest.mark.parametrize(("body", "words"), [("OR(x1, x2)", "3 of 4"), ("x1 + x2", "neither 0")])
def test_the_verdict_is_on_the_learners_xor_and_not_on_the_circuit(body, words):
    assert words in using("XOR", f"def XOR(x1, x2):\n    return {body}").text


@pytest.mark.parametrize("name", ["sgd_step", "train_epoch"])
def test_the_highest_rate_can_be_drawn(name):
    rate = {"sgd_step": 10, "train_epoch": 100}[name]
    using(name, ANSWERS[name]).set(rate=rate, batch=1).answer_calls().assert_sound()
