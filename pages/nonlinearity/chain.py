"""The smallest stack: every layer multiplies by c, so three of them multiply by c³."""

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, factor, formula, short, superscript, toned
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.reveal import part
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook import basics
from neuron_lab.textbook import nonlinearity as textbook
from nncore.floats import Array
from nncore.network import forward
from pages.nonlinearity.maths import collapse_layers
from pages.nonlinearity.settings import Learner, move_input

RULERS = Plane(40, 44, 380, 340, (-4, 4), (0, 1))
GRAPH = Plane(46, 26, 360, 360, (-4, 4), (-4, 4))
MARKS = np.linspace(-1, 1, 9)
INPUTS = 4 * np.linspace(-1, 1, 61) ** 3  # dense near 0, where tanh turns sharply


@changes("c")
def tilt(state: Learner, y: float) -> None:
    state.set(c=min(max(round(y, 1), -2), 2))


def chain(state: Learner) -> View:
    settings = state.settings
    network, c, power = settings.chain, settings.c, f"c{superscript(settings.depth)}"
    inputs = np.concatenate([[settings.x], MARKS, INPUTS])
    values = np.hstack(forward(network, inputs[:, None]).values).T
    whole = float(collapse_layers(network).weights[0][0, 0])
    path = values[:, 0].tolist()
    shapes = (
        GRAPH.axes("x", "y", 2, 2),
        GRAPH.clip(
            GRAPH.curve((-4, 4), (-4 * c, 4 * c), "focus thin"),
            svg.group(
                part(state, "twin", GRAPH.curve((-4, 4), (-4 * whole, 4 * whole), "good underlay")),
                GRAPH.curve(INPUTS, values[-1, -len(INPUTS) :], "pos thick"),
                part(
                    state,
                    "rulers",
                    svg.circle(*GRAPH.at(path[0], path[-1]), 7, "focus hollow thick"),
                ),
                cls="result",
            ),
        ),
        svg.text(GRAPH.x(1) + 22, GRAPH.y(c) + 16, f"c = {short(c)}", "focus start halo"),
        GRAPH.handle(1, c, tilt, _("Change the factor c"), axis="y", nudge=0.1),
    )
    numbers = {"depth": settings.depth, "c": short(c), "whole": short(whole)}
    return View(
        picture=[
            _rulers(state, values[:, : 1 + len(MARKS) * state.shows("marks")])
            if state.shows("rulers")
            else NOTHING,
            svg.panel(420, 430, *shapes, label=_("The output for every input"))
            if state.shows("graph")
            else NOTHING,
        ],
        summary=_(
            "With tanh between them, the layers no longer just multiply by {whole}.", **numbers
        )
        if settings.squash and c
        else _(
            "{depth} layers that multiply by {c} are one layer that multiplies by {whole}.",
            **numbers,
        ),
        working=[
            formula(
                " → ".join(f"{_name(i, settings.depth)} = {short(v)}" for i, v in enumerate(path))
            ),
            formula(
                toned(_("One layer (green):"), "good bold"),
                f" {power}x = {factor(c)}{superscript(settings.depth)} × {factor(path[0])}",
                f" = {short(whole * path[0])}",
            ),
        ],
        controls=controls(state, "c", "x", "depth", "squash"),
        code=Call(
            textbook.chain,
            (settings.x, c, settings.depth, getattr(basics, str(network.activation))),
        ),
    )


def _name(layer: int, depth: int) -> str:
    return "x" if layer == 0 else "y" if layer == depth else "pqrs"[layer - 1]


def _rulers(state: Learner, values: Array) -> Markup:
    """A number line for each layer. Column 0 of `values` is the learner's x, the rest even marks."""
    settings, depth = state.settings, state.settings.depth
    rows = np.linspace(RULERS.top, RULERS.top + RULERS.height, depth + 1)
    pixels = RULERS.x(values)
    window = Plane(RULERS.left, 0, RULERS.width, 430, (0, 1), (0, 1))
    threads = "".join(svg.trace(thread, rows) for thread in pixels.T[1:])
    ticks = [RULERS.x(value) for value in range(-4, 5)]
    scales, names, beads = "", [], list[Markup]()
    for layer, y in enumerate(rows.tolist()):
        scales += f"M{ticks[0]} {y:.0f}H{ticks[-1]}" + "".join(f"M{x} {y - 4:.0f}v8" for x in ticks)
        names.append(svg.text(16, y, _name(layer, depth)))
        bead, words = pixels[layer, 0], short(values[layer, 0], 2)
        beads += (
            svg.circle(bead, y, 7, "focus hollow thick"),
            svg.text(bead + (34 if bead < 360 else -34), y - 16, words, "focus bold halo"),
        )
        if layer:
            rule = f"× {factor(settings.c)}" + ", tanh" * (settings.squash and layer < depth)
            names.append(svg.text(4, y - RULERS.height / depth / 2, rule, "start halo"))
    given = beads[: 4 if state.guided else 2]  # a guide shows the first layer as an example
    return svg.panel(
        440,
        430,
        svg.path(scales, "line axis"),
        *(svg.text(RULERS.x(v), rows[-1] + 22, short(v), "small muted") for v in range(-4, 5, 2)),
        window.clip(
            svg.group(
                svg.path(threads, "line pos thin"),
                svg.path(svg.trace(pixels[:, 0], rows), "line focus thick"),
                *beads[len(given) :],
                cls="result",
            ),
            svg.path(svg.trace(pixels[:2, 0], rows[:2]), "line focus thick")
            if state.guided
            else "",
            *given,
        ),
        svg.group(*names),
        RULERS.handle(settings.x, 1, move_input, _("Move the input"), axis="x", nudge=0.1),
        label=_("Evenly spaced inputs on their way through the layers"),
    )
