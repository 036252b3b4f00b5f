"""A small network with every number on show. It runs left to right, or downwards on a phone.

A lesson that draws it has two settings, `pick` and `point`: the clicked and the pointed-at part,
each as its place in `Network.parameters`. A bias stands for its neuron, and −1 for nothing.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.edge_labels import Edge, between, label_places, plate
from neuron_lab.draw.markup import attributes, fixed, join, row, sign_tone, subscript, superscript
from neuron_lab.draw.plane import Plane, Point
from neuron_lab.draw.wiring import layer_places, neuron, weight_edge
from neuron_lab.lesson.controls import button
from neuron_lab.lesson.gestures import clickable, gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import Action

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


@lru_cache(maxsize=4096)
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


@lru_cache(maxsize=256)
def layer_tabs(sizes: tuple[int, ...], shown: int, language: str) -> Markup:
    """A button for each layer, which picks its first neuron."""
    firsts = {n: network_parts(sizes).index(Part(n, 0)) for n in range(1, len(sizes))}
    return row(
        *(
            button(_("Layer {n}", n=n), "set", pressed=n == shown, name="pick", value=index)
            for n, index in firsts.items()
        )
    )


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
            return layer_places(self.sizes, start, 32, length, 390, 175)
        turned = layer_places(self.sizes, start, 0, length, 390, 160)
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

    def headings(self) -> Markup:
        hidden = [_("Layer {n}", n=n) for n in range(1, len(self.sizes) - 1)]
        names = _("Input"), *hidden, _("Output")
        columns = [] if self.narrow else zip(self.places, names, strict=True)
        return svg.group(*(svg.text(at[0][0], 10, name, "small muted") for at, name in columns))

    def wires(self, weights: Sequence[float], lit: Iterable[Part]) -> Markup:
        """All the edges, over a glow on the lit ones. `weights` is `Network.parameters`."""
        ends = (self.edges[part] for part in lit)
        commands = "".join(f"M{x:.1f} {y:.1f}L{u:.1f} {v:.1f}" for (x, y), (u, v) in ends)
        glow = svg.path(commands, "line focus", ' style="stroke-width:11;opacity:0.3"')
        crowded = any(n * m > MOST_LABELS for n, m in pairwise(self.sizes))
        wires = (_wire(*edge, w) for edge, w in zip(self.edges.values(), weights, strict=False))
        return glow + svg.group(*wires, attrs=' stroke-opacity="0.55"' * crowded) + _targets(self)

    def labels(self, words: Sequence[tuple[str, str]], lit: Sequence[Part], width: int) -> Markup:
        """(text, class) for each edge, in order. `width` is that of the longest text."""
        by_part, shapes = dict(zip(self.edges, words, strict=False)), []
        for layer, (n, m) in enumerate(pairwise(self.sizes), start=1):
            shown = [p for p in (lit if n * m > MOST_LABELS else self.edges) if p.layer == layer]
            for part, place in _label_places(self, tuple(shown), width).items():
                text, cls = by_part[part]
                shapes.append(_plate(place, text, f"{cls} bold" if part in lit else cls))
        return svg.group(*shapes)

    def pulses(self, layer: int, share: float, cls: str) -> Markup:
        """A dot on each edge of a layer, that share of the way along."""
        dots = (between(edge, share) for part, edge in self.edges.items() if part.layer == layer)
        commands = "".join(f"M{x:.1f} {y:.1f}h0.1" for x, y in dots)
        return svg.path(commands, f"line inert {cls}", ' style="stroke-width:12"')

    def input(self, index: int, value: float) -> Markup:
        return _input(self.places[0][index], self.radius - 4, index, value)

    def neuron(
        self, part: Part, bias: float, lines: Sequence[tuple[str, str]], level: float
    ) -> Markup:
        """A disc with two lines of (text, class) inside, and its bias on the rim."""
        x, y = place = self.places[part.layer][part.to]
        (upper, upper_cls), (lower, lower_cls) = lines
        label = _("Neuron {n} of layer {layer}", n=part.to + 1, layer=part.layer)
        return svg.group(
            _disc(place, self.radius, round(level, 1), bias),
            svg.text(x, y - 10, upper, f"small result {upper_cls}"),
            svg.text(x, y + 9, lower, f"small result {lower_cls}"),
            svg.circle(*place, self.radius, "reach", _choosing(self.sizes, part, label)),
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


# A drag changes few of these pieces, so each is remembered.
_wire = lru_cache(maxsize=4096)(weight_edge)
_plate = lru_cache(maxsize=4096)(plate)


@lru_cache(maxsize=1024)
def _input(place: Point, radius: int, index: int, value: float) -> Markup:
    x, y = place
    name = svg.text(x, y - 12, symbol("x", 0, index), "small")
    return neuron(place, "", value, radius) + name + svg.text(x, y + 8, brief_weight(value))


@lru_cache(maxsize=4096)
def _disc(place: Point, radius: int, level: float, bias: float) -> Markup:
    x, rim = place[0], place[1] - radius - 2
    words = svg.text(x, rim, f"b {brief_weight(bias)}", f"small {sign_tone(bias)}")
    badge = svg.rect(x - 30, rim - 9, 60, 18, "card", corner=9)
    return neuron(place, "", level, radius) + badge + words


@lru_cache(maxsize=1024)
def _choosing(sizes: tuple[int, ...], part: Part, label: str) -> Markup:
    index = network_parts(sizes).index(part)
    return pointing(index) + clickable("set", label, name="pick", value=index)


@lru_cache(maxsize=64)
def _targets(layout: Diagram) -> Markup:
    """Wide, unseen edges for the pointer. A keyboard reaches the weights in the table beside."""
    return join(
        svg.line(
            *start, *end, "reach", attrs=pointing(n) + gesture("click", "set", name="pick", value=n)
        )
        for n, (start, end) in enumerate(layout.edges.values())
    )


@lru_cache(maxsize=1024)
def _label_places(layout: Diagram, parts: tuple[Part, ...], width: int) -> dict[Part, Point]:
    discs = [place for layer in layout.places for place in layer]
    spots = label_places([layout.edges[part] for part in parts], discs, layout.radius, width)
    return {part: spot for part, spot in zip(parts, spots, strict=True) if spot}
