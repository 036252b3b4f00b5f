import csv
import io
from dataclasses import replace

import numpy as np
import pytest

from neuron_lab.tables import Points, points_csv, read_table, table_points

rng = np.random.default_rng(0)
# The inputs look like a row number and a label, and the label looks like an input.
INPUTS = np.column_stack([np.arange(20.0), np.arange(20) % 2])
SAVED = Points(
    ("id", "class", "t"),
    INPUTS,
    rng.normal(size=20),
    lots=rng.random(20),
    box=(-1, 20, -1, 2),
    scaled=False,
)


def reopened(content):
    table = read_table(content, "points.csv")
    return table_points(table, *table.picks)


def assert_same(read, saved):
    for field in Points.__dataclass_fields__:
        np.testing.assert_equal(getattr(read, field), getattr(saved, field), field)


@pytest.mark.parametrize(
    "classes",
    [
        (),
        ("1", "0", "2"),
        ("=1+1", "@a"),
        ("007", "NA", "7"),
        ("'=x", 'a,"b"'),
        ("Oak", "OAK"),
        ("b", " a\nb'"),
        ("-1", "t"),
    ],
)
@pytest.mark.parametrize("names", [SAVED.names, ("=cmd()", "2020", "-类别"), ("a'", "a'", "# x'")])
@pytest.mark.parametrize("count", [1, 20])
def test_an_export_is_safe_and_loads_as_it_was(classes, names, count):
    targets = np.arange(count) % 2 if classes else SAVED.targets[:count]
    saved = replace(
        SAVED,
        names=names,
        inputs=INPUTS[:count],
        targets=targets,
        class_names=classes,
        lots=SAVED.lots[:count],
    )
    content = points_csv(saved)
    rows = [*csv.reader(io.StringIO(content.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC)]
    assert {len(row) for row in rows} == {5}
    texts = {cell for row in rows for cell in row if isinstance(cell, str)} - {"-1"}
    assert not any(text.startswith(tuple("=+-@")) for text in texts)
    assert_same(reopened(content), saved)


def test_a_quantity_of_few_values_stays_a_quantity():
    saved = replace(SAVED, targets=INPUTS[:, 1], lots=None, box=None, scaled=True)
    assert_same(reopened(points_csv(saved)), saved)


def test_an_export_may_be_edited_in_a_spreadsheet():
    saved = replace(SAVED, targets=np.arange(20) % 2, class_names=("pine", "oak"))
    header, *rows = points_csv(saved).decode().splitlines()
    read = reopened("\n".join([header, *rows[:0:-1], "3,1,ash"]).encode())
    assert (read.class_names, read.box, read.targets[-1]) == (("pine", "oak", "ash"), saved.box, 2)
    assert read.lots[:-1].tolist() == saved.lots[:0:-1].tolist() and 0 <= read.lots[-1] < 1
    far = reopened("\n".join([header, *rows, "3000,1,oak,,"]).encode())
    assert (far.box, far.scaled) == (None, True)


def test_a_damaged_marker_leaves_an_ordinary_table():
    saved = replace(SAVED, inputs=rng.normal(size=(20, 2)))
    table = read_table(points_csv(saved).replace(b"[-1, 20", b"[99, 20"), "t")
    assert (table.saved, table.names[3]) == (None, "test lot") and 3 not in table.picks


@pytest.mark.parametrize(
    ("labels", "classes"),
    [(['"\'0"', '"\'1"'] * 3, ("0", "1")), ([0.5, 0.7, 0.1, 0.2, 0.9, 0.4], ())],
)
def test_an_export_of_three_columns_still_opens(labels, classes):
    rows = [f"{i % 2}.0,{i}.5,{label}\r\n" for i, label in enumerate(labels)]
    read = reopened(('"id","price","t"\r\n' + "".join(rows)).encode("utf-8-sig"))
    assert (read.names, read.class_names) == (("id", "price", "t"), classes)
