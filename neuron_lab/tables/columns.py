"""A column's cells as numbers, as classes, or as both."""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from neuron_lab.tables.cells import NO_VALUE, Row, factorise, guard, shorten, tidy, unguard
from neuron_lab.tables.limits import MAX_CLASSES
from neuron_lab.tables.numbers import NOT_A_NUMBER, number_forms, number_values
from nncore.floats import Array

MAX_SPELLINGS = 200
PREVIEW_ROWS = 8


@dataclass(frozen=True, eq=False)
class Column:
    """Only what can become a point is kept: free text takes no memory."""

    name: str
    preview: tuple[str, ...]
    scaled: Array | None  # the numbers times `scale`; None unless most cells are numbers
    scale: float
    classes: Array | None = None  # places in class_names, −1 for a gap; None if there are too many
    class_names: tuple[str, ...] = ()
    merged: tuple[tuple[str, str], ...] = ()  # (a spelling, the class that it was counted as)

    @property
    def numbers(self) -> Array | None:
        """With GAP and NOT_A_NUMBER."""
        return None if self.scaled is None else self.scaled.astype(float) / self.scale

    @property
    def values(self) -> Array:
        """The numbers alone."""
        return np.empty(0) if (numbers := self.numbers) is None else numbers[np.isfinite(numbers)]

    @property
    def holds_classes(self) -> bool:
        """A few fractions that seldom repeat are a quantity, and not classes."""
        kinds = len(self.class_names)
        return kinds > 0 and (len(self.values) >= 2 * kinds or {*self.values} <= {*range(-1, 10)})


def read_column(name: str, cells: Row, numbers: Array | None, known: Sequence[str]) -> Column:
    """`known` are classes that keep their spelling and their order, even if no cell has them."""
    preview = tuple(shorten(tidy(cell), 40) for cell in cells[:PREVIEW_ROWS])
    column = Column(name, preview, *_compact(numbers))
    if len(set(cells[: 2 * MAX_SPELLINGS])) > MAX_SPELLINGS or len(set(cells)) > MAX_SPELLINGS:
        return column
    distinct, codes = factorise(cells)
    values = np.full(len(distinct), NOT_A_NUMBER)
    values[codes] = NOT_A_NUMBER if numbers is None else numbers
    exact = {class_cell(name): name for name in known}
    spellings = [exact.get(c) or _class_name(c, v) for c, v in zip(distinct, values, strict=True)]
    chosen = {_class_key(name): name for name in known}
    for place in np.argsort(-np.bincount(codes), kind="stable"):  # the commonest spelling wins
        chosen.setdefault(_class_key(spellings[place]), spellings[place])
    names = [*known, *sorted(set(chosen.values()) - {"", *known}, key=_class_order)]
    if len(names) > MAX_CLASSES:
        return column
    counted = [s if s in names else chosen[_class_key(s)] for s in spellings]
    places = np.array([names.index(c) if c else -1 for c in counted], np.int8)
    merged = {shorten(s): shorten(c) for s, c in zip(spellings, counted, strict=True) if s != c}
    shown = tuple(names) if known else unique_names(names)
    return replace(column, classes=places[codes], class_names=shown, merged=tuple(merged.items()))


def _compact(numbers: Array | None) -> tuple[Array | None, float]:
    """Measurements have few decimals, so most columns fit in half the memory with no loss."""
    if numbers is not None and np.abs(numbers[np.isfinite(numbers)]).max(initial=0) < 2**24:
        for scale in 1e2, 1e4, 1e6, 1.0:
            scaled = (numbers * scale).round().astype(np.float32)
            if np.array_equal(scaled.astype(float) / scale, numbers, equal_nan=True):
                return scaled, scale
    return numbers, 1.0


def class_cell(name: str) -> str:
    """A class as our exports write it. A spreadsheet leaves a small whole number as it is."""
    return name if name in map(str, range(-1, 100)) else guard(name.replace("\n", " "))


def _class_name(cell: str, value: float) -> str:
    """Empty for a gap. 1 and 1.0 are one class, but the code 007 keeps its zeros."""
    text = tidy(cell)
    if math.isnan(value) or text.casefold() in NO_VALUE:
        return ""
    has_unit = any(form.unit for form in number_forms([text]))
    plain = math.isfinite(value) and not text.isdecimal() and not has_unit
    return f"{value + 0.0:.15g}" if plain else text if text.endswith("'") else unguard(text)


def _class_key(name: str) -> str:
    """Setosa, SETOSA and "setosa." are one class. The genotypes AA, Aa and aa are three."""
    key = unicodedata.normalize("NFKC", name).casefold().rstrip(".。")
    return key if len(key) > 2 or key == "no" or not key.isascii() else name


def _class_order(name: str) -> tuple[float, str, str]:
    numeric = any("." in form.marks for form in number_forms([name]))
    return number_values([name], ".")[0] if numeric else math.inf, name.casefold(), name


def unique_names(names: Iterable[str]) -> tuple[str, ...]:
    """Names short enough to show, with (2), (3), … after any that repeat."""
    taken: dict[str, None] = {}
    for name in map(shorten, names):
        candidates = (f"{name} ({n})" if n > 1 else name for n in count(1))
        taken[next(candidate for candidate in candidates if candidate not in taken)] = None
    return tuple(taken)
