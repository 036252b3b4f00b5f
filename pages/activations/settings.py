"""The activation lesson's settings, and the actions that change them."""

from typing import Annotated

import numpy as np

from neuron_lab.lesson.cache import Slot
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.settings import Choice, Choices, Number, Numbers, Settings
from neuron_lab.lesson.state import State
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES
from neuron_lab.lesson.work import Work
from nncore.activations import ACTIVATIONS, Activation

LIMIT = 1000
MOST_SUMS = 6
STEEP_SUM = 2  # the knob that sets the weight marks where the sum has this value
STEEPEST_DRAG = 40
CLASSICS = "step", "sigmoid", "relu"
SUMS = -3.0, -1.0, 1.0, 2.0


class ActivationSettings(Settings):
    activation: Annotated[str, Choice(N_("Activation h"), ACTIVATION_NAMES)] = "sigmoid"
    a: Annotated[float, Number(N_("Sum a"), -LIMIT, LIMIT, 0.05, slider=(-6, 6))] = 1.0
    shown: Annotated[tuple[str, ...], Choices(N_("Show"), ACTIVATION_NAMES, fewest=1)] = CLASSICS
    w: Annotated[float, Number(N_("Weight w"), -LIMIT, LIMIT, 0.1, slider=(-20, 20))] = 2.0
    b: Annotated[float, Number(N_("Bias b"), -LIMIT, LIMIT, 0.1, slider=(-20, 20))] = 1.0
    x: Annotated[float, Number(N_("Input x"), -4, 4, 0.05)] = -1.5
    sums: Annotated[tuple[float, ...], Numbers(N_("Sums a"), -6, 6, 1, MOST_SUMS)] = SUMS

    @property
    def h(self) -> Activation:
        return ACTIVATIONS[self.activation]

    @property
    def middle(self) -> float:
        """The x at which wx + b = 0."""
        return -self.b / self.w if self.w else 0.0


Learner = State[ActivationSettings, Work]
_gripped_middle = Slot[float]()


@changes("a")
def move_probe(state: Learner, x: float) -> None:
    state.set(a=round(x * 20) / 20)


@changes("x")
def move_input(state: Learner, x: float) -> None:
    state.set(x=round(x * 20) / 20)


@changes("sums")
def move_sum(state: Learner, index: int, x: float) -> None:
    sums = state.settings.sums
    state.set(sums=[round(x, 1) if i == index else a for i, a in enumerate(sums)])


@changes("b")
def shift(state: Learner, x: float, phase: str) -> None:
    if phase == "move":
        state.set(b=round(float(np.clip(-state.settings.w * x, -LIMIT, LIMIT)), 2))


@changes("w")
def steepen(state: Learner, x: float, phase: str) -> None:
    # The middle stays where it was gripped, so that rounding cannot make it creep.
    middle = _gripped_middle.at_start(state, phase, min(max(state.settings.middle, -4), 4))
    if phase == "move":
        size = round(STEEP_SUM / max(abs(x - middle), STEEP_SUM / STEEPEST_DRAG), 2)
        w = size if x >= middle else -size
        state.set_unlocked(w=w, b=round(-w * middle, 2))
