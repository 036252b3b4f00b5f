"""A prediction as ten bars to drag, with the target and each loss's terms in columns."""

from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np
from markupsafe import Markup
from pydantic import Field

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, fixed, short
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.reveal import part, told
from neuron_lab.lesson.cache import Slot, shared_cache
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from nncore.floats import Array
from pages.loss.maths import (
    cross_entropy_terms,
    squared_error_terms,
    whole_hundredths,
    with_probability,
)
from pages.loss.settings import Learner

ROW = 35
BARS = Plane(70, 38, 158, 10 * ROW, (0, 1), (9.5, -0.5))
T_COLUMN, Y_COLUMN, SQUARE_COLUMN, LOG_COLUMN = 44, 262, 328, 404
SUMS = BARS.y(10.1)
WRITTEN_TWO = "M356 150c4-26 46-28 44 2c-2 22-26 42-46 50c14-10 34 2 56-4"
# The other bars are scaled from where they were gripped, so that rounding cannot pile up.
GRIPPED = Slot[Array]()


class Columns(NamedTuple):
    """Which are on show, besides the prediction."""

    t: bool
    squares: bool
    logs: bool

    @property
    def has_totals(self) -> bool:
        return self.squares or self.logs

    @property
    def height(self) -> int:
        return 424 if self.has_totals else 392

    @property
    def width(self) -> int:
        return 440 if self.logs else 368 if self.squares else 296


@changes("y")
def drag_probability(
    state: Learner, digit: Annotated[int, Field(ge=0, le=9)], x: float, phase: str
) -> None:
    gripped = GRIPPED.at_start(state, phase, state.settings.prediction)
    if phase == "move":
        y = with_probability(gripped, digit, round(min(max(x, 0), 1), 2))
        state.set(y=whole_hundredths(y).tolist())


def table_panel(state: Learner, y: Array, t: Array) -> Markup:
    settings, shown = state.settings, Columns(*map(state.shows, Columns._fields))
    squares, logs = squared_error_terms(y, t), cross_entropy_terms(y, t, settings.added)
    terms = enumerate(np.column_stack([y, squares, logs]).tolist())
    rows = (_row(shown, digit, digit == settings.target, *numbers) for digit, numbers in terms)
    knobs = (_knob(digit, share) for digit, share in enumerate(y.tolist()))
    return svg.panel(
        440 if told(state, "story") else shown.width,
        shown.height,
        _headings(shown, settings.target),
        part(state, "t", _targets(settings.target, "target" not in settings.hidden_names)),
        svg.group(
            part(state, "squares", _heading(SQUARE_COLUMN, "(y − t)²", squares.sum(), "")),
            part(state, "logs", _heading(LOG_COLUMN, "−t log y", logs.sum(), " bad")),
            *rows,
            # A question about how the terms will change leaves their present values on show.
            cls="given" * (told(state, "given") and not settings.cover),
        ),
        svg.group(*knobs, cls="bar-knobs"),
        _story(state) if told(state, "story") else NOTHING,
        label=_("The prediction, the target and each term of the losses"),
    )


def _story(state: Learner) -> Markup:
    answer, right = state.settings.answer, state.settings.answer == state.settings.target
    return svg.group(
        svg.text(380, 96, _("You wrote"), "muted"),
        svg.rect(324, 112, 112, 112, "card", corner=8),
        svg.path(WRITTEN_TWO, "line ink pen"),
        svg.text(380, 262, _("It answers"), "muted"),
        svg.text(380, 292, f"{answer} {'✗✓'[right]}", f"large bold {'good' if right else 'bad'}"),
    )


def _cell(x: float, y: float, value: float, places: int, cls: str = "") -> Markup:
    """Decimals line up in a column, unless a number needs more figures."""
    is_round = round(value, places) == round(value, 15) and (not value or abs(value) > 1e-9)
    words = fixed(value, places) if is_round else short(value)
    return svg.text(x, y, words, cls + " small" * (len(words) > 7))


def _heading(x: float, name: str, total: float, tone: str) -> Markup:
    return svg.text(x, 18, name) + _cell(x, SUMS, total, 4, "bold result" + tone)


@shared_cache()
def _targets(target: int, choosing: bool) -> Markup:
    shapes = [svg.text(T_COLUMN, 18, "t")]
    for digit in range(10):
        middle, tone = BARS.y(digit), "good bold" if digit == target else "muted"
        choose = gesture("click", "set", name="target", value=digit)
        shapes += [
            svg.rect(0, middle - ROW / 2, 54, ROW, "reach", choose) if choosing else NOTHING,
            svg.text(T_COLUMN, middle, int(digit == target), tone),
        ]
    return svg.group(*shapes)


@shared_cache()
def _headings(shown: Columns, target: int) -> Markup:
    width = shown.width
    shapes = [svg.rect(0, BARS.y(target - 0.5), width, ROW, "good wash")]
    for digit in range(10):
        middle = BARS.y(digit)
        shapes += [
            svg.text(12, middle, digit, "bold"),
            svg.line(BARS.x(0), middle, BARS.x(1), middle, "grid"),
        ]
    if shown.has_totals:
        shapes += [svg.text(x, SUMS, 1, "muted") for x in (T_COLUMN, Y_COLUMN)]
        shapes.append(svg.text(12, SUMS, "Σ", "bold"))
    return svg.group(
        *shapes,
        svg.text(BARS.x(0.5), 18, _("Probability"), "muted"),
        svg.text(Y_COLUMN, 18, "y"),
        svg.path(f"M0 {BARS.y(-0.5):g}h{width}M0 {BARS.y(9.5):g}h{width}", "line axis"),
    )


@lru_cache(maxsize=2048)
def _row(shown: Columns, digit: int, true: bool, share: float, square: float, log: float) -> Markup:
    middle, end = BARS.y(digit), BARS.x(share)
    grip = BARS.grip(drag_probability, digit=digit)
    terms = (
        _cell(SQUARE_COLUMN, middle, square, 4, "result" if square else "result muted"),
        _cell(LOG_COLUMN, middle, log, 4 * true, "result bad" if true else "result muted"),
    )
    return svg.group(
        svg.rect(BARS.left, middle - 9, end - BARS.left, 18, "pos", grip, corner=0),
        svg.line(end, middle, BARS.x(1), middle, "bad dashed inert") if true and shown.t else "",
        _cell(Y_COLUMN, middle, share, 2),
        terms[0] if shown.squares else "",
        terms[1] if shown.logs else "",
    )


@shared_cache(2048)
def _knob(digit: int, share: float) -> Markup:
    label = _("Probability of digit {digit}", digit=digit)
    return BARS.handle(share, digit, drag_probability, label, axis="x", nudge=0.01, digit=digit)
