"""The opening scene: a prediction against its target, and both losses term by term."""

from functools import lru_cache
from typing import Annotated

import numpy as np
from markupsafe import Markup
from pydantic import Field

from neuron_lab.draw import svg
from neuron_lab.draw.markup import fixed, formula, note, short, subscript, tag, toned
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import Slot, shared_cache
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import View
from nncore.floats import Array
from nncore.losses import cross_entropy, half_squared_error, mean_squared_error
from pages.loss.maths import (
    cross_entropy_terms,
    squared_error_terms,
    whole_hundredths,
    with_probability,
)
from pages.loss.settings import Learner, LossSettings

ROW = 35
BARS = Plane(70, 38, 158, 10 * ROW, (0, 1), (9.5, -0.5))
T_COLUMN, Y_COLUMN, SQUARE_COLUMN, LOG_COLUMN = 44, 262, 328, 404
CURVES = Plane(40, 30, 364, 346, (0, 1), (0, 5.4))
SHARES = np.linspace(0, 1, 21)
# The other bars are scaled from where they were gripped, so that rounding cannot pile up.
GRIPPED = Slot[Array]()


@changes("y")
def drag_probability(
    state: Learner, digit: Annotated[int, Field(ge=0, le=9)], x: float, phase: str
) -> None:
    gripped = GRIPPED.at_start(state, phase, state.settings.prediction)
    if phase == "move":
        y = with_probability(gripped, digit, round(min(max(x, 0), 1), 2))
        state.set(y=whole_hundredths(y).tolist())


def compare(state: Learner) -> View:
    settings = state.settings
    y, t = settings.prediction, settings.t
    squared, entropy = half_squared_error(y, t), cross_entropy(y, t, settings.added)
    share, total = short(y[settings.target], 8, figures=6), short(2 * squared, 5)
    inside = f"({share} + 10⁻⁷)" if settings.guard else f" {share}"
    return View(
        picture=[_table(settings, y, t), _curves(settings, y, t, squared, entropy)],
        summary=_(
            "The true digit {digit} gets probability {share}. Squared error: {squared}. Cross-entropy: {entropy}.",
            digit=settings.target,
            share=share,
            squared=short(squared, 5),
            entropy=short(entropy, 5),
        ),
        working=[
            formula(
                f"½ Σ (y − t)² = ½ × {total} = ",
                tag("b", short(squared, 5)),
                toned(
                    _(
                        "(The mean square is {sum} ÷ 10 = {mean}.)",
                        sum=total,
                        mean=short(mean_squared_error(y, t), 5),
                    ),
                    "muted whole",
                ),
            ),
            formula(f"−Σ t log y = −log{inside} = ", tag("b", short(entropy, 5), cls="bad")),
            note(_remark(settings, float(y[settings.target]))),
        ],
        controls=[
            *controls(state, "target"),
            note(_("The target t is one-hot: 1 for the true digit and 0 for the other nine.")),
            note(
                _("log undoes exp. So −log y is 0 at y = 1, and grows without limit as y nears 0.")
            ),
            *controls(state, "guard"),
        ],
        more=controls(state, "y"),
    )


def _cell(x: float, y: float, value: float, places: int, cls: str = "") -> Markup:
    """Decimals line up in a column, unless a number needs more figures."""
    is_round = round(value, places) == round(value, 15) and (not value or abs(value) > 1e-9)
    words = fixed(value, places) if is_round else short(value)
    return svg.text(x, y, words, cls + " small" * (len(words) > 7))


def _remark(settings: LossSettings, share: float) -> str:
    if not settings.sums_to_one:
        return _(
            "Your numbers add up to {sum}, so each is divided by that.",
            sum=short(sum(settings.y), 9),
        )
    if share == 0 and settings.guard:
        return _("The guard stops the loss at −log 10⁻⁷ = 16.118.")
    if share == 0:
        return _("The true digit was called impossible, and −log 0 is infinite. Try the guard.")
    return _("Squared error counts every row. Cross-entropy counts only the true digit's.")


def _table(settings: LossSettings, y: Array, t: Array) -> Markup:
    squares, logs = squared_error_terms(y, t), cross_entropy_terms(y, t, settings.added)
    terms = enumerate(np.column_stack([y, squares, logs]).tolist())
    rows = (_row(digit, digit == settings.target, *numbers) for digit, numbers in terms)
    bottom = BARS.y(10.1)
    knobs = (_knob(digit, share) for digit, share in enumerate(y.tolist()))
    return svg.panel(
        440,
        424,
        _headings(settings.target),
        _cell(SQUARE_COLUMN, bottom, squares.sum(), 4, "bold result"),
        _cell(LOG_COLUMN, bottom, logs.sum(), 4, "bold bad result"),
        *rows,
        svg.group(*knobs, cls="bar-knobs"),
        label=_("The prediction, the target and each term of the losses"),
    )


@shared_cache()
def _headings(target: int) -> Markup:
    shapes = [svg.rect(0, BARS.y(target - 0.5), 440, ROW, "good wash")]
    for digit in range(10):
        middle, tone = BARS.y(digit), "good bold" if digit == target else "muted"
        choose = gesture("click", "set", name="target", value=digit)
        shapes += [
            svg.rect(0, middle - ROW / 2, 54, ROW, "reach", choose),
            svg.text(12, middle, digit, "bold"),
            svg.text(T_COLUMN, middle, int(digit == target), tone),
            svg.line(BARS.x(0), middle, BARS.x(1), middle, "grid"),
        ]
    names = {T_COLUMN: "t", Y_COLUMN: "y", SQUARE_COLUMN: "(y − t)²", LOG_COLUMN: "−t log y"}
    return svg.group(
        *shapes,
        *(svg.text(x, 18, name) for x, name in names.items()),
        svg.text(BARS.x(0.5), 18, _("Prediction"), "muted"),
        svg.path(f"M0 {BARS.y(-0.5):g}h440M0 {BARS.y(9.5):g}h440", "line axis"),
        svg.text(12, BARS.y(10.1), "Σ", "bold"),
        svg.text(T_COLUMN, BARS.y(10.1), 1, "muted"),
        svg.text(Y_COLUMN, BARS.y(10.1), 1, "muted"),
    )


@lru_cache(maxsize=2048)
def _row(digit: int, true: bool, share: float, square: float, log: float) -> Markup:
    middle, end = BARS.y(digit), BARS.x(share)
    grip = BARS.grip(drag_probability, digit=digit)
    return svg.group(
        svg.rect(BARS.left, middle - 9, end - BARS.left, 18, "pos", grip, corner=0),
        svg.line(end, middle, BARS.x(1), middle, "bad dashed inert") if true else "",
        _cell(Y_COLUMN, middle, share, 2),
        _cell(SQUARE_COLUMN, middle, square, 4, "result" if square else "result muted"),
        _cell(LOG_COLUMN, middle, log, 4 * true, "result bad" if true else "result muted"),
    )


@shared_cache(2048)
def _knob(digit: int, share: float) -> Markup:
    label = _("Probability of digit {digit}", digit=digit)
    return BARS.handle(share, digit, drag_probability, label, axis="x", nudge=0.01, digit=digit)


def _curves(settings: LossSettings, y: Array, t: Array, squared: float, entropy: float) -> Markup:
    """Both losses as the true digit's probability changes, with the others kept in proportion."""
    digit, share = settings.target, float(y[settings.target])
    halves = squared_error_terms(with_probability(y, digit, SHARES), t).sum(axis=1) / 2
    height, label = 0 if settings.cover else min(entropy, 5), _("Slide along the curve")
    words = short(entropy, 5) + " ↑" * (entropy > 5)
    leftwards = share > 0.75
    x, top = CURVES.x(share) + (8 if leftwards else 20), max(CURVES.y(height) - 26, 44)
    return svg.panel(
        420,
        424,
        CURVES.axes(_("y{k}, the true digit's probability", k=subscript(digit)), _("Loss L")),
        _log_curve(),
        CURVES.curve(SHARES, halves, "ink dashed result"),
        svg.line(*CURVES.at(share, 0), *CURVES.at(share, height), "focus thin"),
        svg.circle(*CURVES.at(share, squared), 6, "hollow ink result"),
        svg.text(x, top, words, f"bad bold halo result {'end' if leftwards else 'start'}"),
        CURVES.handle(share, height, drag_probability, label, nudge=0.01, digit=digit),
        label=_("Both losses against the true digit's probability"),
    )


@shared_cache()
def _log_curve() -> Markup:
    shares = np.geomspace(np.exp(-CURVES.ys[1]), 1, 48)
    return svg.group(
        CURVES.curve(shares, cross_entropy_terms(shares, 1), "bad thick result"),
        svg.line(210, 70, 240, 70, "bad thick"),
        svg.text(250, 70, _("Cross-entropy"), "bad start"),
        svg.line(210, 96, 240, 96, "ink dashed"),
        svg.text(250, 96, _("Squared error"), "start"),
    )
