"""One row for each class, and one column for each stage, so that a class reads from left to right."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import fixed, join, short, sign_tone, subscript
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.gestures import pointable
from neuron_lab.lesson.language import _
from neuron_lab.lesson.own_code import yours
from nncore.floats import Array
from pages.softmax.figures import class_names, exponents, number, probability
from pages.softmax.maths import are_probabilities, naive_softmax, plain_shares
from pages.softmax.settings import Learner, drag_score, score_reach

TOP, MARGIN, GUTTER = 30, 10, 6
FULL_BAR = 150  # about exp(5). Below it the scale holds still, so that the bars are seen to grow


@dataclass(frozen=True)
class Column:
    """Each of its cells holds a line of words above a bar."""

    count: int
    gap: float
    left: float
    width: float

    @property
    def bottom(self) -> float:
        return TOP + self.count * self.gap

    def middle(self, row: int) -> float:
        return TOP + (row + 0.5) * self.gap

    def plane(self, low: float, high: float) -> Plane:
        """Its y is a row's number, at the height of that row's bar."""
        size = self.width - 2 * MARGIN, self.bottom - TOP
        return Plane(self.left + MARGIN, TOP, *size, (low, high), (self.count - 0.7, -0.7))

    def bar(self, plane: Plane, row: int, value: float, cls: str, attrs: str = "") -> Markup:
        thickness, end = 0.28 * self.gap, min(max(value, plane.xs[0]), plane.xs[1])
        top = plane.y(row) - thickness / 2
        return svg.rect(plane.x(0), top, plane.x(end) - plane.x(0), thickness, cls, attrs)

    def words(self, row: float, words: str, cls: str = "", at_end: bool = False) -> Markup:
        x = self.left + (self.width - MARGIN if at_end else MARGIN)
        tight = self.gap < 46 or 9.5 * len(words) > self.width
        cls += " end" if at_end else " start"
        return svg.text(x, TOP + (row + 0.27) * self.gap, words, cls + " small" * tight)

    def total(self, value: float) -> Markup:
        words = _("sum = {total}", total=number(value))
        small = " small" * (10 * len(words) > self.width)
        return svg.text(self.left + self.width / 2, self.bottom + 30, words, "bold" + small)


Drawing = Callable[[Learner, Column], Markup]


def columns_panel(state: Learner, width: float, drawings: dict[Drawing, float]) -> Markup:
    """The drawings side by side, each with its share of the width."""
    count, left, shapes = len(state.settings.scores), 0.0, []
    gap = min(68, 460 / count) if state.narrow else min(100, 360 / count)
    for draw, share in drawings.items():
        room = (width + GUTTER) * share / sum(drawings.values())
        shapes.append(draw(state, Column(count, gap, left, room - GUTTER)))
        left += room
    return svg.panel(width, TOP + count * gap + 42, *shapes, label=_("A row for each class"))


@shared_cache(512)
def bands(column: Column, title: str, picked: int, pointing: bool = False) -> Markup:
    """The title, and a band behind each row. With `pointing`, each can be pointed at."""
    cells = (
        svg.rect(
            column.left,
            TOP + row * column.gap + 2,
            column.width,
            column.gap - 4,
            "focus wash" if row == picked else "card",
            pointable("set", _("Class {k}", k=row + 1), name="pick", value=row) if pointing else "",
            corner=6,
        )
        for row in range(column.count)
    )
    return join([svg.text(column.left + column.width / 2, 14, title, "bold"), *cells])


@shared_cache(512)
def _scale(column: Column, plane: Plane, ticks: Sequence[float], marked: Sequence[float]) -> Markup:
    """Numbers under the column, and a mark across each row's bar at some of them."""
    reach = 0.2 * column.gap
    marks = "".join(
        f"M{plane.x(value):.1f} {plane.y(row) - reach:.1f}v{2 * reach:.1f}"
        for value in marked
        for row in range(column.count)
    )
    sides = {plane.xs[0]: "start", plane.xs[1]: "end"}
    numbers = (
        svg.text(plane.x(v), column.bottom + 9, short(v), f"small muted {sides.get(v, '')}")
        for v in ticks
    )
    return join([svg.path(marks, "line axis inert"), *numbers])


def score_column(state: Learner, column: Column) -> Markup:
    settings, reach = state.settings, score_reach(state)
    plane, names = column.plane(-reach, reach), class_names(settings)
    shapes = [
        bands(column, _("Score a"), settings.picked),
        _scale(column, plane, (-reach, 0, reach), (0,)),
    ]
    for row, score in enumerate(settings.scores):
        symbol, grip = f"a{subscript(row + 1)}", plane.grip(drag_score, index=row)
        words, label = f"{symbol} = {short(score)}", _("Drag the score {name}", name=symbol)
        small = " small" * (column.width < 200)
        fits = bool(names) and len(words) < column.width / 15
        shapes += [
            column.words(row, names[row] if fits else "", "bold" + small),
            # In a low row the words keep to the side that the knob has left free.
            column.words(row, words, small, at_end=fits or (score < 0 and column.gap < 50)),
            column.bar(plane, row, score, sign_tone(score), grip),
            plane.handle(score, row, drag_score, label, axis="x", nudge=reach / 60, index=row),
        ]
    return join(shapes)


def _amounts(
    column: Column, plane: Plane, amounts: Array, words: Sequence[str], summed: bool = True
) -> Markup:
    shapes = [column.total(amounts.sum())] if summed else []
    for row, amount in enumerate(amounts.tolist()):
        shapes += [column.bar(plane, row, amount, "pos"), column.words(row, words[row])]
    asked = (column.words(row, "?", "muted") for row in range(column.count))
    return svg.group(*shapes, cls="result inert") + svg.group(*asked, cls="unknown")


def share_column(state: Learner, column: Column) -> Markup:
    """The first idea that anyone has: each score divided by the sum of the scores."""
    shares, plane = plain_shares(state.settings.scores), column.plane(-0.5, 1.5)
    shapes = [
        bands(column, _("Score ÷ sum"), state.settings.picked, pointing=True),
        _scale(column, plane, (0, 1), (0, 1)),
    ]
    for row, share in enumerate(shares.tolist()):
        fine, exists = are_probabilities(share), np.isfinite(share)
        words = fixed(share) if exists else _("Divided by 0")
        shapes += [
            column.bar(plane, row, share if exists else 0, "inert " + ("pos" if fine else "bad")),
            column.words(row, words if fine else f"{words} ✗", "" if fine else "bad bold"),
        ]
    return join(shapes)


def exponential_column(state: Learner, column: Column) -> Markup:
    a, name = exponents(state)
    exponentials = naive_softmax(a).exponentials
    plane = column.plane(0, 1 if "max" in name else max(FULL_BAR, exponentials.max()))
    words = [number(value) for value in exponentials.tolist()]
    return bands(column, f"exp({name})", state.settings.picked) + _amounts(
        column, plane, exponentials, words, state.shows("probability")
    )


def probability_column(state: Learner, column: Column) -> Markup:
    a, plane = np.divide(state.settings.scores, state.settings.temperature), column.plane(0, 1)
    y = yours(state, "softmax", (a,), state.settings.y)
    words = [f"y{subscript(row + 1)} = {probability(p)}" for row, p in enumerate(y.tolist())]
    names = [] if column.left else class_names(state.settings)  # else the scores bear them
    return join(
        [
            bands(column, _("Probability y"), state.settings.picked, pointing=True),
            _scale(column, plane, (0, 1), (0, 1)),
            _amounts(column, plane, y, words),
            *(column.words(row, name, "bold", at_end=True) for row, name in enumerate(names)),
        ]
    )
