"""The puzzle: three sockets, a tray of gates, and the same circuit drawn as neurons."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.boundary import Line, regions
from neuron_lab.draw.knobs import line_of
from neuron_lab.draw.markup import NOTHING, formula, join, note
from neuron_lab.draw.plane import Plane, Point
from neuron_lab.draw.reveal import part, told
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, controls, undo_buttons
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.own_code import uses_own, yours
from neuron_lab.lesson.parts import View
from nncore.perceptron import GATE_NEURONS
from pages.xor import figures
from pages.xor.figures import (
    INPUTS,
    LAYOUT,
    NEURON_NAMES,
    ROWS,
    SPAN,
    XOR,
    Bit,
    answers,
    bit_text,
    curve,
)
from pages.xor.maths import negated
from pages.xor.settings import GATE_NAMES, SOCKET, Learner, XorSettings, all_of

BOARD = Plane(0, 0, 440, 430, (0, 440), (430, 0))  # the panel's own pixels
SOCKETS = dict(
    zip(("gate1", "gate2", "gate3"), (*LAYOUT.places[1], *LAYOUT.places[2]), strict=True)
)
JOBS = N_("“not both”"), N_("“at least one”")
TRAY = {"and": (84.0, 376.0), "or": (220.0, 376.0), "nand": (356.0, 376.0)}
LAMP = (416.0, 154.0)

# The usual symbols, about their centres. A small ring means "not".
AND_SYMBOL = "m-40 -28h48a28 28 0 0 1 0 56h-48z"
SYMBOLS = {
    "and": AND_SYMBOL,
    "nand": AND_SYMBOL + "m76 28a5 5 0 1 0 10 0a5 5 0 1 0 -10 0",
    "or": "m-44 -28q62 -2 86 28q-24 30 -86 28q18 -28 0 -56z",
}
NOT_SYMBOL = "M228 56l26 16l-26 16zm26 16a4 4 0 1 0 8 0a4 4 0 1 0 -8 0"


class Circuit(NamedTuple):
    lines: tuple[Line | None, ...]  # s₁, s₂, y
    rows: tuple[tuple[Bit, ...], ...]  # (s₁, s₂, y) for each input

    @property
    def right(self) -> int:
        return sum(row[2] == target for row, target in zip(self.rows, XOR, strict=True))


def built(settings: XorSettings) -> Circuit:
    return _built((settings.gate1, settings.gate2, settings.gate3), settings.invert)


@lru_cache(maxsize=128)
def _built(gates: tuple[str, ...], invert: bool) -> Circuit:
    neurons = [GATE_NEURONS.get(gate) for gate in gates]
    if invert and neurons[0]:
        neurons[0] = negated(neurons[0])
    lines = tuple(line_of(neuron) if neuron else None for neuron in neurons)
    rows = []
    for row in range(4):
        s1, s2 = (answers(line)[row] if line else None for line in lines[:2])
        y = None if s1 is None or s2 is None or not lines[2] else answers(lines[2])[2 * s1 + s2]
        rows.append((s1, s2, y))
    return Circuit(lines, tuple(rows))


def _on_show(state: Learner) -> dict[str, Point]:
    return {name: at for name, at in SOCKETS.items() if name != "gate3" or state.shows("last")}


@changes(all_of(*SOCKETS))
def carry_gate(
    state: Learner, gate: Literal["and", "or", "nand"], x: float, y: float, phase: str
) -> None:
    """A gate dropped near a socket goes in. One that is only tapped takes the first empty one."""
    if phase != "end":
        state.set(held=gate, hand=(round(x), round(y)))
        return
    state.set(held="")
    free = [name for name in _on_show(state) if name not in state.settings.barred]
    near = [name for name in free if math.dist(SOCKETS[name], (x, y)) < 80]
    empty = [name for name in free if getattr(state.settings, name) == "empty"]
    if near or (empty and math.dist(TRAY[gate], (x, y)) < 70):
        state.set(**{(near or empty)[0]: gate})


@changes(all_of(*SOCKETS))
def empty_sockets(state: Learner) -> None:
    state.set(**{name: "empty" for name in SOCKETS if name not in state.settings.barred})


def circuit(state: Learner) -> View:
    settings = state.settings
    is_own = uses_own(state, "XOR")
    made = _with_own_answers(state) if is_own else built(settings)
    s1, s2, _y = made.rows[settings.row]
    reads = [ROWS[settings.row]] * 2 + [None if s1 is None or s2 is None else [s1, s2]]
    working = [
        figures.neuron_sum(name, line, inputs)
        if line and inputs
        else note(_("{name} has no value yet.", name=name))
        for name, line, inputs in zip(NEURON_NAMES, made.lines, reads, strict=True)
    ]
    if not any(made.lines):
        (x1, x2), t = ROWS[settings.row], XOR[settings.row]
        goal = _("For the input ({x1}, {x2}), the lamp y must show {t}.", x1=x1, x2=x2, t=t)
        working = [formula(goal), NOTHING, NOTHING]
    board = (_as_gates if settings.drawing == "gates" else _as_neurons)(state, made)
    hand = settings.hand[0], settings.hand[1]
    held = _symbol(settings.held, hand, "focus") if settings.held in TRAY else NOTHING
    shapes = [board, figures.input_switches(settings, INPUTS, told(state, "story"))]
    if state.shows("tray"):
        shapes += [_tray(), _sockets(state), svg.group(held, cls="inert")]
    height = 430 if state.shows("tray") else 320
    return View(
        picture=[
            svg.panel(440, height, *shapes, label=_("The circuit"))
            if state.shows("board")
            else NOTHING,
            _table_panel(made, settings.row, state.shows("maps"))
            if state.shows("table")
            else NOTHING,
        ],
        summary=_own_verdict(made) if is_own else _verdict(settings, made),
        working=working,
        toolbar=[button(_("Empty the sockets"), empty_sockets), undo_buttons()],
        controls=[*controls(state, *SOCKETS, "invert", "drawing"), note(_remark(settings))],
        code=figures.as_code(settings.row, made.lines),
    )


def _with_own_answers(state: Learner) -> Circuit:
    """The learner's XOR gives y. Anything but 0 or 1 is no bit."""
    made, rows = built(state.settings), []
    for x, (s1, s2, _y), target in zip(ROWS, made.rows, XOR, strict=True):
        y = float(yours(state, "XOR", tuple(x), target))
        rows.append((s1, s2, int(y) if y in (0, 1) else None))
    return made._replace(rows=tuple(rows))


def _own_verdict(made: Circuit) -> str:
    if any(y is None for _s1, _s2, y in made.rows):
        return _("Where y shows ?, your function gives neither 0 nor 1.")
    return _("Your function matches XOR in {right} of 4 rows.", right=made.right)


def _verdict(settings: XorSettings, made: Circuit) -> str:
    if None in made.lines:
        return _("Sockets filled: {count} of 3.", count=3 - made.lines.count(None))
    first, second, last = (_(GATE_NAMES[getattr(settings, name)]) for name in SOCKETS)
    first = f"{_('NOT')}({first})" if settings.invert else first
    expression = f"{last}({first}, {second})"
    if made.right == 4:
        return _("All 4 rows are right: {recipe} is XOR.", recipe=expression)
    return _("{recipe} matches XOR in {right} of 4 rows.", recipe=expression, right=made.right)


def _remark(settings: XorSettings) -> str:
    if settings.invert:
        return _(
            "NOT needs no neuron of its own: it flips the signs of the weights and bias of s₁."
        )
    if settings.drawing == "neurons":
        return _("s₁ and s₂ are the hidden layer: neither input nor output. y sees only them.")
    return _("Each gate is one neuron from lesson 1. A lit wire carries 1.")


def _symbol(gate: str, place: Point, tone: str = "ink") -> Markup:
    outline = svg.path("M{:.0f} {:.0f}".format(*place) + SYMBOLS[gate], f"shape hollow {tone}")
    return outline + svg.text(place[0] - 3, place[1], _(GATE_NAMES[gate]), "bold")


def _as_gates(state: Learner, made: Circuit) -> Markup:
    settings, whole, story = state.settings, state.shows("last"), told(state, "story")
    upper, lower, last = SOCKETS.values()
    s1, s2, y = made.rows[settings.row]
    runs: list[tuple[str, Bit]] = [
        (curve(start, (x - 44, height + 28 * index - 14)) + "h20", ROWS[settings.row][index])
        for x, height in (upper, lower)
        for index, start in enumerate(INPUTS)
    ]
    before_not = s1 if s1 is None or not settings.invert else 1 - s1
    runs += [
        (f"M{upper[0]} {upper[1]}H240", before_not),
    ]
    if whole:
        runs += [
            (f"M240 {upper[1]}H270V{last[1] - 14}h36", s1),
            (f"M{lower[0]} {lower[1]}H270V{last[1] + 14}h36", s2),
            (f"M{last[0]} {last[1]}H{LAMP[0]}", y),
        ]
    else:
        runs += [(f"M240 {upper[1]}h32", s1), (f"M{lower[0]} {lower[1]}H272", s2)]
    shapes = [figures.lit_wires(runs)]
    for job, below, (x, height) in zip(JOBS * story, (-48, 48), (upper, lower), strict=False):
        shapes.append(svg.text(x + 16, height + below, _(job), "focus bold"))
    for name, (x, height) in _on_show(state).items():
        if (gate := getattr(settings, name)) in TRAY:
            shapes.append(_symbol(gate, (x, height)))
        else:
            box = svg.rect(x - 42, height - 28, 84, 56, "hollow focus dashed", corner=10)
            shapes.append(box + svg.text(x, height, "?", "focus large"))
    if settings.invert:
        shapes += [svg.path(NOT_SYMBOL, "shape hollow ink"), svg.text(242, 42, _("NOT"), "small")]
    for name, bit, height in ("s₁", s1, upper[1] + 20 * whole), ("s₂", s2, lower[1] - 20 * whole):
        shapes.append(svg.text(280, height, f"{name} = {bit_text(bit)}", "start result"))
    picnic = svg.text(438, LAMP[1] + 40, _("Picnic!") * story, "end")
    output = figures.lamp(LAMP, y), svg.text(LAMP[0], LAMP[1] - 36, "y"), picnic
    return join([*shapes, part(state, "last", *output)])


def _as_neurons(state: Learner, made: Circuit) -> Markup:
    card = svg.rect(112, 16, 112, 300, "focus wash" if "layer" in state.lit else "card", corner=14)
    layer = part(state, "layer", card, svg.text(168, 300, _("hidden layer"), "small muted"))
    return layer + figures.network_shapes(LAYOUT, made.lines, made.rows[state.settings.row])


def _sockets(state: Learner) -> Markup:
    settings, shapes, order = state.settings, [], [*SOCKET, "empty"]
    for signal, (name, (x, y)) in zip(NEURON_NAMES, _on_show(state).items(), strict=False):
        gate = getattr(settings, name)
        label = _("Socket {name}: {gate}. Change it", name=signal, gate=_(SOCKET[gate]))
        change = figures.setter(settings, label, name, order[order.index(gate) + 1])
        tone = (
            "muted wash" if name in settings.barred else "focus wash" if settings.held else "reach"
        )
        shapes.append(svg.rect(x - 50, y - 36, 100, 72, tone, change, 14))
    return svg.group(*shapes)


@shared_cache()
def _tray() -> Markup:
    shapes = [svg.rect(10, 332, 420, 88, "card", corner=12)]
    for gate, (x, y) in TRAY.items():
        grip = BOARD.grip(carry_gate, gate=gate)
        shapes += [_symbol(gate, (x, y), "focus"), svg.rect(x - 56, y - 40, 112, 80, "reach", grip)]
    return svg.group(*shapes, cls="tray")


@shared_cache(256)
def _table_panel(made: Circuit, chosen: int, with_maps: bool) -> Markup:
    columns = (40, 85, 160, 205, 280, 345, 405)
    heads = ("x₁", "x₂", *NEURON_NAMES, _("XOR"), "")
    shapes = [svg.text(x, 22, head, "muted") for x, head in zip(columns, heads, strict=True)]
    for row, (bits, target) in enumerate(zip(made.rows, XOR, strict=True)):
        middle, y = 60 + 42 * row, bits[2]
        tone = "focus wash" if row == chosen else "card"
        shapes.append(svg.rect(10, middle - 19, 424, 38, tone, figures.pick_row(row), 6))
        cells = [
            *((str(x), "") for x in ROWS[row]),
            *((bit_text(b), "muted" if b is None else f"bold result c{b}") for b in bits),
            (str(target), f"bold c{target}"),
            ("", "") if y is None else ("✓", "good result") if y == target else ("✗", "bad result"),
        ]
        shapes += [svg.text(x, middle, *cell) for x, cell in zip(columns, cells, strict=True)]
    if with_maps:
        shapes += [_small_plane(made, index) for index in range(3)]
        caption = _("Where each fires (blue), among the four points of XOR")
        shapes.append(svg.text(222, 412, caption, "small muted"))
    return svg.panel(440, 430 if with_maps else 215, *shapes, label=_("The truth table"))


def _small_plane(made: Circuit, index: int) -> Markup:
    plane = Plane(10 + 146 * index, 258, 132, 132, SPAN, SPAN)
    lines = [line for line in (made.lines if index == 2 else [made.lines[index]]) if line]
    shapes = [figures.small_frame(plane), svg.text(plane.x(0.5), 240, NEURON_NAMES[index])]
    if len(lines) == 3:
        shapes.append(figures.network_regions(plane, lines, "circuit"))
        shapes += [plane.boundary(*line, "muted result") for line in lines[:2]]
    elif index == 2:  # the crossing diagonals of lesson 1
        shapes += [plane.curve((0, 1), (0, 1), "neg thin"), plane.curve((0, 1), (1, 0), "pos thin")]
    elif lines:
        shapes.append(svg.group(regions(plane, lines[0]), cls="result slim"))
    return svg.group(*shapes, figures.corner_dots(plane, XOR, 8))
