"""A small network with every number on show. It runs left to right, or downwards on a phone.

A lesson that draws it has two settings, `pick` and `point`: the clicked and the pointed-at part,
each as its place in `Network.parameters`. A bias stands for its neuron, and −1 for nothing.
"""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import row, short, sign_tone
from neuron_lab.draw.network import Layout, Part, layer_places, network_parts, neuron, symbol
from neuron_lab.draw.plane import Plane, Point
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button
from neuron_lab.lesson.gestures import clickable, gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import Action, AnyState

TRACK = 76  # the length of a track beside an input or an output
MOST_LABELS = 9  # a layer with more weights shows only those that are lit


def pointing(index: int) -> Markup:
    return gesture("point", "set", name="point", value=index)


@shared_cache(256)
def layer_tabs(sizes: tuple[int, ...], shown: int) -> Markup:
    """A button for each layer, which picks its first neuron."""
    firsts = {n: network_parts(sizes).index(Part(n, 0)) for n in range(1, len(sizes))}
    return row(
        *(
            button(_("Layer {n}", n=n), "set", pressed=n == shown, name="pick", value=index)
            for n, index in firsts.items()
        )
    )


class NumberedLayout(Layout):
    """`tracks_at` is the layer with tracks to drag along: 0 for the inputs, −1 for the outputs."""

    def __init__(self, sizes: tuple[int, ...], narrow: bool, tracks_at: int, radius: int) -> None:
        self.narrow, self.tracks_at, self.radius = narrow, tracks_at, radius
        self.size = (390, 165 * len(sizes) + 10) if narrow else (630, 420)
        margin, room = radius + 8, TRACK + 22
        start, length = margin + room * (tracks_at == 0), self.size[narrow] - 2 * margin - room
        top, gap = (0, 160) if narrow else (32, 175)
        places = layer_places(sizes, start, top, length, 390, gap)
        turned = [[(x, y) for y, x in layer] for layer in places]
        super().__init__(turned if narrow else places, radius)

    def panel(self, touch: Action, *shapes: object, label: str) -> Markup:
        """The action `touch` should pass what it is given to `choose`."""
        width, height = self.size
        plane = Plane(0, 0, width, height, (0, width), (height, 0))
        backdrop = plane.surface(touch, label, attrs=gesture("hover", touch))
        return svg.panel(width, height, backdrop, *shapes, label=label)

    def choose(self, state: AnyState, x: float, y: float, phase: str) -> None:
        """Point at the part under the pointer, and pick it on a press."""
        part = self.part_at(x, y)
        index = network_parts(self.sizes).index(part) if part and part.layer else -1
        state.set(point=index)
        if phase == "start" and index >= 0:
            state.set(pick=index)

    def wiring(
        self,
        weights: Sequence[float],
        words: Sequence[tuple[str, str]],
        shown: Part,
        lit: Sequence[Part],
        letters: int = 5,
    ) -> Markup:
        """All that lies under the neurons. `words` has a (text, class) for each edge, in order."""
        sizes = self.sizes
        labels = {
            part: (text, f"small {cls}" + " bold" * (part in lit))
            for part, (text, cls) in zip(self.edges, words, strict=False)
            if part in lit or sizes[part.layer - 1] * sizes[part.layer] <= MOST_LABELS
        }
        names = _("Input"), *(_("Layer {n}", n=n) for n in range(1, len(sizes) - 1)), _("Output")
        columns = [] if self.narrow else zip(self.places, names, strict=True)
        ring = self.radius + 6 if shown.source is None else 0
        return svg.group(
            *(svg.text(at[0][0], 10, name, "small muted") for at, name in columns),
            self.wires(weights, lit),
            self.labels(labels, letters),
            svg.circle(*self.place(shown), ring, "focus faint"),
        )

    def input(self, index: int, value: float) -> Markup:
        return _input(self.places[0][index], self.radius - 4, index, value)

    def neuron(
        self, part: Part, bias: float, lines: Sequence[tuple[str, str]], level: float
    ) -> Markup:
        """A disc with two lines of (text, class) inside, and its bias above."""
        (x, y), ((upper, upper_cls), (lower, lower_cls)) = self.place(part), lines
        return svg.group(
            _disc(self, part, round(level, 1), bias),
            svg.text(x, y - 10, upper, f"small result {upper_cls}"),
            svg.text(x, y + 9, lower, f"small result {lower_cls}"),
        )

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


# A drag changes few of these pieces, so each is remembered.
numbered_layout = lru_cache(maxsize=256)(NumberedLayout)


@lru_cache(maxsize=1024)
def _input(place: Point, radius: int, index: int, value: float) -> Markup:
    x, y = place
    name = svg.text(x, y - 12, symbol("x", 0, index), "small")
    return neuron(place, "", value, radius) + name + svg.text(x, y + 8, short(value, 2))


@shared_cache(4096)
def _disc(layout: NumberedLayout, part: Part, level: float, bias: float) -> Markup:
    """A keyboard reaches the neurons here, and the weights in the table beside."""
    place, radius = layout.place(part), layout.radius
    x, rim, index = place[0], place[1] - radius - 9, network_parts(layout.sizes).index(part)
    label = _("Neuron {n} of layer {layer}", n=part.neuron + 1, layer=part.layer)
    words = f"b {short(bias, 2)}"
    width = 8 * len(words) + 2
    report = pointing(index) + clickable("set", label, name="pick", value=index)
    return svg.group(
        neuron(place, "", 0, radius, attrs=report),
        neuron(place, "", level, radius, "muted result inert"),
        svg.rect(x - width / 2, rim - 8, width, 16, "card inert", corner=8),
        svg.text(x, rim, words, f"small {sign_tone(bias)}"),
    )
