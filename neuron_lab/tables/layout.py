"""Which rows are the header and the data, and which are titles, notes or totals."""

from itertools import zip_longest
from typing import NamedTuple

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.tables.cells import Cell, Row, Rows, is_number, is_text, number_forms, tidy

SUMMARIES = {"total", "totals", "grand total", "sum", "mean", "average", "count"}
SUMMARIES |= {"合计", "总计", "平均", "平均值"}
SAMPLE_ROWS = 200


class NoTable(UserError):
    """Rows that hold no table of numbers. A workbook's next sheet may."""


class Layout(NamedTuple):
    header: Row | None
    body: Rows
    skipped_lines: list[int]


def find_layout(by_line: Rows) -> Layout:
    """The header is the fullest row of words above the first row of numbers."""
    lines, rows = list(by_line), list(by_line.values())
    numeric = _number_columns(rows)
    first = next((i for i, row in enumerate(rows) if _is_data(row, numeric)), None)
    if first is None:
        raise NoTable(
            N_(
                "No table of numbers was found. It needs two columns of numbers "
                "and a column of labels, with one row for each point."
            )
        )
    above = dict(zip(lines[:first], rows, strict=False))
    wordy = [line for line, row in above.items() if _has_words(row, numeric)]
    start = max(wordy, key=lambda line: len(set(_filled(above[line]))), default=0)
    if start and len(_filled(above[start])) < 2:
        start = 0
    if not start and _is_header_with_numbers(rows[first:][:SAMPLE_ROWS], lines[first], numeric):
        start, first = lines[first], first + 1
    header = by_line.get(start)
    # A row of gaps between the header and the first full row is data too.
    body = {
        line: row
        for line, row in above.items()
        if line > start
        and len(_filled(row)) > (0 if header else 1)
        and not _has_words(row, numeric)
        and set(_filled(row)) - {"-", "–", "—"}  # the units of columns that have none
    }
    for line, row in zip(lines[first:], _without_footer(rows[first:]), strict=False):
        if row != header and not _is_comment(row):
            body[line] = row
    return Layout(header, body, [line for line in lines if line not in body and line != start])


def _number_columns(rows: list[Row]) -> list[int]:
    """The columns with more numbers than words, in rows from all through the table."""
    sample = [row for row in rows[:: len(rows) // SAMPLE_ROWS + 1] if len(_filled(row)) > 1]
    return [
        index
        for index, cells in enumerate(zip_longest(*sample, fillvalue=""))
        if len(number_forms(cells)) >= max(1, sum(map(is_text, cells)))
    ]


def _filled(row: Row) -> list[str]:
    return [text for text in map(tidy, row) if text]


def _at(row: Row, columns: list[int]) -> list[Cell]:
    return [row[index] for index in columns if index < len(row)]


def _is_data(row: Row, numeric: list[int]) -> bool:
    numbers = len(number_forms(_at(row, numeric)))
    return numbers >= 2 and not _has_words(row, numeric) and not _is_comment(row)


def _has_words(row: Row, numeric: list[int]) -> bool:
    """Whether words fill at least half of the row's cells that should hold numbers."""
    cells = _at(row, numeric)
    return sum(map(is_text, cells)) >= max(1, len(number_forms(cells)))


def _is_comment(row: Row) -> bool:
    first = row[0]
    return isinstance(first, str) and first.startswith("# ") and not any(row[1:])


def _is_header_with_numbers(rows: list[Row], line: int, numeric: list[int]) -> bool:
    """Judge a first row such as "size,10,20" or "0,1,2", and refuse if it could be either."""
    top, below = rows[0], rows[1:]
    seen = {tidy(cell) for row in below for cell in row}
    words = [tidy(cell) for cell in top if is_text(cell)]
    if not below or any(word in seen for word in words):
        return False
    numbers = [tidy(cell) for cell in top if is_number(cell)]
    start = int(numbers[0]) if numbers[0].isdecimal() else -1
    counting = numbers == [str(start + step) for step in range(len(numbers))]
    fractions = any(not text.isdecimal() and is_number(text) for text in seen)
    misplaced = any(map(is_text, _at(top, numeric)))
    if counting and (misplaced or 1900 <= start <= 2100):
        return True
    if misplaced or (counting and start == 0 and (fractions or words)):
        raise UserError(
            N_(
                "Line {line} could be column names or data. "
                "Start the table with a row of names that have letters in them."
            ),
            line=line,
        )
    return False


def _without_footer(rows: list[Row]) -> list[Row]:
    """Drop the notes and totals at the end."""
    end = len(rows)
    while end > max(1, len(rows) - 20):
        cells, earlier = _filled(rows[end - 1]), rows[: min(end - 1, SAMPLE_ROWS)]
        is_note = len(cells) == 1 and is_text(cells[0])
        is_total = bool(cells) and cells[0].casefold().rstrip(":：") in SUMMARIES
        # A word that earlier rows also hold is the name of a class.
        if not (is_note or is_total) or any(cells[0] in row for row in earlier):
            break
        end -= 1
    return rows[:end]
