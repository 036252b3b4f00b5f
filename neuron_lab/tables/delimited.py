"""The rows of a CSV or TSV file, or of pasted cells."""

import csv
import io
import re

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.tables.cells import Rows, number_forms
from neuron_lab.tables.limits import check_cells, check_extent, too_many_rows

ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
# In order of preference: commas and spaces also turn up inside numbers.
SEPARATORS = "\t;|,， "
MAX_LINES = 1_100_000  # a spreadsheet may save all its 1,048,576 rows, nearly all of them blank


def decode(content: bytes) -> tuple[str, str]:
    """The file's text, and the name of its encoding."""
    from charset_normalizer import from_bytes

    # A table is not prose, so no amount of odd punctuation should rule an encoding out.
    match = from_bytes(content, cp_isolation=ENCODINGS, threshold=1).best()
    if match is None:
        raise UserError(N_("This file is not text that can be read. Save it as CSV UTF-8 or XLSX."))
    return str(match), match.encoding


def delimited_rows(text: str) -> tuple[Rows, str]:
    """The rows that are not blank, and the separator between their cells."""
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise too_many_rows()
    declared = re.match(r'"?sep=([^\w"\r\n])"?[,;\t]*(?=[\r\n])', text, re.IGNORECASE)
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared else _choose_separator(text)
    if separator != " ":  # spaces come in runs
        check_cells(text.count(separator))
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    rows: Rows = {}
    line, width = 1, 0
    try:
        for cells in reader:
            if reader.line_num > line and _swallowed_rows(cells, separator):
                raise _stray_quote(line)
            if "".join(cells).strip(" \t\xa0\u3000\x00\x1a"):
                rows[line] = tuple(cells)
                width = len(cells) if len(cells) > width else width
                check_extent(len(rows), width)
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise UserError(
                N_("Line {line} has a cell that is too long, or an unclosed quotation mark."),
                line=line,
            ) from error
        raise _stray_quote(line) from error
    return rows, separator


def _choose_separator(text: str) -> str:
    """The separator that finds two numbers on the most lines, since a point needs two."""
    lines = text[:100_000].strip().splitlines()[:200]

    def score(separator: str) -> int:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        return sum(len(number_forms(row)) >= 2 for row in rows)

    scores = {separator: score(separator) for separator in SEPARATORS}
    # A title with two numbers in it must not outvote the order of preference.
    enough = 0.8 * max(scores.values())
    return next(separator for separator in SEPARATORS if scores[separator] >= enough)


def _swallowed_rows(cells: list[str], separator: str) -> bool:
    """Whether a quoted cell holds what looks like whole rows, as between two stray quotes."""
    return any(
        len(lines := cell.splitlines()) > 1
        and cell.count(separator) >= max(2, len(cells) - 1) * (len(lines) - 1)
        and number_forms(part for line in lines for part in line.split(separator))
        for cell in cells
    )


def _stray_quote(line: int) -> UserError:
    return UserError(
        N_("Line {line} has a quotation mark out of place. Remove it, or close the quotation."),
        line=line,
    )
