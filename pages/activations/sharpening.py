"""y = h(wx + b): the bias slides the curve, and the weight squeezes it into a step."""

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, factor, formula, short, sign_tone
from neuron_lab.draw.network import neuron, wires
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.reveal import told
from neuron_lab.lesson.cache import Slot
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook import activations as textbook
from neuron_lab.textbook import basics
from pages.activations.curves import BOUNDED, dot, flat_zones, graph, move_input, rail
from pages.activations.neuron import opened_neuron, written_value
from pages.activations.picnic import picnic_panel
from pages.activations.settings import LIMIT, ActivationSettings, Learner

STEEP_SUM = 2  # the knob that sets the weight marks where the sum has this value
STEEPEST_DRAG = 40
NEAR = 0.2  # how far from the middle the summary reads the curve

_gripped_middle = Slot[float]()


@changes("b")
def shift(state: Learner, x: float, phase: str) -> None:
    if phase == "move":
        state.set(b=round(min(max(-state.settings.w * x, -LIMIT), LIMIT), 2))


@changes("w")
def steepen(state: Learner, x: float, phase: str) -> None:
    # The middle stays where it was gripped, so that rounding cannot make it creep.
    middle = _gripped_middle.at_start(state, phase, min(max(state.settings.middle, -4), 4))
    if phase == "move":
        size = round(STEEP_SUM / max(abs(x - middle), STEEP_SUM / STEEPEST_DRAG), 2)
        w = size if x >= middle else -size
        state.set_unlocked(w=w, b=round(-w * middle, 2))


def sharpen(state: Learner) -> View:
    settings = state.settings
    name, w, b, x = settings.activation, settings.w, settings.b, settings.x
    a = settings.weighted_sum
    y = float(settings.h.function(a))
    return View(
        picture=[picnic_panel(state, a, y)]
        if told(state, "picnic")
        else [_plot(state, y), _neuron(settings, a, y)]
        if state.shows("knobs")
        else [NOTHING],
        summary=_(
            "Sunshine {x} gives the sum {a}, and the lamp shows {y}.",
            x=short(x),
            a=short(a),
            y=short(y, 2),
        )
        if told(state, "picnic")
        else _steepness(settings),
        working=[
            formula(f"a = wx + b = {short(w)} × {factor(x)} + {factor(b)} = {short(a)}"),
            written_value(name, a, y) if state.shows("value") else NOTHING,
        ],
        toolbar=controls(state, "activation"),
        controls=controls(state, "w", "b", "x"),
        code=Call(textbook.neuron, (x, w, b, getattr(basics, name))),
    )


def _plot(state: Learner, y: float) -> Markup:
    settings = state.settings
    name, w, b, x = settings.activation, settings.w, settings.b, settings.x
    plot = Plane(46, 26, 336 if state.narrow else 540, 326, (-4, 4), BOUNDED.get(name, (-2, 4)))
    shapes = [
        plot.axes("", "y = h(wx + b)", 1, 0.5 if name in BOUNDED else 1),
        flat_zones(plot, name, w, b),
        svg.group(graph(plot, "step", "muted dashed", w, b) if name == "sigmoid" else ""),
        graph(plot, name, "pos thick", w, b),
        svg.line(plot.x(x), plot.top, plot.x(x), 390, "focus thin faint"),
        svg.group(dot(plot, x, y, "ink"), cls="result"),
        svg.text(plot.left + plot.width / 2, 418, _("input x")),
        rail(plot, 390, x, move_input, _("Move the input")),
        *_knobs(plot, settings),
    ]
    return svg.panel(plot.width + 64, 432, *shapes, label=_("The output for every input"))


def _knobs(plot: Plane, settings: ActivationSettings) -> list[Markup]:
    steep = (STEEP_SUM - settings.b) / settings.w if settings.w else plot.xs[1]
    knobs = (
        ("b", settings.middle, 0, shift, _("Slide the curve")),
        ("w", steep, STEEP_SUM, steepen, _("Make the curve steeper or gentler")),
    )
    shapes = []
    for letter, x, a, action, label in knobs:
        x, y = min(max(x, plot.xs[0]), plot.xs[1]), float(settings.h.function(a))
        shapes += [
            svg.text(plot.x(x) + (26 if x < 3 else -26), plot.y(y) + 18, letter, "focus bold halo"),
            plot.handle(x, y, action, label, axis="x", nudge=0.05),
        ]
    return shapes


def _neuron(settings: ActivationSettings, a: float, y: float) -> Markup:
    w, b, x = settings.w, settings.b, settings.x
    return svg.panel(
        320,
        270,
        wires([((50, 36), (50, 130)), ((220, 36), (74, 134))], [w, b]),
        opened_neuron(settings.activation, a, y, 120),
        neuron((50, 36), short(x, 2), x, radius=28),
        neuron((220, 36), "1", 1, radius=20),
        svg.text(9, 36, "x"),
        svg.text(58, 82, f"w = {short(w, 2)}", f"start halo {sign_tone(w)}"),
        svg.text(162, 102, f"b = {short(b, 2)}", f"start halo {sign_tone(b)}"),
        label=_("Inside the neuron"),
    )


def _steepness(settings: ActivationSettings) -> str:
    if not settings.w:
        y = short(float(settings.h.function(settings.b)))
        return _("With no weight the input does not count: y is always {y}.", y=y)
    before, after = settings.h.function([-NEAR * settings.w, NEAR * settings.w]).tolist()
    return _(
        "The sum is 0 at x = {middle}. Within {near} on either side, y goes from {before} to {after}.",
        middle=short(settings.middle, 2),
        near=NEAR,
        before=short(before, 3),
        after=short(after, 3),
    )
