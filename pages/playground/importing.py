"""A table, uploaded or pasted, becomes the learner's points."""

import zlib
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import Field

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.runs.executor import compute
from neuron_lab.runs.store import Store
from neuron_lab.tables import Points, Table, read_table, table_points
from nncore.datasets import drawn_lots
from nncore.floats import Array
from pages.playground.painting import set_aside, use_own_points
from pages.playground.settings import LARGEST_VALUE
from pages.playground.work import Learner, Sheet, pack


class Opened(NamedTuple):
    table: Table
    picks: tuple[int, ...]  # the columns across and up, and the label
    points: Points | None = None  # none while the picks give no points
    fault: UserError | None = None


_tables: Store[Opened] = Store(
    120_000_000, seconds=1800, size=lambda opened: opened.table.nbytes + 200_000
)


def opened_table(state: Learner) -> Opened | None:
    return _tables.get(state.token)


async def paste(state: Learner, value: str) -> None:
    if value.strip():
        accept_table(state, await compute(read_table, value.encode("utf-8-sig", "replace"), ""))


def accept_table(state: Learner, table: Table) -> None:
    state.set(scene="data", playing=False)
    picks = table.picks or [min(place, table.column_count - 1) for place in range(3)]
    _use(state, table, tuple(picks), None, fresh=True)


def pick_column(state: Learner, role: Literal[0, 1, 2], value: Annotated[int, Field(ge=0)]) -> None:
    """Choosing a column that already has a role swaps the two."""
    opened = _still_open(state)
    picks, value = list(opened.picks), min(value, opened.table.column_count - 1)
    if value in picks:
        picks[picks.index(value)] = picks[role]
    picks[role] = value
    same_label = opened.points and picks[2] == opened.picks[2]
    regression = not opened.points.class_names if opened.points and same_label else None
    _use(state, opened.table, tuple(picks), regression)


def pick_task(state: Learner, regression: bool) -> None:
    opened = _still_open(state)
    if not opened.points or regression == bool(opened.points.class_names):
        _use(state, opened.table, opened.picks, regression)


def _still_open(state: Learner) -> Opened:
    if opened := opened_table(state):
        return opened
    raise UserError(
        N_("The server no longer has the table. Open it again to choose other columns.")
    )


def _use(
    state: Learner,
    table: Table,
    picks: tuple[int, ...],
    regression: bool | None,
    fresh: bool = False,
) -> None:
    """Picks that give no points are kept with their reason, since the next pick may mend them."""
    try:
        points = table_points(table, picks[0], picks[1], picks[2], regression)
        sheet = _sheet(points)
    except UserError as user_error:
        fault = UserError(user_error.message, **user_error.values)
        _tables.put(state.token, Opened(table, picks, fault=fault))
        return
    before, opened = state.work.sheet, opened_table(state)
    # Columns that were only looked at can be picked again. Anything else would be lost.
    if fresh or not (opened and opened.points and before == _sheet(opened.points)):
        set_aside(state)
    use_own_points(state, sheet)
    _tables.put(state.token, Opened(table, picks, points))


def _sheet(points: Points) -> Sheet:
    rows = np.column_stack([points.inputs, points.targets, drawn_lots(len(points.targets))])
    if np.abs(rows).max() > LARGEST_VALUE / 2:
        raise UserError(N_("These columns hold a number too large to draw."))
    box = *_axis(rows[:, 0]), *_axis(rows[:, 1])
    return Sheet(
        rows=pack(rows),
        names=points.names,
        classes=points.class_names,
        box=box,
        origin=f"{zlib.crc32(rows.tobytes()):08x}",
    )


def _axis(values: Array) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    margin = max(0.06 * (high - low) or 1, 1e-9 * abs(high), 1e-100)
    return low - margin, high + margin
