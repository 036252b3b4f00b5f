"""Lesson 8. How do scores become probabilities?"""

import numpy as np

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene
from nncore.activations import softmax
from pages.softmax.breaking import breaking, fault
from pages.softmax.maths import exp_limits, naive_softmax, subtract_largest, tempered_softmax
from pages.softmax.outputs import outputs
from pages.softmax.questions import EXERCISES, GOALS, PROBLEMS
from pages.softmax.script import script
from pages.softmax.settings import (
    Learner,
    SoftmaxSettings,
    add_to_all,
    change_classes,
    drag_score,
    drag_shift,
    drag_temperature,
    load_example,
)
from pages.softmax.shares import shares, temperature

STYLE = """
.lesson-softmax.live .formula math { margin-block: 0.25em; }
.live .column.breaking { max-width: calc(var(--stage-height) * 880 / 426); }
.live.guided:not(.narrow) .column.single { max-width: calc(var(--stage-height) * 400 / 410); }
.live .row.pair { justify-content: center; gap: 0.2em 3em; }
.live .batch { overflow-x: auto; }
"""


def sure_of_a_negative_score(state: Learner) -> bool:
    return max(state.settings.scores) < 0 and bool(state.settings.y.max() > 0.9)


def nearly_even(state: Learner) -> bool:
    """Scores that were even to begin with owe nothing to the temperature."""
    return bool(np.ptp(state.settings.y) < 0.05 <= np.ptp(softmax(state.settings.scores)))


def overflows_early(state: Learner) -> bool:
    shifted = state.settings.shifted
    return fault(shifted) in ("overflow", "sum") and bool(shifted.max() < 100)


LESSON = Lesson(
    "softmax",
    SoftmaxSettings,
    scenes=[
        Scene(
            "bars",
            N_("Three steps"),
            N_("A network gives each class a score. Drag one, and watch every probability move."),
            shares,
            ("share", "exponential", "curve", "probability", "classes"),
        ),
        Scene(
            "temperature",
            N_("Temperature"),
            N_("The scores are first divided by a temperature T. Drag it from cold to hot."),
            temperature,
            ("probability", "classes"),
        ),
        Scene(
            "overflow",
            N_("Overflow"),
            N_("A computer's numbers have limits. Drag all the scores into a red zone."),
            breaking,
            ("naive", "stable"),
        ),
        Scene(
            "outputs",
            N_("Outputs"),
            N_("Point at an output to see which scores it depends on. Then switch the task."),
            outputs,
            ("classes",),
        ),
    ],
    actions=[drag_score, add_to_all, change_classes, drag_temperature, drag_shift, load_example],
    challenges=[
        Challenge(
            "negative",
            "bars",
            N_("Give one class over 90% with every score below zero."),
            N_("Only the gaps between scores count. Put one just below 0 and the rest far left."),
            sure_of_a_negative_score,
            by=("scores", "temperature"),
        ),
        Challenge(
            "even",
            "temperature",
            N_("Use the temperature to bring all probabilities within 0.05 of each other."),
            N_("Dividing by a large T shrinks the gaps between the scores."),
            nearly_even,
            by=("temperature",),
        ),
        Challenge(
            "overflow",
            "overflow",
            N_("Make the naive softmax overflow with every score below 100."),
            N_("float32 overflows much sooner than float64. Try c = 90."),
            overflows_early,
            by=("scores", "shift", "precision"),
        ),
        Challenge(
            "underflow",
            "overflow",
            N_("Get NaN without any ∞."),
            N_("0 / 0 is not a number either. What makes every exponential 0?"),
            lambda state: fault(state.settings.shifted) == "underflow",
            by=("scores", "shift", "precision"),
        ),
    ],
    source=[softmax, tempered_softmax, naive_softmax, subtract_largest, exp_limits],
    script=script,
    goals=GOALS,
    problems=PROBLEMS,
    exercises=EXERCISES,
    style=STYLE,
)
