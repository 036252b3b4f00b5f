"""Use mine, from softmax to backpropagation: wild results, and right ones away from the start."""

import re

import pytest

from neuron_lab.exercises.tasks import TASKS
from tests.exercises.coder import ANSWERS, Coder

MOVES = {
    "softmax": [{"scores": (1010, 1000, 990)}],
    "accuracy": [{"place": 400}, {"place": 9999}],
    "cross_entropy": [{"y": (1, *[0] * 9)}, {"y": (0, 0, 1, *[0] * 7)}],
    "numerical_gradient": [{"start": (0, 0)}, {"start": (5, -5)}],
    "multiply_backward": [{"count": 0}, {"tax": 2, "price": 200}],
    "backward": [{"w1": -1}, {"w1": 5, "w2": 5, "w3": -1}, {"w1": 2, "w2": 2.75, "w3": 3}],
}
WILD = """
right = {name}
def {name}(*given):
    wild = lambda v: [wild(part) for part in v] if isinstance(v, (list, tuple)) else 0 * v + {value}
    return wild(right(*given))
"""


def words(learner):
    return re.sub("<[^>]*>", " ", learner.picture).split()


def coder(name, code=""):
    return Coder(TASKS[name].lesson, name, {name: ANSWERS[name] + code}).wait()


@pytest.mark.parametrize("name", MOVES)
def test_a_right_function_gives_our_numbers_wherever_the_picture_is_moved(name):
    mine, ours = coder(name).use_mine(), coder(name)
    for move in MOVES[name]:
        assert words(mine.set(**move).answer_calls()) == words(ours.set(**move))
        assert mine.result["passed"]


@pytest.mark.parametrize("name", MOVES)
@pytest.mark.parametrize("value", [0, -3, 1e-300, 1e300, -1e300])
def test_a_wild_result_is_drawn_and_leaves_nothing_behind(name, value):
    before = coder(name).picture
    learner = coder(name, WILD.format(name=name, value=value)).use_mine()
    learner.assert_sound()
    assert learner.result["passed"]
    assert learner.picture != before
    assert learner.set(mine=False).picture == before
