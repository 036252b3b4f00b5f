"""Hidden space: two lines move the four points to where a third line can split them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.boundary import Line, pivot, regions
from neuron_lab.draw.knobs import Knob, dragged_line, line_knobs, line_of
from neuron_lab.draw.markup import join, note
from neuron_lab.draw.network import Layout
from neuron_lab.draw.plane import Point
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, control, controls
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import View
from nncore.separability import best_neuron
from pages.xor import figures
from pages.xor.circuit import built
from pages.xor.figures import NEURON_NAMES, PLANE, ROWS, XOR, answers
from pages.xor.settings import Learner, XorSettings, differing

LAYOUT = Layout([[(22, 50), (22, 160)], [(150, 50), (150, 160)], [(258, 105)]])
COPYING = {"line1": (1, 0, -0.5), "line2": (0, 1, -0.5)}
Corners = tuple[int, ...]  # for each input, the corner of hidden space that it lands on


def network_lines(settings: XorSettings) -> list[Line]:
    output = _best(landings(settings))[0] if settings.auto else settings.line3
    return [settings.line1, settings.line2, output]


def landings(settings: XorSettings) -> Corners:
    pairs = zip(answers(settings.line1), answers(settings.line2), strict=True)
    return tuple(2 * s1 + s2 for s1, s2 in pairs)


def outputs(settings: XorSettings) -> tuple[int, ...]:
    at_corners = answers(network_lines(settings)[2])
    return tuple(at_corners[corner] for corner in landings(settings))


@lru_cache(maxsize=256)
def _best(corners: Corners) -> tuple[Line, int]:
    neuron, right = best_neuron(XOR, [ROWS[corner] for corner in corners])
    return line_of(neuron), right


def _dragged(settings: XorSettings, args: Mapping[str, Any]) -> list[str]:
    """Dragging the line y also takes it over from the computer."""
    return [f"line{args['which']}"] + ["auto"] * (args["which"] == 3 and settings.auto)


@changes(_dragged)
def drag_line(
    state: Learner, which: Literal[1, 2, 3], knob: Knob, x: float, y: float, phase: str
) -> None:
    settings = state.settings
    line, near = network_lines(settings)[which - 1], getattr(settings, f"knob{which}")
    line, near = dragged_line(state, PLANE, line, near, knob, (x, y), phase)
    if phase == "move":
        state.set(**{f"line{which}": line, f"knob{which}": near}, auto=settings.auto and which != 3)


def _circuit_example(settings: XorSettings) -> dict[str, object]:
    first, second, output = built(settings).lines
    return {"line1": first, "line2": second, "line3": output, "auto": False}


@changes(lambda settings, _args: differing(settings, _circuit_example(settings)))
def use_circuit(state: Learner) -> None:
    if None in built(state.settings).lines:
        raise UserError(N_("Fill all three sockets in the first scene, then come back."))
    state.load(**_circuit_example(state.settings))


@changes(lambda settings, _args: differing(settings, COPYING))
def copy_inputs(state: Learner) -> None:
    """With s₁ = x₁ and s₂ = x₂, it is as if there were no hidden layer."""
    state.load(**COPYING, knob1=(0.5, -0.3), knob2=(-0.3, 0.5))


def hidden(state: Learner) -> View:
    settings = state.settings
    lines, corners, ys = network_lines(settings), landings(settings), outputs(settings)
    row, s = settings.row, ROWS[corners[settings.row]]
    diagram = figures.network_shapes(LAYOUT, lines, [*s, ys[row]], "small")
    switches = figures.input_switches(settings, LAYOUT.places[0])
    space = _hidden_space(lines[2], corners, ys, row, state.reduced_motion)
    return View(
        picture=[
            _input_panel(settings, lines, ys),
            svg.panel(
                430, 440, space, _output_handles(lines[2], settings), label=_("Hidden space")
            ),
        ],
        summary=_verdict(lines, corners, ys),
        working=list(map(figures.neuron_sum, NEURON_NAMES, lines, (ROWS[row], ROWS[row], s))),
        toolbar=[
            button(_("Copy the inputs"), copy_inputs),
            button(_("Use my circuit"), use_circuit),
        ],
        controls=[
            svg.panel(300, 210, diagram, switches, label=_("The two-layer network")),
            *controls(state, "line1", "line2", "auto"),
            *([] if settings.auto else [control(state, "line3")]),
            note(
                _(
                    "The point 10 is the input x₁ = 1, x₂ = 0. Its colour is XOR's answer; the colour behind it is the network's."
                )
            ),
        ],
    )


def _verdict(lines: list[Line], corners: Corners, ys: tuple[int, ...]) -> str:
    right = sum(y == t for y, t in zip(ys, XOR, strict=True))
    if right == 4:
        return _("In hidden space one line splits blue from orange. The network is XOR.")
    for name, line in zip(NEURON_NAMES, lines[:2], strict=False):
        if line[0] == line[1] == 0:
            return _(
                "Both weights of {name} are 0: it has no line, and tells no inputs apart.",
                name=name,
            )
    clashes = [(i, j) for i in (0, 3) for j in (1, 2) if corners[i] == corners[j]]
    if clashes:
        orange, blue = (f"{row:02b}" for row in clashes[0])
        return _(
            "{right} of 4 right. Inputs {orange} and {blue} land on one spot, so y cannot tell them apart.",
            right=right,
            orange=orange,
            blue=blue,
        )
    if _best(corners)[1] < 4:
        return _("{right} of 4 right. The diagonals still cross in hidden space.", right=right)
    return _("{right} of 4 right. A line can split them now: drag the line y.", right=right)


def _token(row: int, place: Point, y: int, chosen: int, cls: str = "") -> Markup:
    """An input's point, which keeps its name and its target's colour wherever it goes."""
    return svg.group(
        svg.markers([0], [0], XOR[row], 15),
        svg.text(0, 0, f"{row:02b}", "paper small bold"),
        svg.text(0, -31, "✗" if y != XOR[row] else "", "bad large halo result"),
        svg.circle(0, 0, 21, "focus outline" if row == chosen else "reach", figures.pick_row(row)),
        cls=cls,
        attrs=' style="transform:translate({:.0f}px,{:.0f}px)"'.format(*place),
    )


def _knobs(line: Line, near: tuple[float, ...], which: int) -> Markup:
    name = NEURON_NAMES[which - 1]
    labels = _("Move the line {name}", name=name), _("Turn the line {name}", name=name)
    return line_knobs(PLANE, line, near, drag_line, name, labels, which=which)


def _input_panel(settings: XorSettings, lines: list[Line], ys: tuple[int, ...]) -> Markup:
    shapes = [PLANE.axes("x₁", "x₂", 1, 1), figures.network_regions(PLANE, lines, "hidden")]
    for which, line in enumerate(lines[:2], 1):
        grip = PLANE.grip(drag_line, which=which, knob="move")
        shapes += [PLANE.boundary(*line, "focus thick"), PLANE.boundary(*line, "reach", grip)]
    shapes += [
        PLANE.curve((0, 1), (0, 1), "neg thin inert"),
        PLANE.curve((0, 1), (1, 0), "pos thin inert"),
        svg.text(232, 11, _("Input space"), "bold"),
        _input_tokens(ys, settings.row),
        _knobs(lines[0], settings.knob1, 1),
        _knobs(lines[1], settings.knob2, 2),
    ]
    return svg.panel(430, 440, *shapes, label=_("Input space"))


@shared_cache()
def _input_tokens(ys: tuple[int, ...], chosen: int) -> Markup:
    return join(_token(row, PLANE.at(*ROWS[row]), ys[row], chosen) for row in range(4))


def _output_handles(line: Line, settings: XorSettings) -> Markup:
    """A line that places itself has only its name: its knobs would land on the points."""
    if not settings.auto:
        return svg.group(_knobs(line, settings.knob3, 3), cls="result")
    place = PLANE.at(*pivot(PLANE, line, (1.3, 0.4)))
    return svg.text(*place, "y" if any(line[:2]) else "", "focus bold halo result")


@shared_cache(256)
def _hidden_space(
    line: Line, corners: Corners, ys: tuple[int, ...], chosen: int, reduced_motion: bool
) -> Markup:
    # Points on one corner stand side by side in a bubble, or they would hide each other.
    bubbles, tokens, spots = [], [], [PLANE.at(*point) for point in ROWS]
    for corner, (x, y) in enumerate(spots):
        wide = 38 * corners.count(corner) + 12
        tall = min(wide, 50)
        bubbles.append(
            svg.rect(x - wide / 2, y - tall / 2, wide, tall, "hollow thin muted", "", 25)
        )
    for row, corner in enumerate(corners):
        x, y = spots[corner]
        x += 38 * (corners[:row].count(corner) - (corners.count(corner) - 1) / 2)
        tokens.append(_token(row, (x, y), ys[row], chosen, "" if reduced_motion else "glide"))
    sides = [regions(PLANE, line), PLANE.boundary(*line, "focus thick")]
    for i, j in (0, 3), (1, 2):  # the diagonals of lesson 1, which must not cross
        sides.append(svg.line(*spots[corners[i]], *spots[corners[j]], f"c{XOR[i]}"))
    sides.append(PLANE.boundary(*line, "reach", PLANE.grip(drag_line, which=3, knob="move")))
    return svg.group(
        PLANE.axes("s₁", "s₂", 1, 1),
        svg.text(232, 11, _("Hidden space"), "bold"),
        svg.group(*sides, *bubbles, *tokens, cls="result"),
    )
