"""Reading what a class has handed in, and the class list."""

import json
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import ValidationError

from neuron_lab.classroom.homework import HandIn, plain_id
from neuron_lab.lesson.language import N_, UserError, _, current_language
from neuron_lab.tables.cells import Line
from neuron_lab.tables.delimited import SEPARATORS, guess_encoding, split_lines, text_lines
from neuron_lab.tables.workbook import XLS, ZIP, Workbook

Opener = Callable[[], Any]

MAX_FILE_BYTES, MAX_ZIP_BYTES = 400_000, 20_000_000
ZIP_DEPTH = 2  # a course platform zips what each student has zipped
UNREADABLE = OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error


def read_hand_ins(place: Path) -> Iterator[tuple[str, HandIn | str]]:
    """Each file's name, with its content or what is wrong with it."""
    for path in sorted(place.rglob("*")) if place.is_dir() else [place]:
        name = path.relative_to(place).as_posix() if path != place else path.name
        if path.is_file() and not _is_clutter(name):
            yield from _unpacked(name, partial(path.open, "rb"), ZIP_DEPTH)


def _unpacked(name: str, opener: Opener, depth: int) -> Iterator[tuple[str, HandIn | str]]:
    if not (name.lower().endswith(".zip") and depth):
        yield name, _read(opener)
        return
    try:
        with opener() as file, zipfile.ZipFile(file) as archive:
            for entry in archive.infolist():
                if not (entry.is_dir() or _is_clutter(entry.filename)):
                    inner = f"{name}/{_entry_name(entry)}", partial(archive.open, entry)
                    yield from _unpacked(*inner, (depth - 1) * (entry.file_size < MAX_ZIP_BYTES))
    except UNREADABLE:
        yield name, _("This zip is damaged.")


def _is_clutter(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return any(p.startswith(".") or p in ("__MACOSX", "Thumbs.db", "desktop.ini") for p in parts)


def _entry_name(entry: zipfile.ZipInfo) -> str:
    """Windows zips names in its own encoding, and does not say which."""
    if entry.flag_bits & 0x800:
        return entry.filename
    raw = entry.filename.encode("cp437", errors="replace")
    return raw.decode(guess_encoding(raw, "zh") or "cp437", errors="replace")


def _read(opener: Opener) -> HandIn | str:
    try:
        with opener() as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            return _("It is too large to be a hand-in file.")
        return HandIn.model_validate(json.loads(content))
    except (*UNREADABLE, ValidationError, ValueError):
        return _("It is damaged, or is not a hand-in file.")


def read_class_list(path: Path, known: Collection[str]) -> list[str]:
    """The IDs in the column that holds most of the `known` ones. Raises UserError."""
    columns = [
        list(filter(None, map(plain_id, column)))
        for lines in _readings(path.read_bytes())
        for column in zip_longest(*(cells for _line, cells in lines), fillvalue="")
    ] or [[]]
    # A spreadsheet drops the leading zeros of what it takes for a number.
    by_number = {student.lstrip("0"): student for student in known}

    def fit(cells: list[str]) -> tuple[int, int, bool]:
        numbers = list(filter(str.isdecimal, cells))
        counts_rows = numbers == [str(row + 1) for row in range(len(numbers))]
        matches = sum(cell.lstrip("0") in by_number for cell in cells)
        return matches, sum(cell in known for cell in cells), not counts_rows

    best = max(columns, key=fit)
    ids = [cell if cell in known else by_number.get(cell.lstrip("0"), cell) for cell in best]
    if not any(student in known for student in ids):
        raise UserError(N_("No column of the class list holds the IDs in these files."))
    return list(
        dict.fromkeys(i for i in ids if i in known or (i.isascii() and any(map(str.isdigit, i))))
    )


def _readings(content: bytes) -> Iterator[list[Line]]:
    """Each sheet of a workbook, or the text cut at each separator that fits it."""
    if content.startswith((XLS, ZIP)):
        book = Workbook(content)
        yield from (list(book.rows(sheet)) for sheet in book.sheets)
        return
    encoding = guess_encoding(content, current_language())
    for separator in SEPARATORS:
        lines = text_lines(content, encoding)
        with suppress(UserError):
            yield list(split_lines(lines, separator)[0])
