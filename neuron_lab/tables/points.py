"""Three columns of a table as points in the plane."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.tables.columns import Column
from neuron_lab.tables.limits import MAX_CLASSES, MAX_POINTS
from neuron_lab.tables.table import Box, Table
from nncore.floats import Array

Reason = Literal["short", "missing", "not_a_number"]
REASONS = {
    "short": N_("Rows with too few cells: {rows} (first on line {line})."),
    "missing": N_("Rows with no value for “{column}”: {rows} (first on line {line})."),
    "not_a_number": N_("Rows where “{column}” is no usable number: {rows} (first on line {line})."),
}


class LeftOut(NamedTuple):
    """Rows that gave no point. Each row is counted once, under its first fault."""

    reason: Reason
    column: str
    rows: int
    first_line: int

    def __str__(self) -> str:
        return _(REASONS[self.reason], column=self.column, rows=self.rows, line=self.first_line)


@dataclass(frozen=True, eq=False)
class Points:
    names: tuple[str, str, str]  # of x, y and the label
    inputs: Array  # (N, 2), in the file's own units
    targets: Array  # (N,): places in class_names, or the numbers to predict
    class_names: tuple[str, ...] = ()  # empty for regression
    left_out: tuple[LeftOut, ...] = ()
    sampled_from: int | None = None  # the number of usable rows, if these are only a sample
    merged: tuple[tuple[str, str], ...] = ()  # (a spelling, the class that it was counted as)
    lots: Array | None = None  # (N,), from 0 to 1: they decide which points are for testing
    box: Box | None = None  # the part of the plane to show
    scaled: bool = True  # whether a network gets the points standardised


def table_points(
    table: Table, x: int, y: int, label: int, regression: bool | None = None, seed: int = 0
) -> Points:
    """The points in three columns, given by place. By default the label decides on regression."""
    if len({x, y, label} & set(range(table.column_count))) < 3:
        raise UserError(N_("Choose three different columns: two inputs and a label."))
    across, up, target = (table.columns[place] for place in (x, y, label))
    saved = table.saved if (x, y, label) == table.picks else None
    if regression is None:
        is_quantity = target.scaled is not None and not target.holds_classes
        regression = not saved.classes if saved else is_quantity
    values = [_numbers(across), _numbers(up), _numbers(target) if regression else _classes(target)]

    faults: list[tuple[Reason, str, Array]] = [("short", "", table.short)]
    for column, numbers in zip((across, up, target), values, strict=True):
        faults.append(("missing", column.name, np.isnan(numbers)))
        faults.append(("not_a_number", column.name, np.isinf(numbers)))
    usable, left_out = np.ones(table.row_count, dtype=bool), []
    for reason, name, faulty in faults:
        if len(lines := table.lines[usable & faulty]):
            left_out.append(LeftOut(reason, name, len(lines), int(lines[0])))
        usable &= ~faulty
    rows = np.flatnonzero(usable)
    if not len(rows):
        raise UserError(N_("No row has a value in all three of these columns."))

    sampled_from = len(rows) if len(rows) > MAX_POINTS else None
    if sampled_from:
        rows = np.sort(np.random.default_rng(seed).choice(rows, MAX_POINTS, replace=False))
    inputs, targets = np.column_stack([values[0][rows], values[1][rows]]), values[2][rows]
    kept = np.arange(len(target.class_names)) if saved else np.unique(targets)
    if saved and saved.box and np.abs(inputs).max() > 2 * np.abs(saved.box).max():
        saved = (
            None  # The numbers were replaced in a spreadsheet, and the old view would miss them.
        )
    return Points(
        names=(across.name, up.name, target.name),
        inputs=inputs,
        targets=targets if regression else np.searchsorted(kept, targets),
        class_names=() if regression else tuple(target.class_names[int(place)] for place in kept),
        left_out=tuple(left_out),
        sampled_from=sampled_from,
        merged=() if regression else target.merged,
        lots=None if table.lots is None else table.lots[rows],
        box=saved.box if saved else None,
        scaled=saved.scaled if saved else True,
    )


def _numbers(column: Column) -> Array:
    if (numbers := column.numbers) is None:
        raise UserError(N_("Column “{column}” does not hold numbers."), column=column.name)
    return numbers


def _classes(column: Column) -> Array:
    if column.classes is None:
        raise UserError(
            N_("Column “{column}” has more than {limit} classes."),
            column=column.name,
            limit=MAX_CLASSES,
        )
    return np.where(column.classes < 0, np.nan, column.classes)
