"""A first guess at which columns are the two inputs and which is the label."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from neuron_lab.tables.columns import Column

LABEL_NAME = re.compile(
    r"(.*[ _.])?(label|class|target|species|category|outcome)|类别|标签|分类|种类|好瓜",
    re.IGNORECASE,
)


class Picks(NamedTuple):
    """Places in `Table.columns`."""

    x: int
    y: int
    label: int


def holds_classes(column: Column) -> bool:
    """Whether the column reads as classes. A few fractions that seldom repeat are a quantity."""
    if column.classes is None or column.numbers is None:
        return column.classes is not None
    values = column.numbers[np.isfinite(column.numbers)]
    return len(values) >= 2 * len(column.class_names) or bool(np.isin(values, range(-1, 10)).all())


def first_picks(columns: Sequence[Column]) -> Picks | None:
    """None if there are no three such columns without taking a row number."""
    numbers = [i for i, column in enumerate(columns) if column.kind == "number"]
    labels = [i for i, column in enumerate(columns) if column.kind in ("number", "classes")]
    last = max(labels, default=0)
    for label in sorted(labels, key=lambda i: _label_rank(columns[i], i, last)):
        inputs = sorted((i for i in numbers if i != label), key=lambda i: _input_rank(columns[i]))
        if len(inputs) >= 2:
            return Picks(min(inputs[:2]), max(inputs[:2]), label)
    return None


def _label_rank(column: Column, place: int, last: int) -> tuple[bool, bool, int, int]:
    """Lowest first: a telling name, classes at the end, words, codes, then the last quantity."""
    if not holds_classes(column):
        rank = 3
    elif column.kind == "classes":
        rank = 0 if place == last else 1
    else:  # a last column of 0 and 1 is a label; one of years seldom is
        rank = 0 if place == last and max(map(len, column.class_names)) <= 2 else 2
    named = LABEL_NAME.fullmatch(column.name) is not None
    return len(column.class_names) == 1, not named, rank, place if rank == 1 else -place


def _input_rank(column: Column) -> tuple[bool, bool, bool]:
    """Lowest first: numbers that vary, that most rows have, and that are more than codes."""
    sparse = column.numbers is None or bool(np.isfinite(column.numbers).mean() < 0.5)
    return len(column.class_names) == 1, sparse, holds_classes(column)
