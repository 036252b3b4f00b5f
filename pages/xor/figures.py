"""What the scenes share: wires, switches, the network's diagram and its regions on a plane."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.boundary import Line
from neuron_lab.draw.knobs import written_neuron
from neuron_lab.draw.markup import NOTHING, attributes, formula, join, short, sign_tone, tag, toned
from neuron_lab.draw.network import Layout, between, neuron, plate
from neuron_lab.draw.plane import Plane, Point
from neuron_lab.lesson.gestures import clickable
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.parts import Call
from neuron_lab.textbook.xor import two_layers
from nncore.perceptron import GATE_INPUTS, GATES, Perceptron
from pages.xor.settings import XorSettings

ROWS: list[list[int]] = GATE_INPUTS.tolist()
XOR = GATES["xor"]
NEURON_NAMES = ("s₁", "s₂", "y")
STORY = N_("Sunny"), N_("Friends go")
INPUTS = ((26.0, 72.0), (26.0, 236.0))
LAYOUT = Layout([INPUTS, [(168.0, 72.0), (168.0, 236.0)], [(330.0, 154.0)]])
SPAN = (-0.5, 1.5)
PLANE = Plane(46, 26, 372, 372, SPAN, SPAN)

Bit = int | None  # None while a socket that it depends on is empty


@lru_cache(maxsize=512)
def answers(line: Line) -> tuple[int, ...]:
    """A neuron's answer at each corner of the square."""
    return tuple(Perceptron(line[:2], line[2]).fire(GATE_INPUTS).tolist())


def as_code(row: int, lines: Sequence[Line | None]) -> Call:
    """An empty socket is a neuron that never fires."""
    return Call(two_layers, (*ROWS[row], *(line or (0, 0, 0) for line in lines)))


def bit_text(bit: Bit) -> str:
    return "?" if bit is None else str(bit)


def curve(start: Point, end: Point, downwards: bool = False) -> str:
    (x1, y1), (x2, y2) = start, end
    x, y = (x1 + x2) / 2, (y1 + y2) / 2
    bends = (x1, y, x2, y) if downwards else (x, y1, x, y2)
    return "M{:.0f} {:.0f}C{:.0f} {:.0f} {:.0f} {:.0f} {:.0f} {:.0f}".format(*start, *bends, *end)


def lit_wires(runs: Sequence[tuple[str, Bit]]) -> Markup:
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


def input_switches(settings: XorSettings, places: Sequence[Point], story: bool = False) -> Markup:
    shapes, row = [], settings.row
    for index, (name, (x, y)) in enumerate(zip(("x₁", "x₂"), places, strict=True)):
        label = _("Switch {name}", name=name)
        shapes += [
            switch(settings, (x, y), ROWS[row][index], label, "row", row ^ (2 >> index)),
            svg.text(
                x - 9, y + (36 if index else -36), f"{name} {_(STORY[index]) * story}", "start"
            ),
        ]
    return join(shapes)


def lamp(place: Point, bit: Bit, radius: int = 20) -> Markup:
    lit = neuron(place, bit_text(bit), bit or 0, radius, "muted result")
    return svg.circle(*place, radius, "hollow muted") + lit


def pick_row(row: int) -> Markup:
    label = _("Follow the input ({x1}, {x2})", x1=ROWS[row][0], x2=ROWS[row][1])
    return clickable("set", label, name="row", value=row)


def network_shapes(
    layout: Layout, lines: Sequence[Line | None], bits: Sequence[Bit], size: str = ""
) -> Markup:
    """The neurons s₁, s₂ and y with their weights. The inputs are left to `input_switches`."""
    weights, shapes = [], []
    for part, edge in layout.edges.items():
        line = lines[part.neuron if part.layer == 1 else 2]
        weights.append(weight := line[part.source or 0] if line else 0)
        place = between(edge, 0.72 if part.layer == 1 and part.source != part.neuron else 0.5)
        shapes.append(plate(place, short(weight, 2), f"{sign_tone(weight)} {size}") if line else "")
    for index, (x, y) in enumerate([*layout.places[1], *layout.places[2]]):
        bias = f"b = {short(line[2], 2)}" if (line := lines[index]) else ""
        caption = NEURON_NAMES[index] + (f" ({bias})" if bias and index < 2 else "")
        above = -37 if index == 1 else 37
        shapes += [lamp((x, y), bits[index], 22), svg.text(x, y - above, caption, size)]
    return join([layout.wires(weights), *shapes, svg.text(x + 6, y + 40, bias, f"halo {size}")])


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
