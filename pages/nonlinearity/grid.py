"""A grid of the plane on its way through two layers, beside the one layer that may replace them."""

import math
from functools import cache
from typing import Literal

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, formula, join, short, subscript, toned
from neuron_lab.draw.plane import Plane, Point
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import View
from nncore.floats import Array
from nncore.network import forward
from pages.nonlinearity.maths import collapse_layers, is_affine, largest_difference
from pages.nonlinearity.settings import LIMIT, Floats, Learner, NonlinearitySettings

PLANE = Plane(30, 24, 272, 272, (-2.5, 2.5), (-2.5, 2.5))
CROPPED = Plane(30, 24, 272, 136, (-2.5, 2.5), (-1.25, 1.25))  # the same scale, for a phone
LINES, SAMPLES = 5, 17  # lines each way, and points on each
TONES = "c6", "c5"  # of the lines along x₁ and along x₂, and of the weights that carry them
ROUNDING = 1e-9
MATRIX_TOP = 338

_ALONG_X1 = np.stack(np.meshgrid(np.linspace(-1, 1, SAMPLES), np.linspace(-1, 1, LINES)), axis=-1)
GRID = np.concatenate([_ALONG_X1, _ALONG_X1[..., ::-1]]).reshape(-1, 2)


@changes("point")
def move_point(state: Learner, x: float, y: float) -> None:
    state.set(point=[min(max(round(value, 1), -1), 1) for value in (x, y)])


@changes(lambda _settings, args: [f"b{args['layer']}"])
def move_bias(state: Learner, layer: Literal[1, 2], x: float, y: float, phase: str) -> None:
    if phase == "move":
        state.set(**{f"b{layer}": (round(x, 1), round(y, 1))})


@changes(lambda _settings, args: [f"w{args['layer']}"])
def move_weights(
    state: Learner, layer: Literal[1, 2], row: Literal[0, 1], x: float, y: float, phase: str
) -> None:
    if phase == "move":
        weights, biases = _layer(state.settings, layer)
        tip = np.subtract((x, y), biases).round(1).clip(-LIMIT, LIMIT).tolist()
        state.set(**{f"w{layer}": [*weights[:2], *tip] if row else [*tip, *weights[2:]]})


def _layer(settings: NonlinearitySettings, layer: int) -> tuple[Floats, Floats]:
    return (settings.w1, settings.b1) if layer == 1 else (settings.w2, settings.b2)


def grid(state: Learner) -> View:
    settings = state.settings
    network, inputs = settings.two_layers, np.vstack([GRID, settings.point])
    trace, single = forward(network, inputs), collapse_layers(network)
    a, z, y, y_single = trace.sums[0], trace.values[1], trace.y, forward(single, inputs).y
    bends = settings.activation != "identity"
    before = _before_bending(a) if bends else NOTHING
    twin = _lines(y_single, False, ("good underlay",) * 2)
    gap = largest_difference(y[:-1], y_single[:-1])
    stages = {"x": inputs, "a": a, "z": z, "y": y}
    return View(
        picture=[
            _input_panel(CROPPED if state.narrow else PLANE, settings.point),
            _layer_panel(settings, 1, z[-1], before, _lines(z, bends)),
            _layer_panel(settings, 2, y[-1], twin, _lines(y, bends)),
        ],
        summary=_verdict(gap, y[:-1]),
        working=[
            formula(
                toned(_("One layer (green):"), "good bold"),
                f" W = W₁W₂ = [{', '.join(map(_row, single.weights[0]))}],",
                f" b = b₁W₂ + b₂ = {_row(single.biases[0])}",
            ),
            formula(" → ".join(f"{name} = {_row(rows[-1])}" for name, rows in stages.items())),
            formula(toned(_("In one go:"), "good bold"), f" xW + b = {_row(y_single[-1])}"),
        ],
        toolbar=controls(state, "activation"),
        controls=controls(state, "w1", "b1", "w2", "b2", "point"),
    )


def _row(values: Floats | Array, places: int = 3) -> str:
    first, second = (written(value, places) for value in values)
    return f"[{first},\N{NO-BREAK SPACE}{second}]"


def written(value: float, places: int = 3) -> str:
    """Without the speck that floats leave where a sum is 0 on paper."""
    return short(round(float(value), 12), places)


def _lines(
    points: Array, bends: bool, styles: tuple[str, ...] = TONES, plane: Plane = PLANE
) -> Markup:
    """The grid's two families of lines. A straight line needs only its ends."""
    lines = points[: len(GRID)].reshape(2, LINES, SAMPLES, 2)[:, :, :: 1 if bends else SAMPLES - 1]
    pixels = np.stack([plane.x(lines[..., 0]), plane.y(lines[..., 1])], axis=-1)
    commands = ("M" + "%.1f %.1f " * lines.shape[2]) * LINES
    return join(
        svg.path(commands % tuple(family), f"line {style}")
        for family, style in zip(pixels.reshape(2, -1).tolist(), styles, strict=True)
    )


def _before_bending(sums: Array) -> Markup:
    key = svg.text(*PLANE.at(-2.4, -2.3), _("grey: the sums a, before h"), "small muted start")
    return _lines(sums, False, ("muted thin faint",) * 2) + key


@cache
def _backdrop(plane: Plane, letter: str) -> Markup:
    across = svg.text(plane.x(2.45), plane.top + plane.height + 13, f"{letter}₁")
    return plane.axes("", f"{letter}₂", 1, 1) + across


@shared_cache(256)
def _input_panel(plane: Plane, point: Floats) -> Markup:
    shapes = (
        _backdrop(plane, "x"),
        _lines(GRID, False, plane=plane),
        svg.text(166, plane.height + 78, f"x = {_row(point)}"),
        plane.handle(point[0], point[1], move_point, _("Move the input"), nudge=0.1),
    )
    return svg.panel(
        310, plane.height + 108, *shapes, label=_("The input plane"), title=_("The input plane")
    )


def _layer_panel(
    settings: NonlinearitySettings, layer: int, point: Array, *lines: Markup
) -> Markup:
    weights, (bx, by) = _layer(settings, layer)
    tips = [(bx + weights[2 * row], by + weights[2 * row + 1]) for row in (0, 1)]
    arrows = (_arrow((bx, by), tip) for tip in tips)
    knobs = (
        PLANE.handle(
            *tip,
            move_weights,
            _("Row {row} of the weights of layer {layer}", row=row + 1, layer=layer),
            cls=TONES[row],
            nudge=0.1,
            layer=layer,
            row=row,
        )
        for row, tip in enumerate(tips)
    )
    title = _("Layer 1: z = h(xW₁ + b₁)") if layer == 1 else _("Layer 2: y = zW₂ + b₂")
    return svg.panel(
        310,
        380,
        _backdrop(PLANE, "z" if layer == 1 else "y"),
        PLANE.clip(
            svg.group(*lines, svg.circle(*PLANE.at(*point), 7, "focus hollow thick"), cls="result"),
            *arrows,
        ),
        _numbers(layer, weights, (bx, by)),
        PLANE.handle(
            bx, by, move_bias, _("The biases of layer {layer}", layer=layer), nudge=0.1, layer=layer
        ),
        *knobs,
        label=title,
        title=title,
    )


def _arrow(start: Point, tip: Point) -> Markup:
    """It stops at the rim of the knob, which would hide its head."""
    (x0, y0), (x1, y1) = PLANE.at(*start), PLANE.at(*tip)
    share = 1 - 11 / max(math.hypot(x1 - x0, y1 - y0), 11)
    return svg.arrow(x0, y0, x0 + share * (x1 - x0), y0 + share * (y1 - y0), "ink")


def _numbers(layer: int, weights: Floats, biases: Floats) -> Markup:
    """W and b under their plane, each row in the colour of its knob."""
    top, middle = MATRIX_TOP, MATRIX_TOP + 12
    cells = (
        svg.text(78 + 46 * (i % 2), top + 24 * (i // 2), short(w, 2), f"bold {TONES[i // 2]}")
        for i, w in enumerate(weights)
    )
    return svg.group(
        svg.text(48, middle, f"W{subscript(layer)} =", "end"),
        svg.path(f"M59 {top - 12}h-5v48h5M143 {top - 12}h5v48h-5", "line muted"),
        *cells,
        svg.text(164, middle, f"b{subscript(layer)} = {_row(biases, 2)}", "start focus"),
    )


def _verdict(gap: float, outputs: Array) -> str:
    if gap < ROUNDING:
        return _(
            "Still a grid: one layer does the same. Largest difference: {gap}, no more than rounding.",
            gap=short(gap),
        )
    if is_affine(GRID, outputs):
        return _(
            "Nothing bends, though the green layer is off by up to {gap}. Another single layer would do.",
            gap=short(gap, 3),
        )
    return _(
        "The grid is bent, which no linear layer can do. Largest difference from the green one: {gap}.",
        gap=short(gap, 3),
    )
