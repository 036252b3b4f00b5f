"""Bars that lie in rows, one row for each class, so that a class reads from left to right."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import (
    fixed,
    formula,
    fraction,
    join,
    scientific,
    short,
    subscript,
    toned,
)
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, control, group
from neuron_lab.lesson.gestures import pointable
from neuron_lab.lesson.language import _
from nncore.floats import Array
from pages.softmax.maths import naive_softmax, subtract_largest
from pages.softmax.settings import MOST_CLASSES, Learner, change_classes, drag_score, score_reach

WIDTH, TOP = 310, 34


@dataclass(frozen=True)
class Rows:
    count: int
    narrow: bool

    @property
    def gap(self) -> float:
        return min(46, 360 / self.count) if self.narrow else 340 / self.count

    @property
    def bottom(self) -> float:
        return TOP + self.count * self.gap

    def middle(self, row: int) -> float:
        return TOP + (row + 0.5) * self.gap

    def bar(self, row: int, start: float, end: float, cls: str, attrs: str = "") -> Markup:
        thickness = min(0.56 * self.gap, 44)
        return svg.rect(start, self.middle(row) - thickness / 2, end - start, thickness, cls, attrs)

    def panel(self, title: str, *shapes: object, width: int = WIDTH) -> Markup:
        heading = svg.text(width / 2, 14, title, "bold")
        return svg.panel(width, self.bottom + 34, heading, *shapes, label=title)


def rows_of(state: Learner) -> Rows:
    return Rows(len(state.settings.scores), state.narrow)


@shared_cache(512)
def bands(rows: Rows, picked: int, pointing: bool = False, width: int = WIDTH) -> Markup:
    """A band behind each row. With `pointing`, each can be pointed at."""
    return join(
        svg.rect(
            0,
            TOP + row * rows.gap + 2,
            width,
            rows.gap - 4,
            "focus wash" if row == picked else "card",
            pointable("set", _("Class {k}", k=row + 1), name="pick", value=row) if pointing else "",
            corner=6,
        )
        for row in range(rows.count)
    )


def number(value: float) -> str:
    """At most ten characters, however large or small."""
    if value and math.isfinite(value) and not 1e-3 <= abs(value) < 1e5:
        return scientific(value)
    if 1 < value < 1.0001:  # or the working would read 1 / 1 = 0.99995460
        return short(value, 8)
    return short(value, 4 if abs(value) < 100 else 2)


def probability(y: float, places: int = 4) -> str:
    """In steady decimals, except where they would round it to 0 or 1."""
    if 0 < y < 10 ** (-places / 2 - 1):
        return scientific(y)
    return fixed(y, max(places, 6) if 0.9999 < y < 1 else places)


def score_panel(state: Learner) -> Markup:
    settings, rows, reach = state.settings, rows_of(state), score_reach(state)
    plane = Plane(112, TOP, 180, rows.bottom - TOP, (-reach, reach), (rows.count - 0.5, -0.5))
    shapes, knobs = [], []
    for row, score in enumerate(settings.scores):
        name, tone = f"a{subscript(row + 1)}", "pos" if score > 0 else "neg"
        words = f"{name} = {short(score)}"
        shapes += [
            rows.bar(row, plane.x(0), plane.x(score), tone, plane.grip(drag_score, index=row)),
            svg.text(8, rows.middle(row), words, "start small" if len(words) > 10 else "start"),
        ]
        label, nudge = _("Drag the score {name}", name=name), reach / 60
        knobs.append(plane.handle(score, row, drag_score, label, axis="x", nudge=nudge, index=row))
    ticks = (
        svg.text(plane.x(v), rows.bottom + 14, short(v), "small muted") for v in (*plane.xs, 0)
    )
    zero = svg.line(plane.x(0), TOP, plane.x(0), rows.bottom, "axis")
    return rows.panel(_("Score"), bands(rows, settings.picked), zero, *ticks, *shapes, *knobs)


def amount_bars(rows: Rows, amounts: Array, full: float, words: Sequence[str]) -> Markup:
    """Bars from zero to `full`, each with its number, and the sum beneath."""
    total = _("sum = {total}", total=number(amounts.sum()))
    shapes = [svg.text(WIDTH - 8, rows.bottom + 16, total, "end bold")]
    for row, amount in enumerate(amounts.tolist()):
        shapes += [
            rows.bar(row, 8, 8 + 176 * (amount / full), "pos"),
            svg.text(WIDTH - 8, rows.middle(row), words[row], "end"),
        ]
    return svg.group(*shapes, cls="result inert")


def probability_panel(state: Learner, y: Array) -> Markup:
    settings, rows = state.settings, rows_of(state)
    words = [f"y{subscript(row + 1)} = {probability(p)}" for row, p in enumerate(y.tolist())]
    return rows.panel(
        _("Probability"),
        bands(rows, settings.picked, pointing=True),
        svg.line(184, TOP, 184, rows.bottom, "axis dashed inert"),
        svg.text(8, rows.bottom + 14, "0", "small muted"),
        svg.text(184, rows.bottom + 14, "1", "small muted"),
        amount_bars(rows, y, 1, words),
    )


def exponents(state: Learner) -> tuple[Array, str]:
    """What goes into exp, and its name. The largest is taken off only where exp would fail."""
    settings = state.settings
    a, name = np.divide(settings.scores, settings.temperature), "a"
    if settings.temperature != 1:
        name = "a/T"
    return (subtract_largest(a), f"{name} − max") if abs(a.max()) > 700 else (a, name)


def written_fraction(state: Learner, y: Array) -> Markup:
    k, (a, _name) = state.settings.picked, exponents(state)
    exponentials, total, _y = naive_softmax(a)
    terms = [f"exp({short(value)})" for value in a.tolist()]
    fits = len(" + ".join(terms)) <= (36 if state.narrow else 60)
    shown = terms if fits or len(terms) == 2 else [terms[0], "…", terms[-1]]
    return formula(
        f"y{subscript(k + 1)} = ",
        fraction(terms[k], " + ".join(shown)),
        " = ",
        fraction(number(exponentials[k]), number(total[0])),
        " =\N{NO-BREAK SPACE}",
        toned(probability(y[k], 8), "bold"),
    )


def winners(values: Sequence[float]) -> str:
    """The classes that share the largest value, counted from 1."""
    return ", ".join(str(k + 1) for k, value in enumerate(values) if value == max(values))


def score_controls(state: Learner) -> list[Markup]:
    count = len(state.settings.scores)
    remove = button(_("Remove a class"), change_classes, disabled=count == 2, name="scores", by=-1)
    add = button(
        _("Add a class"), change_classes, disabled=count == MOST_CLASSES, name="scores", by=1
    )
    return [control(state, "scores"), group(_("Classes: {count}", count=count), remove, add)]
