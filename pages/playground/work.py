"""What stays in the learner's browser: their data sets, their runs and a pinned curve."""

import base64
import secrets
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import AfterValidator, Field, model_validator

from neuron_lab.lesson.state import State
from neuron_lab.lesson.visit import Id
from neuron_lab.lesson.work import Items, Work
from neuron_lab.runs.slices import LONGEST_WEIGHTS
from nncore.floats import Array
from pages.playground.settings import LARGEST_VALUE, PlaygroundSettings

MAX_POINTS, MAX_CLASSES, MAX_PARAMETERS, MAX_CURVE = 5000, 8, 1700, 160
# All of it must fit in one message.
MAX_SHEETS, MAX_KEPT_POINTS, MAX_RUNS = 12, 15_000, 8
SINGLE, DOUBLE = "<f4", "<f8"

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


def new_key() -> str:
    return secrets.token_hex(10)


class Source(Work):
    """The file that a table came from, and how it was read. What is left empty is guessed."""

    file: Id  # its key in the server's store
    name: Words
    encoding: Words = ""
    sheet: Words = ""
    picks: Annotated[tuple[Count, ...], Field(max_length=3)] = ()  # across, up and the label
    regression: bool | None = None


class Sheet(Work):
    """Points. A row is x₁, x₂, the target, and a lot from 0 to 1 that decides if it is for testing."""

    rows: Annotated[str, _packed(DOUBLE, MAX_POINTS, 4)] = ""
    names: tuple[Words, Words, Words] = ("x₁", "x₂", "t")
    classes: Annotated[tuple[Words, ...], Field(max_length=MAX_CLASSES)] = ("0", "1")  # or none
    box: Box = SQUARE
    origin: Words = ""  # tells data sets apart, so that one's network is never shown on another
    painted: bool = False
    source: Source | None = None
    saved: float = 0

    @property
    def from_table(self) -> bool:
        """In units of its own, which need scaling."""
        return bool(self.origin) and not self.painted

    @property
    def count(self) -> int:
        return len(self.rows) * 3 // 4 // 32  # Base64 of four doubles a row

    @property
    def array(self) -> Array:
        return unpack(self.rows).reshape(-1, 4)

    @model_validator(mode="after")
    def check(self) -> Self:
        rows, (left, right, bottom, top) = self.array, self.box
        largest = LARGEST_VALUE if self.from_table else 100
        if (
            not (left < right and bottom < top)
            or np.abs([*self.box, np.abs(rows).max(initial=0)]).max() > largest
        ):
            raise ValueError("out of range")
        if self.classes and not np.isin(rows[:, 2], range(len(self.classes))).all():
            raise ValueError("no such class")
        return self


class RunState(Work):
    """A run as the browser stores it: weights, the optimiser's memory, and the place reached.

    The learner may edit weights, points and η on the way, so it cannot be trained again from a seed.
    """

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


class SavedRun(Work):
    run: RunState
    curve: Curve = ""
    begun: float = 0
    guided: bool = False  # made by a step of the guide, which can make it again
    saved: float = 0


class PlaygroundWork(Work):
    # Twice the usual number, since two tabs may each add some before they hear of one another.
    sheets: Annotated[dict[Id, Sheet], Field(max_length=2 * MAX_SHEETS)] = Field(
        default_factory=dict
    )
    runs: Annotated[dict[Id, SavedRun], Field(max_length=2 * MAX_RUNS)] = Field(
        default_factory=dict
    )
    pinned: Curve = ""
    pinned_name: Words = ""

    @classmethod
    def migration(cls, stored: Items) -> Items:
        """The first release had one run, one data set, and two earlier ones."""
        items: Items = {}
        for saved, name in enumerate(["shelved", "earlier_sheet", "sheet"]):
            if isinstance(sheet := stored.get(name), dict) and (
                sheet.get("rows") or name == "sheet"
            ):
                # Paintings had no origin. The present one keeps none, since its run says so.
                unnamed = name != "sheet" and not sheet.get("origin")
                origin = {"origin": name, "painted": True} if unnamed else {}
                items[f"sheets/{name}"] = sheet | origin | {"saved": saved}
        if isinstance(run := stored.get("run"), dict) and run.get("setup"):
            items[f"runs/{new_key()}"] = {"run": run, "curve": stored.get("curve") or ""}
        old = stored.keys() & {"sheet", "earlier_sheet", "shelved", "run", "curve"}
        return items | dict.fromkeys(old)


Learner = State[PlaygroundSettings, PlaygroundWork]
