"""The opening scene, from score to exponential to probability, and the one on temperature."""

import math
from functools import lru_cache

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import join, note, percent, short, subscript
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.powers import power_axis
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, control, group
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from nncore.floats import Array
from pages.softmax.figures import (
    amount_bars,
    bands,
    exponents,
    number,
    probability_panel,
    rows_of,
    score_controls,
    score_panel,
    winners,
    written_fraction,
)
from pages.softmax.maths import naive_softmax, tempered_softmax
from pages.softmax.settings import COLDEST, HOTTEST, Learner, add_to_all, drag_temperature

TEMPERATURES = np.geomspace(COLDEST, HOTTEST, 61)
FULL_BAR = 150  # about exp(5). Below it the scale holds still, so that the bars are seen to grow


def shares(state: Learner) -> View:
    settings, rows = state.settings, rows_of(state)
    y, (a, name) = settings.y, exponents(state)
    exponentials = naive_softmax(a).exponentials
    words = [number(value) for value in exponentials.tolist()]
    full = 1 if "max" in name else max(FULL_BAR, exponentials.max())
    bars = amount_bars(rows, exponentials, full, words)
    remark = _("exp(a) is e ≈ 2.718 to the power a. It is always positive, and grows with a.")
    steps = (button(s, add_to_all, name="scores", amount=by) for s, by in (("−1", -1), ("+1", 1)))
    adding = group(_("Add the same to every score"), *steps)
    return View(
        picture=[
            score_panel(state),
            rows.panel(_("Exponential exp({a})", a=name), bands(rows, settings.picked), bars),
            probability_panel(state, y),
        ],
        summary=_favourite(state, y),
        working=[written_fraction(state, y), _remark(state, remark)],
        controls=[*score_controls(state), adding, control(state, "temperature")],
    )


def _remark(state: Learner, usual: str) -> Markup:
    if "max" in exponents(state)[1]:
        return note(_("Scores like these strain exp, so the largest is first taken off them all."))
    rounded = _("exp is never 0, but a computer rounds a number this small to 0.")
    return note(usual if naive_softmax(exponents(state)[0]).y.all() else rounded)


def _favourite(state: Learner, y: Array) -> str:
    first, share = winners(state.settings.scores), percent(min(y.max(), 1 - 1e-9))  # never 100%
    if "," in first:
        return _("Classes {k} tie for first, with {share} each.", k=first, share=share)
    return _("Class {k} is the most likely, at {share}.", k=first, share=share)


def temperature(state: Learner) -> View:
    settings, y = state.settings, state.settings.y
    width, height = (340, 300) if state.narrow else (590, 408)
    logs = math.log10(COLDEST), math.log10(HOTTEST)
    plane = Plane(44, 34, width - 68, height - 90, logs, (0, 1))
    at, k = math.log10(settings.temperature), settings.picked
    x, side = plane.x(at), -1 if at > 0.5 else 1
    shapes = [
        _temperature_axes(plane),
        plane.surface(drag_temperature, _("Choose a temperature")),
        svg.group(
            _curves(plane, settings.scores, k),
            svg.line(x, plane.top, x, plane.y(0), "focus dashed"),
            *(svg.circle(x, height, 4, "pos") for height in plane.y(y).tolist()),
            svg.circle(x, plane.y(y[k]), 7, "focus"),
            svg.text(
                x + 26 * side,
                plane.y(y[k]) + (18 if y[k] > 0.9 else -18),
                f"y{subscript(k + 1)}",
                "focus bold halo",
            ),
            cls="result inert",
        ),
        plane.handle(at, 0, drag_temperature, _("Temperature T"), axis="x", nudge=0.1),
    ]
    order = _("The curves never cross: T changes how sure the answer is, but not the order.")
    return View(
        picture=[
            svg.panel(width, height, *shapes, label=_("Each probability at every temperature")),
            probability_panel(state, y),
        ],
        summary=f"T = {short(settings.temperature)} · {_favourite(state, y)}",
        working=[written_fraction(state, y), _remark(state, order)],
        controls=[control(state, "temperature"), *score_controls(state)],
    )


@shared_cache()
def _temperature_axes(plane: Plane) -> Markup:
    axes = power_axis(plane, _("Temperature T"), _("Probability"), {0: "0", 0.5: "0.5", 1: "1"})
    sharp = svg.text(plane.left, plane.y(0) + 40, _("sharp"), "start small muted")
    even = svg.text(plane.left + plane.width, plane.y(0) + 40, _("even"), "end small muted")
    return axes + sharp + even


@lru_cache(maxsize=128)
def _curves(plane: Plane, scores: tuple[float, ...], picked: int) -> Markup:
    xs, curves = np.log10(TEMPERATURES), tempered_softmax(scores, TEMPERATURES[:, None]).T
    lines = [plane.curve(xs, curve, "pos") for curve in curves]
    return join([*lines, plane.curve(xs, curves[picked], "focus thick")])
