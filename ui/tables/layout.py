"""Which rows are the header and the data, and which are titles, notes or totals."""

from itertools import zip_longest
from typing import NamedTuple

from ui.language import N_, Refusal
from ui.tables.cells import Cell, Row, is_text, read_number, tidy

SUMMARIES = {"total", "totals", "grand total", "sum", "mean", "average", "count"}
SUMMARIES |= {"合计", "总计", "平均", "平均值"}
SAMPLE_ROWS = 200


class NoTable(Refusal):
    """Rows that hold no table of numbers. A workbook's next sheet may."""


class Layout(NamedTuple):
    header: list[Cell] | None
    body: list[Row]
    skipped_lines: list[int]


def find_layout(rows: list[Row]) -> Layout:
    """The header is the fullest row of words above the first row of numbers."""
    numeric = _number_columns(rows)
    first = next((i for i, row in enumerate(rows) if _is_data(row, numeric)), None)
    if first is None:
        raise NoTable(
            N_(
                "No table of numbers was found. It needs two columns of numbers "
                "and a column of labels, with one row for each point."
            )
        )
    wordy = [row for row in rows[:first] if _has_words(row, numeric)]
    header = max(wordy, key=lambda row: len(set(_filled(row))), default=None)
    if header is not None and len(_filled(header)) < 2:
        header = None
    if header is None and _is_header_with_numbers(rows[first : first + SAMPLE_ROWS], numeric):
        header, first = rows[first], first + 1
    start = header.line if header else 0
    # A row of gaps between the header and the first full row is data too.
    body = [
        row
        for row in rows[:first]
        if row.line > start
        and len(_filled(row)) > (0 if header else 1)
        and not _has_words(row, numeric)
        and set(_filled(row)) - {"-", "–", "—"}  # the units of columns that have none
    ]
    body += [
        row
        for row in _without_footer(rows[first:])
        if not (header and row.cells == header.cells) and not _is_comment(row)
    ]
    kept = {row.line for row in body} | {start}
    skipped = [row.line for row in rows if row.line not in kept]
    return Layout(header.cells if header else None, body, skipped)


def _number_columns(rows: list[Row]) -> list[int]:
    """The columns with more numbers than words, in rows from all through the table."""
    sample = [row for row in rows[:: len(rows) // SAMPLE_ROWS + 1] if len(_filled(row)) > 1]
    return [
        index
        for index, cells in enumerate(zip_longest(*(row.cells for row in sample), fillvalue=""))
        if sum(read_number(cell) is not None for cell in cells) >= max(1, sum(map(is_text, cells)))
    ]


def _filled(row: Row) -> list[str]:
    return [text for text in map(tidy, row.cells) if text]


def _at(row: Row, columns: list[int]) -> list[Cell]:
    return [row.cells[index] for index in columns if index < len(row.cells)]


def _is_data(row: Row, numeric: list[int]) -> bool:
    numbers = sum(read_number(cell) is not None for cell in _at(row, numeric))
    return numbers >= 2 and not _has_words(row, numeric) and not _is_comment(row)


def _has_words(row: Row, numeric: list[int]) -> bool:
    """Whether words fill at least half of the row's cells that should hold numbers."""
    cells = _at(row, numeric)
    numbers = sum(read_number(cell) is not None for cell in cells)
    return sum(map(is_text, cells)) >= max(1, numbers)


def _is_comment(row: Row) -> bool:
    first = row.cells[0]
    return isinstance(first, str) and first.startswith("# ") and not any(row.cells[1:])


def _is_header_with_numbers(rows: list[Row], numeric: list[int]) -> bool:
    """Judge a first row such as "size,10,20" or "0,1,2", and refuse if it could be either."""
    top, below = rows[0], rows[1:]
    seen = {tidy(cell) for row in below for cell in row.cells}
    words = [tidy(cell) for cell in top.cells if is_text(cell)]
    if not below or any(word in seen for word in words):
        return False
    numbers = [tidy(cell) for cell in top.cells if read_number(cell)]
    start = int(numbers[0]) if numbers[0].isdecimal() else -1
    counting = numbers == [str(start + step) for step in range(len(numbers))]
    fractions = any(not text.isdecimal() and read_number(text) for text in seen)
    misplaced = any(map(is_text, _at(top, numeric)))
    if counting and (misplaced or 1900 <= start <= 2100):
        return True
    if misplaced or (counting and start == 0 and (fractions or words)):
        raise Refusal(
            N_(
                "Line {line} could be column names or data. "
                "Start the table with a row of names that have letters in them."
            ),
            line=top.line,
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
        if not (is_note or is_total) or any(cells[0] in row.cells for row in earlier):
            break
        end -= 1
    return rows[:end]
