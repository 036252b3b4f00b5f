"""A small picture of each lesson's idea, 160 × 96."""

import math

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import join
from neuron_lab.draw.network import layer_places
from neuron_lab.draw.plane import Plane
from nncore.activations import relu, sigmoid, softmax

BOX = Plane(34, 2, 92, 92, (-0.5, 1.5), (-0.5, 1.5))
WIDE = Plane(14, 10, 132, 76, (-1, 1), (0, 1))
ACROSS = np.linspace(-1, 1, 40)


def perceptron() -> list[Markup]:
    sides = [BOX.side(1, 1, -1.45), BOX.side(-1, -1, 1.45, "neg wash")]
    points = [BOX.points([(0, 0), (0, 1), (1, 0)], 0), BOX.points([(1, 1)], 1)]
    return [*sides, BOX.boundary(1, 1, -1.45, "focus thick"), *points]


def learning() -> list[Markup]:
    tries = [BOX.boundary(w, 1, -0.5 * w - 0.5, "muted faint") for w in (-0.7, -0.2, 0.3)]
    orange = BOX.points([(-0.2, 0.7), (0, 0), (0.55, -0.2)], 0, 5)
    blue = BOX.points([(0.55, 1.2), (1.2, 1), (1.2, 0.3)], 1, 5)
    return [*tries, BOX.boundary(1, 1, -1, "focus thick"), orange, blue]


def xor() -> list[Markup]:
    xs, ys = np.array([[-0.5, 1, 1.5, 1.5, 0, -0.5], [1, -0.5, -0.5, 0, 1.5, 1.5]])
    lines = [BOX.boundary(1, 1, b, "focus thick") for b in (-0.5, -1.5)]
    points = [BOX.points([(0, 0), (1, 1)], 0), BOX.points([(0, 1), (1, 0)], 1)]
    return [svg.path(svg.trace(BOX.x(xs), BOX.y(ys)), "shape pos wash"), *lines, *points]


def activations() -> list[Markup]:
    curves = [
        WIDE.curve(ACROSS, relu(ACROSS), "muted"),
        WIDE.curve(ACROSS, sigmoid(6 * ACROSS), "pos thick"),
    ]
    return [*curves, svg.circle(*WIDE.at(0.15, float(sigmoid(0.9))), 6, "focus")]


def nonlinearity() -> list[Markup]:
    def bent(x: object, y: object) -> str:
        u, v = np.broadcast_arrays(np.asarray(x), np.asarray(y))
        return svg.trace(80 + 62 * np.tanh(1.2 * u + 0.7 * v), 48 + 44 * np.tanh(1.2 * v - 0.5 * u))

    steps = np.linspace(-1, 1, 6)
    across, down = ("".join(bent(*(ACROSS, s)[::way]) for s in steps) for way in (1, -1))
    return [svg.path(across, "line pos"), svg.path(down, "line neg")]


def arrays() -> list[Markup]:
    def block(left: int, lit: set[int], tone: str) -> list[Markup]:
        cells = ((left + 14 * (i % 3), 28 + 14 * (i // 3), i in lit) for i in range(9))
        return [
            svg.rect(x, y, 12, 12, tone if on else "muted faint", corner=2) for x, y, on in cells
        ]

    signs = [svg.text(51, 47, "·", "small"), svg.text(109, 47, "=", "small")]
    return [
        *block(3, {3, 4, 5}, "pos"),
        *block(59, {2, 5, 8}, "neg"),
        *block(118, {5}, "focus"),
        *signs,
    ]


def forward() -> list[Markup]:
    layers = layer_places((2, 3, 2, 2), 20, 2, 120, 92)
    pairs = [(a, b) for i in range(3) for a in layers[i] for b in layers[i + 1]]
    edges = [svg.line(*a, *b, "pos" if a[0] < 30 else "muted thin") for a, b in pairs]
    return edges + [
        svg.circle(*p, 8, "pos" if p[0] < 70 else "hollow muted") for ps in layers for p in ps
    ]


def softmax_bars() -> list[Markup]:
    shares = softmax([0.6, 1.5, 2.3, 0.2, 1.0])
    bars = [svg.rect(20 + 25 * i, 88, 20, -160 * share, "pos") for i, share in enumerate(shares)]
    return [*bars, svg.circle(80, 88 - 160 * shares[2], 6, "focus")]


def digits() -> list[Markup]:
    three = svg.path("M36 24C66 6 82 38 52 45C88 48 72 92 34 74", "line", ' style="stroke-width:7"')
    lengths = (4, 3, 8, 44, 3, 6)
    return [
        three,
        *(
            svg.rect(98, 14 + 12 * i, n, 8, "pos" if n > 9 else "muted")
            for i, n in enumerate(lengths)
        ),
    ]


def batches() -> list[Markup]:
    def tone(row: int, column: int) -> str:
        slip = (row, column) in ((1, 4), (3, 0), (4, 2))
        return "good" if row == column else "bad faint" if slip else "muted wash"

    places = [(row, column) for row in range(6) for column in range(6)]
    return [svg.rect(36 + 15 * c, 4 + 15 * r, 13, 13, tone(r, c), corner=2) for r, c in places]


def loss() -> list[Markup]:
    y = np.geomspace(0.02, 1, 40)
    x, height = WIDE.at(-0.6, -math.log(0.2) / 4)
    curve = WIDE.curve(2 * y - 1, -np.log(y) / 4, "bad thick")
    return [
        svg.path("M10 8V88H150", "line axis"),
        curve,
        svg.line(x, height, x, 88, "focus dashed"),
        svg.circle(x, height, 6, "focus"),
    ]


def graphs() -> list[Markup]:
    edges = svg.path("M10 18H46L66 40M10 66H46L66 44M66 42H150", "line muted")
    slopes = [svg.arrow(x + 30, y, x, y, "bad", 8) for x, y in ((12, 28), (12, 76), (84, 52))]
    nodes = [
        svg.circle(x, 42, 14, "hollow muted") + svg.text(x, 42, sign, "ink")
        for x, sign in ((66, "×"), (132, "+"))
    ]
    return [edges, *slopes, *nodes, svg.circle(10, 18, 6, "focus"), svg.circle(10, 66, 6, "focus")]


def gradients() -> list[Markup]:
    turn, steps = np.linspace(0, 2 * np.pi, 48), np.arange(9)
    rings = "".join(
        svg.trace(80 + 72 * r * np.cos(turn), 48 + 42 * r * np.sin(turn))
        for r in (0.2, 0.45, 0.72, 1)
    )
    route = svg.trace(80 - 52 * 0.75**steps, 48 - 28 * (-0.68) ** steps)
    return [
        svg.path(rings, "line bad faint"),
        svg.path(route, "line focus"),
        svg.circle(28, 20, 6, "focus"),
    ]


def backprop() -> list[Markup]:
    discs = [svg.circle(x, 40, 13, "hollow muted") for x in (20, 80, 140)]
    values = [svg.arrow(x, 36, x + 30, 36, "ink", 8) for x in (35, 95)]
    slopes = [svg.arrow(x + 42, 64, x, 64, "bad thick", 12) for x in (29, 89)]
    return [*discs, *values, *slopes, *(svg.circle(x, 19, 6, "focus") for x in (50, 110))]


def playground() -> list[Markup]:
    radius = np.linspace(0.14, 0.95, 24)
    arm = radius[:, None] * np.column_stack([np.cos(9 * radius), np.sin(9 * radius)])
    return [BOX.points(0.5 + arm, 1, 3.6), BOX.points(0.5 - arm, 0, 3.4)]


def training() -> list[Markup]:
    rise = 1 - np.exp(-3 * (ACROSS + 1))
    curves = [WIDE.curve(ACROSS, rise, "good thick"), WIDE.curve(ACROSS, 1.03 - rise, "bad thick")]
    return [svg.path("M10 8V88H150", "line axis"), *curves]


DRAWINGS = {
    drawing.__name__.removesuffix("_bars"): drawing
    for drawing in (
        perceptron,
        learning,
        xor,
        activations,
        nonlinearity,
        arrays,
        forward,
        softmax_bars,
        digits,
        batches,
        loss,
        gradients,
        graphs,
        backprop,
        playground,
        training,
    )
}


def thumbnail(lesson: str) -> Markup:
    shapes = DRAWINGS[lesson]() if lesson in DRAWINGS else []
    return Markup(
        '<div class="panel"><svg viewBox="0 0 160 96" aria-hidden="true">{}</svg></div>'
    ).format(join(shapes))
