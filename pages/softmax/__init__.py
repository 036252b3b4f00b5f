"""Lesson 8. How do scores become probabilities?"""

import numpy as np

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene, Script
from nncore.activations import softmax
from pages.softmax.breaking import breaking, fault
from pages.softmax.maths import exp_limits, naive_softmax, subtract_largest, tempered_softmax
from pages.softmax.outputs import outputs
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
.live .column.breaking { max-width: calc(var(--stage-height) * 880 / 426); }
.live .row.pair { justify-content: center; gap: 0.2em 3em; }
.live .batch { overflow-x: auto; }
"""
BAR_CHART = """
print("y =", y, "  sum =", y.sum())
plt.bar(np.arange(1, len(y) + 1), y)
plt.xlabel("k")
plt.ylabel("y")
plt.show()
"""


def script(state: Learner) -> Script:
    settings = state.settings
    start = f"a = np.array({list(settings.scores)})\n"
    tempered = f"y = tempered_softmax(a, {settings.temperature})"
    if settings.scene == "temperature":
        return Script(f"""{start}{tempered}
print("y =", y)

temperatures = np.geomspace(0.1, 100, 200).reshape(-1, 1)
plt.semilogx(temperatures, tempered_softmax(a, temperatures))
plt.plot(np.full(len(y), {settings.temperature}), y, "ko")
plt.xlabel("T")
plt.ylabel("y")
plt.show()
""")
    middle = {
        "bars": tempered,
        "overflow": f"""shifted = (a + {settings.shift}).astype(np.{settings.precision})
naive = naive_softmax(shifted).y
print("naive:", naive)
print("a and a + c as one batch:", softmax([a, shifted]), sep="\\n")
y = softmax(shifted)""",
        "outputs": f"""y = {"softmax" if settings.task == "classes" else "identity"}(a)
print("largest a:", a.argmax() + 1, "  largest y:", y.argmax() + 1)""",
    }
    return Script(start + middle[settings.scene] + BAR_CHART)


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
        ),
        Scene(
            "temperature",
            N_("Temperature"),
            N_("The scores are first divided by a temperature T. Drag it from cold to hot."),
            temperature,
        ),
        Scene(
            "overflow",
            N_("Overflow"),
            N_("A computer's numbers have limits. Drag all the scores into a red zone."),
            breaking,
        ),
        Scene(
            "outputs",
            N_("Outputs"),
            N_("Point at an output to see which scores it depends on. Then switch the task."),
            outputs,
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
    style=STYLE,
)
