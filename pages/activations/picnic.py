"""The picnic's neuron, with sunshine as an amount and a lamp that can be dimmed."""

import math

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, brief, short, sign_tone
from neuron_lab.draw.network import neuron
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.reveal import part
from neuron_lab.lesson.language import _
from pages.activations.curves import dot, graph, move_input, output_range, rail
from pages.activations.settings import Learner

LEVEL = 62  # the height at which the signal runs from the sun to the lamp


def picnic_panel(state: Learner, a: float, y: float) -> Markup:
    name, w, b, x = (getattr(state.settings, key) for key in ("activation", "w", "b", "x"))
    width, height = 420 if state.narrow else 540, 170 * state.shows("graph")
    plot = Plane(40, 148, width - 70, height, (0, 1), (-0.12, 1.12))
    track, curves = plot.top + height + 42 if height else 160, NOTHING
    if height:
        curves = part(
            state,
            "graph",
            plot.axes("", "y", 0.2, 0.5),
            graph(plot, "step", "muted dashed", w, b) if state.shows("step") else "",
            graph(plot, name, "pos thick", w, b, is_result=False),
            svg.line(plot.x(x), plot.top, plot.x(x), track, "focus thin faint result"),
            svg.group(dot(plot, x, y), cls="result"),
        )
    return svg.panel(
        width,
        track + 36,
        _machine(state, width, a, y),
        curves,
        rail(plot, track, x, move_input, _("Sunshine x"), nudge=0.05),
        svg.text(plot.left, track + 25, _("0: overcast"), "start small muted"),
        svg.text(plot.x(0.5), track + 25, _("Sunshine x")),
        svg.text(plot.x(1), track + 25, _("1: clear sky"), "end small muted"),
        label=_("Sunshine goes through the neuron to a lamp"),
    )


def _machine(state: Learner, width: float, a: float, y: float) -> Markup:
    settings = state.settings
    sun, total, box, lamp = 46, 0.44 * width, 0.66 * width, width - 44
    icon = Plane(box - 23, LEVEL - 20, 46, 40, (-6, 6), output_range(settings.activation))
    rule = svg.text(box, LEVEL, "a > 0?")
    if settings.activation != "step":
        rule = graph(icon, settings.activation, "pos", is_result=False) + svg.text(box, 10, "h")
    middle = (sun + total + 12) / 2
    return svg.group(
        _glowing(sun, settings.x, short(settings.x, 2), "c5"),
        svg.text(sun, 10, _("Sunshine x")),
        svg.arrow(sun + 42, LEVEL, total - 29, LEVEL, "muted"),
        part(
            state,
            "weights",
            svg.text(middle, LEVEL - 16, f"w = {short(settings.w, 1)}", sign_tone(settings.w)),
            svg.text(middle, LEVEL + 18, f"b = {short(settings.b, 1)}", sign_tone(settings.b)),
        ),
        neuron((total, LEVEL), short(a, 1), radius=27),
        svg.text(total, 10, _("sum a")),
        svg.arrow(total + 28, LEVEL, box - 32, LEVEL, "muted"),
        part(state, "rule", svg.rect(box - 30, LEVEL - 26, 60, 52, "muted hollow", corner=8), rule),
        svg.arrow(box + 31, LEVEL, lamp - 40, LEVEL, "muted"),
        neuron((lamp, LEVEL), "?"),
        svg.group(_glowing(lamp, y, short(y) if y in (0, 1) else brief(y), "pos"), cls="result"),
        svg.text(lamp, 10, _("Picnic y")),
    )


def _glowing(x: float, brightness: float, words: str, tone: str) -> Markup:
    """A disc whose colour and rays grow with a brightness from 0 to 1."""
    level = min(max(brightness, 0), 1)
    turns = ((math.cos(k * math.pi / 6), math.sin(k * math.pi / 6)) for k in range(12))
    reach = 3 + 7 * level
    rays = "".join(
        f"M{x + 29 * u:.1f} {LEVEL + 29 * v:.1f}l{reach * u:.1f} {reach * v:.1f}" for u, v in turns
    )
    return svg.group(
        svg.path(rays, f"line thick {tone}", f' opacity="{0.2 + 0.8 * level:.2f}"'),
        svg.circle(x, LEVEL, 25, "muted hollow"),
        svg.circle(x, LEVEL, 24, tone, f' fill-opacity="{0.5 * level:.2f}"'),
        svg.text(x, LEVEL, words, "bold"),
    )
