"""From an uploaded file to a Table."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.tables.cells import Line, filled, shorten, tidy, unguard
from neuron_lab.tables.columns import Column, read_column, unique_names
from neuron_lab.tables.delimited import ENCODINGS, guess_encoding, split_lines, text_lines
from neuron_lab.tables.layout import Layout
from neuron_lab.tables.limits import MAX_BYTES, SAMPLE_ROWS
from neuron_lab.tables.numbers import decimal_marks, read_numbers
from neuron_lab.tables.picks import Picks, first_picks
from neuron_lab.tables.workbook import XLS, ZIP, Workbook, column_letters
from nncore.floats import Array

MARKER = "Neuron Lab "
# An export with no marker has a byte-order mark, quoted names, and then two bare floats and a label.
PLAIN_EXPORT = re.compile(rb'\xef\xbb\xbf".*"\r\n(-?\d+[.e][-+\de]+,){2}(".*"|[^,\n]+)\r\n')
Box = tuple[float, float, float, float]  # left, right, bottom, top


class Saved(NamedTuple):
    """What our own export says of its points, as JSON after MARKER in its fifth header cell."""

    classes: tuple[str, ...]
    box: Box | None
    scaled: bool


@dataclass(frozen=True, eq=False)
class Table:
    """What was read. Names and the preview are the user's own text: escape them to show them."""

    columns: tuple[Column, ...]
    lines: Array  # the line of the file on which each data row starts
    short: Array  # True for rows with too few cells, which may have slid into the wrong columns
    picks: Picks | None
    has_header: bool
    skipped_lines: Array  # titles, notes, totals and repeated headers
    saved: Saved | None
    lots: Array | None  # of our own export
    encoding: str = ""  # of a text file: one of `encodings`
    sheet: str = ""  # of a workbook: one of `sheets`
    sheets: tuple[str, ...] = ()

    @property
    def encodings(self) -> dict[str, str]:
        """The encodings on offer, each with the name to show. A workbook has none."""
        return ENCODINGS if self.encoding else {}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def preview(self) -> tuple[tuple[str, ...], ...]:
        return tuple(zip(*(column.preview for column in self.columns), strict=True))

    @property
    def row_count(self) -> int:
        return len(self.lines)

    @property
    def column_count(self) -> int:
        return len(self.columns)

    @property
    def nbytes(self) -> int:
        """About how much memory the table holds."""
        arrays = [self.lines, self.short, self.skipped_lines, self.lots]
        arrays += [array for column in self.columns for array in (column.scaled, column.classes)]
        return sum(a.nbytes for a in arrays if a is not None) + 2000 * self.column_count


def read_table(
    content: bytes,
    name: str,
    *,
    language: str = "en",
    encoding: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Read a text file or a workbook, or raise a UserError. The content decides the format.

    Unless they are given, the encoding is guessed with the help of the learner's language,
    and the sheet is the first with a usable table.
    """
    name = shorten(tidy(name))
    if len(content) > MAX_BYTES:
        raise UserError(
            N_("“{name}” is larger than {limit} MB."), name=name, limit=MAX_BYTES // 1_000_000
        )
    if not content or content.isspace():
        raise UserError(N_("“{name}” is empty."), name=name)
    if content.startswith((XLS, ZIP)):
        return _workbook_table(Workbook(content), sheet)
    encoding = encoding or guess_encoding(content, language)
    table = replace(_table(*split_lines(text_lines(content, encoding))), encoding=encoding)
    is_export = table.column_count == 3 and PLAIN_EXPORT.match(content)
    return replace(table, picks=Picks(0, 1, 2)) if is_export else table


def _workbook_table(workbook: Workbook, chosen: str | None) -> Table:
    if chosen and chosen not in workbook.sheets:
        raise UserError(N_("The workbook has no sheet named “{name}”."), name=shorten(chosen))
    tables, errors = [], []
    for sheet in [chosen] if chosen else workbook.sheets:
        try:
            tables.append(
                replace(_table(workbook.rows(sheet)), sheet=sheet, sheets=workbook.sheets)
            )
        except UserError as error:
            errors.append(error)
        if tables and tables[-1].picks:
            return tables[-1]
    if not tables:
        raise errors[0]
    return tables[0]


def _table(rows: Iterator[Line], separator: str = "") -> Table:
    head = [*islice(rows, SAMPLE_ROWS)]
    if head and all(len(filled(row)) < 2 for _, row in head):
        # A spreadsheet that expected another separator keeps each whole line in one cell.
        texts = {line: "".join(row) + "\n" for line, row in chain(head, rows)}
        rows, separator = split_lines(texts.get(line + 1, "") for line in range(max(texts)))
        head = [*islice(rows, SAMPLE_ROWS)]
    layout = Layout(head, separator)
    pieces, lines, lengths = layout.columns(chain(head, rows))
    width, saved = len(pieces), _saved(layout.titles)
    titles = [unguard(t if saved else tidy(t).removeprefix("# ")) for t in layout.titles]
    titles = titles or [""] * width
    used = [i for i in range(4 if saved else width) if titles[i] or any(map(tidy, pieces[i]))]
    if len(used) < 3:
        raise UserError(N_("The table has only two columns. It needs two inputs and a label."))

    marks = decimal_marks(chain(*layout.rows))
    names = titles if saved else unique_names(titles[i] or column_letters(i) for i in used)
    columns = []
    for name, i in zip(names, used, strict=False):
        cells = "\n".join(pieces[i]).split("\n")
        numbers = read_numbers(name, cells, lines, marks, separator)
        columns.append(read_column(name, cells, numbers, saved.classes if saved and i == 2 else ()))
        cells.clear()  # before the next column's are made
    lots = columns.pop().numbers if saved else None
    if lots is not None:  # Rows that were added in a spreadsheet draw lots of their own.
        lots = np.where(np.isfinite(lots), lots % 1, np.random.default_rng(0).random(len(lots)))
    return Table(
        tuple(columns),
        lines=lines,
        short=lengths < min(layout.length, used[len(columns) - 1] + 1),
        picks=Picks(0, 1, 2) if saved else first_picks(columns, [titles[i] for i in used]),
        has_header=bool(layout.titles),
        skipped_lines=np.sort(np.array(layout.skipped, np.int32)),
        saved=saved,
        lots=lots,
    )


def _saved(titles: list[str]) -> Saved | None:
    """Without a sound marker, the file is an ordinary table."""
    if titles[4:] and titles[4].startswith(MARKER):
        from pydantic import TypeAdapter

        with suppress(ValueError):
            saved = TypeAdapter(Saved).validate_json(titles[4].removeprefix(MARKER))
            saved = saved._replace(classes=tuple(map(unguard, saved.classes)))
            left, right, bottom, top = saved.box or (0, 1, 0, 1)
            if -1e101 < left < right < 1e101 and -1e101 < bottom < top < 1e101:
                return saved if max(map(len, [*titles[:3], *saved.classes])) <= 300 else None
    return None
