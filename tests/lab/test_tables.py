import csv
import io
import zipfile
from collections.abc import Sequence

import numpy as np
import openpyxl  # type: ignore[import-untyped]
import pytest

from neuron_lab.lesson.language import UserError
from neuron_lab.tables import Points, points_csv, read_table, table_points

PLAIN = "id,width,height,kind\n1,1.5,20,oak\n2,2.25,35,elm\n3,0.5,12,oak\n4,3.5,41,elm\n"
INPUTS = [[1.5, 20], [2.25, 35], [0.5, 12], [3.5, 41]]
CELLS = [line.split(",") for line in PLAIN.splitlines()]
SHEET = "xl/worksheets/sheet1.xml"


def points(content: str | bytes) -> Points:
    table = read_table(content.encode() if isinstance(content, str) else content, "trees.CSV")
    assert table.picks
    return table_points(table, *table.picks)


def workbook(*sheets: Sequence[Sequence[object]]) -> bytes:
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    del book["Sheet"]
    book.save(file)
    return file.getvalue()


def edited(old: bytes, new: bytes) -> bytes:
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(CELLS))) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        assert old in source.read(SHEET)
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


SAME_TABLE: dict[str, str | bytes] = {
    "plain": PLAIN,
    "tabs": PLAIN.replace(",", "\t"),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "sep line": "SEP=|\r\n" + PLAIN.replace(",", "|"),
    "old Mac": PLAIN.replace("\n", "\r"),
    "blank rows": PLAIN.replace("\n", "\n\n,,,\n"),
    "title": "Trees, by size\nYear,2020\n\n" + PLAIN,
    "units row": PLAIN.replace("kind\n", "kind\n,cm,cm,\n"),
    "dashes row": PLAIN.replace("kind\n", "kind\n,-,-,\n"),
    "units in cells": PLAIN.replace("5,", "5 cm,").replace("35 cm", "35"),
    "footer": PLAIN + "Total,7.75,108,\nCounted in May\n",
    "no header": PLAIN.partition("\n")[2],
    "letter case": PLAIN.replace("41,elm", "41, ELM "),
    "UTF-16": PLAIN.encode("utf-16"),
    "workbook": workbook([["Notes"]], [["Trees"], [], *CELLS]),
    "huge declared extent": edited(b'ref="A1:D5"', b'ref="A1:XFD1048576"'),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_every_way_of_saving_gives_the_same_points(form: str) -> None:
    read = points(SAME_TABLE[form])
    assert read.inputs.tolist() == INPUTS
    assert [read.class_names[t] for t in read.targets] == ["oak", "elm"] * 2
    assert not read.left_out


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("橡树", "gbk"),
        ("chêne", "cp1252"),
        ("chêne", "utf-8"),
        ("橡树", "utf-8"),
        pytest.param(
            "Voë Légü-Duçrädä",
            "utf-8",
            marks=pytest.mark.xfail(reason="charset-normalizer takes dense accents for GB18030"),
        ),
    ],
)
def test_names_survive_their_encoding(name: str, encoding: str) -> None:
    assert name in points(PLAIN.replace("oak", name).encode(encoding)).class_names


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["0,123", "4,567", "100,000"], [0.123, 4.567, 100]),
        (["0.5", "1,234", "100,000"], [0.5, 1234, 100_000]),
        (["1.5", "2,5", "1.234.567", "1 000,5", "1'000.5"], [1.5, 2.5, 1234567, 1000.5, 1000.5]),
        (
            ["１２．５", "−3e2", "١٢", "\x1b[31m4\x1b[0m", "5\n", "1\u200b0"],
            [12.5, -300, 12, 4, 5, 10],
        ),
        (["-$5", "$-6", "7 $", "8%", "#DIV/0!"], [-5, -6, 7, np.inf, np.nan]),
        (["0.5", "2", "3", "1e101", "inf", "1_0", "1|2"], [0.5, 2, 3, *[np.inf] * 4]),
    ],
)
def test_each_cell_of_a_mixed_column_keeps_its_own_value(
    cells: list[str], values: list[float]
) -> None:
    text = "x;y;z\n" + "".join(f'"{cell}";7;8\n' for cell in cells)
    np.testing.assert_array_equal(read_table(text.encode(), "t.csv").columns[0].numbers, values)


def test_number_cells_of_a_workbook_prove_no_decimal_mark() -> None:
    table = read_table(workbook([["x", "y"], [1.234, 1], ["0,5", 2], ["2,125", 3], [1e-7, 4]]), "t")
    np.testing.assert_array_equal(table.columns[0].numbers, [1.234, 0.5, 2.125, 1e-7])


def test_rows_left_out_are_counted_by_reason() -> None:
    read = points(PLAIN + "5,NA,1,oak\n6,,1,oak\n7,1,tall,oak\n8,1,oak\n9,1,1,\n")
    assert read.left_out == (
        ("short", "", 1, 9),
        ("missing", "width", 2, 6),
        ("not_a_number", "height", 1, 8),
        ("missing", "kind", 1, 10),
    )


def test_a_row_number_is_never_picked() -> None:
    table = read_table(b"a,b,c\n3,0.5,x\n1,0.7,y\n4,0.1,x\n2,0.2,y", "t.csv")
    assert (table.columns[0].kind, table.picks) == ("row_number", None)


def test_a_large_table_is_sampled_by_seed_and_stays_compact() -> None:
    text = "x,y,z\n" + "".join(f"{n}.5,{n}.25,{n}.75\n" for n in range(6000))
    table = read_table(text.encode(), "t.csv")
    first, again, other = (table_points(table, 0, 1, 2, seed=seed) for seed in (0, 0, 1))
    assert (len(first.inputs), first.sampled_from, first.class_names) == (5000, 6000, ())
    assert (first.targets == first.inputs[:, 0] + 0.25).all()
    assert first.inputs.tolist() == again.inputs.tolist() != other.inputs.tolist()
    assert 24 * 6000 < table.nbytes < 32 * 6000
    with pytest.raises(UserError, match="more than 8 classes"):
        table_points(table, 0, 1, 2, regression=False)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("x,y,kind\n", "No table of numbers"),
        ("x;y;k\n1,234;5;a\n2,345;7;b", "line 2.*decimal or thousands"),
        ("x;y;k\n0.5;5;a\n0,5;5;a\n0,5;5;a\n7,125;7;b", "line 5, “7,125”"),
        ("x,y,k\n1,5,2,5,a\n3,5,4,5,b", "Line 2 has 5 cells"),
        ("0,1,2\n0.5,0.7,1\n0.1,0.2,0", "names or data"),
        (PLAIN.replace("20,", '20,"'), "Line 2.*quotation"),
        (b"\xd0\xcf\x11\xe0", "old XLS"),
        (workbook(CELLS)[:-50], "damaged"),
        (edited(b'r="D5"', b'r="XFD1048576"'), "reaches row 1,048,576"),
        ("1,2,a\n" * 200_001, "200,000 rows"),
        ("1," * 1001, "1,000 columns"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_refusal_names_its_cause(content: str | bytes, cause: str) -> None:
    with pytest.raises(UserError, match=cause):
        points(content)


def test_the_extent_may_reach_its_limits() -> None:
    assert read_table(b"1.5,2,a\n" * 200_000, "t.csv").row_count == 200_000
    assert read_table((b"1.5," * 999 + b"2\n") * 3, "t.csv").column_count == 1000


def test_one_long_text_in_many_cells_is_refused_before_it_is_copied() -> None:
    with pytest.raises(UserError, match="200 MB"):
        points(workbook([["x" * 30_000] * 100] * 70))


def test_a_workbook_with_entities_is_refused() -> None:
    with pytest.raises(UserError, match="damaged"):
        points(edited(b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet'))


def test_size_limits() -> None:
    with pytest.raises(UserError, match="20 MB"):
        points(bytes(20_000_001))
    file = io.BytesIO()
    archive = zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open(SHEET, "w") as sheet:
        for _ in range(201):
            sheet.write(bytes(1_000_000))
    with pytest.raises(UserError, match="200 MB"):
        points(file.getvalue())


@pytest.mark.parametrize("classes", [(), ("=1+1", "@a"), ("007", "NA"), ("'=x", 'a,"b"')])
def test_an_export_is_safe_and_reads_back_equal(classes: tuple[str, ...]) -> None:
    rng = np.random.default_rng(0)
    targets = np.arange(20) % 2 if classes else rng.normal(size=20)
    saved = Points(("=cmd()", "2020", "-类别"), rng.normal(size=(20, 2)), targets, classes)
    content = points_csv(saved)
    rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC)
    assert not any(cell[0] in "=+-@" for row in rows for cell in row if isinstance(cell, str))
    read = points(content)
    assert (read.names, read.class_names) == (saved.names, classes)
    assert (read.inputs == saved.inputs).all() and (read.targets == saved.targets).all()
