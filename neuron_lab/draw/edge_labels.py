"""Where to write on the edges of a network, so that each label plainly belongs to one edge."""

import math
from collections.abc import Sequence

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.plane import Point

Edge = tuple[Point, Point]
HEIGHT = 16
SHARES = sorted((n / 32 for n in range(6, 27)), key=lambda share: abs(share - 0.5))


def between(edge: Edge, share: float) -> Point:
    (x, y), (u, v) = edge
    return x + share * (u - x), y + share * (v - y)


def plate(place: Point, text: str, cls: str) -> Markup:
    """Text on a blank patch. With only a halo, a dash of the edge would pass for a minus sign."""
    (x, y), width = place, 7 * len(text) + 4
    patch = svg.rect(x - width / 2, y - HEIGHT / 2, width, HEIGHT, "paper inert", corner=6)
    return patch + svg.text(x, y, text, f"small {cls}")


def label_places(
    edges: Sequence[Edge], discs: Sequence[Point], radius: float, width: float
) -> list[Point | None]:
    """For each edge, the spot furthest from the others that is clear of discs and labels."""
    placed: list[Point | None] = []

    def is_clear(x: float, y: float) -> bool:
        labels = filter(None, placed)
        on_label = any(abs(x - u) < width and abs(y - v) <= HEIGHT for u, v in labels)
        on_bias = any(abs(x - u) < 30 + width / 2 and abs(y - v + radius) < 20 for u, v in discs)
        gaps = (math.hypot(max(abs(x - u) - width / 2, 0), abs(y - v) - 6) for u, v in discs)
        return not on_label and not on_bias and min(gaps) > radius

    for edge in edges:
        others = [other for other in edges if other != edge]
        clear = [spot for share in SHARES if is_clear(*(spot := between(edge, share)))]
        placed.append(max(clear, key=lambda spot: _room(spot, width, others), default=None))
    return placed


def _room(spot: Point, width: float, edges: Sequence[Edge]) -> float:
    """The gap between a label and the nearest edge, up to as much as it needs."""
    gaps = [6.0]
    for (x, y), (u, v) in edges:
        across = abs((u - x) * (y - spot[1]) - (x - spot[0]) * (v - y))
        covered = abs(v - y) * width / 2 + abs(u - x) * HEIGHT / 2
        gaps.append((across - covered) / math.hypot(u - x, v - y))
    return min(gaps)
