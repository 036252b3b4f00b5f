"""Neurons and the weights between them, drawn the same way in every lesson."""

import math
from collections.abc import Sequence

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import sign_tone
from neuron_lab.draw.plane import Point


def layer_places(
    sizes: Sequence[int], left: float, top: float, width: float, height: float, gap: float = 110
) -> list[list[Point]]:
    """The centre of each neuron: layers from left to right, each centred, at most `gap` apart."""
    places = []
    for layer, size in enumerate(sizes):
        x, step = left + width * layer / max(len(sizes) - 1, 1), min(gap, height / size)
        places.append([(x, top + height / 2 + (i - (size - 1) / 2) * step) for i in range(size)])
    return places


def weight_edge(start: Point, end: Point, weight: float, cls: str = "") -> Markup:
    """Blue if positive, orange and dashed if negative, and thicker the larger it is."""
    style = f"{sign_tone(weight)} {'dashed' if weight < 0 else ''} {cls}"
    return svg.line(*start, *end, style, width=1 + 4 * math.tanh(abs(weight) / 1.5))


def edge_label(
    start: Point, end: Point, words: str, along: float = 0.5, cls: str = "", above: float = 0
) -> Markup:
    x, y = (a + along * (b - a) for a, b in zip(start, end, strict=True))
    return svg.text(x, y - above, words, f"halo {cls}")


def neuron(
    place: Point, words: str, level: float = 0, radius: float = 24, cls: str = "", attrs: str = ""
) -> Markup:
    """A disc with its value inside, tinted by `level` from −1 to 1."""
    tint = f' fill-opacity="{0.38 * min(abs(level), 1):.2f}"'
    return svg.group(
        svg.circle(*place, radius, "hollow"),
        svg.circle(*place, radius - 1, sign_tone(level), tint),
        svg.text(*place, words, "ink small" if len(words) * 5.2 > radius else "ink"),
        # The button lies over the value, since a screen reader skips what is inside one.
        svg.circle(*place, radius, "reach", attrs) if attrs else "",
        cls=cls or "muted",
    )
