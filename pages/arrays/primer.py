"""Eight NumPy functions, each run on the learner's own array. Nothing typed is ever run as code."""

from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from neuron_lab.draw.markup import (
    NOTHING,
    code,
    column,
    factor,
    formula,
    matrix,
    note,
    row,
    short,
    tag,
    toned,
)
from neuron_lab.draw.reveal import told
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.parts import View
from nncore.floats import Array
from pages.arrays.grids import (
    TYPED,
    Place,
    after,
    cell_field,
    column_of,
    computed,
    editable,
    on_paper,
    places,
    plain_cell,
    row_of,
    written_terms,
)
from pages.arrays.settings import SIDE, ArraysSettings, Learner
from pages.arrays.story import DAYS, INPUTS, day, headed

MOST_STEPS = 12
AXIS = {"all": None, "0": 0, "1": 1}
REDUCTIONS: dict[str, Any] = {"sum": np.sum, "max": np.max, "argmax": np.argmax}
MEANINGS = {
    "array": N_("np.array makes an array from a list. Each inner list becomes a row."),
    "arange": N_("np.arange counts from start in equal steps, and ends before it reaches stop."),
    "shape": N_("shape gives the size along each axis: first the rows, then the columns."),
    "dot": N_("np.dot is the matrix product. M @ v means the same."),
    "sum": N_("np.sum adds numbers up."),
    "exp": N_("np.exp raises e ≈ 2.718 to the power of each number, and keeps the shape."),
    "max": N_("np.max finds the largest number."),
    "argmax": N_("np.argmax finds where the largest is, counting from 0. The first wins a tie."),
}
DIRECTIONS = {
    "all": N_("With no axis, the whole array is read row after row, and gives one number."),
    "0": N_("axis=0 runs down each column, and leaves one number per column."),
    "1": N_("axis=1 runs along each row, and leaves one number per row."),
}


class Call(NamedTuple):
    """The lines that a learner would type, and what NumPy answers to the last."""

    setup: list[str]
    expression: str
    result: Any


def source_of(array: Array) -> str:
    """Whole numbers are written as such, so NumPy answers in whole numbers too."""
    return f"np.array({_as_typed(array).tolist()})"


def _as_typed(array: Array) -> Array:
    return array.astype(int) if (array == array.round()).all() else array


def span_problem(settings: ArraysSettings) -> str:
    start, stop, step = settings.span
    if step == 0:
        return _("With a step of 0, the count would never reach stop.")
    if (stop - start) / step > MOST_STEPS:
        return _("Only {n} steps fit here. Take a larger step, or a nearer stop.", n=MOST_STEPS)
    return ""


def _count(start: float, stop: float, step: float) -> Array:
    """np.arange, which would fail to work out the length of a tiny step away from stop."""
    return np.arange(start, stop if (stop - start) / step > 0 else start, step)


def call(settings: ArraysSettings, letter: str = "M") -> Call:
    name, m = settings.function, _as_typed(settings.array("m"))
    setup = [f"{letter} = {source_of(m)}"]
    if name == "arange":
        span = _as_typed(settings.array("span")).tolist()
        result = None if span_problem(settings) else _count(*span)
        return Call([], "np.arange({}, {}, {})".format(*span), result)
    if name == "dot":
        v = _as_typed(settings.array("v"))
        return Call([*setup, f"v = {source_of(v)}"], f"np.dot({letter}, v)", np.dot(m, v))
    if name in REDUCTIONS:
        axis = AXIS[settings.axis]
        along = "" if axis is None else f", axis={axis}"
        return Call(setup, f"np.{name}({letter}{along})", REDUCTIONS[name](m, axis=axis))
    simple = {
        "array": (letter, m),
        "shape": (f"{letter}.shape", m.shape),
        "exp": (f"np.exp({letter})", np.exp(m)),
    }
    return Call(setup, *simple[name])


def _letter(state: Learner) -> str:
    """The story's table of days is the X that later goes through a layer."""
    return "X" if told(state, "story") else "M"


def primer(state: Learner) -> View:
    settings = state.settings
    if told(state, "day"):
        return View(picture=[day(state)], summary=f"x = [{', '.join(map(short, settings.x[:2]))}]")
    name, made = settings.function, call(settings, _letter(state))
    picture, working = _counting(state, made) if name == "arange" else _applying(state, made)
    setup = made.setup if state.shows("setup") else []
    lines = [f">>> {line}" for line in (*setup, f"print({made.expression})")]
    answer = "" if made.result is None else str(made.result)
    listing = code("\n".join(lines)), tag("div", code(answer or " "), cls="printed result")
    roomy = name == "arange" or max(settings.m_rows, settings.m_columns) < SIDE
    sizes = () if name == "arange" else ("m_rows", "m_columns")
    return View(
        picture=[column(picture, *listing, width=900, cls="sheet roomy" if roomy else "sheet")],
        summary=(span_problem(settings) if name == "arange" else "") or _(MEANINGS[name]),
        working=[
            working,
            note(_(DIRECTIONS[settings.axis]))
            if name in REDUCTIONS and not state.guided
            else NOTHING,
        ],
        controls=controls(state, "function", *["axis"] * (name in REDUCTIONS), *sizes),
    )


def _counting(state: Learner, made: Call) -> tuple[Markup, Markup]:
    fields = [
        matrix([[cell_field(state, "span", k, name)]], name, "bare")
        for k, name in enumerate(("start", "stop", "step"))
    ]
    if made.result is None or not made.result.size:
        words = (
            ""
            if made.result is None
            else _("The array is empty: the count starts at or past stop.")
        )
        return row(*fields), formula(words)
    start, stop, step = state.settings.span
    values = np.where(abs(made.result) < 1e-9 * abs(step), 0, made.result).tolist()
    last = f"{short(start)} + {len(values) - 1} × {factor(step)} = {short(values[-1])}"
    words = formula(_("Shape {shape}. The last is {last}.", shape=made.result.shape, last=last))
    if abs(values[-1] - stop) < 1e-9 * abs(step):
        words += note(_("Here stop got in after all: the computer rounds steps such as 0.1."))
    cells = (plain_cell(value, "lit result") for value in values)
    return column(row(*fields), row("↓"), row(*cells)), words


def _applying(state: Learner, made: Call) -> tuple[Markup, Markup]:
    settings, result = state.settings, np.asarray(made.result)
    if settings.function == "dot":
        result = on_paper(np.dot, settings.array("m"), settings.array("v"))
    elif settings.function == "sum":
        result = on_paper(lambda m: np.sum(m, AXIS[settings.axis]), settings.array("m"))
    place = settings.picked(result.shape)
    letter = _letter(state)
    lit, arithmetic = _sources(settings, place, letter)
    # A lit column would seem to be what the story's shape was worked out from.
    unlit = settings.function == "shape" and told(state, "story")
    grid = editable(state, "m", letter, () if unlit else lit)
    operands = [headed(state, grid, INPUTS[: settings.m_columns], DAYS[: settings.m_rows])]
    if settings.function == "dot":
        operands.append(after("·", editable(state, "v", "v", row_of(0))))
    caption = f"{letter}.shape" if settings.function == "shape" else ""
    answer = computed(settings.function, result, (-1, -1) if unlit else place, caption)
    value = short(np.atleast_2d(result)[place])
    return row(*operands, after("→", answer)), formula(f"{arithmetic} = ", toned(value, "bold"))


def _sources(settings: ArraysSettings, place: Place, letter: str) -> tuple[frozenset[Place], str]:
    """The cells of M that one cell of the result comes from, and how."""
    name, m, (i, j) = settings.function, settings.array("m"), place
    if name in ("array", "exp"):
        return places(
            [i], [j]
        ), f"{letter}[{i}, {j}]" if name == "array" else f"exp({short(m[i, j])})"
    if name == "shape":
        return (row_of(0), _("columns")) if j else (column_of(0), _("rows"))
    if name == "dot":
        return row_of(j), written_terms(m[j], settings.array("v"))
    if settings.axis == "all":
        lit, numbers = places(range(SIDE), range(SIDE)), m.ravel()
    else:
        lit, numbers = (column_of(j), m[:, j]) if settings.axis == "0" else (row_of(j), m[j])
    if name == "sum":
        return lit, " + ".join(factor(n, TYPED) for n in numbers.tolist())
    return lit, f"{name}({', '.join(short(n, TYPED) for n in numbers.tolist())})"
