"""The scores and how they are read, and the actions that change them."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from neuron_lab.lesson.cache import Slot
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.settings import Choice, Number, Numbers, Settings
from neuron_lab.lesson.state import State
from neuron_lab.lesson.work import Work
from nncore.floats import Array
from pages.softmax.maths import tempered_softmax

LIMIT, MOST_CLASSES = 10_000, 10
COLDEST, HOTTEST = 0.1, 100
SHIFT_REACH = 1100
REACHES = (6, 12, 30, 60, 120, 300, 600, 1200, 3000, 6000, 12_000)
NEW_SCORES = (0.3, 2.9, 4.0, -1.5, 1.8, 3.3, -0.6, 2.2, -2.8, 1.0)
EXAMPLES = ((1010, 1000, 990), (-10_000, -10_000), (0, 100), (0.3, 2.9, 4.0))
PRECISIONS = {"float32": "float32", "float64": "float64"}
TASKS = {"classes": N_("Classification"), "regression": N_("Regression")}


class SoftmaxSettings(Settings):
    scores: Annotated[
        tuple[float, ...], Numbers(N_("Scores a"), -LIMIT, LIMIT, 2, MOST_CLASSES)
    ] = NEW_SCORES[:3]
    temperature: Annotated[float, Number(N_("Temperature T"), COLDEST, HOTTEST, log=True)] = 1.0
    shift: Annotated[
        float, Number(N_("Add c to every score"), -LIMIT, LIMIT, slider=(-SHIFT_REACH, SHIFT_REACH))
    ] = 500.0
    precision: Annotated[str, Choice(N_("Kind of number"), PRECISIONS)] = "float64"
    task: Annotated[str, Choice(N_("Task"), TASKS)] = "classes"
    pick: Annotated[int, Number("", 0, MOST_CLASSES - 1, transient=True)] = 2

    @property
    def picked(self) -> int:
        return min(self.pick, len(self.scores) - 1)

    @property
    def y(self) -> Array:
        return tempered_softmax(self.scores, self.temperature)

    @property
    def shifted(self) -> Array:
        return np.add(self.scores, self.shift).astype(self.precision)


Learner = State[SoftmaxSettings, Work]
_HELD_REACH = Slot[int]()


def score_reach(state: Learner) -> int:
    """How far the axis runs either side of 0. It holds still under a drag."""
    largest = max(map(abs, state.settings.scores))
    needed = next(reach for reach in REACHES if reach >= largest)
    return max(needed, _HELD_REACH.get(state) or 0)


@changes("scores")
def drag_score(state: Learner, index: Annotated[int, Field(ge=0)], x: float, phase: str) -> None:
    scores = list(state.settings.scores)
    if index >= len(scores):
        return
    _HELD_REACH.set(state, None if phase == "end" else score_reach(state))
    if phase == "move":
        scores[index] = _within_limit(round(x, 1))
    state.set(scores=scores, pick=index)


def add_to_all(state: Learner, amount: Literal[-1, 1]) -> None:
    state.set(scores=[round(score + amount, 10) for score in state.settings.scores])


def change_classes(state: Learner, by: Literal[-1, 1]) -> None:
    scores = state.settings.scores
    state.set(scores=scores[:-1] if by < 0 else (*scores, NEW_SCORES[len(scores) % MOST_CLASSES]))


@changes("temperature")
def drag_temperature(state: Learner, x: float) -> None:
    """`x` is log₁₀ T."""
    temperature = float(f"{10 ** min(x, 3):.2g}")
    state.set(temperature=min(max(temperature, COLDEST), HOTTEST))


@changes("shift")
def drag_shift(state: Learner, x: float, phase: str) -> None:
    """The knob rides on the largest score."""
    if phase == "move":
        state.set(shift=_within_limit(round(x - max(state.settings.scores), 0)))


@changes("scores", lambda settings, _args: ["shift"] if settings.shift else [])
def load_example(state: Learner, index: Annotated[int, Field(ge=0, lt=len(EXAMPLES))]) -> None:
    state.load(scores=EXAMPLES[index], shift=0)


def _within_limit(value: float) -> float:
    return min(max(value, -LIMIT), LIMIT)
