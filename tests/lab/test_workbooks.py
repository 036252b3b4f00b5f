import io
import struct
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from neuron_lab.lesson.language import UserError
from neuron_lab.tables import read_table

FILES = Path(__file__).parent / "table_files"
XLS = (FILES / "merged-classes.xls").read_bytes()
CELLS = [["width", "height", "kind"], [1.5, 20, "oak"], [2.25, 35, "elm"], [0.5, 12, "oak"]]
PREVIEW = (("1.5", "20", "oak"), ("2.25", "35", "elm"), ("0.5", "12", "oak"))


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    del book["Sheet"]
    book.save(file)
    return file.getvalue()


def edited(content, old, new):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        assert any(old in source.read(name) for name in source.namelist())
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new, 1))
    return file.getvalue()


def ods_with(rows, columns, text):
    row = (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell '
        f'table:number-columns-repeated="{columns}" office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row><table:table-row "
    )
    return edited((FILES / "merged-classes.ods").read_bytes(), b"<table:table-row ", row.encode())


def xls_with(record, fields):
    start = XLS.index(record) + len(record)
    return XLS[:start] + fields + XLS[start + len(fields) :]


def test_the_first_usable_sheet_is_read_and_any_can_be_chosen():
    content = workbook([["Notes"]], [["Trees"], [], *CELLS], [["a", "b", "c"], *CELLS[1:]])
    table = read_table(content, "t")
    assert (table.sheet, len(table.sheets), table.encodings) == (table.sheets[1], 3, {})
    assert (table.preview, table.lines.tolist()) == (PREVIEW, [4, 5, 6])
    assert read_table(content, "t", sheet=table.sheets[2]).names == ("a", "b", "c")
    for sheet, cause in (table.sheets[0], "No table of numbers"), ("gone", "no sheet named"):
        with pytest.raises(UserError, match=cause):
            read_table(content, "t", sheet=sheet)


def test_a_merged_title_and_a_header_of_two_rows():
    book = openpyxl.load_workbook(
        io.BytesIO(workbook([["Trees"], ["Size", None, "kind"], CELLS[0][:2], *CELLS[1:]]))
    )
    for cells in "A1:C1", "A2:B2", "C2:C3":
        book.worksheets[0].merge_cells(cells)
    book.save(file := io.BytesIO())
    table = read_table(file.getvalue(), "t")
    assert (table.names, table.preview) == (("width", "height", "kind"), PREVIEW)


def test_lines_that_were_pasted_into_one_column_are_split():
    content = workbook([[";".join(map(str, row))] for row in CELLS])
    assert read_table(content, "t").preview == PREVIEW


def test_a_huge_declared_extent_is_harmless():
    content = edited(workbook(CELLS), b'ref="A1:C4"', b'ref="A1:XFD1048576"')
    assert read_table(content, "t").preview == PREVIEW


def test_number_cells_of_a_workbook_prove_no_decimal_mark():
    table = read_table(
        workbook([CELLS[0], *([x, 1, 2] for x in (1.234, "0,5", "2,125", 1e-7))]), "t"
    )
    np.testing.assert_array_equal(table.columns[0].numbers, [1.234, 0.5, 2.125, 1e-7])


REFUSED = {
    "XLSX cut short": (lambda: workbook(CELLS)[:-50], "damaged"),
    "XLSX far cell": (
        lambda: edited(workbook(CELLS), b'r="C4"', b'r="XFD1048576"'),
        "200,000 rows",
    ),
    "XLSX shared text": (lambda: workbook([["x" * 30_000] * 100] * 70), "200 MB"),
    "XLSX entities": (
        lambda: edited(workbook(CELLS), b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet'),
        "damaged",
    ),
    "ODS repeated rows": (lambda: ods_with(1_000_000, 1, "a"), "200,000 rows"),
    "ODS repeated cells": (lambda: ods_with(100_000, 900, "a"), "5,000,000 cells"),
    "ODS repeated text": (lambda: ods_with(10_000, 100, "a" * 1000), "200 MB"),
    "ODS repeated spaces": (lambda: ods_with(1, 1, '<text:s text:c="2000000000"/>'), "200 MB"),
    "XLS cut short": (lambda: XLS[:3000], "damaged"),
    "XLS far cell": (
        lambda: xls_with(b"\xfd\0\x0a\0", struct.pack("<HH", 65535, 255)),
        "5,000,000 cells",
    ),
    "XLS sectors in a loop": (lambda: XLS[:1544] + bytes(4) + XLS[1548:], "damaged"),
    "XLS around an archive": (lambda: XLS + workbook(CELLS), "damaged"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(case):
    make, cause = REFUSED[case]
    with pytest.raises(UserError, match=cause):
        read_table(make(), "t")


def test_an_archive_is_measured_before_it_is_unpacked():
    file = io.BytesIO()
    archive = zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("xl/worksheets/sheet1.xml", "w") as sheet:
        for _ in range(201):
            sheet.write(bytes(1_000_000))
    with pytest.raises(UserError, match="200 MB"):
        read_table(file.getvalue(), "t")
