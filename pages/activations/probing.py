"""A probe that slides along one activation, or along several laid over each other."""

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import column, note, short, tag
from neuron_lab.draw.plane import Plane, Point
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import View
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES
from nncore.activations import ACTIVATIONS
from pages.activations.curves import dot, flat_zones, graph, is_flat, output_range, rail, steady
from pages.activations.maths import rise
from pages.activations.neuron import opened_neuron, written_slope, written_value
from pages.activations.settings import ActivationSettings, Learner

NUDGE = 0.01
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


@changes("a")
def move_probe(state: Learner, x: float) -> None:
    state.set(a=round(x * 20) / 20)


def probe(state: Learner) -> View:
    settings = state.settings
    name, a = settings.activation, settings.a
    y, slope = float(settings.h.function(a)), float(settings.h.derivative(a))
    values, slopes = _plots(state.narrow, output_range(name))
    tangent = values.curve((a - 2, a + 2), (y - 2 * slope, y + 2 * slope), "focus")
    marks = values.clip(tangent), dot(values, a, y), dot(slopes, a, slope)
    backdrop = _one_curve(values, slopes, name)
    return View(
        picture=[
            _figure(values, slopes, a, backdrop, *marks),
            column(
                svg.panel(320, 150, opened_neuron(name, a, y, 0), label=_("Inside the neuron")),
                tag("p", _(CHARACTERS[name]), cls="remark"),
                tag("p", _nudged(settings), cls="remark result"),
                width=320,
            ),
        ],
        summary=_verdict(name, a, y, slope),
        working=[written_value(name, a, y), written_slope(name, a, y, slope)],
        toolbar=controls(state, "activation"),
        controls=controls(state, "a"),
    )


def compare(state: Learner) -> View:
    a, shown = state.settings.a, state.settings.shown
    values, slopes = _plots(state.narrow, (-1.5, 2.5))
    readings = {
        name: (float(ACTIVATIONS[name].function(a)), float(ACTIVATIONS[name].derivative(a)))
        for name in shown
    }
    marks = [
        plot.clip(*(plot.points((a, pair[i]), KINDS[name], 7) for name, pair in readings.items()))
        for i, plot in enumerate((values, slopes))
    ]
    backdrop = _overlaid(values, slopes, shown)
    outputs = (f"{_(ACTIVATION_NAMES[name])} {short(y, 3)}" for name, (y, _s) in readings.items())
    return View(
        picture=[_figure(values, slopes, a, backdrop, *marks), _table(readings)],
        summary=_("At a = {a}: {outputs}.", a=short(a), outputs=_("; ").join(outputs)),
        working=[note(_("At a jump, the filled dot is the value and the hollow one is not."))],
        toolbar=controls(state, "shown"),
        controls=controls(state, "a"),
    )


def _plots(narrow: bool, ys: Point) -> tuple[Plane, Plane]:
    width = 336 if narrow else 540
    return Plane(46, 26, width, 216, (-6, 6), ys), Plane(46, 314, width, 78, (-6, 6), (-0.15, 1.15))


def _figure(values: Plane, slopes: Plane, a: float, backdrop: Markup, *marks: Markup) -> Markup:
    x = values.x(min(max(a, -6), 6))
    return svg.panel(
        values.width + 64,
        432,
        backdrop,
        svg.line(x, values.top, x, slopes.top + slopes.height, "focus thin faint"),
        svg.group(*marks, cls="result"),
        svg.rect(
            values.left, values.top, values.width, values.height, "surface", values.grip(move_probe)
        ),
        rail(values, 277, a, move_probe, _("Move the probe")),
        label=_("The activation, and its slope beneath"),
    )


def _axes(values: Plane, slopes: Plane) -> Markup:
    span = values.ys[1] - values.ys[0]
    y_step = 0.5 if span < 2 else 1 if span < 5 else 2
    return values.axes("", _("output y = h(a)"), 2, y_step) + slopes.axes(
        _("sum a"), _("slope h′(a)"), 2, 0.5
    )


@shared_cache()
def _one_curve(values: Plane, slopes: Plane, name: str) -> Markup:
    return svg.group(
        _axes(values, slopes),
        flat_zones(values, name),
        flat_zones(slopes, name, named=False),
        graph(values, name, "pos thick"),
        graph(slopes, name, "focus", slope=True),
    )


@shared_cache(64)
def _overlaid(values: Plane, slopes: Plane, shown: tuple[str, ...]) -> Markup:
    curves = (
        graph(plot, name, _style(name), slope=plot is slopes)
        for name in shown
        for plot in (values, slopes)
    )
    return svg.group(_axes(values, slopes), *curves)


def _style(name: str) -> str:
    return f"c{KINDS[name]} {STROKES.get(name, 'thick')}"


def _table(readings: dict[str, tuple[float, float]]) -> Markup:
    rows = [svg.text(218, 16, "h(a)", "muted"), svg.text(290, 16, "h′(a)", "muted")]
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
        320, 36 + 44 * len(readings), *rows, label=_("Each value and slope at the probe")
    )


def _nudged(settings: ActivationSettings) -> str:
    gain = rise(settings.h, settings.a, NUDGE)
    return _(
        "The slope says how fast y rises. Add {nudge} to a, and y gains {rise}: that is {rate} times as much.",
        nudge=NUDGE,
        rise=short(gain, 5),
        rate=short(gain / NUDGE, 3),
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
