"""From an uploaded file to a Table."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain

import numpy as np

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.tables.cells import Row, number_forms, shorten, tidy, unguard
from neuron_lab.tables.columns import Column, decimal_marks, read_column, unique_names
from neuron_lab.tables.delimited import decode, delimited_rows
from neuron_lab.tables.layout import SAMPLE_ROWS, Layout, NoTable, find_layout
from neuron_lab.tables.limits import MAX_BYTES, MAX_ROWS, too_many_rows
from neuron_lab.tables.picks import Picks, first_picks
from neuron_lab.tables.workbook import LETTERS, workbook_sheets
from nncore.floats import Array

PREVIEW_ROWS = 8


@dataclass(frozen=True, eq=False)
class Table:
    """What was read. Names and the preview are the user's own text: escape them to show them."""

    columns: tuple[Column, ...]
    lines: Array  # the line of the file on which each data row starts
    short: Array  # True for rows with too few cells, which may have slid into the wrong columns
    preview: tuple[tuple[str, ...], ...]
    picks: Picks | None
    has_header: bool
    skipped_lines: Array  # titles, notes, totals and repeated headers
    encoding: str = ""  # of a text file
    sheet: str = ""  # of a workbook

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def row_count(self) -> int:
        return len(self.lines)

    @property
    def column_count(self) -> int:
        return len(self.columns)

    @property
    def nbytes(self) -> int:
        """About how much memory the table holds."""
        arrays = self.lines.nbytes + self.short.nbytes + self.skipped_lines.nbytes
        preview = sum(80 + 4 * len(cell) for row in self.preview for cell in row)
        return arrays + preview + sum(column.nbytes for column in self.columns)


def read_table(content: bytes, name: str) -> Table:
    """Read a CSV, TSV or XLSX file, or raise a UserError. The content decides the format."""
    name = shorten(tidy(name))
    if len(content) > MAX_BYTES:
        raise UserError(
            N_("“{name}” is larger than {limit} MB."), name=name, limit=MAX_BYTES // 1_000_000
        )
    if not content.strip():
        raise UserError(N_("“{name}” is empty."), name=name)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError(
            N_("“{name}” is an old XLS file, or has a password. Save it as plain XLSX or CSV."),
            name=name,
        )
    if content.startswith(b"PK\x03\x04"):
        return _first_sheet_with_a_table(content)
    text, encoding = decode(content)
    rows, separator = delimited_rows(text)
    return _table(find_layout(rows), separator=separator, encoding=encoding)


def _first_sheet_with_a_table(content: bytes) -> Table:
    tables = []
    for sheet, rows in workbook_sheets(content):
        try:
            tables.append(_table(find_layout(rows), sheet=shorten(sheet)))
        except NoTable:
            continue
        if tables[-1].picks:
            return tables[-1]
    if not tables:
        raise UserError(N_("No sheet of this workbook has a table with two columns of numbers."))
    return tables[0]


def _table(layout: Layout, separator: str = "", encoding: str = "", sheet: str = "") -> Table:
    lines, body = np.fromiter(layout.body, np.int32), list(layout.body.values())
    if len(body) > MAX_ROWS:
        raise too_many_rows()
    titles = [unguard(tidy(cell).removeprefix("# ")) for cell in layout.header or []]
    lengths = np.fromiter(map(len, body), int)
    usual = Counter(lengths.tolist()).most_common(1)[0][0]
    width = len(titles) or usual
    for place in np.flatnonzero(lengths != width).tolist():
        body[place] = _fitted(body[place], int(lines[place]), width)
    cells = list(chain.from_iterable(body))
    grid = [cells[i::width] for i in range(width)]
    titles += [""] * (width - len(titles))
    used = [i for i in range(width) if titles[i] or any(map(tidy, grid[i]))]

    marks = decimal_marks(number_forms(chain(*body[:: len(body) // SAMPLE_ROWS + 1])))
    names = unique_names([titles[i] or _letters(i) for i in used])
    columns = tuple(
        read_column(name, grid[i], lines, marks, separator)
        for name, i in zip(names, used, strict=True)
    )
    preview = tuple(
        tuple(shorten(tidy(grid[i][row]), 40) for i in used)
        for row in range(min(PREVIEW_ROWS, len(body)))
    )
    return Table(
        columns,
        lines=lines,
        short=lengths < min(usual, used[-1] + 1),
        preview=preview,
        picks=first_picks(columns),
        has_header=layout.header is not None,
        skipped_lines=np.array(layout.skipped_lines, dtype=np.int32),
        encoding=encoding,
        sheet=sheet,
    )


def _fitted(row: Row, line: int, width: int) -> Row:
    """Cells past the last column mean that some of the row is under the wrong names."""
    if any(map(tidy, row[width:])):
        raise UserError(
            N_(
                "Line {line} has {found} cells, but the table has {expected} columns. "
                "Give every column a name, and put quotation marks around any cell "
                "that contains the separator, such as a number with a decimal comma."
            ),
            line=line,
            found=len(row),
            expected=width,
        )
    return row[:width] + ("",) * (width - len(row))


def _letters(index: int) -> str:
    """A column's name in a spreadsheet, which reads the same in every language."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + LETTERS[index % 26]
