"""A first guess at which columns are the two inputs and which is the label."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from neuron_lab.tables.columns import Column

# Patterns for a name in lower case, with spaces between its words. Surer names come first.
LABELS = [
    r"\b(labels?|target|ground truth)\b|标签|標籤|标记|目标|目標|因变量",
    r"\b(surviv(ed|al)|outcome|diagnosis|churn(ed)?|exited|attrition|response|purchased)$|好瓜",
    r"\b(class(es|ification)?|species|variety|cultivar)( name| id| code)?$"
    r"|(类别|類別|分类|分類|种类|種類|品种|品種|物种|诊断|生还|幸存|存活)(编号|名称|结果)?$",
]
# These name inputs as often, so they give way to classes in the last column.
LIKELY_LABELS = (
    r"\b(type|kind|category|result|quality|grade|status|output|price|medv|charges|pass(ed)?)$"
    r"|\b(group|cluster|digit|decision|default|fraud|spam|disease|stroke|died|death|malignant)$"
    r"|\b(admit(ted)?|approved|accepted|bought|clicked|converted|success|saleprice|rent|mpg)$"
    r"|^(y|is .*|has .*)$|^是否|(类型|類型|结果|結果|等级|输出|价格|價格|房价|售价)$"
    r"|(组别|分组|状态|评级|结论|合格|及格|录取|患病|流失|违约)$"
)
IDENTIFIER = (
    r"\b(id|idx|uid|uuid|zip|zipcode|postcode|ticket|serial|isbn|ssn|phone|timestamp|unnamed)\b"
    r"|\bcode$|^(index|row ?names?|(row|user|customer|patient|student|passenger)id)$"
    r"|[号號]码?$|编码|代码|邮编|电话|手机|索引|身份证"
)
# These name quantities too, such as a number of rooms, but those repeat.
LIKELY_IDENTIFIER = (
    r"\b(no|nr|num|number|key|ref|acct|account|invoice|sku)$|#"
    r"|^(|row|obs|case|sample|subject|participant|student|patient|customer|user|order|record)$"
)
COORDINATE = r"[xyt] ?[12]?"  # as in a table of values, where it goes 0, 1, 2, …


class Picks(NamedTuple):
    """Places in `Table.columns`."""

    x: int
    y: int
    label: int


def first_picks(columns: Sequence[Column], titles: Sequence[str]) -> Picks | None:
    """None if there are no three such columns without taking an identifier as an input."""
    names = [_words(title) for title in titles]
    ids = {i for i, c in enumerate(columns) if _is_identifier(c, names[i], i == 0, any(names))}
    numbers = [i for i, c in enumerate(columns) if c.scaled is not None and i not in ids]
    numbers.sort(key=lambda i: (_is_poor(columns[i]), columns[i].holds_classes))
    labels = [i for i, column in enumerate(columns) if i in numbers or column.holds_classes]
    labels.sort(key=lambda i: not _is_poor(columns[i]))  # so that the last is a good one

    def rank(place: int) -> tuple[bool, int, int]:
        """Lowest first: a column named as a label, else the last."""
        column, name = columns[place], names[place]
        in_words = column.scaled is None
        clues = [
            *(re.search(pattern, name) for pattern in LABELS),
            place == labels[-1] and (in_words or len(column.class_names) == 2),
            re.search(LIKELY_LABELS, name) and not (name == "y" and "x" in names),
            place == labels[0] and in_words and not any(names),
            place not in ids,
        ]
        return _is_poor(column), [*map(bool, clues), True].index(True), -place

    for label in sorted(labels, key=rank):
        if len(inputs := [i for i in numbers if i != label][:2]) == 2:
            return Picks(min(inputs), max(inputs), label)
    return None


def _words(title: str) -> str:
    """PassengerId, passenger_id and "Passenger ID (new)" all give "passenger id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=.)[(（\[].*", " ", title[:200])
    return " ".join(re.findall(r"[^\W_]+|#", spaced.casefold()))


def _is_poor(column: Column) -> bool:
    """Whether the column has only one value, or is mostly gaps."""
    gaps = column.classes == -1 if column.scaled is None else ~np.isfinite(column.scaled)
    return len(column.class_names) == 1 or bool(np.mean(gaps) > 0.5)


def _is_identifier(column: Column, name: str, is_first: bool, has_header: bool) -> bool:
    """Whole numbers that are named as an identifier, count the rows, or are long codes."""
    values = column.values
    if name == "test lot":  # of our own export, after its marker was deleted
        return True
    if len(values) < 2 or (values != values.round()).any():
        return False
    if re.search(IDENTIFIER, name):
        return True
    distinct = np.unique(values)
    if (column.holds_classes and len(distinct) < len(values)) or 2 * len(distinct) <= len(values):
        return False
    # Most steps, so that an index is caught with some of its rows removed.
    counts = len(distinct) == len(values) >= 4 and np.mean(np.diff(distinct) == 1) >= 0.75
    counts = counts and not re.fullmatch(COORDINATE, name)
    # Large quantities are rounded, or differ in length. Codes do neither, or come first.
    shortest, longest = (len(f"{abs(value):.0f}") for value in distinct[[0, -1]])
    long = shortest == longest >= 8 or (is_first and not name and shortest >= 4 and longest >= 7)
    padded = any(re.fullmatch(r"0\d+", cell) for cell in column.preview)
    is_code = padded or (long and np.mean(distinct % 10 == 0) < 0.5)
    return bool(counts or is_code or (has_header and re.search(LIKELY_IDENTIFIER, name)))
