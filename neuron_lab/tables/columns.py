"""A column's cells as numbers, as classes, or as both."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, count
from typing import Literal, TypeVar

import numpy as np

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.tables.cells import (
    NO_VALUE,
    Cell,
    Form,
    is_gap,
    number_form,
    number_forms,
    number_values,
    shapes,
    shorten,
    tidy,
    unguard,
)
from neuron_lab.tables.limits import MAX_CLASSES
from nncore.floats import Array

T = TypeVar("T")
Kind = Literal["number", "row_number", "classes", "text", "empty"]

GAP, NOT_A_NUMBER = math.nan, math.inf
LARGEST = 1e100  # so that squares, and with them the scaling, stay finite
MAX_SPELLINGS = 200
ROW_NUMBER_NAME = re.compile(
    r"(.*[ _.])?(id|idx|index)|no\.?|nr\.?|#|row(names?| ?number|id)?|unnamed: 0|.*[编序学]号",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Column:
    """Only what can become a point is kept: free text takes no memory."""

    name: str
    kind: Kind
    numbers: Array | None = None  # with GAP and NOT_A_NUMBER; None unless most cells are numbers
    classes: Array | None = None  # places in class_names, −1 for a gap; None if there are too many
    class_names: tuple[str, ...] = ()
    merged: tuple[tuple[str, str], ...] = ()  # (a spelling, the class that it was counted as)

    @property
    def nbytes(self) -> int:
        arrays = sum(array.nbytes for array in (self.numbers, self.classes) if array is not None)
        return arrays + 400 * (1 + len(self.class_names) + len(self.merged))


def decimal_marks(forms: Sequence[Form | None]) -> set[str]:
    """The decimal marks that these numbers prove. 0,5 proves a comma; 1,234 proves nothing."""
    return {form.marks for form in forms if form and len(form.marks) == 1}


def read_column(
    name: str, cells: Sequence[Cell], lines: Array, table_marks: set[str], separator: str
) -> Column:
    """`table_marks` are the decimal marks of the whole table, for a column that proves none."""
    distinct, codes = _distinct(cells)
    patterns, shape_of = _distinct(shapes(distinct))
    forms, counts = [*map(number_form, patterns)], np.bincount(shape_of[codes])
    units: Counter[str] = Counter()
    for form, total in zip(forms, counts.tolist(), strict=True):
        if form:
            units[form.unit] += total
    gaps = np.array([bool(units) and is_gap(shape) for shape in patterns])
    if not units or 2 * units.total() < counts[~gaps].sum():
        return _with_classes(name, "text", None, distinct, None, codes)

    proven, unit = decimal_marks(forms) or table_marks, units.most_common(1)[0][0]
    # Only the commonest unit is read: 5% among 0.05s must not become 5.
    marks = np.array([_settle(f, proven, separator) if f and f.unit == unit else "" for f in forms])
    if "?" in marks:
        row = int(np.argmax(marks[shape_of[codes]] == "?"))
        raise _ambiguous(name, cells[row], int(lines[row]))
    values = np.where(gaps, GAP, NOT_A_NUMBER)[shape_of]
    for mark in ".,":
        chosen = (marks == mark)[shape_of]
        numbers = np.array(number_values(compress(distinct, chosen.tolist()), mark))
        values[chosen] = np.where(np.abs(numbers) <= LARGEST, numbers, NOT_A_NUMBER)
    column = values[codes]
    kind: Kind = "row_number" if _numbers_rows(name, column) else "number"
    return _with_classes(name, kind, column, distinct, None if unit else values, codes)


def _distinct(items: Sequence[T]) -> tuple[list[T], Array]:
    """The different items in order of appearance, and each item's place among them."""
    places: dict[T, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(places.__getitem__, items), np.intp, len(items))
    return list(places), codes


def _settle(form: Form, proven: set[str], separator: str) -> str:
    """The number's decimal mark, or "?" if nothing tells which of its two readings is meant."""
    if not form.doubtful:
        return form.marks[0]
    if len(proven) == 1:
        return min(proven)
    # 1.234 is an ordinary decimal, except in the semicolon files of decimal-comma countries.
    return "." if not proven and form.doubtful == "." and separator != ";" else "?"


def _ambiguous(name: str, cell: Cell, line: int) -> UserError:
    return UserError(
        N_(
            "On line {line}, “{value}” in column “{column}” could be a decimal or thousands. "
            "Write the numbers without thousands separators, or as number cells in XLSX."
        ),
        line=line,
        value=tidy(cell),
        column=name,
    )


def _numbers_rows(name: str, values: Array) -> bool:
    values = values[np.isfinite(values)]
    if len(values) < 2 or (values != values.round()).any():
        return False
    if ROW_NUMBER_NAME.fullmatch(name) or name.endswith(("Id", "ID")):
        return len(np.unique(values)) > min(len(values) / 2, MAX_CLASSES)
    if len(values) < 4:
        return False
    # Sorted, so a shuffled index is caught; most steps, so one with rows removed is too.
    steps = np.diff(np.sort(values))
    return bool(steps.min() >= 1 and np.mean(steps == 1) >= 0.75)


def _with_classes(
    name: str,
    kind: Kind,
    numbers: Array | None,
    distinct: list[Cell],
    values: Array | None,
    codes: Array,
) -> Column:
    """Make the column, with classes if its distinct cells name few enough of them."""
    if len(distinct) > MAX_SPELLINGS:
        return Column(name, kind, numbers)
    spellings = [
        _class_name(cell, NOT_A_NUMBER if values is None else values[place])
        for place, cell in enumerate(distinct)
    ]
    chosen: dict[str, str] = {}
    for place in np.argsort(-np.bincount(codes), kind="stable"):  # the commonest spelling wins
        if spelling := spellings[place]:
            chosen.setdefault(_class_key(spelling), spelling)
    if len(chosen) > MAX_CLASSES:
        return Column(name, kind, numbers)
    if not chosen:
        return Column(name, "empty")
    names = sorted(chosen.values(), key=_class_order)
    index = [names.index(chosen[_class_key(s)]) if s else -1 for s in spellings]
    merged = {
        shorten(s): shorten(names[i])
        for s, i in zip(spellings, index, strict=True)
        if s and s != names[i]
    }
    return Column(
        name,
        "classes" if kind == "text" else kind,
        numbers,
        np.array(index, dtype=np.int8)[codes],
        unique_names(names),
        tuple(merged.items()),
    )


def _class_name(cell: Cell, value: float) -> str:
    """Empty for a gap. 1 and 1.0 are one class, but the code 007 keeps its zeros."""
    text = tidy(cell)
    if math.isnan(value) or text.casefold() in NO_VALUE:
        return ""
    return tidy(value) if math.isfinite(value) and not text.isdecimal() else unguard(text)


def _class_key(name: str) -> str:
    """Setosa, SETOSA and "setosa." are one class. The genotypes AA, Aa and aa are three."""
    key = unicodedata.normalize("NFKC", name).casefold().rstrip(".。")
    return key if len(key) > 2 or key == "no" or not key.isascii() else name


def _class_order(name: str) -> tuple[float, str, str]:
    numeric = any("." in form.marks for form in number_forms([name]))
    return number_values([name], ".")[0] if numeric else math.inf, name.casefold(), name


def unique_names(names: Sequence[str]) -> tuple[str, ...]:
    """Names short enough to show, with (2), (3), … after any that repeat."""
    taken: dict[str, None] = {}
    for name in map(shorten, names):
        candidate, count = name, 1
        while candidate in taken:
            count += 1
            candidate = f"{name} ({count})"
        taken[candidate] = None
    return tuple(taken)
