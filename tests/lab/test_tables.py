import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from neuron_lab.lesson.language import UserError
from neuron_lab.tables import ENCODINGS, read_table, table_points

FILES = Path(__file__).parent / "table_files"
PLAIN = "id,width,height,kind\n1,1.5,20,oak\n2,2.25,35,elm\n3,0.5,12,oak\n4,3.5,41,elm\n"
INPUTS = [[1.5, 20], [2.25, 35], [0.5, 12], [3.5, 41]]


def points(content, **options):
    table = read_table(content.encode() if isinstance(content, str) else content, "t", **options)
    assert table.picks
    return table_points(table, *table.picks)


SAME_TABLE = {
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
    "UTF-16 with no mark": PLAIN.encode("utf-16-be"),
    "UTF-32": PLAIN.encode("utf-32"),
    "title as wide as the table": "Ann,Class 3,May,Trees\n\n" + PLAIN,
    "title with numbers": "1,2020,5\n" + PLAIN,
    "notes with numbers": "Samples,150,4,1\nRun,2,3,1\n\n" + PLAIN,
    "many comments at the end": PLAIN + "# A note\n" * 700,
    "years as names": PLAIN.replace("width,height", "2019,2020"),
    "R row names with commas": PLAIN.replace("id,", "").replace("\n1,", "\n17,"),
    "repeated header": PLAIN.replace("3,0.5", "id,width,height,kind\n3,0.5"),
    "pandas index": PLAIN.replace("id", ""),
    "pandas numbered columns": PLAIN.replace("id,width,height,kind", ",0,1,2"),
    "R row names": PLAIN.replace("id,", "").replace(",", "\t"),
    "NumPy header": "# " + PLAIN.replace(",", " "),
    "Octave": "# name: X\n# rows: 4\n" + PLAIN.partition("\n")[2].replace(",", "  "),
    "spaces and tabs": PLAIN.replace(",", "   ").replace("   oak", "\toak "),
    "a doubled tab": PLAIN.replace(",", "\t").replace("\t35", "\t\t35"),
    "single quotes": "'" + PLAIN.replace(",", "','").replace("\n", "'\n'")[:-1],
    "Weka": "@RELATION t\n@ATTRIBUTE id real\n@ATTRIBUTE 'a, b' real\n@ATTRIBUTE h real\n"
    "@ATTRIBUTE k {oak,elm}\n@DATA\n%4,5,6,7\n" + PLAIN.partition("\n")[2] + "%\n",
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_every_way_of_saving_gives_the_same_points(form):
    read = points(SAME_TABLE[form])
    assert read.inputs.tolist() == INPUTS
    assert [read.class_names[t] for t in read.targets] == ["oak", "elm"] * 2
    assert not read.left_out


TREES = ("height", "girth", "kind"), ("oak", "pine"), 12


@pytest.mark.parametrize(
    ("file", "names", "classes", "count"),
    [
        ("yes-no-utf8.csv", ("x", "y", "label"), ("да", "нет"), 12),
        ("yes-no-gbk.csv", ("x", "y", "label"), ("否", "是"), 20),
        ("big5.csv", ("身高", "體重", "性別"), ("女", "男"), 40),
        ("houses-flag.csv", ("crime", "rooms", "price"), (), 21),
        ("houses-no-header.txt", ("A", "B", "C"), (), 14),
        ("passengers.csv", ("Age", "Fare", "Survived"), ("0", "1"), 24),
        ("quoted-labels.csv", ("A", "B", "C"), ("-1", "1"), 12),
        *[(f"merged-classes.{kind}", *TREES) for kind in ("xlsx", "xls", "ods")],
        *[(f"arff-{kind}.arff", *TREES) for kind in ("refused", "wrong-names")],
        ("r-write-table.txt", *TREES),
        ("whole-line-quoted.csv", *TREES),
        ("first-row-typo.csv", *TREES),
    ],
)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_sample_files(file, names, classes, count, language):
    read = points((FILES / file).read_bytes(), language=language)
    assert (read.names, read.class_names, len(read.inputs)) == (names, classes, count)


@pytest.mark.parametrize("row", ["about 4,1.5,oak", "about 4,15,oak", "tall,wide,oak"])
def test_a_typing_error_in_the_first_row_is_no_title(row):
    read = points(f"height,girth,kind\n{row}\n4.5,1,oak\n2.5,7,elm\n3.5,9,elm\n")
    assert read.left_out == (("not_a_number", "height", 1, 2),)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *[(name, "utf-8") for name in ("é", "橡树", "Voë Légü-Duçrädä", "дуб", "🌳")],
        *[(name, "gbk") for name in ("橡树", "是", "狗", "合格")],
        ("體重", "big5"),
        ("chêne", "cp1252"),
        ("сосна", "cp1251"),
        ("はい", "cp932"),
        ("아니오", "cp949"),
        ("高🌳", "utf-16"),
    ],
)
@pytest.mark.parametrize("ascii_rows", [0, 30_000])
def test_names_survive_their_encoding(name, encoding, ascii_rows):
    text = "x,y,label\n" + "1.5,2.5,elm\n" * ascii_rows + f"3.5,4.5,{name}\n" * 20
    assert name in read_table(text.encode(encoding), "t").columns[2].class_names


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_on_offer_can_be_chosen(encoding):
    name = next(c for c in "橡éдαאعก" if c.encode(encoding, "ignore"))
    table = read_table(PLAIN.replace("oak", name).encode(encoding), "t", encoding=encoding)
    assert name in table.columns[3].class_names
    assert (table.encoding, table.encodings, table.sheets) == (encoding, ENCODINGS, ())


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "gbk"])
def test_the_guess_is_on_offer_and_choosing_it_changes_nothing(encoding):
    content = PLAIN.replace("oak", "橡树").encode(encoding, "replace")
    table = read_table(content, "t")
    assert table.encoding in table.encodings
    assert read_table(content, "t", encoding=table.encoding).preview == table.preview


def with_first_column(name, values):
    rows = (f"{v},{i * 7 % 12}.5,{i * 5 % 12}.25,{i % 3}\n" for i, v in enumerate(values))
    return f"{name},a,b,c\n" + "".join(rows)


SCATTERED = [n * n * 37 % 1009 for n in range(20, 32)]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *[(name, SCATTERED) for name in ("CustomerID", "id_client", "Sample code number", "No.")],
        *[(name, SCATTERED) for name in ("ZIP Code", "Unnamed: 0", "", "学号", "病历号", "#")],
        ("patient_id", [11, 12, 13] * 4),
        ("n", [5, 3, 1, 2, 4, 6, 7, 9, 8, 10, 11, 12]),
        ("item", [f"{n:05}" for n in SCATTERED]),
        ("pupil", [2023010000 + n for n in SCATTERED]),
    ],
)
def test_an_identifier_is_never_an_input(name, values):
    assert points(with_first_column(name, values)).names == ("a", "b", "c")


@pytest.mark.parametrize("rows", [5, 11, 40])
@pytest.mark.parametrize("labels", ["ab", "01"])
def test_a_column_that_counts_is_an_input_if_it_is_named_as_a_coordinate(rows, labels):
    lines = [f"{x},{x * x / 4},{labels[x % 2]}" for x in range(rows)]
    assert points("\n".join(["x,y,kind", *lines]).encode()).names == ("x", "y", "kind")


@pytest.mark.parametrize("name", ["Number of rooms", "glycemic index", "humid", "population"])
def test_a_quantity_is_no_identifier(name):
    assert points(with_first_column(name, [n * 10_000 for n in SCATTERED])).names[0] == name


@pytest.mark.parametrize(
    "name",
    ["Label", "target_value", "class_id", "Churn", "is_spam", "y", "类别", "是否合格", "品種"],
)
def test_the_label_is_the_column_named_as_one(name):
    assert points(with_first_column(name, [0, 1] * 6)).names == ("a", "b", name)


@pytest.mark.parametrize("name", ["Pclass", "sex", "性别"])
def test_otherwise_the_label_is_the_last_column(name):
    assert points(with_first_column(name, ["m", "f"] * 6)).names == ("a", "b", "c")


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
        (["(1.5)", "2.5-", "($3)", "4", "1-2"], [-1.5, -2.5, np.inf, 4, np.inf]),
        (["-$5", "$-6", "7 $", "8%", "#DIV/0!"], [-5, -6, 7, np.inf, np.nan]),
        (["0.5", "2", "3", "1e101", "inf", "1_0", "1|2"], [0.5, 2, 3, *[np.inf] * 4]),
    ],
)
def test_each_cell_of_a_mixed_column_keeps_its_own_value(cells, values):
    text = "x;y;z\n" + "".join(f'"{cell}";7;8\n' for cell in cells)
    np.testing.assert_array_equal(read_table(text.encode(), "t.csv").columns[0].numbers, values)


def test_rows_left_out_are_counted_by_reason():
    read = points(PLAIN + "5,NA,1,oak\n6,,1,oak\n7,1,tall,oak\n8,1,oak\n9,1,1,\n")
    assert read.left_out == (
        ("short", "", 1, 9),
        ("missing", "width", 2, 6),
        ("not_a_number", "height", 1, 8),
        ("missing", "kind", 1, 10),
    )


def test_a_short_first_row_is_no_title():
    read = points(PLAIN.replace("kind\n", "kind\n9,7.5\n"))
    assert read.left_out == (("short", "", 1, 2),)


def test_a_row_number_is_never_picked():
    table = read_table(b"a,b,c\n3,0.5,x\n1,0.7,y\n4,0.1,x\n2,0.2,y", "t.csv")
    assert table.picks is None


def test_a_large_table_is_sampled_by_seed_and_stays_compact():
    text = "x,y,z\n" + "".join(f"{n}.5,{n}.25,{n}.75\n" for n in range(6000))
    table = read_table(text.encode(), "t.csv")
    first, again, other = (table_points(table, 0, 1, 2, seed=seed) for seed in (0, 0, 1))
    assert (len(first.inputs), first.sampled_from, first.class_names) == (5000, 6000, ())
    assert (first.targets == first.inputs[:, 0] + 0.25).all()
    assert first.inputs.tolist() == again.inputs.tolist() != other.inputs.tolist()
    assert 12 * 6000 < table.nbytes < 19 * 6000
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
        ("x\ty\n0.5\t1\t0\n0.7\t2\t1\n", "Line 2 has 3 cells"),
        ("@attribute a real\n@data\n{0 1, 1 2, 2 3}\n", "No table of numbers"),
        ('"x","kind"\n1.5,"oak"\n', "No table of numbers"),
        ('<table border="1">\n<tr><td>"a" b</td></tr>\n', "No table of numbers"),
        ("0.5\t1\n0.7\t2\n", "only two columns"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        (bytes(20_000_001), "20 MB"),
        (PLAIN.replace("20,", '20,"'), "Line 2.*quotation"),
        ("1,2,a\n" * 200_001, "200,000 rows"),
        ("1," * 1001, "1,000 columns"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(UserError, match=cause):
        points(content)


def test_the_extent_may_reach_its_limits():
    assert read_table(b"1.5,2,a\n" * 200_000, "t.csv").row_count == 200_000
    assert read_table((b"1.5," * 999 + b"2\n") * 3, "t.csv").column_count == 1000


def test_rows_are_sorted_out_all_through_a_long_table():
    rows = "1.5,2.5,oak\n" * 9000
    table = read_table(f"x,y,k\n{rows}x,y,k\n# more\n{rows}Total,9,\nThe end\n".encode(), "t")
    assert (table.row_count, table.skipped_lines.tolist()) == (18000, [9002, 9003, 18004, 18005])


def test_numbers_keep_every_digit():
    rng = np.random.default_rng(0)
    values = np.column_stack([rng.normal(0, 900, 50).round(places) for places in range(12)])
    text = "".join(",".join(map(repr, row)) + "\n" for row in values.tolist())
    assert (
        np.transpose([c.numbers for c in read_table(text.encode(), "t").columns]) == values
    ).all()


def test_the_package_does_not_import_streamlit():
    code = "import sys, neuron_lab.tables; sys.exit('streamlit' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=FILES.parents[2])
