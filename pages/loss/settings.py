"""The settings of all three scenes."""

from typing import Annotated, Self

import numpy as np
from pydantic import model_validator

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.lesson.settings import Number, Numbers, Settings, Toggle
from neuron_lab.lesson.state import State
from neuron_lab.lesson.work import Work
from nncore.floats import Array
from nncore.losses import one_hot

GUARD = 1e-7
MOST_DRAWS = 100
WHOLE_SET = 10_000  # the first of MNIST's training images
EXAMPLE = (0.1, 0.05, 0.6, 0.0, 0.05, 0.1, 0.0, 0.1, 0.0, 0.0)


class LossSettings(Settings):
    y: Annotated[tuple[float, ...], Numbers(N_("Prediction y"), 0, 1, 10, 10)] = EXAMPLE
    target: Annotated[int, Number(N_("True digit"), 0, 9)] = 2
    guard: Annotated[bool, Toggle(N_("Add 10⁻⁷ inside the log"))] = False
    score: Annotated[float, Number(N_("The wrong class's score a₁"), -20, 100, 0.5)] = 40.0
    batch: Annotated[int, Number(N_("Batch size N"), 1, WHOLE_SET, log=True)] = 20
    draws: Annotated[int, Number(N_("Batches drawn"), 1, MOST_DRAWS)] = 30

    @model_validator(mode="after")
    def has_some_probability(self) -> Self:
        if not any(self.y):
            raise UserError(N_("Probabilities add up to 1, so they cannot all be 0."))
        return self

    @property
    def sums_to_one(self) -> bool:
        return abs(sum(self.y) - 1) < 1e-9

    @property
    def prediction(self) -> Array:
        """Typed numbers need not add up to 1."""
        return np.array(self.y) / (1 if self.sums_to_one else sum(self.y))

    @property
    def answer(self) -> int:
        return int(np.argmax(self.y))

    @property
    def t(self) -> Array:
        return one_hot(self.target, 10)

    @property
    def added(self) -> float:
        """What is added to y inside the log."""
        return GUARD if self.guard else 0.0


Learner = State[LossSettings, Work]
