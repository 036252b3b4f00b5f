"""The opening scene, from score to exponential to probability, and the one on temperature."""

import math
from functools import lru_cache

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import (
    NOTHING,
    factor,
    formula,
    fraction,
    join,
    note,
    percent,
    short,
    subscript,
)
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.powers import power_axis
from neuron_lab.draw.reveal import html_part, told
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, control, group
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook.softmax import stable_softmax
from nncore.activations import softmax
from nncore.floats import Array
from pages.softmax.columns import (
    Drawing,
    columns_panel,
    exponential_column,
    probability_column,
    score_column,
    share_column,
)
from pages.softmax.figures import class_names, exponents, score_controls, winners, written_fraction
from pages.softmax.maths import naive_softmax, tempered_softmax
from pages.softmax.settings import COLDEST, HOTTEST, Learner, add_to_all, drag_temperature

NAMED_AT = 2.5  # the temperature at which the curves bear their names
TEMPERATURES = np.geomspace(COLDEST, HOTTEST, 61)
GROWTH = Plane(44, 30, 266, 300, (-6, 6), (-10, 60))


def shares(state: Learner) -> View:
    y = state.settings.y
    drawings: dict[Drawing, float] = {score_column: 1.35}
    if told(state, "share"):
        drawings[share_column] = 1.2
    if state.shows("exponential"):
        drawings[exponential_column] = 1
    if state.shows("probability"):
        drawings[probability_column] = 1.05
    width = 420 if state.narrow else 220 + 130 * len(drawings) if state.guided else 900
    remark = _("exp(a) is e ≈ 2.718 to the power a. It is always positive, and grows with a.")
    steps = (button(s, add_to_all, name="scores", amount=by) for s, by in (("−1", -1), ("+1", 1)))
    adding = html_part(state, "classes", group(_("Add the same to every score"), *steps))
    return View(
        picture=[
            columns_panel(state, width, drawings),
            _growth(state) if told(state, "curve") else NOTHING,
        ],
        summary=_favourite(state, y),
        working=[
            _written_share(state) if told(state, "share") else written_fraction(state, y),
            _remark(state, remark),
        ],
        controls=[*score_controls(state), adding, control(state, "temperature")],
        code=_as_code(state),
    )


def _as_code(state: Learner) -> Call:
    return Call(stable_softmax, (np.divide(state.settings.scores, state.settings.temperature),))


def _written_share(state: Learner) -> Markup:
    scores, k = state.settings.scores, state.settings.picked
    terms = " + ".join([short(scores[0]), *map(factor, scores[1:])])
    total = short(round(sum(scores), 10))
    return formula(fraction(short(scores[k]), terms), " = ", fraction(short(scores[k]), total))


def _growth(state: Learner) -> Markup:
    """The curve of exp, with a dot for each score. A question covers only its left half."""
    low, high = GROWTH.xs[0], math.log(GROWTH.ys[1])
    left, right = np.linspace(low, 0, 12), np.linspace(0, high, 30)
    dots = [
        svg.circle(*GROWTH.at(a, math.exp(a)), 5, "pos" + " result" * (a < 0))
        for a in state.settings.scores
        if low <= a <= high
    ]
    curves = (
        GROWTH.curve(left, np.exp(left), "pos result"),
        GROWTH.curve(right, np.exp(right), "pos"),
    )
    return svg.panel(
        320, 372, GROWTH.axes(_("Score a"), "exp(a)", 3), *curves, *dots, label="exp(a)"
    )


def _remark(state: Learner, usual: str) -> Markup:
    if state.guided:
        return NOTHING
    if "max" in exponents(state)[1]:
        return note(_("Scores like these strain exp, so the largest is first taken off them all."))
    rounded = _("exp is never 0, but a computer rounds a number this small to 0.")
    return note(usual if naive_softmax(exponents(state)[0]).y.all() else rounded)


def _favourite(state: Learner, y: Array) -> str:
    best, share = winners(state.settings), percent(min(y.max(), 1 - 1e-9))  # never 100%
    names = ", ".join(best)
    if state.settings.scene == "bars" and not state.shows("probability"):
        return _("Highest score: {names}.", names=names)
    if len(best) > 1:
        return _("{names} tie for first, with {share} each.", names=names, share=share)
    return _("{names} is the most likely, at {share}.", names=names, share=share)


def temperature(state: Learner) -> View:
    settings, y = state.settings, state.settings.y
    width, height = (380, 300) if state.narrow else (480 if state.guided else 590, 400)
    logs = math.log10(COLDEST), math.log10(HOTTEST)
    plane = Plane(44, 34, width - 68, height - 90, logs, (0, 1))
    at, k = math.log10(settings.temperature), settings.picked
    names = class_names(settings)
    x, side = plane.x(at), -1 if at > 1.3 else 1
    shapes = [
        _temperature_axes(plane),
        plane.surface(drag_temperature, _("Choose a temperature")),
        svg.group(
            _curves(plane, settings.scores, k),
            *_curve_names(plane, settings.scores, names, k),
            svg.line(x, plane.top, x, plane.y(0), "focus dashed"),
            *(svg.circle(x, height, 4, "pos") for height in plane.y(y).tolist()),
            svg.circle(x, plane.y(y[k]), 7, "focus"),
            svg.text(
                x + 12 * side,
                plane.y(y[k]) + (18 if y[k] > 0.9 else -18),
                names[k] if names else f"y{subscript(k + 1)}",
                "focus bold halo " + ("start" if side > 0 else "end"),
            ),
            cls="result inert",
        ),
        plane.handle(at, 0, drag_temperature, _("Temperature T"), axis="x", nudge=0.1),
    ]
    order = _("The curves never cross: T changes how sure the answer is, but not the order.")
    return View(
        picture=[
            svg.panel(width, height, *shapes, label=_("Each probability at every temperature")),
            columns_panel(state, 380 if state.narrow else 300, {probability_column: 1})
            if state.shows("probability")
            else NOTHING,
        ],
        summary=_(
            "At T = {t}, {verdict}", t=short(settings.temperature), verdict=_favourite(state, y)
        ),
        working=[written_fraction(state, y), _remark(state, order)],
        controls=[control(state, "temperature"), *score_controls(state)],
        code=_as_code(state),
    )


@shared_cache()
def _temperature_axes(plane: Plane) -> Markup:
    axes = power_axis(plane, _("Temperature T"), _("Probability"), {0: "0", 0.5: "0.5", 1: "1"})
    sharp = svg.text(plane.left, plane.y(0) + 40, _("sharp"), "start small muted")
    even = svg.text(plane.left + plane.width, plane.y(0) + 40, _("even"), "end small muted")
    return axes + sharp + even


def _curve_names(
    plane: Plane, scores: tuple[float, ...], names: list[str], picked: int
) -> list[Markup]:
    """Under each curve but the picked one, at a temperature where the curves lie well apart."""
    heights, labels, above = plane.y(softmax(np.divide(scores, NAMED_AT))), [], 0.0
    for k in heights.argsort().tolist():
        if names and k != picked:
            above = max(heights[k] + 12, above + 16)
            labels.append(
                svg.text(plane.x(math.log10(NAMED_AT)), above, names[k], "pos small halo start")
            )
    return labels


@lru_cache(maxsize=128)
def _curves(plane: Plane, scores: tuple[float, ...], picked: int) -> Markup:
    xs, curves = np.log10(TEMPERATURES), tempered_softmax(scores, TEMPERATURES[:, None]).T
    lines = [plane.curve(xs, curve, "pos") for curve in curves]
    return join([*lines, plane.curve(xs, curves[picked], "focus thick")])
