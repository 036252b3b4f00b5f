"""Matrices to type in and matrices to point at, and the arithmetic behind one cell."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import product

import numpy as np
from markupsafe import Markup

from neuron_lab.draw.markup import factor, matrix, row, short, tag
from neuron_lab.draw.reveal import told
from neuron_lab.lesson.controls import text_field
from neuron_lab.lesson.gestures import gesture, pointable
from neuron_lab.lesson.typed_numbers import write_number
from nncore.floats import Array
from pages.arrays.settings import SIDE, Learner, edit_cell

Place = tuple[int, int]
TYPED = 10  # decimals of a typed number in a written sum


def on_paper(add_up: Callable[..., Array | np.number], *operands: Array) -> Array:
    """Sums without rounding error where their terms cancel: 3 × 0.1 − 0.3 is 0."""
    sums, sizes = add_up(*operands), add_up(*map(np.abs, operands))
    return np.where(np.abs(sums) < 1e-14 * sizes, 0, sums)


def cell_text(value: float) -> str:
    """About five figures fit a cell. The working beneath gives more."""
    return short(value, max(0, 5 - len(str(int(abs(value))))), figures=1)


def named(name: str, array: Array) -> str:
    return f"{name} {array.shape}"


def places(rows: Iterable[int], columns: Iterable[int]) -> frozenset[Place]:
    return frozenset(product(rows, columns))


def row_of(i: int) -> frozenset[Place]:
    return places([i], range(SIDE + 1))


def column_of(j: int) -> frozenset[Place]:
    return places(range(SIDE), [j])


def editable(
    state: Learner, name: str, label: str, lit: Collection[Place] = (), values: Array | None = None
) -> Markup:
    """The array with a field for each cell. `values` shows only its first row or rows."""
    array = state.settings.array(name) if values is None else values
    rows = [
        [
            cell_field(state, name, SIDE * i + j, _cell_name(label, array, i, j), (i, j) in lit)
            for j in range(array.shape[-1])
        ]
        for i in range(len(np.atleast_2d(array)))
    ]
    return matrix(rows, named(label, array))


def _cell_name(label: str, array: Array, i: int, j: int) -> str:
    return (label, f"{label}[{j}]", f"{label}[{i}, {j}]")[array.ndim]


def cell_field(state: Learner, name: str, index: int, label: str, lit: bool = False) -> Markup:
    settings = state.settings
    value = getattr(settings, name)[index]
    if name in settings.hidden_names:  # the lesson cannot do without the numbers themselves
        return plain_cell(value, "lit" * lit)
    return _field(name, index, value, label, lit)


@lru_cache(maxsize=4096)
def _field(name: str, index: int, value: float, label: str, lit: bool) -> Markup:
    text, report = write_number(value), gesture("input", edit_cell, array=name, index=index)
    return text_field(text.replace("-", "−"), label, report, _classes(text, "lit" * lit))


def computed(label: str, array: Array, picked: Place, caption: str = "") -> Markup:
    """A result whose cells can be pointed at. A single number has no brackets and no shape."""
    rows = [
        [
            _result_cell(_cell_name(label, array, i, j), i, j, value, (i, j) == picked)
            for j, value in enumerate(values)
        ]
        for i, values in enumerate(np.atleast_2d(array).tolist())
    ]
    if not array.ndim:
        return matrix(rows, label, "bare")
    return matrix(rows, caption or named(label, array))


@lru_cache(maxsize=4096)
def _result_cell(label: str, i: int, j: int, value: float, picked: bool) -> Markup:
    text = cell_text(value)
    point = pointable("set", f"{label} = {text}", name="cell", value=SIDE * i + j)
    cls = _classes(text, "lit chosen" if picked else "")
    return tag("span", tag("span", text, cls="result"), cls=cls, attrs=point)


@lru_cache(maxsize=4096)
def plain_cell(value: float, cls: str = "") -> Markup:
    text = cell_text(value)
    return tag("span", text, cls=_classes(text, cls))


def plain_rows(array: Array, picked: Place, cls: str) -> list[list[Markup]]:
    return [
        [
            plain_cell(value, f"{cls} lit" if (i, j) == picked else cls)
            for j, value in enumerate(line)
        ]
        for i, line in enumerate(array.tolist())
    ]


def _classes(text: str, cls: str) -> str:
    return f"entry {cls} {'long' if len(text) > 5 else ''}"


def after(sign: str, operand: Markup) -> Markup:
    """A sign and what follows it, which stay together when a line wraps."""
    return row(tag("span", sign, cls="sign"), operand)


def crossing(state: Learner, rule: str, top: Markup, left: Markup, result: Markup) -> Markup:
    """One factor stands above the result and one beside it, so that row and column meet at a cell."""
    corner = tag("span", "" if told(state, "story") else rule, cls="muted")
    return tag("div", corner, top, left, result, cls="crossing")


def written_terms(left: Array, right: Array) -> str:
    """1 × 5 + 2 × 7."""
    pairs = zip(left.tolist(), right.tolist(), strict=True)
    return " + ".join(f"{factor(p, TYPED)} × {factor(q, TYPED)}" for p, q in pairs)
