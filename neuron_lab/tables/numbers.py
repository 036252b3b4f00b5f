"""Numbers as people write them: with either decimal mark, grouped digits, and units."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.tables.cells import COLOUR_CODE, Row, factorise, is_gap, tidy
from nncore.floats import Array

GAP, NOT_A_NUMBER = math.nan, math.inf
LARGEST = 1e100  # so that squares, and with them the scaling, stay finite
PLAIN_GAPS = dict.fromkeys(["", "NA", "?"], "nan")
# Not NFKC, which would turn 10² into 102.
PLAIN_SIGNS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("−–’", "--'")
UNIT = re.compile(r"([+-]?)([$€£¥￥]?) ?(.*?) ?([%$€£¥元]|[kcmµμ]?[gm]|m?[sl]|°[CF]?|℃|)$")
SPELLINGS = {
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)(?:[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|\d*)"
        rf"(?:[{mark}]\d*)?(?:[eE][+-]?\d+)?"
    )
    for mark, group in [(".", ","), (",", ".")]
}
ONES = bytes.maketrans(b"23456789", b"11111111")


def shapes(cells: Iterable[str]) -> list[str]:
    """The cells with most digits made 1. A long column has few shapes, each judged once."""
    # A leading zero stays, since it shows that 0,123 is not thousands.
    return "\n".join(cells).encode().translate(ONES).replace(b"10", b"11").decode().split("\n")


class Form(NamedTuple):
    """How a number is written."""

    marks: str  # the decimal marks that it can be read with: 1,234 and 5 allow both
    doubtful: str  # the mark in it that may be a decimal one or part thousands, if there is one
    unit: str


def number_form(shape: str) -> Form | None:
    return _form(shape) if len(shape) <= 100 else None


@lru_cache(1024)
def _form(shape: str) -> Form | None:
    sign, prefix, digits, suffix = UNIT.findall(_plain_signs(tidy(shape)))[0]
    marks = "".join(mark for mark in SPELLINGS if SPELLINGS[mark].fullmatch(sign + digits))
    doubtful = "".join(mark for mark in marks if mark in digits and len(marks) == 2)
    return Form(marks, doubtful, prefix + suffix) if marks else None


def _plain_signs(text: str) -> str:
    """Accounts write −5 as (5) or as 5-."""
    return re.sub(r"(?m)^ *(?:\((.*\d.*)\)|([^-\n]*\d)-) *$", r"-\1\2", text.translate(PLAIN_SIGNS))


def number_forms(cells: Iterable[str]) -> list[Form]:
    """The forms of those cells that are numbers."""
    return [*filter(None, map(number_form, shapes(cells)))]


def number_values(cells: Iterable[str], mark: str) -> list[float]:
    """The values of cells whose forms allow this decimal mark."""
    text = _plain_signs(COLOUR_CODE.sub("", "\n".join(cells)))
    return [*map(float, re.sub(rf"[^0-9{mark}\n+\-eE\d]", "", text).replace(mark, ".").split())]


def is_text(cell: str) -> bool:
    return not number_forms([cell]) and not is_gap(cell)


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these numbers prove. 0,5 proves a comma; 1,234 proves nothing."""
    return {form.marks for form in number_forms({*shapes(cells)}) if len(form.marks) == 1}


def read_numbers(
    name: str, cells: Row, lines: Array, marks: set[str], separator: str
) -> Array | None:
    """None unless most cells are numbers. `marks` are those that the rest of the table proves."""
    text = "\n".join(cells)
    # Plain numbers need no rules, if 1.234 or 1,234 would be read as a decimal.
    mark = "," if "," in text else "."
    plain = "_" not in text and (mark == "." or "." not in text)
    if plain and _settle(Form(".,", mark, ""), marks, separator) == mark:
        texts = cells if mark == "." else text.replace(",", ".").split("\n")
        with suppress(ValueError):
            values = np.fromiter(
                map(float, map(PLAIN_GAPS.get, texts, texts, strict=True)), float, len(cells)
            )
            return _bounded(values) if np.isfinite(values).any() else None
    patterns, shape_of = factorise(shapes(cells))
    forms, counts = [*map(number_form, patterns)], np.bincount(shape_of)
    units: Counter[str] = Counter()
    for form, total in zip(forms, counts.tolist(), strict=True):
        if form:
            units[form.unit] += total
    gaps = np.array([bool(units) and is_gap(shape) for shape in patterns])
    if not units or 2 * units.total() < counts[~gaps].sum():
        return None
    marks, unit = decimal_marks(patterns) or marks, units.most_common(1)[0][0]
    # Only the commonest unit is read: 5% among 0.05s must not become 5.
    read_as = np.array(
        [_settle(f, marks, separator) if f and f.unit == unit else "" for f in forms]
    )
    if "?" in read_as:
        row = int(np.argmax(read_as[shape_of] == "?"))
        raise UserError(
            N_(
                "On line {line}, “{value}” in column “{column}” could be a decimal or thousands. "
                "Write the numbers without thousands separators, or as number cells in XLSX."
            ),
            line=int(lines[row]),
            value=tidy(cells[row]),
            column=name,
        )
    values = np.where(gaps, GAP, NOT_A_NUMBER)[shape_of]
    for mark in ".,":
        chosen = (read_as == mark)[shape_of]
        values[chosen] = number_values(compress(cells, chosen.tolist()), mark)
    return _bounded(values)


def _bounded(values: Array) -> Array:
    return np.where(np.abs(values) > LARGEST, NOT_A_NUMBER, values)


def _settle(form: Form, proven: set[str], separator: str) -> str:
    """The number's decimal mark, or "?" if nothing tells which of its two readings is meant."""
    if not form.doubtful:
        return form.marks[0]
    if not separator:  # A workbook's number cells have a point, whatever its text cells have.
        return form.doubtful if form.doubtful in {".", *proven} else "?"
    if len(proven) == 1:
        return min(proven)
    # 1.234 is an ordinary decimal, except in the semicolon files of decimal-comma countries.
    return "." if not proven and form.doubtful == "." and separator != ";" else "?"
