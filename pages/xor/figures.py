"""What the scenes share: wires, switches, the network's diagram and its regions on a plane."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.boundary import Line
from neuron_lab.draw.knobs import written_neuron
from neuron_lab.draw.markup import NOTHING, attributes, formula, join, short, sign_tone, tag, toned
from neuron_lab.draw.plane import Plane, Point
from neuron_lab.draw.wiring import neuron, weight_edge
from neuron_lab.lesson.gestures import clickable
from neuron_lab.lesson.language import _
from nncore.perceptron import GATE_INPUTS, GATES, Perceptron
from pages.xor.settings import XorSettings

ROWS: list[list[int]] = GATE_INPUTS.tolist()
XOR = GATES["xor"]
NEURON_NAMES = ("s₁", "s₂", "y")
SPAN = (-0.5, 1.5)
PLANE = Plane(46, 26, 372, 372, SPAN, SPAN)

Bit = int | None  # None while a socket that it depends on is empty


@lru_cache(maxsize=512)
def answers(line: Line) -> tuple[int, ...]:
    """A neuron's answer at each corner of the square."""
    return tuple(Perceptron(line[:2], line[2]).fire(GATE_INPUTS).tolist())


def bit_text(bit: Bit) -> str:
    return "?" if bit is None else str(bit)


def curve(start: Point, end: Point, downwards: bool = False) -> str:
    (x1, y1), (x2, y2) = start, end
    x, y = (x1 + x2) / 2, (y1 + y2) / 2
    bends = (x1, y, x2, y) if downwards else (x, y1, x, y2)
    return "M{:.0f} {:.0f}C{:.0f} {:.0f} {:.0f} {:.0f} {:.0f} {:.0f}".format(*start, *bends, *end)


def wires(runs: Sequence[tuple[str, Bit]]) -> Markup:
    """A wire that carries 1 is lit."""
    lit = "".join(commands for commands, bit in runs if bit)
    every = "".join(commands for commands, _bit in runs)
    return svg.path(every, "line muted thin") + svg.path(lit, "line pos thick result")


def setter(settings: XorSettings, label: str, name: str, value: object) -> Markup:
    """`attrs` that make a shape a control for a setting, unless the link hides that setting."""
    hidden = name in settings.hidden_names
    return NOTHING if hidden else clickable("set", label, name=name, value=value)


def switch(
    settings: XorSettings,
    place: Point,
    bit: int,
    label: str,
    name: str,
    then: int,
    radius: int = 20,
) -> Markup:
    """Locked or hidden, it is only a grey lamp that shows the bit."""
    if flip := setter(settings, f"{label}: {bit}", name, then):
        flip += attributes(aria_pressed=str(bool(bit)).lower())
    return neuron(place, str(bit), bit, radius, "" if name in settings.barred else "focus", flip)


def input_switches(settings: XorSettings, places: Sequence[Point]) -> Markup:
    shapes, row = [], settings.row
    for index, (name, (x, y)) in enumerate(zip(("x₁", "x₂"), places, strict=True)):
        label = _("Switch {name}", name=name)
        shapes += [
            switch(settings, (x, y), ROWS[row][index], label, "row", row ^ (2 >> index)),
            svg.text(x, y + (34 if index else -36), name),
        ]
    return join(shapes)


def lamp(place: Point, bit: Bit, radius: int = 20) -> Markup:
    lit = neuron(place, bit_text(bit), bit or 0, radius, "muted result")
    return svg.circle(*place, radius, "hollow muted") + lit


def pick_row(row: int) -> Markup:
    label = _("Follow the input ({x1}, {x2})", x1=ROWS[row][0], x2=ROWS[row][1])
    return clickable("set", label, name="row", value=row)


def network_shapes(
    places: Sequence[Point], lines: Sequence[Line | None], bits: Sequence[Bit], size: str = ""
) -> Markup:
    """`places` holds x₁, x₂, s₁, s₂ and y. The inputs are left to `input_switches`."""
    edges, labels, discs = [], [], []
    for index, (line, bit, end) in enumerate(zip(lines, bits, places[2:], strict=True)):
        side = 1 if index == 1 else -1
        for source, start in enumerate(places[2:4] if index == 2 else places[:2]):
            if line is None:
                edges.append(svg.line(*start, *end, "muted thin faint"))
                continue
            weight, along = line[source], 0.5 if index in (2, source) else 0.72
            edges.append(weight_edge(start, end, weight))
            labels.append(_weight_label(start, end, along, weight, size))
        bias = f"b = {short(line[2], 2)}" if line else ""
        caption = NEURON_NAMES[index] + (f": {bias}" if bias and index < 2 else "")
        discs += [lamp(end, bit, 22), svg.text(end[0], end[1] + 37 * side, caption, size)]
        if index == 2:
            discs.append(svg.text(end[0] + 6, end[1] + 40, bias, f"halo {size}"))
    return join([*edges, *labels, *discs])


def _weight_label(start: Point, end: Point, along: float, weight: float, size: str) -> Markup:
    """On a plate of its own, or a dash of its edge could pass for a minus sign."""
    words, (x, y) = short(weight, 2), (a + along * (b - a) for a, b in zip(start, end, strict=True))
    half = 5 + len(words) * (3.8 if size else 4.5)
    plate = svg.rect(x - half, y - 10, 2 * half, 20, f"hollow thin {sign_tone(weight)}", corner=10)
    return plate + svg.text(x, y, words, f"{sign_tone(weight)} {size}")


def network_regions(plane: Plane, lines: Sequence[Line], name: str) -> Markup:
    """The two hidden lines cut the plane into pieces, and the output neuron colours each."""
    first, second, output = lines
    shapes = []
    for s1 in (0, 1):
        clip = tag("clipPath", plane.side(*_side(first, s1), ""), id=f"{name}-{s1}")
        pieces = (
            plane.side(*_side(second, s2), f"wash c{answers(output)[2 * s1 + s2]}") for s2 in (0, 1)
        )
        shapes += [clip, svg.group(*pieces, attrs=attributes(clip_path=f"url(#{name}-{s1})"))]
    return svg.group(*shapes, cls="result")


def _side(line: Line, fires: int) -> Line:
    if not any(line):  # every sum is 0, so nothing fires
        line = (0, 0, -1)
    return line if fires else (-line[0], -line[1], -line[2])


def small_frame(plane: Plane) -> Markup:
    return svg.rect(plane.left, plane.top, plane.width, plane.height, "outline thin muted faint")


def corner_dots(plane: Plane, bits: Sequence[int], radius: float) -> Markup:
    classes = ([row for row, bit in zip(ROWS, bits, strict=True) if bit == t] for t in (0, 1))
    return join(plane.points(rows, t, radius) for t, rows in enumerate(classes))


def neuron_sum(name: str, line: Line, inputs: Sequence[int]) -> Markup:
    bit = answers(line)[2 * inputs[0] + inputs[1]]
    answer = toned(f"{name} = {bit}", f"bold c{bit}")
    return formula(written_neuron(line, inputs), _(", so "), answer)
