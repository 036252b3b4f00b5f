"""What stays in the learner's browser: their points, their network and its loss curve."""

import base64
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import AfterValidator, Field, model_validator

from neuron_lab.lesson.state import State
from neuron_lab.lesson.work import Work
from nncore.floats import Array
from pages.playground.settings import LARGEST_VALUE, PlaygroundSettings

MAX_POINTS, MAX_CLASSES, MAX_PARAMETERS, MAX_CURVE = 5000, 8, 1700, 160
SINGLE, DOUBLE = "<f4", "<f8"
# Past this length of the vector of all weights, a run has diverged. Below it no output overflows.
LONGEST_WEIGHTS = 1e4

Box = tuple[float, float, float, float]  # left, right, bottom, top
SQUARE: Box = (-6.0, 6.0, -6.0, 6.0)


def pack(values: ArrayLike, dtype: str = DOUBLE) -> str:
    """Numbers as text, exactly, and far smaller and quicker than a JSON list."""
    return base64.b64encode(np.asarray(values, dtype).tobytes()).decode()


def unpack(text: str, dtype: str = DOUBLE) -> Array:
    return np.frombuffer(base64.b64decode(text), dtype)


def _packed(dtype: str, rows: int, columns: int = 1) -> Any:
    def check(text: str) -> str:
        values = unpack(text, dtype).reshape(-1, columns)
        if len(values) > rows or not np.isfinite(values).all():
            raise ValueError("too many numbers, or not finite")
        return text

    return AfterValidator(check)


Vector = Annotated[str, _packed(SINGLE, MAX_PARAMETERS)]
Curve = Annotated[str, _packed(DOUBLE, MAX_CURVE + 2, 3)]  # epoch, training loss, test loss
Words = Annotated[str, Field(max_length=300)]
Count = Annotated[int, Field(ge=0, le=10**12)]


class Sheet(Work):
    """Points. A row is x₁, x₂, the target, and a lot from 0 to 1 that decides if it is for testing."""

    rows: Annotated[str, _packed(DOUBLE, MAX_POINTS, 4)] = ""
    names: tuple[Words, Words, Words] = ("x₁", "x₂", "t")
    classes: Annotated[tuple[Words, ...], Field(max_length=MAX_CLASSES)] = ("0", "1")  # or none
    box: Box = SQUARE
    origin: Words = ""  # tells tables apart, so that one's network is never shown on another

    @property
    def from_table(self) -> bool:
        """In units of its own, which need scaling."""
        return bool(self.origin)

    @property
    def array(self) -> Array:
        return unpack(self.rows).reshape(-1, 4)

    @model_validator(mode="after")
    def check(self) -> Self:
        rows, (left, right, bottom, top) = self.array, self.box
        largest = 2 * LARGEST_VALUE if self.from_table else 100
        if (
            not (left < right and bottom < top)
            or np.abs([*self.box, np.abs(rows).max(initial=0)]).max() > largest
        ):
            raise ValueError("out of range")
        if self.classes and not np.isin(rows[:, 2], range(len(self.classes))).all():
            raise ValueError("no such class")
        return self


class Run(Work):
    """All that training needs to go on: weights, the optimiser's memory, and the place reached."""

    setup: Words = ""  # the settings that it belongs to
    parameters: Vector = ""
    velocity: Vector = ""
    square: Vector = ""
    steps: Count = 0
    epoch: Count = 0
    used: Count = 0  # rows of the epoch under way
    tuning: tuple[float, float, float] = (0.0, 0.0, 0.0)  # η, L1 and L2 at the last step
    touched: bool = False  # so the link alone no longer leads here
    diverged: bool = False

    @model_validator(mode="after")
    def check(self) -> Self:
        if np.linalg.norm(unpack(self.parameters, SINGLE).astype(float)) > 2 * LONGEST_WEIGHTS:
            raise ValueError("weights too large")
        if {len(self.velocity), len(self.square)} - {0, len(self.parameters)}:
            raise ValueError("the optimiser does not fit the weights")
        return self


class PlaygroundWork(Work):
    sheet: Sheet = Field(default_factory=Sheet)
    earlier_sheet: Sheet | None = None  # for Undo
    shelved: Sheet | None = None  # the learner's data that other data took the place of
    run: Run = Field(default_factory=Run)
    curve: Curve = ""
    pinned: Curve = ""
    pinned_name: Words = ""


Learner = State[PlaygroundSettings, PlaygroundWork]
