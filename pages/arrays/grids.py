"""Matrices to type in and matrices to point at, and the arithmetic behind one cell."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import product

import numpy as np
from markupsafe import Markup

from neuron_lab.draw.markup import attributes, factor, matrix, row, scientific, short, tag
from neuron_lab.lesson.controls import text_field
from neuron_lab.lesson.gestures import gesture, pointable
from nncore.floats import Array
from pages.arrays.settings import SIDE, Learner, edit_cell

Place = tuple[int, int]


def tidy(values: Array) -> Array:
    """Sums as on paper: 3 × 0.1 − 0.3 is 0."""
    return np.round(values, 12)


def brief(value: float) -> str:
    """Rounded to fit a cell. The working beneath gives more digits."""
    if value and not 1e-4 <= abs(value) < 1e7:
        return scientific(value, 0)
    return short(value, max(0, 5 - len(str(int(abs(value))))))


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
    # A lesson on matrices cannot do without them, so a link that hides one only locks it.
    locked = name in settings.barred
    return _field(name, index, getattr(settings, name)[index], label, lit, locked)


@lru_cache(maxsize=4096)
def _field(name: str, index: int, value: float, label: str, lit: bool, locked: bool) -> Markup:
    report = gesture("input", edit_cell, array=name, index=index) + attributes(disabled=locked)
    text = f"{value:z.10g}".replace("-", "−")
    return text_field(text, label, report, _classes(text, "lit" if lit else ""))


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
    text = brief(value)
    point = pointable("set", f"{label} = {text}", name="cell", value=SIDE * i + j)
    cls = _classes(text, "lit chosen" if picked else "")
    return tag("span", tag("span", text, cls="result"), cls=cls, attrs=point)


@lru_cache(maxsize=4096)
def plain_cell(value: float, cls: str = "") -> Markup:
    text = brief(value)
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


def written_terms(left: Array, right: Array) -> str:
    """1 × 5 + 2 × 7."""
    pairs = zip(left.tolist(), right.tolist(), strict=True)
    return " + ".join(f"{factor(p)} × {factor(q)}" for p, q in pairs)
