"""One activation applied to a whole list of sums, each on its own."""

import numpy as np

from neuron_lab.draw import svg
from neuron_lab.draw.markup import short, sign_tone, subscript
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook import basics
from pages.activations.curves import (
    BOUNDED,
    dot,
    flat_zones,
    graph,
    is_flat,
    output_range,
    rail,
    steady,
)
from pages.activations.settings import Learner


@changes("sums")
def move_sum(state: Learner, index: int, x: float) -> None:
    sums = state.settings.sums
    state.set(sums=[round(x, 1) if i == index else a for i, a in enumerate(sums)])


def layer(state: Learner) -> View:
    name, sums = state.settings.activation, state.settings.sums
    outputs = state.settings.h.function(sums).tolist()
    ys = output_range(name)
    height = 360 - 32 * max(len(sums), 4)
    width, beside = (270, 72) if state.narrow else (380, 200) if state.guided else (520, 330)
    plot = Plane(46, 26, width, height, (-6, 6), ys)
    bars = Plane(plot.left + plot.width + 12, 26, beside, height, (0, len(sums)), ys)
    shapes = [
        plot.axes("", "y = h(a)", 2, 0.5 if ys[1] - ys[0] < 2 else 1 if name in BOUNDED else 2),
        flat_zones(plot, name) if state.shows("zones") else "",
        graph(plot, name, "pos thick"),
        svg.line(bars.left, bars.y(0), bars.left + bars.width, bars.y(0), "muted thin"),
    ]
    results, rails, crowded = [], [], beside / len(sums) < 18
    for index, (a, y) in enumerate(zip(sums, outputs, strict=True)):
        row, (x, top), middle = height + 68 + 32 * index, plot.at(a, y), bars.x(index + 0.5)
        half, number = min(0.3 * bars.width / len(sums), 26), subscript(index + 1)
        reading = steady(y, 2) if state.narrow else f"h({short(a)}) = {short(y)}"
        results += [
            svg.path(f"M{x:.1f} {row}V{top:.1f}H{middle:.1f}", "line focus thin dashed"),
            svg.rect(middle - half, bars.y(0), 2 * half, top - bars.y(0), sign_tone(y)),
            dot(plot, a, y),
            svg.text(middle, height + 39, index + 1 if crowded else f"y{number}", "small muted"),
            svg.text(
                bars.left + 8, row, f"y{number} = {reading}", "start" + " small" * state.narrow
            ),
        ]
        rails += [
            svg.text(14, row, f"a{number}"),
            rail(plot, row, a, move_sum, _("Move sum {number}", number=index + 1), index=index),
        ]
    shapes += [svg.group(*results, cls="result"), *rails]
    label = _("Each sum goes up to the curve and across to its output")
    return View(
        picture=[
            svg.panel(
                bars.left + bars.width + 8, height + 60 + 32 * len(sums), *shapes, label=label
            )
        ],
        summary=_(
            "One output for each sum. Sums in a flat, grey stretch: {flat} of {count}.",
            flat=sum(is_flat(name, a) for a in sums),
            count=len(sums),
        ),
        toolbar=controls(state, "activation"),
        controls=controls(state, "sums"),
        code=Call(getattr(basics, name), (np.array(sums),)),
    )
