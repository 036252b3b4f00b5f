"""What one cell says: nothing, a number, or text."""

import re
import unicodedata
from typing import NamedTuple

# A workbook stores numbers as numbers. Everything else arrives as text.
Cell = str | float


class Row(NamedTuple):
    """The cells of a row that is not blank, and its line in the file, from 1."""

    line: int
    cells: list[Cell]


NO_VALUE = {"", "na", "n/a", "n.a.", "nan", "null", "<na>", "?", "\\n", "缺失"}
NO_VALUE |= {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
# These are good names for a class, but among numbers they stand for a gap.
NO_NUMBER = NO_VALUE | {"-", "--", "–", "—", ".", "/", "none", "missing", "无"}

INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\ufeff]")
# Not NFKC, which would turn 10² into 102.
PLAIN_SIGNS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("−–’", "--'")
UNIT = re.compile(r"([+-]?)([$€£¥￥]?) ?(.*?) ?([%$€£¥元]|[kcmµμ]?[gm]|m?[sl]|°[CF]?|℃|)")
SPELLINGS = {
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)(?:[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|\d*)"
        rf"(?:[{mark}]\d*)?(?:[eE][+-]?\d+)?"
    )
    for mark, group in [(".", ","), (",", ".")]
}
PLAIN_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")


def tidy(cell: Cell) -> str:
    """The cell as it looks on screen: no invisible characters, and single spaces."""
    if not isinstance(cell, str):
        return f"{cell + 0.0:.15g}"
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", cell).split()))


class Number(NamedTuple):
    """A cell's value if the decimal mark is a point, and if it is a comma. 1,234 has both."""

    point: float | None
    comma: float | None
    unit: str = ""


def read_number(cell: Cell) -> Number | None:
    if not isinstance(cell, str):
        return Number(cell, cell)
    if len(cell) > 100:
        return None
    if PLAIN_NUMBER.fullmatch(cell) and cell[-4:-3] != ".":  # nearly every cell: keep it quick
        value = float(cell)
        return Number(value, None if "." in cell else value)
    parts = UNIT.fullmatch(tidy(cell).translate(PLAIN_SIGNS))
    if parts is None:
        return None
    digits = parts[1] + parts[3]
    point, comma = _value(digits, ".", ","), _value(digits, ",", ".")
    return None if point is None and comma is None else Number(point, comma, parts[2] + parts[4])


def _value(digits: str, mark: str, group: str) -> float | None:
    if not SPELLINGS[mark].fullmatch(digits):
        return None
    return float(digits.replace(group, "").replace(" ", "").replace("'", "").replace(mark, "."))


def is_gap(cell: Cell) -> bool:
    """Whether the cell, in a column of numbers, says that there is no value."""
    return tidy(cell).casefold() in NO_NUMBER


def is_text(cell: Cell) -> bool:
    return read_number(cell) is None and not is_gap(cell)


def guard(name: str) -> str:
    """The name, behind an apostrophe if it could pass for a formula, a number or a gap."""
    return "'" + name if _needs_guard(name) else name


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_guard(text) else text


def _needs_guard(name: str) -> bool:
    bare = name.lstrip("'")
    return not bare[:1].isalpha() or is_gap(bare)


def shorten(text: str, length: int = 80) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
