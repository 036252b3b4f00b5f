"""A small network with every number on show. It runs left to right, or downwards on a phone.

A lesson that draws it has two settings, `pick` and `point`: the clicked and the pointed-at part,
each as its place in `Network.parameters`. A bias stands for its neuron, and −1 for nothing.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from markupsafe import Markup

from ui.draw import svg
from ui.draw.plane import Plane, Point
from ui.draw.wiring import layer_places, neuron, weight_edge
from ui.gestures import clickable, gesture
from ui.lesson import Action
from ui.markup import attributes, fixed, join, sign_tone, subscript, superscript

Edge = tuple[Point, Point]
TRACK = 76  # the length of a track beside an input or an output
MOST_LABELS = 9  # a layer with more weights shows only those that are lit


class Part(NamedTuple):
    """A weight into neuron `to` of a layer, or that neuron's bias. Neurons count from 0."""

    layer: int
    to: int
    source: int | None = None

    @property
    def name(self) -> str:
        if self.source is None:
            return symbol("b", self.layer, self.to)
        return symbol("w", self.layer, self.to, self.source)

    def lights(self, other: "Part") -> bool:
        """A weight lights itself, and a neuron all that flows into it."""
        return self == other or (self.source is None and self[:2] == other[:2])


def symbol(letter: str, layer: int, *neurons: int) -> str:
    """w⁽¹⁾₁₂, with neurons counted from 1 as books do. Inputs x and outputs y need no layer."""
    above = "" if letter in "xyt" else superscript(f"({layer})")
    return letter + above + "".join(subscript(index + 1) for index in neurons)


def value_letter(sizes: Sequence[int], layer: int) -> str:
    return "x" if layer == 0 else "y" if layer == len(sizes) - 1 else "z"


def brief(value: float, places: int = 2) -> str:
    """A number of steady width: it gives up decimals as it grows."""
    if abs(value) >= 9999.5:
        return f"{value:.0e}".replace("e+0", "e").replace("+", "").replace("-", "−")
    return fixed(value, max(places - (abs(value) >= 10) - (abs(value) >= 100) * 2, 0))


def brief_weight(value: float) -> str:
    text = brief(value)
    return text.rstrip("0").rstrip(".") if "." in text else text


@lru_cache(maxsize=256)
def network_parts(sizes: tuple[int, ...]) -> tuple[Part, ...]:
    """Every weight and bias, in the order of `Network.parameters`."""
    layers = list(enumerate(pairwise(sizes), start=1))
    weights = [Part(k, j, i) for k, (n, m) in layers for i, j in product(range(n), range(m))]
    return (*weights, *(Part(k, j) for k, (_n, m) in layers for j in range(m)))


def pointing(index: int) -> Markup:
    return gesture("point", "set", name="point", value=index)


@dataclass(frozen=True)
class Diagram:
    """`tracks_at` is the layer with tracks to drag along: 0 for the inputs, −1 for the outputs."""

    sizes: tuple[int, ...]
    narrow: bool
    tracks_at: int = 0
    radius: int = 32

    @cached_property
    def size(self) -> Point:
        return (390, 165 * len(self.sizes) + 10) if self.narrow else (630, 420)

    @cached_property
    def places(self) -> list[list[Point]]:
        margin, room = self.radius + 8, TRACK + 22
        start = margin + room * (self.tracks_at == 0)
        length = self.size[self.narrow] - 2 * margin - room
        if not self.narrow:
            return layer_places(self.sizes, start, 32, length, 390, 135)
        turned = layer_places(self.sizes, start, 0, length, 390, 135)
        return [[(x, y) for y, x in layer] for layer in turned]

    @cached_property
    def edges(self) -> dict[Part, Edge]:
        return {
            part: (self.places[part.layer - 1][part.source], self.places[part.layer][part.to])
            for part in network_parts(self.sizes)
            if part.source is not None
        }

    def panel(self, *shapes: object, label: str) -> Markup:
        backdrop = svg.rect(
            0, 0, *self.size, "reach", pointing(-1) + attributes(style="cursor:auto")
        )
        return svg.panel(*self.size, backdrop, *shapes, label=label)

    def headings(self, names: Sequence[str]) -> Markup:
        columns = [] if self.narrow else zip(self.places, names, strict=True)
        return svg.group(*(svg.text(at[0][0], 10, name, "small muted") for at, name in columns))

    def wires(self, weights: Sequence[float], lit: Iterable[Part]) -> Markup:
        """All the edges, over a glow on the lit ones. `weights` is `Network.parameters`."""
        ends = (self.edges[part] for part in lit)
        commands = "".join(f"M{x:.1f} {y:.1f}L{u:.1f} {v:.1f}" for (x, y), (u, v) in ends)
        glow = svg.path(commands, "line focus", ' style="stroke-width:11;opacity:0.25"')
        return glow + _wires(self, tuple(weights[: len(self.edges)]))

    def labels(self, words: Sequence[tuple[str, str]], lit: Sequence[Part], width: int) -> Markup:
        """(text, class) for each edge, in order. `width` is that of the longest text."""
        by_part, shapes = dict(zip(self.edges, words, strict=False)), []
        for layer, (n, m) in enumerate(pairwise(self.sizes), start=1):
            shown = [p for p in (lit if n * m > MOST_LABELS else self.edges) if p.layer == layer]
            for part, place in _label_places(self, tuple(shown), width).items():
                text, cls = by_part[part]
                shapes.append(svg.text(*place, text, f"halo small {cls} {'bold' * (part in lit)}"))
        return svg.group(*shapes)

    def pulses(self, layer: int, share: float, cls: str) -> Markup:
        """A dot on each edge of a layer, that share of the way along."""
        dots = (_between(edge, share) for part, edge in self.edges.items() if part.layer == layer)
        commands = "".join(f"M{x:.1f} {y:.1f}h0.1" for x, y in dots)
        return svg.path(commands, f"line inert {cls}", ' style="stroke-width:12"')

    def input(self, index: int, value: float) -> Markup:
        x, y = place = self.places[0][index]
        name = svg.text(x, y - 12, symbol("x", 0, index), "small muted")
        disc = neuron(place, "", value, self.radius - 4)
        return disc + name + svg.text(x, y + 8, brief_weight(value))

    def neuron(
        self, part: Part, bias: float, lines: Sequence[tuple[str, str]], level: float, label: str
    ) -> Markup:
        """A disc with two lines of (text, class) inside, and its bias on the rim."""
        x, y = place = self.places[part.layer][part.to]
        (upper, upper_cls), (lower, lower_cls) = lines
        rim = y - self.radius - 2
        return svg.group(
            neuron(place, "", level, self.radius),
            svg.rect(x - 30, rim - 9, 60, 18, "card", corner=9),
            svg.text(x, rim, f"b {brief_weight(bias)}", f"small {sign_tone(bias)}"),
            svg.text(x, y - 10, upper, f"small result {upper_cls}"),
            svg.text(x, y + 9, lower, f"small result {lower_cls}"),
            attrs=_choosing(network_parts(self.sizes).index(part), label),
        )

    def ring(self, part: Part) -> Markup:
        """Marks a neuron. Draw it before the neurons."""
        radius = self.radius + 6 if part.source is None else 0
        return svg.circle(*self.places[part.layer][part.to], radius, "focus faint")

    def track(
        self, index: int, value: float, span: Point, action: Action, label: str, cls: str = "focus"
    ) -> Markup:
        """A knob on a short track. Its action gets `index`, and the value as x + y."""
        x, y = self.places[self.tracks_at][index]
        offset = self.radius + 14 if self.tracks_at else -self.radius - 12 - TRACK
        nothing = (0, 1e-9)  # across the track, so that only the way along it counts
        if self.narrow:
            plane, axis = Plane(x, y + offset, 1, TRACK, nothing, span), "y"
            rail, at = svg.line(x, y + offset, x, y + offset + TRACK, "muted faint"), (0.0, value)
        else:
            plane, axis = Plane(x + offset, y, TRACK, 1, span, nothing), "x"
            rail, at = svg.line(x + offset, y, x + offset + TRACK, y, "muted faint"), (value, 0.0)
        return rail + plane.handle(*at, action, label, axis=axis, cls=cls, nudge=0.1, index=index)


@lru_cache(maxsize=256)
def diagram(sizes: tuple[int, ...], narrow: bool, tracks_at: int = 0, radius: int = 32) -> Diagram:
    """One Diagram for each layout, so that its places are worked out once."""
    return Diagram(sizes, narrow, tracks_at, radius)


@lru_cache(maxsize=1024)
def _choosing(index: int, label: str) -> Markup:
    return pointing(index) + clickable("set", label, name="pick", value=index)


@lru_cache(maxsize=128)
def _wires(layout: Diagram, weights: tuple[float, ...]) -> Markup:
    pairs = zip(layout.edges.values(), weights, strict=True)
    return svg.group(*(weight_edge(*edge, weight) for edge, weight in pairs), _targets(layout))


@lru_cache(maxsize=64)
def _targets(layout: Diagram) -> Markup:
    """Wide, unseen edges for the pointer. A keyboard reaches the weights in the table beside."""
    return join(
        svg.line(
            *start, *end, "reach", attrs=pointing(n) + gesture("click", "set", name="pick", value=n)
        )
        for n, (start, end) in enumerate(layout.edges.values())
    )


def _between(edge: Edge, share: float) -> Point:
    (x, y), (u, v) = edge
    return x + share * (u - x), y + share * (v - y)


@lru_cache(maxsize=1024)
def _label_places(layout: Diagram, parts: tuple[Part, ...], width: int) -> dict[Part, Point]:
    """For each edge, the spot furthest from other edges that is clear of discs and labels."""
    placed: dict[Part, Point] = {}
    discs = [place for layer in layout.places for place in layer]

    def is_clear(x: float, y: float) -> bool:
        on_label = any(abs(x - u) < width and abs(y - v) < 17 for u, v in placed.values())
        on_bias = any(
            abs(x - u) < 30 + width / 2 and abs(y - v + layout.radius) < 20 for u, v in discs
        )
        gaps = (math.hypot(max(abs(x - u) - width / 2, 0), abs(y - v) - 6) for u, v in discs)
        return not on_label and not on_bias and min(gaps) > layout.radius

    for part in parts:
        others = [layout.edges[other] for other in parts if other != part]
        spots = [
            _between(layout.edges[part], n / 24) for n in sorted(range(5, 20), key=_off_middle)
        ]
        if clear := [spot for spot in spots if is_clear(*spot)]:
            placed[part] = max(clear, key=lambda spot: _room(spot, others))
    return placed


def _off_middle(twenty_fourths: int) -> int:
    return abs(twenty_fourths - 12)


def _room(spot: Point, edges: Sequence[Edge]) -> float:
    """The distance to the nearest edge, up to as much as a label needs."""
    distances = (
        abs((u - x) * (y - spot[1]) - (x - spot[0]) * (v - y)) / math.hypot(u - x, v - y)
        for (x, y), (u, v) in edges
    )
    return min([22, *distances])
