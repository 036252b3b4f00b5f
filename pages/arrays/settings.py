"""The learner's arrays, and the actions that change them.

Every matrix is stored whole, 4 × 4, and its shape says how much of it is in use.
So shrinking one and growing it again loses nothing.
"""

import math
from typing import Annotated, Literal

import numpy as np
from pydantic import Field, TypeAdapter, ValidationError

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.settings import Choice, Choices, Name, Number, Numbers, Settings, Toggle
from neuron_lab.lesson.state import State
from neuron_lab.lesson.work import Work
from nncore.floats import Array

SIDE, LIMIT = 4, 100
PICTURE_SIDE = 7
Cells = tuple[float, ...]
Index = Annotated[int, Field(ge=0, lt=SIDE * SIDE)]
ArrayName = Literal["a", "b", "x", "w", "bias", "m", "v", "span"]
CELL = TypeAdapter[float](Annotated[float, Number("", -LIMIT, LIMIT)])

FUNCTIONS = ("array", "arange", "shape", "dot", "sum", "exp", "max", "argmax")
AXES = {"all": N_("whole array"), "0": "axis=0", "1": "axis=1"}
BIASES = {"each": N_("one per neuron"), "one": N_("just one"), "extra": N_("one too many")}
PLOTS = {"curves": N_("Curves"), "image": N_("An image")}
OPTIONAL_LINES = ("cos", "xlabel", "ylabel", "title", "legend")
SHAPE_NAMES = "a_rows", "a_columns", "b_rows", "b_columns"
SHAPES = ((2, 2, 2, 2), (3, 2, 2, 4), (2, 3, 2, 2))
SEVEN = "0000000 0111110 0000010 0000100 0001000 0001000 0000000"


def _cells(label: str, count: int = SIDE * SIDE) -> Numbers:
    return Numbers(label, -LIMIT, LIMIT, count, count)


def _floats(*rows: tuple[float, ...]) -> Cells:
    return tuple(float(value) for row in rows for value in row)


class ArraysSettings(Settings):
    a: Annotated[Cells, _cells("A")] = _floats(
        (1, 2, 0, 1), (3, 4, 1, 2), (5, 6, 2, 0), (2, 1, 0, 3)
    )
    b: Annotated[Cells, _cells("B")] = _floats(
        (5, 6, 1, 0), (7, 8, 2, 1), (1, 0, 3, 2), (2, 1, 0, 1)
    )
    a_rows: Annotated[int, Number(N_("Rows of A"), 1, SIDE)] = 2
    a_columns: Annotated[int, Number(N_("Columns of A"), 1, SIDE)] = 2
    b_rows: Annotated[int, Number(N_("Rows of B"), 1, SIDE)] = 2
    b_columns: Annotated[int, Number(N_("Columns of B"), 1, SIDE)] = 2

    x: Annotated[Cells, _cells("x")] = _floats(
        (1, 2, 1, 3), (0, 1, 2, 1), (2, -1, 0, 1), (3, 0, 1, 2)
    )
    w: Annotated[Cells, _cells("W")] = _floats(
        (1, 3, 5, -1), (2, 4, 6, 2), (-2, 1, 0, 3), (1, -1, 2, 1)
    )
    bias: Annotated[Cells, _cells(N_("Bias b"), SIDE + 1)] = _floats((10, 20, 30, 40, 50))
    inputs: Annotated[int, Number(N_("Inputs"), 1, SIDE)] = 2
    neurons: Annotated[int, Number(N_("Neurons"), 1, SIDE)] = 3
    examples: Annotated[int, Number(N_("Examples (rows of X)"), 1, SIDE)] = 4
    biases: Annotated[str, Choice(N_("Numbers in b"), BIASES)] = "each"

    m: Annotated[Cells, _cells("M")] = _floats(
        (1, 5, 2, 0), (4, 3, 6, 1), (0, 2, 1, 7), (3, 1, 0, 2)
    )
    v: Annotated[Cells, _cells("v", SIDE)] = _floats((1, 0, 2, 1))
    span: Annotated[Cells, _cells("arange", 3)] = _floats((0, 3, 0.5))
    m_rows: Annotated[int, Number(N_("Rows of M"), 1, SIDE)] = 2
    m_columns: Annotated[int, Number(N_("Columns of M"), 1, SIDE)] = 3
    function: Annotated[str, Choice(N_("Function"), {name: name for name in FUNCTIONS})] = "sum"
    axis: Annotated[str, Choice(N_("Along"), AXES)] = "0"

    plot: Annotated[str, Choice(N_("Example"), PLOTS)] = "curves"
    off: Annotated[tuple[str, ...], Choices("", {name: name for name in OPTIONAL_LINES})] = ()
    step: Annotated[float, Number(N_("Step of x"), 0.1, 2, 0.1)] = 0.1
    pixels: Annotated[tuple[int, ...], Numbers("", 0, 1, PICTURE_SIDE**2, PICTURE_SIDE**2)] = tuple(
        int(bit) for bit in SEVEN.replace(" ", "")
    )
    cell: Annotated[int, Number("", 0, SIDE * SIDE - 1, transient=True)] = 0
    line: Annotated[str, Name("", transient=True)] = "plot"
    inking: Annotated[bool, Toggle("", transient=True)] = True

    def array(self, name: str) -> Array:
        """The part of an array that is in use."""
        length = {"each": self.neurons, "one": 1, "extra": self.neurons + 1}[self.biases]
        shape = {
            "a": (self.a_rows, self.a_columns),
            "b": (self.b_rows, self.b_columns),
            "x": (self.examples, self.inputs),
            "w": (self.inputs, self.neurons),
            "m": (self.m_rows, self.m_columns),
            "bias": (length,),
            "v": (self.m_columns,),
            "span": (3,),
        }[name]
        stored = np.array(getattr(self, name))
        if len(shape) == 1:
            return stored[: shape[0]]
        return stored.reshape(SIDE, SIDE)[: shape[0], : shape[1]]

    def picked(self, shape: tuple[int, ...]) -> tuple[int, int]:
        """The row and column pointed at, held inside a result of that shape."""
        rows, columns = (1, 1, *shape)[-2:]
        return min(self.cell // SIDE, rows - 1), min(self.cell % SIDE, columns - 1)

    @property
    def image(self) -> Array:
        return np.reshape(self.pixels, (PICTURE_SIDE, PICTURE_SIDE)).astype(float)


Learner = State[ArraysSettings, Work]


@changes(lambda _settings, args: [args["array"]])
def edit_cell(state: Learner, array: ArrayName, index: Index, value: str) -> None:
    try:
        number = CELL.validate_python(value)
    except ValidationError as error:
        message = N_(
            "A cell holds one number from −{limit} to {limit}, so “{text}” was not entered."
        )
        raise UserError(message, limit=LIMIT, text=value[:40]) from error
    cells = getattr(state.settings, array)
    state.set(**{array: (*cells[:index], number, *cells[index + 1 :])})


@changes(*SHAPE_NAMES)
def load_shapes(state: Learner, index: Annotated[int, Field(ge=0, lt=len(SHAPES))]) -> None:
    state.load(**dict(zip(SHAPE_NAMES, SHAPES[index], strict=True)))


@changes("pixels")
def paint(state: Learner, x: float, y: float, phase: str) -> None:
    """A stroke turns pixels on, or off if it began on one that was on."""
    row, column = (min(max(math.floor(v + 0.5), 0), PICTURE_SIDE - 1) for v in (y, x))
    pixels, index = list(state.settings.pixels), row * PICTURE_SIDE + column
    inking = not pixels[index] if phase == "start" else state.settings.inking
    pixels[index] = int(inking)
    state.set(pixels=pixels, inking=inking)
