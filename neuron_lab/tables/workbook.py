"""The rows of the sheets of an XLSX, XLS or ODS workbook."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from string import ascii_uppercase

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.tables.cells import Line
from neuron_lab.tables.limits import check_cells
from neuron_lab.tables.survey import Survey

XLS, ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"


class Workbook:
    def __init__(self, content: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        self.survey = Survey()
        with _explained():
            measure = self.survey.read_xls if content.startswith(XLS) else self.survey.read_archive
            self.book = CalamineWorkbook.from_filelike(io.BytesIO(measure(content)))
            self.sheets = tuple(
                about.name
                for about in self.book.sheets_metadata
                if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
            )
            if not self.sheets:
                raise ValueError("no visible sheet")

    def rows(self, name: str) -> Iterator[Line]:
        """A cell that is merged downwards gives its value to each of its rows."""
        with _explained():
            ods_merges = self.survey.ods_merges.get(name)
            sheet = self.book.get_sheet_by_name(name, load_merged_cells=ods_merges is None)
            grid = sheet.to_python(skip_empty_area=False)
            merges = sheet.merged_cell_ranges if ods_merges is None else ods_merges
            check_cells(sum(len(range(top, min(end[0], len(grid)))) for (top, _), end in merges))
            for (top, left), (bottom, _) in merges:
                for cells in grid[top + 1 : bottom + 1]:
                    cells[left : left + 1] = grid[top][left : left + 1]
        rows = enumerate(([*map(_text, cells)] for cells in grid), start=1)
        return ((line, row) for line, row in rows if any(map(str.strip, row)))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except UserError, KeyboardInterrupt, SystemExit:
        raise
    except BaseException as error:  # a panic in calamine's Rust is no Exception
        raise UserError(
            N_("This file is damaged, has a password, or is not an XLSX, XLS or ODS workbook.")
        ) from error


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.replace("\n", " ")
    return str(value).removesuffix(".0").upper()  # a number, TRUE, or a date


def column_letters(index: int) -> str:
    """A column's name in a spreadsheet, which reads the same in every language."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]
