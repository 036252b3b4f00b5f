"""The one reader of typed numbers. What could mean two things is refused, never guessed."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator

FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
PLAIN = FULL_WIDTH | str.maketrans("−–—。、【】", "---.;[]")
POWERS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-", "^*")
TIMES_TEN = re.compile(r"\s*[×x*]\s*10((?:\^|\*\*)-?\d+|⁻?[⁰¹²³⁴-⁹]+)")
DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?")
THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?")
LONE_THOUSAND = re.compile(r"[+-]?[1-9]\d{0,2}[,.]\d{3}")
SIZES = re.compile(r"\d+(?: ?(?:->|[-×x→]) ?\d+)+")


class AmbiguousNumber(ValueError):
    """A comma or a point that could mark decimals, thousands or the end of a number."""


def read_number(typed: Any, whole: bool = False) -> Any:
    """0.5, ０．５, 0,5, 1/2 and 5×10⁻¹ are the same. Anything but text is passed on."""
    if not isinstance(typed, str):
        return typed
    top, slash, bottom = _plain(typed).partition("/")
    if not slash:
        return _number(top, whole)
    if not (divisor := _number(bottom.strip(), whole)):
        raise ValueError("division by zero")
    return _number(top.strip(), whole) / divisor


def read_numbers(typed: Any, whole: bool = False) -> Any:
    """A list as a person, Python or a Chinese keyboard writes it. Sizes may be 2-4-2."""
    if not isinstance(typed, str):
        return typed
    # Between square brackets it is Python, where a comma always ends a number.
    text = _plain(re.sub(r",(?!0\d)", ", ", typed) if "[" in typed else typed)
    if whole and SIZES.fullmatch(text):
        pieces = re.findall(r"\d+", text)
    elif "," in text and (re.search(r", | ,", text) or not re.search("[ ;]", text)):
        pieces = _comma_separated(text)
    else:
        pieces = text.replace(";", " ").split()
    return [read_number(piece, whole) for piece in pieces]


def write_number(value: float) -> str:
    """For a field: every figure that was typed, and none of the rounding error."""
    return f"{value:z.15g}"


Typed = Annotated[float, BeforeValidator(lambda typed: read_number(typed))]


def _plain(typed: str) -> str:
    text = re.sub(r"(np\.)?array|[][(){}]", " ", typed.translate(PLAIN).lower())
    text = TIMES_TEN.sub(lambda power: f"e{power[1].translate(POWERS)}", text)
    return " ".join(text.split()).strip(",; ")


def _number(text: str, whole: bool) -> float:
    # Nobody writes the whole number 60 as 60,000, but 60.000 may well be sixty thousand.
    if LONE_THOUSAND.fullmatch(text) and ("." if whole else ",") in text:
        raise AmbiguousNumber(text)
    text = re.sub("[, ]", "", text) if THOUSANDS.fullmatch(text) else text.replace(",", ".")
    if not DECIMAL.fullmatch(text):
        raise ValueError("not a number")
    return float(text)


def _comma_separated(text: str) -> list[str]:
    """Commas part the numbers. Where only some have a space, the others may lie inside one."""
    groups = re.split(r" ?[,;] | [,;]?|;", text)
    pieces = []
    for group in groups:
        if THOUSANDS.fullmatch(group) and ",0" in group:
            pieces.append(group.replace(",", ""))
        elif re.search(r",0\d", group) or (len(groups) > 1 and re.fullmatch(r"-?\d+,\d+", group)):
            raise AmbiguousNumber(group)
        else:
            pieces += filter(None, group.strip().split(","))
    return pieces
