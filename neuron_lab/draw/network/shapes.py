"""Neurons, weights and their labels, drawn the same way in every lesson."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from neuron_lab.draw import svg
from neuron_lab.draw.markup import sign_tone
from neuron_lab.draw.plane import Point

Edge = tuple[Point, Point]
# A browser draws hairlines many times faster than wide or dashed lines, so a crowd gets those.
MANY_EDGES = 250


def stroke(edge: Edge) -> str:
    return "M{:.0f} {:.0f} {:.0f} {:.0f}".format(*edge[0], *edge[1])


def between(edge: Edge, share: float) -> Point:
    (x, y), (u, v) = edge
    return x + share * (u - x), y + share * (v - y)


def wires(edges: Iterable[Edge], weights: ArrayLike) -> Markup:
    """Blue if positive, orange and dashed if negative, and thicker the larger the weight."""
    return weighted_strokes([stroke(edge) for edge in edges], np.ravel(weights))


def weighted_strokes(strokes: list[str], weights: ArrayLike) -> Markup:
    """Edges that look alike share one path. The more there are, the finer they are drawn."""
    count, alike = len(strokes), defaultdict(list)
    steps = 16 if count <= 20 else 7
    weights = np.asarray(weights)
    levels = np.sign(weights) * np.ceil(steps * np.tanh(np.abs(weights) / 1.5))
    for level, commands in zip(np.nan_to_num(levels).astype(int).tolist(), strokes, strict=True):
        alike[level].append(commands)
    paths = []
    for level in sorted(alike):
        strength, cls = abs(level) / steps, f"line {sign_tone(level)}"
        if count > MANY_EDGES:
            width, opacity = min(0.2 + 2 * strength, 1), strength
        elif count > 20:
            width, opacity = (0.2 + 4.6 * strength) * (0.6 if count > 80 else 1), 0.4 + strength / 2
        else:
            width, opacity = 1 + 4 * strength, 1
        cls += " dashed" * (level < 0 and count <= MANY_EDGES)
        style = f' style="stroke-width:{width:.2f};stroke-opacity:{opacity:.2f}"'
        paths.append(svg.path("".join(alike[level]), cls, style))
    return svg.group(*paths, cls="inert")


@lru_cache(maxsize=4096)
def plate(place: Point, words: str, cls: str = "") -> Markup:
    """Words on a blank patch. With only a halo, a dash of the edge would pass for a minus sign."""
    letter, height = (7, 16) if "small" in cls else (9, 20)
    (x, y), width = place, letter * len(words) + 4
    patch = svg.rect(x - width / 2, y - height / 2, width, height, "paper inert", corner=6)
    return patch + svg.text(x, y, words, cls)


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
