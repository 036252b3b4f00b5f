"""A grid of the plane on its way through two layers, beside the one layer that may replace them."""

import math
from functools import cache
from typing import Literal

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, formula, join, short, subscript, toned
from neuron_lab.draw.plane import Plane, Point
from neuron_lab.draw.reveal import part, told
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.own_code import uses_own, yours
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook import basics
from neuron_lab.textbook.nonlinearity import two_layers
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
    (w1, w2), (b1, b2), h = network.weights, network.biases, getattr(basics, settings.activation)
    if uses_own(state, "collapse"):
        single.parameters = yours(state, "collapse", (w1, b1, w2, b2), single.parameters)
    a, z, y, y_single = trace.sums[0], trace.values[1], trace.y, forward(single, inputs).y
    bends = settings.activation != "identity"
    before = _before_bending(a) if bends else NOTHING
    if told(state, "square"):
        before += _lines(GRID, False, ("muted thin dashed",) * 2)
    # In a guide the two grids coincide, and there only dots can be told from the lines.
    copy = _dots(y_single) if state.guided else _lines(y_single, False, ("good underlay",) * 2)
    twin = part(state, "twin", copy)
    gap = largest_difference(y[:-1], y_single[:-1])
    stages = {"x": inputs, "a": a, "z": z, "y": y}
    plane, point = CROPPED if state.narrow else PLANE, settings.point * state.shows("point")
    return View(
        picture=[
            _input_panel(plane, point, told(state, "story")) if state.shows("inputs") else NOTHING,
            _layer_panel(state, 1, z, before) if state.shows("first") else NOTHING,
            _layer_panel(state, 2, y, twin) if state.shows("second") else NOTHING,
            _product_panel(settings, single.weights[0]) if told(state, "product") else NOTHING,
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
        code=Call(two_layers, (inputs[-1], w1, b1, w2, b2, h)),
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


def _dots(points: Array) -> Markup:
    """Where the grid's lines cross."""
    crossings = points[: LINES * SAMPLES].reshape(LINES, SAMPLES, 2)[
        :, :: (SAMPLES - 1) // (LINES - 1)
    ]
    return join(
        svg.circle(*PLANE.at(x, y), 4.5, "good") for x, y in crossings.reshape(-1, 2).tolist()
    )


def _before_bending(sums: Array) -> Markup:
    key = svg.text(*PLANE.at(-2.4, -2.3), _("grey: the sums a, before h"), "small muted start")
    return _lines(sums, False, ("muted thin",) * 2) + key


@cache
def _backdrop(plane: Plane, letter: str) -> Markup:
    across = svg.text(plane.x(2.45), plane.top + plane.height + 13, f"{letter}₁")
    return plane.axes("", f"{letter}₂", 1, 1) + across


@shared_cache(256)
def _input_panel(plane: Plane, point: Floats, story: bool) -> Markup:
    """`point` is empty until it is on show."""
    shapes = [_backdrop(plane, "x"), _lines(GRID, False, plane=plane)]
    if point:
        shapes += (
            svg.text(166, plane.height + 78, f"x = {_row(point)}"),
            plane.handle(point[0], point[1], move_point, _("Move the input"), nudge=0.1),
        )
    if story:
        shapes += (
            svg.text(*plane.at(0, -1.35), _("Sunshine x₁ →"), f"halo {TONES[0]}"),
            svg.text(*plane.at(0, 1.35), _("Friends x₂ ↑"), f"halo {TONES[1]}"),
        )
    return svg.panel(
        310, plane.height + 108, *shapes, label=_("The input plane"), title=_("The input plane")
    )


def _layer_panel(state: Learner, layer: int, points: Array, beneath: Markup) -> Markup:
    """The last of the `points` is the learner's own."""
    settings = state.settings
    bends = settings.activation != "identity"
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
    bias = PLANE.handle(
        bx, by, move_bias, _("The biases of layer {layer}", layer=layer), nudge=0.1, layer=layer
    )
    title = (
        _("Layer 1: z = h(xW₁ + b₁)") if bends or not state.guided else _("Layer 1: z = xW₁ + b₁")
    )
    title = title if layer == 1 else _("Layer 2: y = zW₂ + b₂")
    bead = part(state, "point", svg.circle(*PLANE.at(*points[-1]), 7, "focus hollow thick"))
    return svg.panel(
        310,
        380,
        _backdrop(PLANE, "z" if layer == 1 else "y"),
        PLANE.clip(
            # A guide asks what h will do to the sums, so there they must be seen.
            svg.group(beneath, cls="" if state.guided and layer == 1 else "result"),
            svg.group(_lines(points, bends), bead, cls="result"),
            part(state, "arrows", *arrows),
        ),
        _matrix(f"W{subscript(layer)}", weights, 54, MATRIX_TOP, TONES),
        svg.text(164, MATRIX_TOP + 12, f"b{subscript(layer)} = {_row((bx, by), 2)}", "start focus"),
        part(state, "arrows", bias, *knobs),
        label=title,
        title=title,
    )


def _arrow(start: Point, tip: Point) -> Markup:
    """It stops at the rim of the knob, which would hide its head."""
    (x0, y0), (x1, y1) = PLANE.at(*start), PLANE.at(*tip)
    share = 1 - 11 / max(math.hypot(x1 - x0, y1 - y0), 11)
    return svg.arrow(x0, y0, x0 + share * (x1 - x0), y0 + share * (y1 - y0), "ink")


def _matrix(name: str, weights: Floats, left: float, top: float, styles: tuple[str, str]) -> Markup:
    """Its name stands before `left`. Each row has its own style, such as the colour of its knob."""
    cells = (
        svg.text(
            left + 24 + 46 * (i % 2), top + 24 * (i // 2), written(w, 2), f"bold {styles[i // 2]}"
        )
        for i, w in enumerate(weights)
    )
    brackets = f"M{left + 5} {top - 12}h-5v48h5M{left + 89} {top - 12}h5v48h-5"
    return svg.group(
        svg.text(left - 6, top + 12, f"{name} =", "end"), svg.path(brackets, "line muted"), *cells
    )


def _product_panel(settings: NonlinearitySettings, product: Array) -> Markup:
    return svg.panel(
        340,
        136,
        _matrix("W₁", settings.w1, 54, 24, ("ink", "ink")),
        _matrix("W₂", settings.w2, 226, 24, ("ink", "ink")),
        svg.rect(210, 84, 46, 24, "focus wash", corner=6),
        _matrix("W = W₁W₂", tuple(product.ravel()), 163, 96, ("good result",) * 2),
        label=_("The two layers' weights, and their product"),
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
