"""Measures a workbook before calamine opens it.

Calamine lays out each sheet's whole rectangle, copies a shared string into every cell that names it,
and ends the process if memory runs out. A file of 2 kB can ask for gigabytes.
"""

import io
import re
import struct
import zipfile
from collections.abc import Callable, Iterator
from functools import lru_cache, reduce
from itertools import pairwise, takewhile
from string import ascii_uppercase
from xml.parsers import expat

import numpy as np

from neuron_lab.tables.limits import check_cells, check_extent, check_unpacked

MAX_PARTS = 2_000
Attributes = dict[str, str]
# The codes of XLS records.
END, SHEET, STRINGS, CONTINUE, STRING_CELL, RUN_OF_CELLS = 0x0A, 0x85, 0xFC, 0x3C, 0xFD, 0xBD
CELLS = {0x06, 0xD6, 0x203, 0x204, 0x205, 0x27E, STRING_CELL, RUN_OF_CELLS}


class Survey:
    """Each `read_` method refuses the file as soon as it would take too much memory."""

    def __init__(self) -> None:
        self.string_sizes: list[int] = []
        self.text_size = self.cells = self.height = self.width = 0
        # Calamine does not give these. Each is (top, left), (bottom, right), from 0.
        self.ods_merges: dict[str, list[tuple[tuple[int, int], tuple[int, int]]]] = {}

    def _next_sheet(self) -> None:
        self.cells += self.height * self.width
        self.height = self.width = 0

    def _reach(self, row: int, column: int) -> None:
        if row > self.height or column > self.width:
            self.height, self.width = max(self.height, row), max(self.width, column)
            check_extent(self.height, self.width)
            check_cells(self.cells + self.height * self.width)

    def _add_text(self, size: int) -> None:
        self.text_size += abs(size)
        check_unpacked(self.text_size)

    def read_archive(self, content: bytes) -> bytes:
        """An XLSX or ODS file, packed again so that calamine sees only what was measured."""
        copy = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(copy, "w") as packed:
            members = sorted(archive.infolist(), key=lambda m: "strings" not in m.filename.lower())
            check_unpacked(sum(member.file_size for member in members))
            # Only deflate can be unpacked a bounded piece at a time.
            if len(members) > MAX_PARTS or any(m.compress_type not in (0, 8) for m in members):
                raise ValueError("an archive that no spreadsheet writes")
            for member in members:
                if member.filename.lower().endswith((".xml", ".rels", "mimetype")):
                    xml = archive.open(member).read(member.file_size)
                    if "sharedstrings" in member.filename.lower() or b"uniqueCount" in xml:
                        self._read_strings(xml)
                    if b"sheetData" in xml:
                        self._read_sheet(xml)
                    if b"table-row" in xml:
                        self._read_ods(xml)
                    packed.writestr(member.filename, xml)
        return copy.getvalue()

    def _read_strings(self, xml: bytes) -> None:
        starts: list[int] = []

        def start(tag: str, attributes: Attributes) -> None:
            check_cells(max(len(starts), int(attributes.get("uniqueCount", 0))))
            if tag.rpartition(":")[2] == "si":
                starts.append(parser.CurrentByteIndex)

        parser = _parser(xml, start)
        parser.Parse(xml, True)
        if starts and (self.string_sizes or self.cells + self.height):
            raise ValueError("shared strings out of place")
        self.string_sizes += [end - begin for begin, end in pairwise([*starts, len(xml)])]

    def _read_sheet(self, xml: bytes) -> None:
        """The declared dimension is ignored, as are cells that hold only formatting."""
        row = column = 0
        cell: Attributes = {}

        def start(tag: str, attributes: Attributes) -> None:
            nonlocal row, column, cell
            tag = tag.rpartition(":")[2]
            if tag == "c":
                cell = attributes
                column = _column(cell.get("r", "").rstrip("0123456789")[:4]) or column + 1
            elif tag in ("v", "is"):
                self._reach(int(cell.get("r", "").lstrip(ascii_uppercase) or row), column)
            elif tag == "row":
                row, column = int(attributes.get("r", row + 1)), 0

        def text(index: str) -> None:
            if cell.get("t") == "s" and index.strip().isdecimal():
                self._add_text(self.string_sizes[int(index)])

        self._next_sheet()
        _parser(xml, start, text).Parse(xml, True)

    def _read_ods(self, xml: bytes) -> None:
        """Rows, cells and spaces each say how often they repeat."""
        row = column = rows = columns = 0
        sheet = ""

        def start(tag: str, attributes: Attributes) -> None:
            nonlocal row, column, rows, columns, sheet
            if tag == "table:table":
                self._next_sheet()
                row, sheet = 0, attributes.get("table:name", "")
                self.ods_merges[sheet] = []
            elif tag == "table:table-row":
                rows = abs(int(attributes.get("table:number-rows-repeated", 1)))
                row, column = row + rows, 0
            elif tag in ("table:table-cell", "table:covered-table-cell"):
                columns = abs(int(attributes.get("table:number-columns-repeated", 1)))
                column += columns
                if any("value" in key for key in attributes):
                    self._reach(row, column)
                    text(attributes.get("office:string-value", ""))
                if (span := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                    corners = (row - 1, column - 1), (row + span - 2, column - 1)
                    self.ods_merges[sheet].append(corners)
            elif tag.startswith("text:"):
                self._add_text(int(attributes.get("text:c", 1)) * rows * columns)

        def text(words: str) -> None:
            self._add_text(len(words.encode()) * rows * columns)

        _parser(xml, start, text).Parse(xml, True)

    def read_xls(self, content: bytes) -> bytes:
        """An XLS file, unchanged. Calamine reads all its sheets as it opens."""
        from xlrd.book import unpack_SST_table  # type: ignore[import-untyped]
        from xlrd.compdoc import CompDoc  # type: ignore[import-untyped]

        if re.search(rb"workbook\.(xml|bin)|content\.xml", content.lower()):
            raise ValueError("calamine might open the archive inside, which was not measured")
        container = CompDoc(content, logfile=io.StringIO())
        _check_chains(container.SAT)
        _check_chains(container.SSAT)
        stream = container.get_named_stream("Workbook") or container.get_named_stream("Book")
        records = [*self._records(stream, 0)]
        for place in (place for place, (code, _) in enumerate(records) if code == STRINGS):
            more = takewhile(lambda record: record[0] == CONTINUE, records[place + 1 :])
            parts = [records[place][1], *(body for _, body in more)]
            check_cells(count := struct.unpack_from("<4xI", parts[0])[0])
            self.string_sizes = [len(text.encode()) for text in unpack_SST_table(parts, count)[0]]
        for offset in (struct.unpack_from("<I", b)[0] for code, b in records if code == SHEET):
            self._next_sheet()
            for code, body in self._records(stream, offset):
                if code in CELLS:
                    row, column = struct.unpack_from("<HH", body)
                    self._reach(
                        row + 1, column + (len(body) // 6 - 1 if code == RUN_OF_CELLS else 1)
                    )
                if code == STRING_CELL:
                    self._add_text(self.string_sizes[struct.unpack_from("<6xI", body)[0]])
        return content

    def _records(self, stream: bytes, offset: int) -> Iterator[tuple[int, bytes]]:
        code = None
        while code != END:
            code, size = struct.unpack_from("<HH", stream, offset)
            self._add_text(size + 20)  # Many sheets may all point at the same records.
            offset += 4 + size
            yield code, stream[offset - size : offset]


@lru_cache(2048)
def _column(letters: str) -> int:
    """A is 1, Z is 26 and AA is 27."""
    return reduce(lambda number, letter: 26 * number + ord(letter) % 32, letters, 0)


def _check_chains(following: list[int]) -> None:
    """Each sector of an XLS file names the next one. A loop would be read for ever."""
    reached = np.array([*following, -1]).clip(-1, len(following))
    for _ in range(len(following).bit_length()):
        reached = reached[reached]
    if (reached >= 0).any():
        raise ValueError("a chain of sectors has no end")


def _parser(
    xml: bytes, start: Callable[[str, Attributes], None], text: Callable[[str], None] | None = None
) -> expat.XMLParserType:
    if b"<!DOCTYPE" in xml:
        raise ValueError("entities can expand without bound")
    check_cells(xml.count(b"<") // 6)
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text, parser.StartElementHandler, parser.CharacterDataHandler = True, start, text
    return parser
