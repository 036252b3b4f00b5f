"""The activation lesson's settings."""

from typing import Annotated

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.settings import Choice, Choices, Number, Numbers, Settings
from neuron_lab.lesson.state import State
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES
from neuron_lab.lesson.work import Work
from nncore.activations import ACTIVATIONS, Activation

LIMIT = 1000
MOST_SUMS = 6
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
    def weighted_sum(self) -> float:
        return round(self.w * self.x + self.b, 10)  # or 0.1 × 3 − 0.3 would land right of the step

    @property
    def middle(self) -> float:
        """The x at which wx + b = 0."""
        return -self.b / self.w if self.w else 0.0


Learner = State[ActivationSettings, Work]
