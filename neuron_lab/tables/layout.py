"""Which rows are the header and the data, and which are titles, notes or totals."""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice, zip_longest
from statistics import mode

import numpy as np

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.tables.cells import Line, Row, filled, is_gap
from neuron_lab.tables.limits import SAMPLE_ROWS, check_extent
from neuron_lab.tables.numbers import is_text, number_form, number_forms, shapes
from nncore.floats import Array

TOTAL = re.compile(
    r"(grand )?totals?|sum|mean|average|count|合计|总计|总分|平均[值分]?", re.IGNORECASE
)
COMMENT = re.compile(r"[#%]( |$)")


class Layout:
    """The header and the start of the data, judged by a table's first rows."""

    def __init__(self, head: list[Line], separator: str) -> None:
        self.rows = [row for _, row in head if _is_wide(row) and not COMMENT.match(row[0])]
        self.grid = [*zip_longest(*self.rows, fillvalue="")]
        self.numeric = [i for i, cells in enumerate(self.grid) if _mostly_numbers(cells)]
        self.fractions = ["".join(self.grid[i]).count(".") / len(self.rows) for i in self.numeric]
        is_data = cache(lambda place: place >= len(head) or self._is_data(head[place][1]))
        if not any(map(is_data, range(len(head)))):
            raise UserError(
                N_(
                    "No table of numbers was found. It needs two columns of numbers "
                    "and a column of labels, with one row for each point."
                )
            )
        # A few rows of numbers may belong to the title.
        places = range(len(head))
        first = next(i for run in (4, 1) for i in places if all(map(is_data, range(i, i + run))))
        self.first_line, self.length = head[first][0], mode(len(row) for _, row in head[first:])
        lines = {line for line, _ in head}

        def fullness(line: Line) -> tuple[int, int, bool]:
            cells = set(filled(line[1][: self.length]))
            return len(cells), sum(map(is_text, cells)), line[0] + 1 in lines

        above = [line for line in head[:first] if self._may_be_header(line[1])]
        self.header_line, self.header = max(above, key=fullness, default=(0, []))
        is_comment = separator == " " and self.header[:1] in (["#"], ["%"])
        self.titles = self.header[1:] if is_comment else self.header
        if len(self.titles) == self.length - 1 and self._has_row_names(head[first:], separator):
            self.titles = ["", *self.titles]
        self.skipped = [
            line
            for line, row in head[:first]
            if line != self.header_line and not (line > self.header_line and self._is_faulty(row))
        ]

    def _has_row_names(self, data: list[Line], separator: str) -> bool:
        """R writes no name above them. An unquoted decimal comma makes rows too long as well."""
        starts = {row[0] for _, row in data if any(row[len(self.titles) :])}
        whole = all(map(str.isdecimal, starts)) and (
            separator != "," or any(self.fractions) or data[0][1][0] == "1"
        )
        return 2 * len(starts) > len(data) and (whole or all(map(is_text, starts)))

    def _count(self, row: Row) -> tuple[int, int]:
        """How many numbers and how many words the row has where numbers belong."""
        cells = [row[i] for i in self.numeric if i < len(row)]
        return len(number_forms(cells)), sum(map(is_text, cells))

    def _recurs(self, row: Row, which: Callable[[str], object] = str.strip) -> bool:
        """Whether other rows have one of these cells too, as they have the name of a class."""
        copies = self.rows.count(row)
        return any(
            seen.count(c) > copies for c, seen in zip(row, self.grid, strict=False) if which(c)
        )

    def _is_names(self, row: Row) -> bool:
        """Words above the numbers, or whole numbers that are unlike the data below them."""
        numbers, words = self._count(row)
        if words >= max(1, numbers) and (numbers == 0 or words > 1):
            return True
        digits = [cell for cell in filled(row) if number_forms([cell])]
        if not digits or not all(text.isdecimal() and len(text) < 5 for text in digits):
            return False
        if [row] == self.rows[:1] and not self._recurs(row, is_text):
            start = int(digits[0])
            counts = digits == [str(start + step) for step in range(len(digits))]
            from_pandas = start == 0 and (any(self.fractions) or not row[0])
            if counts and (words or from_pandas or 1900 <= start <= 2100):
                return True
            if any(map(is_text, row)) and min(self.fractions, default=0) > 0.8:
                return True
        return bool(words) and not self._recurs(row)

    def _is_data(self, row: Row) -> bool:
        return self._count(row)[0] >= 2 and not COMMENT.match(row[0]) and not self._is_names(row)

    def _may_be_header(self, row: Row) -> bool:
        if COMMENT.match(row[0]):  # NumPy writes its header as a comment
            return len(row) - (len(row[0]) == 1 and len(row) > self.length) == self.length
        return len(filled(row)) > max(1, self.length // 4) and self._is_names(row)

    def _is_faulty(self, row: Row) -> bool:
        """Whether a row above the first good one is data with a gap or a typing error."""
        if COMMENT.match(row[0]) or not _is_wide(row) or row == self.header:
            return False
        gaps = bool(self.header) and all(map(is_gap, row)) and "-" not in row
        fits = bool(self.header) or len(row) == self.length
        return gaps or self._recurs(row) or (fits and self._count(row)[0] > 0)

    def columns(self, rows: Iterator[Line]) -> tuple[list[Row], Array, Array]:
        """The data's columns, and each row's line and length. Other rows go to `skipped`.

        A column is pieces of text with a cell on each line: a string for every cell
        would take ten times the memory.
        """
        header, above = self.header, {self.header_line, *self.skipped}
        width = len(self.titles) or self.length
        pieces: list[Row] = [[] for _ in range(width)]
        lines, lengths = array("i"), array("i")
        following = [*islice(rows, SAMPLE_ROWS)]
        while chunk := following:
            following = [*islice(rows, SAMPLE_ROWS)]
            if len(following) < SAMPLE_ROWS:
                chunk, following = chunk + following, []
                while chunk and chunk[-1][0] > self.first_line and self._is_footer(chunk[-1][1]):
                    self.skipped.append(chunk.pop()[0])
            cells: Row = []
            for line, row in chunk:
                if line in above:
                    continue
                if row == header or (row[0][:1] in "#%" and COMMENT.match(row[0])):
                    self.skipped.append(line)
                    continue
                cells += row if len(row) == width else _fitted(row, line, width)
                lines.append(line)
                lengths.append(len(row))
            check_extent(len(lines), width, spare_rows=0)
            for place in range(width if cells else 0):
                pieces[place].append("\n".join(cells[place::width]))
        return pieces, np.array(lines), np.array(lengths)

    def _is_footer(self, row: Row) -> bool:
        first, *rest = filled(row) or ["note"]
        # A word that other rows also hold is the name of a class.
        is_total = TOTAL.fullmatch(first.rstrip(":：")) and sum(first in r for r in self.rows) < 2
        return bool(is_total) or (not rest and is_text(first))


def _is_wide(row: Row) -> bool:
    return len([*filter(str.strip, row)]) > 1


def _mostly_numbers(cells: Iterable[str]) -> bool:
    counts = Counter(shapes(cells))
    numbers = sum(count for shape, count in counts.items() if number_form(shape))
    return numbers >= max(1, sum(count for shape, count in counts.items() if is_text(shape)))


def _fitted(row: Row, line: int, width: int) -> Row:
    """Cells past the last column mean that some of the row is under the wrong names."""
    if not filled(row[width:]):
        return row[:width] + [""] * (width - len(row))
    if len(filled(row)) == width:  # a separator was typed twice
        return filled(row)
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
