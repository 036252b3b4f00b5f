"""Where a network's neurons, edges and labels lie, and which part is at a given pixel."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from neuron_lab.draw import svg
from neuron_lab.draw.network.parts import Part, network_parts
from neuron_lab.draw.network.shapes import Edge, between, plate, stroke, weighted_strokes
from neuron_lab.draw.plane import Point
from nncore.floats import Array

LABEL_HEIGHT = 16
SHARES = sorted((n / 32 for n in range(6, 27)), key=lambda share: abs(share - 0.5))


def layer_places(
    sizes: Sequence[int], left: float, top: float, width: float, height: float, gap: float = 110
) -> list[list[Point]]:
    """The centre of each neuron: layers from left to right, each centred, at most `gap` apart."""
    places = []
    for layer, size in enumerate(sizes):
        x, step = left + width * layer / max(len(sizes) - 1, 1), min(gap, height / size)
        places.append([(x, top + height / 2 + (i - (size - 1) / 2) * step) for i in range(size)])
    return places


class Layout:
    """Neurons at `places`, layer by layer, with every edge between. Make it once, not each frame.

    `radius` is half a neuron's width, for all layers or for each. Edges join the centres of
    discs, or the facing sides of `square` neurons.
    """

    def __init__(
        self, places: Sequence[Sequence[Point]], radius: ArrayLike = 24, square: bool = False
    ) -> None:
        self.places, self.sizes = places, tuple(map(len, places))
        self.radii: list[float] = np.broadcast_to(radius, len(places)).tolist()
        self.edges: dict[Part, Edge] = {}
        for part in network_parts(self.sizes):
            if part.source is not None:
                (x, y), (u, v) = places[part.layer - 1][part.source], self.place(part)
                before, after = self.radii[part.layer - 1 : part.layer + 1] if square else (0, 0)
                self.edges[part] = (x + before, y), (u - after, v)

    def place(self, part: Part) -> Point:
        return self.places[part.layer][part.neuron]

    @cached_property
    def _strokes(self) -> list[str]:
        return [stroke(edge) for edge in self.edges.values()]

    @cached_property
    def _segments(self) -> Array:
        return np.array(list(self.edges.values()), float)

    def part_at(self, x: float, y: float) -> Part | None:
        """The neuron at a pixel, or else the nearest edge if it is within reach."""
        for layer, (places, radius) in enumerate(zip(self.places, self.radii, strict=True)):
            for index, (u, v) in enumerate(places):
                if abs(x - u) <= radius + 2 and abs(y - v) <= radius + 2:
                    return Part(layer, index)
        away = _distances((x, y), self._segments)
        return network_parts(self.sizes)[away.argmin()] if away.min() < 8 else None

    def wires(self, parameters: ArrayLike, lit: Iterable[Part] = ()) -> Markup:
        """All the edges, over a glow on the lit ones. Give `Network.parameters`, or its weights."""
        commands = "".join(stroke(self.edges[part]) for part in lit)
        glow = svg.path(commands, "line focus inert", ' style="stroke-width:11;opacity:0.3"')
        return glow + weighted_strokes(self._strokes, np.ravel(parameters)[: len(self.edges)])

    def labels(self, words: Mapping[Part, tuple[str, str]], letters: int = 5) -> Markup:
        """(text, class) on some edges. Texts of up to `letters` keep their places as they change."""
        longest = max([letters, *(len(text) for text, _cls in words.values())])
        places = label_places(self, tuple(words), 7 * longest - 1)
        return svg.group(*(plate(place, *words[part]) for part, place in places.items()))

    def pulses(self, layer: int, share: float, cls: str) -> Markup:
        """A dot on each edge of a layer, that share of the way along."""
        dots = (between(edge, share) for part, edge in self.edges.items() if part.layer == layer)
        commands = "".join(f"M{x:.1f} {y:.1f}h0.1" for x, y in dots)
        return svg.path(commands, f"line inert {cls}", ' style="stroke-width:12"')


def _distances(point: Point, segments: Array) -> Array:
    """From a point to each of the segments (N, 2, 2)."""
    offsets, spans = point - segments[:, 0], segments[:, 1] - segments[:, 0]
    shares = ((offsets * spans).sum(axis=1) / (spans**2).sum(axis=1)).clip(0, 1)
    return np.hypot(*(offsets - shares[:, np.newaxis] * spans).T)


@lru_cache(maxsize=1024)
def label_places(layout: Layout, parts: tuple[Part, ...], width: float) -> dict[Part, Point]:
    """For each edge, the spot furthest from the others that is clear of neurons and labels."""
    placed: dict[Part, Point] = {}
    discs, radius = [place for layer in layout.places for place in layer], max(layout.radii)

    def is_clear(x: float, y: float) -> bool:
        on_label = any(
            abs(x - u) < width and abs(y - v) <= LABEL_HEIGHT for u, v in placed.values()
        )
        on_bias = any(abs(x - u) < 30 + width / 2 and abs(y - v + radius) < 20 for u, v in discs)
        gaps = (math.hypot(max(abs(x - u) - width / 2, 0), abs(y - v) - 6) for u, v in discs)
        return not on_label and not on_bias and min(gaps) > radius

    for part in parts:
        others = [layout.edges[p] for p in parts if p.layer == part.layer and p != part]
        spots = (between(layout.edges[part], share) for share in SHARES)
        if clear := [spot for spot in spots if is_clear(*spot)]:
            placed[part] = max(clear, key=lambda spot: _room(spot, width, others))
    return placed


def _room(spot: Point, width: float, edges: Sequence[Edge]) -> float:
    """The gap between a label and the nearest edge, up to as much as it needs."""
    gaps = [6.0]
    for (x, y), (u, v) in edges:
        across = abs((u - x) * (y - spot[1]) - (x - spot[0]) * (v - y))
        covered = abs(v - y) * width / 2 + abs(u - x) * LABEL_HEIGHT / 2
        gaps.append((across - covered) / math.hypot(u - x, v - y))
    return min(gaps)
