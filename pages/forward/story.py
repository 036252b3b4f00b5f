"""The book's network as the guide grows it: one neuron, one layer, and then all three."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import join, short
from neuron_lab.draw.network import Layout, Part, between, layer_places, network_parts, plate
from neuron_lab.draw.network.layout import label_places
from neuron_lab.draw.network.numbered import NumberedLayout, pointing
from neuron_lab.draw.plane import Plane, Point
from neuron_lab.lesson.gestures import clickable
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.parts import Action

INPUTS = N_("Sunshine"), N_("Friends")
OUTPUTS = N_("Food, kg"), N_("Drink, L")
SIDES = -1, 1  # above the upper neuron of a pair, and below the lower
LETTERS = 3  # in the label of a weight


class StoryLayout(NumberedLayout):
    """The first `depth` layers, or the first neuron `alone`, from left to right even on a phone.

    With `legend`, the right of the panel is left for a weight's name.
    """

    def __init__(
        self, sizes: tuple[int, ...], narrow: bool, depth: int, alone: bool, legend: bool
    ) -> None:
        self.narrow, self.radius, self.alone, self.legend = narrow, 28, alone, legend
        width = 400 if narrow else 300 + 100 * depth
        self.size, margin = (width, 310 if alone else 340), 44 if legend or depth > 1 else 70
        drawn = (sizes[0], 1) if alone else sizes[: depth + 1]
        span = width - 2 * margin - 140 * legend
        top = -2 if alone else 26
        Layout.__init__(self, layer_places(drawn, margin, top, span, 315, 150), self.radius)
        self.sizes = sizes

    def part_at(self, x: float, y: float) -> Part | None:
        return None if self.alone else super().part_at(x, y)

    def wiring(
        self,
        weights: Sequence[float],
        words: Sequence[tuple[str, str]],
        shown: Part,
        lit: Sequence[Part],
        letters: int = LETTERS,
    ) -> Markup:
        index = {part: network_parts(self.sizes).index(part) for part in self.edges}
        size = "small" if len(self.places) > 2 else ""
        plates = (
            plate(spot, text, f"{size} {cls}" + " bold" * (part in lit))
            for part, spot in self._spots(lit).items()
            for text, cls in [words[index[part]]]
        )
        is_ringed = shown.source is None and shown.layer < len(self.places) and not self.alone
        return svg.group(
            *self._names(),
            self.wires([weights[n] for n in index.values()], [] if self.alone else lit),
            *plates,
            svg.circle(*self.place(shown), self.radius + 6, "focus faint") if is_ringed else "",
            *(self._buttons(weights) if self.legend else ()),
        )

    def _spots(self, lit: Sequence[Part]) -> dict[Part, Point]:
        """Weights are written clear of the crossings. Short edges have room only for the lit ones."""
        if self.narrow and len(self.places) == len(self.sizes):
            return label_places(self, tuple(lit), 7 * LETTERS - 1)
        shares = [0.5 if self.alone else 0.72, 0.28, 0.28]
        return {part: between(edge, shares[part.layer - 1]) for part, edge in self.edges.items()}

    def _names(self) -> list[Markup]:
        inputs, *layers = self.places
        names = _outside(inputs, INPUTS, 70)
        if not self.alone:
            names += [
                svg.text(layer[0][0], 12, _("Layer {n}", n=n), "small muted")
                for n, layer in enumerate(layers, start=1)
            ]
        if self.legend:
            names += [svg.text(x + 44, y, n, "bold") for n, (x, y) in enumerate(layers[0], start=1)]
        if len(self.places) == len(self.sizes):
            names += _outside(layers[-1], OUTPUTS, 60)
        return names

    def _buttons(self, weights: Sequence[float]) -> list[Markup]:
        """Over each weight, so that a finger or a keyboard can pick it."""
        buttons = []
        for part, place in self._spots([]).items():
            index = network_parts(self.sizes).index(part)
            label = _(
                "The weight {w} from input {source} to neuron {to}",
                w=short(weights[index]),
                source=(part.source or 0) + 1,
                to=part.neuron + 1,
            )
            report = pointing(index) + clickable("set", label, name="pick", value=index)
            buttons.append(svg.circle(*place, 16, "reach", report))
        return buttons

    def track(
        self, index: int, value: float, span: Point, action: Action, label: str, cls: str = "focus"
    ) -> Markup:
        """Clear of the edges. The story's amounts run from 0 to 1, whatever the `span`."""
        x, y = self.places[0][index]
        plane = Plane(x - 32, y + 42 * SIDES[index], 64, 1, (0, 1), (0, 1e-9))
        rail = svg.rect(plane.left, plane.top - 3, plane.width, 8, "muted wash")
        return rail + plane.handle(value, 0, action, label, axis="x", nudge=0.1, index=index)

    def name_in_words(self, part: Part) -> Markup:
        """w⁽¹⁾₁₂ writ large, with what each of its numbers says."""
        x, y, to = self.size[0] - 62, 176, part.neuron + 1
        letter = "b" if part.source is None else "w"
        shapes = [
            svg.text(x - 8, y, letter, "end ink", ' style="font-size:52px"'),
            svg.text(x + 10, y - 16, f"({part.layer})", "large bold"),
            svg.line(x + 10, y - 32, x + 10, y - 48, "muted thin"),
            svg.text(x + 10, y - 60, _("in layer {n}", n=part.layer)),
            svg.text(x + 2, y + 20, to, "large bold focus"),
            svg.line(x - 2, y + 34, x - 14, y + 50, "focus thin"),
            svg.text(x - 20, y + 62, _("to neuron {n}", n=to), "focus"),
        ]
        if part.source is not None:
            shapes += [
                svg.text(x + 19, y + 20, part.source + 1, "large bold pos"),
                svg.line(x + 24, y + 34, x + 42, y + 76, "pos thin"),
                svg.text(x + 10, y + 88, _("from input {n}", n=part.source + 1), "pos"),
            ]
        return join(shapes)


def _outside(pair: Sequence[Point], names: Sequence[str], gap: float) -> list[Markup]:
    named = zip(pair, names, SIDES, strict=True)
    return [svg.text(x, y + gap * side, _(name)) for (x, y), name, side in named]


story_layout = lru_cache(maxsize=64)(StoryLayout)
