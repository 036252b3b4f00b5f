"""What one cell says: nothing, or something to show."""

import re
import unicodedata
from collections import defaultdict
from itertools import count

import numpy as np

from nncore.floats import Array

Row = list[str]  # No cell holds a line break.
Line = tuple[int, Row]  # a row that is not blank, after its line number in the file

NO_VALUE = {"", "na", "n/a", "n.a.", "nan", "null", "<na>", "?", "\\n", "缺失"}
NO_VALUE |= {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
# These are good names for a class, but among numbers they stand for a gap.
NO_NUMBER = NO_VALUE | {"-", "--", "–", "—", ".", "/", "none", "missing", "无"}

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
INVISIBLE = re.compile(COLOUR_CODE.pattern + r"|[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\ufeff]")


def tidy(cell: str) -> str:
    """The cell as it looks on screen: no invisible characters, and single spaces."""
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", cell).split()))


def filled(row: Row) -> Row:
    return [*filter(None, map(tidy, row))]


def factorise(items: Row) -> tuple[Row, Array]:
    """The different items in order of appearance, and each item's place among them."""
    places: dict[str, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(places.__getitem__, items), np.intp, len(items))
    return list(places), codes


def is_gap(cell: str) -> bool:
    """Whether the cell, in a column of numbers, says that there is no value."""
    return tidy(cell).casefold() in NO_NUMBER


def guard(name: str) -> str:
    """The name, behind an apostrophe if it could pass for a formula, a number or a gap."""
    bare = name.lstrip("'")
    return name if bare[:1].isalpha() and not is_gap(bare) else "'" + name


def unguard(text: str) -> str:
    return text[1:] if guard(text[1:]) == text else text


def shorten(text: str, length: int = 80) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
