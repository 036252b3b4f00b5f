"""The rows of an XLSX workbook's sheets."""

import io
import zipfile
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from xml.parsers import expat

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.tables.cells import Cell, Rows
from neuron_lab.tables.limits import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    SPARE_ROWS,
    check_cells,
)

MAX_PARTS = 2_000


def workbook_sheets(content: bytes) -> Iterator[tuple[str, Rows]]:
    """The name and the rows of each visible sheet, read when asked for."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        workbook = CalamineWorkbook.from_filelike(_checked_copy(content))
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                grid = sheet.to_python(skip_empty_area=False)
                rows = enumerate((tuple(map(_cell, cells)) for cells in grid), start=1)
                yield about.name, {line: row for line, row in rows if any(map(_filled, row))}
    except (UserError, GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine's Rust is no Exception
        raise UserError(
            N_("This file is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV.")
        ) from error


def _cell(value: object) -> Cell:
    if type(value) is float or type(value) is str:
        return value
    return float(value) if type(value) is int else str(value).upper()  # TRUE, or a date


def _filled(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def _checked_copy(content: bytes) -> io.BytesIO:
    """The archive, measured and packed again, so that calamine sees only what was measured.

    Calamine lays out a sheet's whole rectangle, and ends the process if memory runs out.
    """
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
        if len(members) > MAX_PARTS or sum(m.file_size for m in members) > MAX_UNPACKED_BYTES:
            raise _too_large_unpacked()
        parts = {}
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("only deflate can be unpacked a bounded piece at a time")
            if member.filename.lower().endswith((".xml", ".rels")):
                with archive.open(member) as stream:
                    parts[member.filename] = stream.read(member.file_size)
    if not any(name.lower().endswith("workbook.xml") for name in parts) or "content.xml" in parts:
        raise ValueError("another kind of archive")
    survey = _Survey()
    for name, xml in parts.items():
        if "sharedstrings" in name.lower() or b"uniqueCount" in xml:
            survey.read_strings(xml)
    for xml in parts.values():
        if b"sheetData" in xml:
            survey.read_sheet(xml)
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        while parts:
            archive.writestr(*parts.popitem())
    copy.seek(0)
    return copy


class _Survey:
    """Measures what a workbook will take in memory, and refuses as soon as that is too much."""

    def __init__(self) -> None:
        self.string_sizes: list[int] = []
        self.text_bytes = 0
        self.cells = 0

    def read_strings(self, xml: bytes) -> None:
        parser = _parser(xml)
        starts: list[int] = []

        def start(tag: str, attributes: dict[str, str]) -> None:
            check_cells(max(len(starts), int(attributes.get("uniqueCount", 0))))
            if tag.rpartition(":")[2] == "si":
                starts.append(parser.CurrentByteIndex)

        parser.StartElementHandler = start
        parser.Parse(xml, True)
        if self.string_sizes and starts:
            raise ValueError("two tables of shared strings")
        self.string_sizes += [end - begin for begin, end in pairwise([*starts, len(xml)])]

    def read_sheet(self, xml: bytes) -> None:
        """The declared dimension is ignored, as are cells that hold only formatting."""
        row = column = height = width = 0
        shared = False
        reference = ""

        def start(tag: str, attributes: dict[str, str]) -> None:
            nonlocal row, column, height, width, shared, reference
            tag = tag.rpartition(":")[2]
            if tag == "c":
                shared, reference = attributes.get("t") == "s", attributes.get("r", "")
                column = _column(reference.rstrip("0123456789")) if reference else column + 1
            elif tag in ("v", "is"):
                line = int(reference.lstrip(LETTERS)) if reference else row
                if line > height or column > width:
                    height, width = max(height, line), max(width, column)
                    _check_reach(height, width)
            elif tag == "row":
                row, column = int(attributes.get("r", row + 1)), 0

        def text(index: str) -> None:
            # One long shared string is copied into every cell that names it.
            if shared and index.strip().isdecimal():
                self.text_bytes += self.string_sizes[int(index)]
                if self.text_bytes > MAX_UNPACKED_BYTES:
                    raise _too_large_unpacked()

        parser = _parser(xml)
        parser.StartElementHandler, parser.CharacterDataHandler = start, text
        parser.Parse(xml, True)
        self.cells += height * width
        check_cells(self.cells)


LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


@cache
def _column(letters: str) -> int:
    """A is 1, Z is 26 and AA is 27."""
    if not 1 <= len(letters) <= 3:
        raise ValueError("not a cell's name")
    return sum(26**place * (LETTERS.index(c) + 1) for place, c in enumerate(reversed(letters)))


def _parser(xml: bytes) -> expat.XMLParserType:
    if b"<!DOCTYPE" in xml:
        raise ValueError("entities can expand without bound")
    if xml.count(b"<") > 6 * MAX_CELLS:
        raise _too_large_unpacked()
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    return parser


def _check_reach(rows: int, columns: int) -> None:
    if rows > MAX_ROWS + SPARE_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise UserError(
            N_(
                "A sheet reaches row {row} and column {column}. "
                "The limits are {rows} rows, {columns} columns and {cells} cells."
            ),
            row=f"{rows:,}",
            column=f"{columns:,}",
            rows=f"{MAX_ROWS:,}",
            columns=f"{MAX_COLUMNS:,}",
            cells=f"{MAX_CELLS:,}",
        )


def _too_large_unpacked() -> UserError:
    return UserError(
        N_("Unpacked, this workbook is too large. The limit is {limit} MB."),
        limit=MAX_UNPACKED_BYTES // 1_000_000,
    )
