"""The large map, as three panels laid over each other so that the points are sent only once."""

import math

import numpy as np
from markupsafe import Markup

from nncore.floats import Array
from nncore.resuming import epoch_order
from pages.playground.dataset import Dataset, dataset
from pages.playground.diagram import symbol
from pages.playground.editing import part_in_view
from pages.playground.heatmaps import large_map
from pages.playground.running import BATCH_SPEEDS
from pages.playground.runs import current_run, shape_of
from pages.playground.sights import seen
from pages.playground.work import Learner
from ui.draw import svg
from ui.draw.images import class_image
from ui.draw.plane import Plane
from ui.gestures import gesture
from ui.language import _
from ui.markup import short

WIDTH, HEIGHT, SIDE = 420, 430, 360
MOST_MARKERS, MOST_RINGS = 1000, 200
# The browser reports no leaving, so reaching another panel is what ends the pointing.
LEAVING = gesture("point", "set", name="pointed", value="")


def plane_of(data: Dataset) -> Plane:
    return Plane(WIDTH - SIDE - 6, 26, SIDE, SIDE, data.box[:2], data.box[2:])


def plot(
    state: Learner, *on_top: Markup, test: bool = False, neurons: bool = False
) -> list[Markup]:
    """With `neurons`, the map of the one pointed at takes the place of the network's answer."""
    settings, data = state.settings, dataset(state)
    plane, part = plane_of(data), part_in_view(state) if neurons else None
    neuron = part if part and part.source is None else None
    title = "" if data.from_table else _("The network's answer")
    if neuron:
        title = _("Value of {name}", name=symbol(neuron, shape_of(state).sizes, data.features))
    image = plane.image(seen(state, large_map, neuron, settings.sharp), "result")
    caption = svg.text(WIDTH - 6, 12, title, "end focus bold halo" if neuron else "end small muted")
    label = _("The points, and the network's answer everywhere between them")
    key = data, test or settings.show_test
    if state.scratch.get("points", (None,))[0] != key:
        state.scratch["points"] = key, _points(*key)
    top = _batch(state, plane), caption, *on_top
    return [
        _layer(image, attrs=' aria-hidden="true"'),
        state.scratch["points"][1],
        svg.panel(WIDTH, HEIGHT, svg.group(*top), label=label, attrs=LEAVING if neurons else ""),
    ]


def _layer(*shapes: Markup, attrs: str = "") -> Markup:
    return svg.panel(WIDTH, HEIGHT, *shapes, label="", attrs=attrs)


def _points(data: Dataset, test: bool) -> Markup:
    plane, shown = plane_of(data), len(data.points) if test else data.training
    kinds, sizes = _looks(data)
    if shown > MOST_MARKERS:
        shapes = [plane.image(_dots(plane, data, kinds[:shown]))]
    else:
        radius, held = 4 if shown > 120 else 5.5, np.arange(len(kinds)) >= data.training
        styles = np.column_stack([~held, kinds, sizes])[:shown]
        shapes = [
            plane.points(
                data.points[:shown][(styles == style).all(axis=1)],
                int(style[1]),
                radius * style[2],
                "" if style[0] else "hollow thin",
            )
            for style in np.unique(styles, axis=0)
        ]
    names = [clipped(name, 26) for name in data.names[:2]]
    axes = plane.axes(*names, _tick_step(*plane.xs), _tick_step(*plane.ys))
    return _layer(axes, svg.group(*shapes), attrs=' aria-hidden="true"')


def _looks(data: Dataset) -> tuple[Array, Array]:
    """Each point's marker and relative size. A number to predict shows its sign and magnitude."""
    if data.classes:
        return data.targets, np.ones(len(data.targets))
    t = data.t[:, 0]
    return (t > 0).astype(int), 0.5 + np.round(np.abs(t).clip(0, 1) * 4) / 4


def _dots(plane: Plane, data: Dataset, kinds: Array) -> str:
    """Thousands of outlines would slow every frame, so they become one image. Test dots are rings."""
    xs, ys = data.points[: len(kinds)].T
    columns = (plane.x(xs) - plane.left).clip(1, SIDE - 2).astype(int)
    rows = (plane.y(ys) - plane.top).clip(1, SIDE - 2).astype(int)
    tones, strength = np.zeros((2, SIDE, SIDE), np.uint8)
    for down, across in np.ndindex(3, 3):
        tones[rows + down - 1, columns + across - 1] = kinds
        strength[rows + down - 1, columns + across - 1] = 1
    strength[rows[data.training :], columns[data.training :]] = 0
    return class_image(tones, strength)


def _tick_step(low: float, high: float) -> float:
    """Fewer ticks where their numbers are long."""
    rough = (high - low) / (7 if len(short(high, 1)) < 6 and high - low > 0.01 else 3)
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * m for m in (1, 2, 5, 10, 20) if power * m >= rough)


def _batch(state: Learner, plane: Plane) -> Markup:
    """At the slow speeds, the mini-batch that was learnt last."""
    settings, data, run = state.settings, dataset(state), current_run(state)
    if settings.speed not in BATCH_SPEEDS or not (run.steps and data.training):
        return svg.path("")
    end = run.used or data.training
    order = epoch_order(data.training, settings.seed, max(run.epoch - (not run.used), 0))
    rows = order[(end - 1) // settings.batch * settings.batch : end]
    return rings(plane, data.points[rows], "focus")


def rings(plane: Plane, points: Array, tone: str) -> Markup:
    xs, ys = plane.at(*points[:MOST_RINGS].T)
    ring = "m-8 0a8 8 0 1 0 16 0a8 8 0 1 0 -16 0"
    commands = "".join(
        f"M{x:.0f} {y:.0f}{ring}"
        for x, y in zip(np.ravel(xs).tolist(), np.ravel(ys).tolist(), strict=True)
    )
    return svg.path(commands, f"line inert {tone}")


def clipped(words: str, room: int) -> str:
    """Shortened to about `room` Latin letters. A Chinese character takes the room of two."""
    widths = np.cumsum([1 + (ord(letter) > 0x2E7F) for letter in words])
    fitting = int((widths <= room).sum())
    return words if fitting == len(words) else words[: fitting - 1] + "…"
