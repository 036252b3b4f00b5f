"""Reading the value and slope of one activation, or of several laid over each other."""

import math

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, column, note, short, tag
from neuron_lab.draw.plane import Plane, Point
from neuron_lab.draw.reveal import part, told
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.own_code import uses_own, yours
from neuron_lab.lesson.parts import Call, View
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES
from neuron_lab.textbook import basics
from nncore.activations import ACTIVATIONS
from pages.activations.curves import (
    dot,
    flat_zones,
    graph,
    is_flat,
    move_along,
    output_range,
    rail,
    steady,
)
from pages.activations.maths import rise
from pages.activations.neuron import opened_neuron, written_slope, written_value
from pages.activations.powers import powers_panel
from pages.activations.settings import ActivationSettings, Learner

RUN = 0.01
OWN_SUMS = np.arange(-120, 121) / 20  # every place where the knob can stop
CHARACTERS = {
    "step": N_("The perceptron's rule: all or nothing. It never says how close the sum came."),
    "sigmoid": N_("A smooth step from 0 to 1. In its formula, exp(a) is e ≈ 2.718 to the power a."),
    "relu": N_("The rectified linear unit lets a positive sum through and turns the rest into 0."),
    "identity": N_("It changes nothing. It suits an output that may be any number."),
    "tanh": N_("Shaped like sigmoid, but it runs from −1 to 1 and passes through 0."),
    "leaky_relu": N_("ReLU that lets a tenth of a negative sum through, so it is never flat."),
}
# Each curve's class gives it a colour and a marker. Of two that coincide, the upper is dashed.
KINDS = {"step": 7, "sigmoid": 1, "relu": 0, "identity": 5, "tanh": 2, "leaky_relu": 6}
STROKES = {"identity": "", "leaky_relu": "thick dashed"}

Plots = tuple[Plane, ...]  # the values, and the slopes beneath them if those are on show


def one_curve(state: Learner) -> View:
    settings = state.settings
    name, a = settings.activation, settings.a
    if told(state, "powers"):
        power = short(math.exp(min(a, 700)), 3)
        return View(picture=[powers_panel(state.narrow, a)], summary=f"exp({short(a)}) = {power}")
    if uses_own(state, name):
        return _own_curve(state)
    y, slope = float(settings.h.function(a)), float(settings.h.derivative(a))
    plots = _plots(state, output_range(name))
    values = plots[0]
    tangent = values.curve((a - 2, a + 2), (y - 2 * slope, y + 2 * slope), "focus")
    stair = values.curve((a, a + 1, a + 1), (y, y, y + slope), "focus thin dashed")
    run = svg.text(values.x(a + 0.5), values.y(y) + 12, 1, "small focus")
    marks = [
        part(state, "tangent", values.clip(tangent, *[stair, run] * ("tangent" in state.lit))),
        *map(dot, plots, (a, a), (y, slope), strict=False),
    ]
    if not state.shows("slopes"):
        marks.append(_reading(state, values, y, slope))
    backdrop = _backdrop(plots, name, state.shows("zones"), not state.guided)
    inside = column(
        svg.panel(320, 150, opened_neuron(name, a, y, 0), label=_("Inside the neuron")),
        tag("p", _(CHARACTERS[name]), cls="remark"),
        tag("p", _measured(settings), cls="remark result"),
        width=320,
    )
    return View(
        picture=[
            _figure(state, plots, a, backdrop, *marks),
            inside if state.shows("inside") else NOTHING,
        ],
        summary=_verdict(name, a, y, slope),
        working=[
            written_value(name, a, y),
            written_slope(name, a, y, slope) if state.shows("slopes") else NOTHING,
        ],
        toolbar=controls(state, "activation"),
        controls=controls(state, "a"),
        code=Call(getattr(basics, name), (a,)),
    )


def _own_curve(state: Learner) -> View:
    """The learner's function, over a dashed copy of the right one."""
    name, a = state.settings.activation, state.settings.a
    plots, sums = _plots(state, output_range(name)), np.append(OWN_SUMS, a)
    ys = yours(state, name, (sums,), state.settings.h.function(sums))
    values, y = plots[0], float(ys[-1])
    backdrop = _axes(plots) + graph(values, name, "muted dashed", is_result=False)
    curve = values.clip(values.curve(OWN_SUMS, ys[:-1], "pos thick"))
    marks = curve, dot(values, a, y), _reading(state, values, y, 0)
    return View(
        picture=[_figure(state, plots, a, backdrop, *marks)],
        summary=_("At a = {a} your function gives {y}.", a=short(a), y=short(y)),
    )


def compare(state: Learner) -> View:
    a, shown = state.settings.a, state.settings.shown
    plots = _plots(state, (-1.5, 2.5))
    readings = {
        name: (float(ACTIVATIONS[name].function(a)), float(ACTIVATIONS[name].derivative(a)))
        for name in shown
    }
    marks = [
        plot.clip(*(plot.points((a, pair[i]), KINDS[name], 7) for name, pair in readings.items()))
        for i, plot in enumerate(plots)
    ]
    if not state.shows("table"):
        marks += (
            svg.text(
                56, 42 + 22 * row, _(ACTIVATION_NAMES[name]), f"start bold halo c{KINDS[name]}"
            )
            for row, name in enumerate(shown)
        )
    backdrop = _overlaid(plots, shown)
    outputs = (f"{_(ACTIVATION_NAMES[name])} {short(y, 3)}" for name, (y, _s) in readings.items())
    return View(
        picture=[
            _figure(state, plots, a, backdrop, *marks),
            _table(readings) if state.shows("table") else NOTHING,
        ],
        summary=_("At a = {a}: {outputs}.", a=short(a), outputs=_("; ").join(outputs)),
        working=[note(_("At a jump, the filled dot is the value and the hollow one is not."))],
        toolbar=controls(state, "shown"),
        controls=controls(state, "a"),
    )


def _plots(state: Learner, ys: Point) -> Plots:
    width = 336 if state.narrow else 540
    if not state.shows("slopes"):
        return (Plane(46, 26, width, 230 if state.narrow else 280, (-6, 6), ys),)
    return Plane(46, 26, width, 216, (-6, 6), ys), Plane(46, 314, width, 78, (-6, 6), (-0.15, 1.15))


def _figure(state: Learner, plots: Plots, a: float, backdrop: Markup, *marks: Markup) -> Markup:
    values = plots[0]
    x, track = values.x(min(max(a, -6), 6)), values.top + values.height + 35
    bottom = max(plots[-1].top + plots[-1].height, track)
    return svg.panel(
        values.width + 64,
        bottom + 40,
        backdrop,
        # A guide leaves the curve uncovered, and this line would mark its value.
        svg.line(x, values.top, x, bottom, "focus thin faint" + " result" * state.guided),
        svg.group(*marks, cls="result"),
        svg.rect(
            values.left, values.top, values.width, values.height, "surface", values.grip(move_along)
        ),
        rail(values, track, a, move_along, _("Move the sum")),
        svg.text(values.x(0), bottom + 31, f"{_('sum a')} = {short(a)}"),
        label=_("The output for every sum"),
    )


def _reading(state: Learner, values: Plane, y: float, slope: float) -> Markup:
    right, words = values.left + values.width, _("slope = {slope}", slope=short(slope, 3))
    return svg.group(
        svg.text(values.x(0) + 10, 12, f"y = {short(y, 3)}", "bold pos"),
        part(state, "tangent", svg.text(right, 12, words, "end bold focus")),
    )


def _axes(plots: Plots) -> Markup:
    span = plots[0].ys[1] - plots[0].ys[0]
    y_step = 0.5 if span < 2 else 1 if span < 5 else 2
    beneath = (plot.axes("", _("slope h′(a)"), 2, 0.5) for plot in plots[1:])
    return svg.group(plots[0].axes("", _("output y = h(a)"), 2, y_step), *beneath)


@shared_cache()
def _backdrop(plots: Plots, name: str, zones: bool, is_result: bool) -> Markup:
    return svg.group(
        _axes(plots),
        *(flat_zones(plot, name, named=plot is plots[0]) for plot in plots if zones),
        graph(plots[0], name, "pos thick", is_result=is_result),
        *(graph(plot, name, "focus", slope=True) for plot in plots[1:]),
    )


@shared_cache(64)
def _overlaid(plots: Plots, shown: tuple[str, ...]) -> Markup:
    curves = (
        graph(plot, name, _style(name), slope=plot is not plots[0])
        for name in shown
        for plot in plots
    )
    return svg.group(_axes(plots), *curves)


def _style(name: str) -> str:
    return f"c{KINDS[name]} {STROKES.get(name, 'thick')}"


def _table(readings: dict[str, tuple[float, float]]) -> Markup:
    rows = [svg.text(218, 16, "h(a)", "muted"), svg.text(290, 16, _("slope"), "muted")]
    for index, (name, (y, slope)) in enumerate(readings.items()):
        middle = 54 + 44 * index
        rows += (
            svg.rect(0, middle - 19, 320, 38, "card", corner=6),
            svg.line(8, middle, 46, middle, _style(name)),
            svg.markers([27], [middle], KINDS[name], 7),
            svg.text(56, middle, _(ACTIVATION_NAMES[name]), "start"),
            svg.text(246, middle, steady(y, 3 if abs(y) < 10 else 1), "end bold result"),
            svg.text(312, middle, steady(slope, 3), "end result"),
        )
    return svg.panel(
        320, 36 + 44 * len(readings), *rows, label=_("Each value and slope at this sum")
    )


def _measured(settings: ActivationSettings) -> str:
    gain = rise(settings.h, settings.a, RUN)
    return _(
        "The slope says how fast y rises. Add {run} to a, and y gains {rise}: that is {rate} times as much.",
        run=RUN,
        rise=short(gain, 5),
        rate=short(gain / RUN, 3),
    )


def _verdict(name: str, a: float, y: float, slope: float) -> str:
    numbers = {"a": short(a), "y": short(y), "slope": short(slope)}
    if a == 0 and name in ("step", "relu", "leaky_relu"):
        return _(
            "At a = 0 the output is 0. A corner or a jump has no one slope: we take the left one, {slope}.",
            **numbers,
        )
    if not is_flat(name, a):
        return _("At a = {a} the output is {y} and the slope is {slope}.", **numbers)
    if name == "step":
        return _(
            "At a = {a} the output is {y}. Flat: a small change in a changes nothing.", **numbers
        )
    if name == "relu":
        return _("At a = {a} the output is 0. Dead: the slope is exactly 0.", **numbers)
    if not slope:
        numbers["slope"] = _("a speck that the computer rounds to 0")
    return _("At a = {a} the output is {y}. Saturated: the slope is only {slope}.", **numbers)
