"""The whole network: the pixels, a dot for each hidden neuron, the outputs, and the wires between."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.images import grey_image, signed_image
from neuron_lab.draw.markup import NOTHING, attributes, join, sign_tone
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.language import _
from neuron_lab.reader import Reading
from nncore.floats import Array
from pages.digits import outputs
from pages.digits.maths import strongest_connections
from pages.digits.reading import Neuron, chosen_network, read_pad
from pages.digits.settings import Learner

TOP = 40
WIRES = 6  # into a neuron, and out of it
SHADES = 4
FINGER = 10  # how much nearer a lit dot counts on a phone, where dots are too small to hit


class Layout(NamedTuple):
    picture: Plane  # the input image
    hidden: Plane  # from the picture to the outputs
    pitch: float  # from one dot to the next
    places: list[Array]  # each layer's (x, y), the pixels first
    dots: list[Array]  # for each hidden layer, the path commands that draw each dot


@lru_cache(maxsize=64)
def layout(hidden: tuple[int, ...], narrow: bool, roomy: bool = False) -> Layout:
    """A layer is about four times as tall as it is wide, so its area tells its size."""
    side, end, tall = (68, 372, 260) if narrow else (140, 620, 320) if roomy else (100, 470, 320)
    picture = Plane(0, TOP + (tall - side) / 2, side, side, (0, 28), (28, 0))
    columns = [1 if size <= 16 else math.ceil(math.sqrt(size / 4)) for size in hidden]
    rows = [math.ceil(size / count) for size, count in zip(hidden, columns, strict=True)]
    pitch = min(tall / max(rows, default=1), 0.56 * (end - side) / (sum(columns) or 1), 24)
    gap = (end - side - pitch * sum(columns)) / (len(hidden) + 1)
    row, column = np.divmod(np.arange(784), 28)
    places, left = [np.column_stack([picture.x(column + 0.5), picture.y(row + 0.5)])], side + gap
    for size, across, down in zip(hidden, columns, rows, strict=True):
        row, column = np.divmod(np.arange(size), across)
        corner = left, TOP + (tall - pitch * down) / 2
        places.append(corner + pitch * (np.column_stack([column, row]) + 0.5))
        left += pitch * across + gap
    dots = [np.array([f"M{x:.1f} {y:.1f}h0" for x, y in layer], object) for layer in places[1:]]
    places.append(np.array(outputs.output_places(end + outputs.RADIUS, TOP, tall)))
    return Layout(picture, Plane(side, TOP, end - side, tall, (0, 1), (1, 0)), pitch, places, dots)


def _shape(state: Learner) -> tuple[tuple[int, ...], bool, bool]:
    alone = not (state.shows("pad") or state.shows("weights"))
    return chosen_network(state).sizes[1:-1], state.narrow, alone


def point_at_neuron(state: Learner, x: float, y: float) -> None:
    drawn = layout(*_shape(state))
    pointer = drawn.hidden.at(min(max(x, 0), 1), min(max(y, 0), 1))
    if distances := [np.hypot(*(places - pointer).T) for places in drawn.places[1:-1]]:
        nearest = int(np.argmin([d.min() for d in distances]))
        away = distances[nearest]
        if state.narrow and drawn.pitch < FINGER:
            away -= FINGER * (read_pad(state, example=True).trace.values[nearest + 1] > 0)
        state.set(pointing=True, layer=nearest + 1, neuron=int(away.argmin()))


def layers_panel(
    state: Learner,
    reading: Reading,
    picked: Neuron | None,
    votes: Array | None = None,
    answering: bool = True,
) -> Markup:
    """Given `votes`, the input shows them in place of its ink."""
    drawn, (under, over) = layout(*_shape(state)), _scenery(*_shape(state))
    ends = tuple(map(tuple, drawn.places[-1].tolist()))
    url = grey_image(reading.image) if votes is None else vote_image(votes)
    shapes = [
        under,
        drawn.picture.image(url, "pixels"),
        svg.group(*_lit(drawn, reading), cls="behind" if picked else ""),
        _wires(state, drawn, reading, picked) if picked else svg.group(),
        over,
    ]
    if state.narrow or not state.shows("outputs"):
        width = ends[0][0] + 16
        shapes.append(outputs.output_neurons(state, ends, reading, picked, (-16, -13, 32, 26)))
    else:
        width = ends[0][0] + outputs.WIDTH
        shapes.append(outputs.output_bars(ends, reading, answering))
        shapes.append(outputs.output_neurons(state, ends, reading, picked))
    height = TOP + drawn.hidden.height + (26 if state.narrow else 40)
    return svg.panel(width, height, *shapes, label=_("The layers"))


def vote_image(votes: Array) -> str:
    return signed_image(votes.reshape(28, 28), 0.6 * float(np.abs(votes).max()))


def _dots(commands: str, pitch: float, cls: str, style: str) -> Markup:
    """The round end of a line with no length is a dot, so that one path draws hundreds."""
    return svg.path(
        commands, f"line {cls}", attributes(style=f"stroke-width:{0.8 * pitch:.1f};{style}")
    )


def _lit(drawn: Layout, reading: Reading) -> list[Markup]:
    if reading.digit is None or not drawn.dots:
        return []
    levels = np.concatenate([z / (np.abs(z).max() or 1) for z in reading.trace.values[1:-1]])
    shades, dots = np.sign(levels) * np.ceil(SHADES * np.abs(levels)), np.concatenate(drawn.dots)
    return [
        _dots(
            "".join(dots[shades == n].tolist()), drawn.pitch, sign_tone(n), f"opacity:{strength:g}"
        )
        for n in range(min(int(shades.min()), 0), SHADES + 1)
        if n and (strength := min(0.1 + abs(n) / SHADES, 1))
    ]


def _wires(state: Learner, drawn: Layout, reading: Reading, neuron: Neuron) -> Markup:
    """The thicker a wire, the more it carries. It is blue if it raises a sum, and else orange."""
    x, y = drawn.places[neuron.layer][neuron.number].tolist()
    network, wires, ends = chosen_network(state), [], []
    for layer, numbers, terms in strongest_connections(network, reading.trace, *neuron[:2], WIRES):
        for x2, y2, term in np.column_stack([drawn.places[layer][numbers], terms]).tolist():
            width = 1 + 3 * (term / float(terms[0])) ** 2
            wires.append(svg.line(x, y, x2, y2, f"wire {sign_tone(term)}", width))
            if layer < len(network.weights):
                ends.append(svg.circle(x2, y2, 4.5 if layer else 2.5, f"hollow {sign_tone(term)}"))
    mark = NOTHING if neuron.is_output else svg.circle(x, y, 8, "focus hollow thick")
    # Wires into the strongest output would give the answer away.
    return svg.group(*wires, *ends, mark, cls="inert" + " result" * neuron.is_output)


@shared_cache(64)
def _scenery(hidden: tuple[int, ...], narrow: bool, roomy: bool) -> tuple[Markup, Markup]:
    """What lies under the lit neurons, and what lies over them."""
    drawn = layout(hidden, narrow, roomy)
    picture, pitch, foot = drawn.picture, drawn.pitch, TOP + drawn.hidden.height + 16
    titles = [_("Pixels"), *(_("Layer {n}", n=n + 1) for n in range(len(hidden))), ""]
    under = [svg.rect(0, picture.top, picture.width, picture.height, "card", corner=0)]
    for title, places in zip(titles, drawn.places, strict=True):
        middle = (places[:, 0].min() + places[:, 0].max()) / 2
        under += [
            svg.text(middle, 20, title, "muted small" if narrow else "muted"),
            svg.text(middle, foot, len(places), "muted"),
        ]
    web = "".join(_web(left, right, pitch) for left, right in pairwise(drawn.places))
    under.insert(0, svg.path(web, "line web"))
    for places in drawn.places[1:-1]:
        columns = (places[places[:, 0] == x] for x in np.unique(places[:, 0]))
        commands = "".join(f"M{c[0, 0]:.1f} {c[0, 1]:.1f}V{c[-1, 1] + 1:.1f}" for c in columns)
        under.append(_dots(commands, pitch, "silent", f"stroke-dasharray:0 {pitch:.3f}"))
    surface = drawn.hidden.surface(point_at_neuron, _("Point at a hidden neuron"), hover=True)
    return join(under), surface if hidden else NOTHING


def _web(left: Array, right: Array, pitch: float) -> str:
    """A few of the wires between two layers. All of them would be a block of solid grey."""

    def edge(places: Array, x: float) -> list[float]:
        ys = places[places[:, 0] == x, 1]
        return ys[np.linspace(0, len(ys) - 1, len(ys) if len(ys) <= 10 else 7).astype(int)].tolist()

    x0, x1 = left[:, 0].max(), right[:, 0].min()
    return "".join(
        f"M{x0 + pitch / 3:.0f} {y0:.0f} {x1 - pitch / 3:.0f} {y1:.0f}"
        for y0 in edge(left, x0)
        for y1 in edge(right, x1)
    )
