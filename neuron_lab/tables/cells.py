"""What one cell says: nothing, a number, or text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

# A workbook stores numbers as numbers. Everything else arrives as text.
Cell = str | float
# A tuple, since the garbage collector would walk 200,000 lists again and again.
Row = tuple[Cell, ...]
Rows = dict[int, Row]  # those that are not blank, by their line in the file, from 1

NO_VALUE = {"", "na", "n/a", "n.a.", "nan", "null", "<na>", "?", "\\n", "缺失"}
NO_VALUE |= {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
# These are good names for a class, but among numbers they stand for a gap.
NO_NUMBER = NO_VALUE | {"-", "--", "–", "—", ".", "/", "none", "missing", "无"}

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
INVISIBLE = re.compile(COLOUR_CODE.pattern + r"|[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\ufeff]")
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
DIGIT = re.compile(r"\d")
ONES = bytes.maketrans(b"23456789", b"11111111")


def tidy(cell: Cell) -> str:
    """The cell as it looks on screen: no invisible characters, and single spaces."""
    if not isinstance(cell, str):
        return f"{cell + 0.0:.15g}"
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", cell).split()))


def shapes(cells: Iterable[Cell]) -> list[str]:
    """The cells with most digits made 1. A long column has few shapes, each judged once."""
    texts = [cell.replace("\n", " ") if isinstance(cell, str) else "1" for cell in cells]
    # A leading zero stays, since it shows that 0,123 is not thousands.
    return "\n".join(texts).encode().translate(ONES).replace(b"10", b"11").decode().split("\n")


class Form(NamedTuple):
    """How a number is written."""

    marks: str  # the decimal marks that it can be read with: 1,234 and 5 allow both
    doubtful: str  # the mark in it that may be a decimal one or part thousands, if there is one
    unit: str


def number_form(shape: str) -> Form | None:
    return _form(shape) if len(shape) <= 100 and DIGIT.search(shape) else None


@lru_cache(1024)
def _form(shape: str) -> Form | None:
    parts = UNIT.fullmatch(tidy(shape).translate(PLAIN_SIGNS))
    if parts is None:
        return None
    digits = parts[1] + parts[3]
    marks = "".join(mark for mark, spelling in SPELLINGS.items() if spelling.fullmatch(digits))
    doubtful = "".join(mark for mark in marks if mark in digits and len(marks) == 2)
    return Form(marks, doubtful, parts[2] + parts[4]) if marks else None


def number_forms(cells: Iterable[Cell]) -> list[Form]:
    """The forms of those cells that are numbers."""
    return [*filter(None, map(number_form, shapes(cells)))]


def number_values(cells: Iterable[Cell], mark: str) -> list[float]:
    """The values of cells whose forms allow this decimal mark."""
    text = COLOUR_CODE.sub("", "|".join(map(str, cells))).translate(PLAIN_SIGNS)
    # Units and grouping go. The letters are those of 1e5, and of a workbook's inf and nan.
    bare = re.sub(rf"[^0-9{mark}|+\-eEinfa\d]", "", text).replace(mark, ".")
    return [*map(float, bare.split("|"))] if bare else []


def is_number(cell: Cell) -> bool:
    return number_form(*shapes([cell])) is not None


def is_gap(cell: Cell) -> bool:
    """Whether the cell, in a column of numbers, says that there is no value."""
    return tidy(cell).casefold() in NO_NUMBER


def is_text(cell: Cell) -> bool:
    return not is_number(cell) and not is_gap(cell)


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
