"""A table, uploaded or pasted, becomes the learner's points.

The browser keeps the points and which columns they came from. The server keeps the file,
compressed, and reads it again when a menu changes: a parsed table would take far more memory.
"""

import zlib
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import Field, ValidationError

from neuron_lab.lesson.language import N_, UserError, current_language
from neuron_lab.lesson.locks import changes
from neuron_lab.runs.executor import compute
from neuron_lab.runs.store import Store
from neuron_lab.tables import Points, read_table, table_points
from nncore.datasets import drawn_lots
from nncore.floats import Array
from pages.playground.dataset import sheet_in_use
from pages.playground.sheets import keep_sheet
from pages.playground.table_report import Report, report_on
from pages.playground.work import Learner, Sheet, Source, new_key, pack

MAX_REPORTS = 40


class TableFile(NamedTuple):
    packed: bytes
    reports: dict[Source, Report]  # for each way in which it has been read


class Reading(NamedTuple):
    source: Source
    report: Report
    sheet: Sheet | None  # none if these columns give no points


_files: Store[TableFile] = Store(
    300_000_000, seconds=1800, size=lambda file: len(file.packed) + 500_000
)


def open_report(state: Learner) -> Report | None:
    source = sheet_in_use(state).source if state.settings.data == "own" else None
    file = source and _files.get(source.file)
    return file.reports.get(source) if source and file else None


def read_file(content: bytes, name: str, language: str = "") -> tuple[bytes, Reading]:
    source = Source(file=new_key(), name=name[:100])
    reading = _read(content, source, language or current_language())
    return zlib.compress(content, 1), reading


def _read_again(packed: bytes, source: Source, language: str) -> Reading:
    return _read(zlib.decompress(packed), source, language)


def _read(content: bytes, source: Source, language: str) -> Reading:
    """Columns that give no points are kept with their reason, since the next pick may mend them."""
    guesses = {"encoding": source.encoding or None, "sheet": source.sheet or None}
    table = read_table(content, source.name, language=language, **guesses)
    picks = tuple(
        min(pick, table.column_count - 1) for pick in source.picks or table.picks or range(3)
    )
    guessed = source.picks or table.picks
    source = source.model_copy(
        update={"encoding": table.encoding, "sheet": table.sheet, "picks": picks}
    )
    try:
        points = table_points(table, picks[0], picks[1], picks[2], source.regression)
        if not guessed:  # the first three may well include an identifier
            raise UserError(
                N_("No two columns look like measurements. Choose the inputs and the label.")
            )
        sheet = _sheet(points)
    except UserError as error:
        fault = UserError(error.message, **error.values)  # without the frames that hold the table
        return Reading(source, report_on(table, picks, fault), None)
    source = source.model_copy(update={"regression": not points.class_names})
    return Reading(source, report_on(table, picks, points), sheet)


@changes("data")
async def paste(state: Learner, value: str) -> None:
    if value.strip():
        content = value.encode("utf-8-sig", "replace")
        accept_table(state, await compute(read_file, content, "", state.settings.lang))


def accept_table(state: Learner, result: tuple[bytes, Reading]) -> None:
    packed, (source, report, sheet) = result
    sheet = sheet or Sheet(origin=source.file)
    same = (key for key, old in state.work.sheets.items() if old.rows == sheet.rows)
    keep_sheet(state, sheet.model_copy(update={"source": source}), next(same, ""))
    state.set_unlocked(scene="data", playing=False)
    _files.put(source.file, TableFile(packed, {source: report}))


async def pick_column(
    state: Learner, role: Literal[0, 1, 2], value: Annotated[int, Field(ge=0, lt=10**6)]
) -> None:
    """Choosing a column that already has a role swaps the two."""
    source = _open_file(state)[0]
    picks = list(source.picks)
    if value in picks:
        picks[picks.index(value)] = picks[role]
    picks[role] = value
    regression = source.regression if picks[2] == source.picks[2] else None
    await _read_with(state, picks=tuple(picks), regression=regression)


async def pick_task(state: Learner, regression: bool) -> None:
    await _read_with(state, regression=regression)


async def pick_encoding(state: Learner, value: Annotated[str, Field(max_length=40)]) -> None:
    await _read_with(state, encoding=value, picks=(), regression=None)


async def pick_sheet(state: Learner, value: Annotated[str, Field(max_length=300)]) -> None:
    await _read_with(state, sheet=value, picks=(), regression=None)


def _open_file(state: Learner) -> tuple[Source, TableFile]:
    source = sheet_in_use(state).source
    if source and (file := _files.get(source.file)):
        return source, file
    raise UserError(
        N_("The server no longer has this table. Open it again to choose other columns.")
    )


async def _read_with(state: Learner, **choices: Any) -> None:
    before, file = _open_file(state)
    report = file.reports.get(before)
    if (wanted := before.model_copy(update=choices)) == before and report and not report.fault:
        return
    source, report, sheet = await compute(_read_again, file.packed, wanted, state.settings.lang)
    sheet = sheet or sheet_in_use(state)
    keep_sheet(state, sheet.model_copy(update={"source": source}), state.settings.sheet)
    reports = dict(list(file.reports.items())[-MAX_REPORTS:]) | {source: report}
    _files.put(source.file, file._replace(reports=reports))


def _sheet(points: Points) -> Sheet:
    lots = drawn_lots(len(points.targets)) if points.lots is None else points.lots
    rows = np.column_stack([points.inputs, points.targets, lots])
    try:
        return Sheet(
            rows=pack(rows),
            names=points.names,
            classes=points.class_names,
            box=points.box or (*_axis(rows[:, 0]), *_axis(rows[:, 1])),
            origin=f"{zlib.crc32(rows.tobytes()):08x}",
            painted=not points.scaled,
        )
    except ValidationError:
        raise UserError(N_("These columns hold a number too large to draw.")) from None


def _axis(values: Array) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    margin = max(0.06 * (high - low) or 1, 1e-9 * abs(high), 1e-100)
    return low - margin, high + margin
