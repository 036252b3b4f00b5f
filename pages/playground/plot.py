"""The large map, as three panels laid over each other so that the points are sent only once."""

import math
from dataclasses import replace

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.images import class_image
from neuron_lab.draw.markup import NOTHING, short
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.reveal import told
from neuron_lab.lesson.cache import Cache
from neuron_lab.lesson.language import _
from nncore.floats import Array
from nncore.training import epoch_order
from pages.playground.dataset import Dataset, dataset
from pages.playground.diagram import symbol
from pages.playground.editing import LEAVING, pointed_part
from pages.playground.heatmaps import large_map
from pages.playground.render_cache import rendered
from pages.playground.running import BATCH_SPEEDS
from pages.playground.runs import current_run, shape_of
from pages.playground.settings import PICNIC_CLASSES
from pages.playground.work import Learner

WIDTH, HEIGHT, SIDE = 420, 466, 360
MOST_MARKERS, MOST_RINGS = 1000, 200

_points_layer = Cache[Markup]()


def plane_of(data: Dataset) -> Plane:
    return Plane(WIDTH - SIDE - 6, 26, SIDE, SIDE, data.box[:2], data.box[2:])


def plot(
    state: Learner, *on_top: Markup, test: bool = False, neurons: bool = False, other: str = ""
) -> list[Markup]:
    """With `neurons`, the map of the one pointed at takes the place of the network's answer.

    So does `other`, the map of a network that is no part of the run.
    """
    if not state.shows("plane"):
        return [NOTHING] * 3
    settings, data = state.settings, dataset(state)
    plane, part = plane_of(data), pointed_part(state) if neurons else None
    neuron = part if part and part.source is None else None
    title = "" if data.from_table else _("The network's answer")
    if neuron:
        title = _("Value of {name}", name=symbol(neuron, shape_of(state).sizes, data.features))
    image = plane.image(other or rendered(state, large_map, neuron, settings.sharp), "map result")
    caption = svg.text(WIDTH - 6, 12, title, "end focus bold halo" if neuron else "end small muted")
    label = _("The points, and the network's answer everywhere between them")
    if not state.shows("map"):
        image = caption = svg.group()
    shown = data, test or settings.show_test, told(state, "story") and len(data.classes) == 2
    top = _batch(state, plane), caption, *on_top
    return [
        _layer(image, attrs=' aria-hidden="true"'),
        _points_layer.get(state, shown, lambda: _points(*shown)),
        svg.panel(WIDTH, HEIGHT, svg.group(*top), label=label, attrs=LEAVING if neurons else ""),
    ]


def _layer(*shapes: Markup, attrs: str = "") -> Markup:
    return svg.panel(WIDTH, HEIGHT, *shapes, label="", attrs=attrs)


def _points(data: Dataset, test: bool, story: bool) -> Markup:
    if story:
        names = _("Sunshine x₁"), _("Friends x₂"), data.names[2]
        data = replace(data, names=names, classes=tuple(map(_, PICNIC_CLASSES)))
    plane, shown = plane_of(data), len(data.points) if test else data.training
    kinds, sizes = _looks(data)
    if shown > MOST_MARKERS:
        shapes = [plane.image(_dots(plane, data, kinds[:shown]))]
    else:
        radius, shapes = 4 if shown > 120 else 5.5, []
        for rows, cls in (slice(data.training, shown), "hollow thin"), (slice(data.training), ""):
            for kind, size in sorted(
                {*zip(kinds[rows].tolist(), sizes[rows].tolist(), strict=True)}
            ):
                alike = (kinds[rows] == kind) & (sizes[rows] == size)
                shapes.append(plane.points(data.points[rows][alike], kind, radius * size, cls))
    across, up = (clipped(name, 26) for name in data.names[:2])
    axes = plane.axes(across, up, _tick_step(*plane.xs), _tick_step(*plane.ys))
    return _layer(axes, _legend(data, test), svg.group(*shapes), attrs=' aria-hidden="true"')


def _legend(data: Dataset, test: bool) -> Markup:
    """Up to two rows under the map. Class names share the room that there is."""
    names = data.classes or (_("Low value"), _("High value"))
    entries = [(kind, name, "") for kind, name in enumerate(names)]
    if test and data.testing:
        entries.append((1, _("Test"), "hollow thin muted"))
    across = len(entries) if len(entries) < 5 else -(-len(entries) // 2)
    labels = [clipped(name, (WIDTH // across - 26) // 8) for _kind, name, _style in entries]
    pitch = min(WIDTH // across, 44 + 8 * max(_widths(label).sum() for label in labels))
    left, shapes = min(WIDTH - pitch * across, WIDTH - 6 - (SIDE + pitch * across) / 2), []
    for place, ((kind, _name, style), label) in enumerate(zip(entries, labels, strict=True)):
        x, y = left + 12 + place % across * pitch, 441 + place // across * 18
        shapes += [
            svg.markers([x], [y], kind, 5.5, style),
            svg.text(x + 11, y, label, "small start"),
        ]
    return svg.group(*shapes)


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


def _widths(words: str) -> Array:
    return np.array([1 + (ord(letter) > 0x2E7F) for letter in words], int)


def clipped(words: str, room: int) -> str:
    """Shortened to about `room` Latin letters. A Chinese character takes the room of two."""
    fitting = int((_widths(words).cumsum() <= room).sum())
    return words if fitting == len(words) else words[: fitting - 1] + "…"
