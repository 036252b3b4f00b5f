"""The rows of a CSV, TSV or ARFF file, or of pasted cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.tables.cells import Line
from neuron_lab.tables.limits import (
    MAX_COLUMNS,
    SAMPLE_ROWS,
    check_cells,
    check_extent,
    too_many_rows,
)
from neuron_lab.tables.numbers import number_forms

# Python's name for each encoding, and the name to show in a menu.
UNICODE = {name: name.upper() for name in ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32")}
COMMON = {"gb18030": "GBK", "big5hkscs": "Big5", "cp1252": "Windows-1252"}
OTHERS = {"cp932": "Shift JIS", "cp949": "EUC-KR"}
OTHERS |= {f"cp{page}": f"Windows-{page}" for page in (1250, 1251, 1253, 1254, 1255, 1256)}
ENCODINGS = UNICODE | COMMON | OTHERS | {"cp874": "Windows-874", "mac-roman": "Mac Roman"}
# A few Chinese words are easily mistaken for another script, so Chinese has fewer candidates.
CANDIDATES = {"en": UNICODE | COMMON | OTHERS, "zh": UNICODE | COMMON}

# In order of preference: commas and spaces also turn up inside numbers.
SEPARATORS = "\t;|,， "
MAX_LINES = 1_100_000  # a spreadsheet may save all its 1,048,576 rows, nearly all of them blank


def guess_encoding(content: bytes, language: str) -> str:
    import chardet

    # chardet expects prose, so it is shown each word outside ASCII once, without the numbers.
    # Bytes with zeros among them, as in UTF-16, cannot be cut into words.
    if b"\0" not in content:
        words = () if content.isascii() else re.finditer(rb"[\x80-\xff][0-9@-\xff]*", content)
        content = b"".join(dict.fromkeys(word[0] + b"\n" for word in words))
    candidates = ["ascii", *CANDIDATES.get(language, CANDIDATES["en"])]
    guess = chardet.detect(
        content, include_encodings=candidates, max_bytes=len(content) + 1, compat_names=False
    )["encoding"]
    return "utf-8" if guess == "ascii" else guess or ""


def text_lines(content: bytes, encoding: str) -> Iterator[str]:
    """The lines, decoded as they are needed. A byte that means nothing shows as �."""
    if max(content.count(b"\n"), content.count(b"\r")) > MAX_LINES:
        raise too_many_rows()
    check_cells(max(map(content.count, b"\t;|,")))
    try:
        lines = io.TextIOWrapper(io.BytesIO(content), encoding, errors="replace")
        return chain([lines.readline().removeprefix("\ufeff")], lines)
    except (LookupError, UnicodeError) as error:
        raise UserError(
            N_("This file is not text that can be read. Save it as CSV UTF-8 or XLSX.")
        ) from error


def split_lines(lines: Iterator[str], separator: str = "") -> tuple[Iterator[Line], str]:
    """The rows that are not blank, and the separator between their cells."""
    head = _without_arff_header([*islice(lines, MAX_COLUMNS + SAMPLE_ROWS)])
    if declared := re.fullmatch(r'"?sep=([^\w"\n])"?[,;\t]*\n', head[0], re.IGNORECASE):
        head[0] = ""
    text = "".join([line for line in head if line.strip()][:SAMPLE_ROWS])[:100_000]
    # Weka and MATLAB put text in single quotation marks.
    quote = "'" if '"' not in text and re.search(r"(?<![^\s,;])'[^'\n]+'(?![^\s,;])", text) else '"'
    separator = (
        declared[1] if declared else separator or _choose_separator(text.splitlines(), quote)
    )
    return _rows(chain(head, lines), separator, quote), separator


def _without_arff_header(lines: list[str]) -> list[str]:
    """Weka's list of attributes becomes a row of names, on the line of its @data."""
    names = []
    for place, line in enumerate(lines):
        if found := re.match(r"""\s*@attribute\s+('.*?'|".*?"|[^\s{]+)""", line, re.IGNORECASE):
            names.append(found[1].strip("'\"").replace(",", " "))
        elif names and line.strip().lower() == "@data":
            rest = [line * (not line.startswith("%")) for line in lines[place + 1 :]]
            return ["sep=,\n", *[""] * (place - 1), ",".join(names) + "\n", *rest]
    return lines


def _choose_separator(lines: list[str], quote: str) -> str:
    """The separator that finds two numbers on the most lines, since a point needs two."""

    def score(separator: str) -> int:
        rows = csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True)
        return sum(len(number_forms(row)) >= 2 for row in rows)

    scores = {separator: score(separator) for separator in SEPARATORS}
    # A title with two numbers in it must not outvote the order of preference.
    enough = 0.8 * max(scores.values())
    return next((separator for separator in SEPARATORS if scores[separator] >= enough > 0), "")


def _rows(lines: Iterable[str], separator: str, quote: str) -> Iterator[Line]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    # With no separator, each line is one cell, and its quotation marks are not to blame.
    strict = bool(separator) and quote == '"'
    reader = csv.reader(
        lines, delimiter=separator or "\x1f", quotechar=quote, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for cells in reader:
            if len(cells) > MAX_COLUMNS:
                check_extent(1, len(cells))
            if reader.line_num > line:
                if separator and _swallowed_rows(cells, separator, reader.line_num - line):
                    raise csv.Error
                cells = [cell.replace("\n", " ") for cell in cells]
            if "".join(cells).strip(" \t\xa0\u3000\x00\x1a"):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise UserError(
            N_("Line {line} has a quotation mark out of place, or a cell that is too long."),
            line=line,
        ) from error


def _swallowed_rows(cells: list[str], separator: str, breaks: int) -> bool:
    """Whether a quoted cell holds what looks like whole rows, as between two stray quotes."""
    return any(
        cell.count(separator) >= max(2, len(cells) - 1) * breaks
        and number_forms(cell.split(separator))
        for cell in cells
    )
