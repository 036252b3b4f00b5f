"""Hidden space: two lines move the four points to where a third line can split them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.boundary import Line, pivot, regions
from neuron_lab.draw.knobs import Knob, dragged_line, line_knobs, line_of
from neuron_lab.draw.markup import NOTHING, join, note
from neuron_lab.draw.network import Layout
from neuron_lab.draw.plane import Point
from neuron_lab.draw.reveal import part, told
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, control, controls
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import View
from nncore.separability import best_neuron
from pages.xor import figures
from pages.xor.circuit import JOBS, built
from pages.xor.figures import NEURON_NAMES, PLANE, ROWS, STORY, XOR, answers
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
    picture = [
        _input_panel(state, lines, ys) if state.shows("inputs") else NOTHING,
        _hidden_panel(state, lines[2], corners, ys) if state.shows("space") else NOTHING,
    ]
    if told(state, "network"):
        large = figures.network_shapes(figures.LAYOUT, lines, [*s, ys[row]])
        large += figures.input_switches(settings, figures.INPUTS, told(state, "story"))
        picture.append(svg.panel(400, 300, large, label=_("The two-layer network")))
    return View(
        picture=picture,
        summary=_verdict(lines, corners, ys),
        working=list(
            map(figures.neuron_sum, NEURON_NAMES, lines, (ROWS[row], ROWS[row], s), strict=True)
        ),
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
        code=figures.as_code(row, lines),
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


def _token(
    row: int, place: Point, y: int, chosen: int, cls: str = "", judged: bool = True
) -> Markup:
    """An input's point, which keeps its name and its target's colour wherever it goes."""
    (across, down), home = place, PLANE.at(*ROWS[row])
    way = f"--from:{home[0] - across:.0f}px {home[1] - down:.0f}px"
    return svg.group(
        svg.markers([0], [0], XOR[row], 15),
        svg.text(0, 0, f"{row:02b}", "paper small bold"),
        svg.text(0, -31, "✗" if judged and y != XOR[row] else "", "bad large halo result"),
        svg.circle(0, 0, 21, "focus outline" if row == chosen else "reach", figures.pick_row(row)),
        cls=cls,
        attrs=f' style="transform:translate({across:.0f}px,{down:.0f}px);{way}"',
    )


def _knobs(state: Learner, line: Line, which: int) -> Markup:
    """Without its arrow, a line has its name beside the one knob."""
    name, near = NEURON_NAMES[which - 1], getattr(state.settings, f"knob{which}")
    labels = _("Move the line {name}", name=name), _("Turn the line {name}", name=name)
    turns = state.shows("arrows")
    knobs = line_knobs(PLANE, line, near, drag_line, name, labels, turns=turns, which=which)
    x, y = PLANE.at(*pivot(PLANE, line, near))
    return knobs if turns else knobs + svg.text(x - 24, y + 20, name, "focus bold halo")


def _input_panel(state: Learner, lines: list[Line], ys: tuple[int, ...]) -> Markup:
    story = told(state, "story")
    axes = PLANE.axes(f"x₁ {_(STORY[0]) * story}", f"x₂ {_(STORY[1]) * story}", 1, 1)
    shapes = [axes, figures.network_regions(PLANE, lines, "hidden")]
    for which, line in enumerate(lines[:2], 1):
        grip = PLANE.grip(drag_line, which=which, knob="move")
        shapes += [PLANE.boundary(*line, "focus thick"), PLANE.boundary(*line, "reach", grip)]
    diagonals = (PLANE.curve((0, 1), (t, 1 - t), f"c{t} thin inert") for t in (0, 1))
    shapes += [
        part(state, "diagonals", *diagonals),
        svg.text(232 + 30 * story, 11, _("Input space") * state.shows("space"), "bold"),
        _input_tokens(ys, _followed(state)),
        _knobs(state, lines[0], 1),
        _knobs(state, lines[1], 2),
    ]
    return svg.panel(430, 440, *shapes, label=_("Input space"))


def _followed(state: Learner) -> int:
    """The input whose sums are written out. It is ringed only if they are on show."""
    return state.settings.row if state.shows("working") else -1


@shared_cache()
def _input_tokens(ys: tuple[int, ...], chosen: int) -> Markup:
    return join(_token(row, PLANE.at(*ROWS[row]), ys[row], chosen) for row in range(4))


def _hidden_panel(state: Learner, line: Line, corners: Corners, ys: tuple[int, ...]) -> Markup:
    sides, handles = [], NOTHING
    if state.shows("line"):
        grip = PLANE.grip(drag_line, which=3, knob="move")
        sides = [regions(PLANE, line), PLANE.boundary(*line, "focus thick")]
        sides.append(PLANE.boundary(*line, "reach", grip))
        # A line that places itself has only its name: its knobs would land on the points.
        place = PLANE.at(*pivot(PLANE, line, (1.3, 0.4)))
        name = svg.text(*place, "y" if any(line[:2]) else "", "focus bold halo")
        handles = name if state.settings.auto else _knobs(state, line, 3)
    if state.shows("diagonals"):  # those of lesson 1, which must not cross
        spots = [PLANE.at(*ROWS[corner]) for corner in corners]
        sides += [svg.line(*spots[i], *spots[3 - i], f"c{XOR[i]} inert") for i in (0, 1)]
    motion = "" if state.reduced_motion else "glide" + " flies" * told(state, "flight")
    story = told(state, "story")
    points = _landed(corners, ys, _followed(state), motion, state.shows("line"), story)
    return svg.panel(
        430,
        440,
        PLANE.axes(f"s₁ {_(JOBS[0]) * story}", f"s₂ {_(JOBS[1]) * story}", 1, 1),
        svg.text(232 + 30 * story, 11, _("Hidden space"), "bold"),
        svg.group(*sides, cls="result"),
        points,
        svg.group(handles, cls="result"),
        label=_("Hidden space"),
    )


@shared_cache(256)
def _landed(
    corners: Corners, ys: tuple[int, ...], chosen: int, motion: str, judged: bool, story: bool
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
        given = story and not XOR[row]  # the story asks only where the blue points land
        tokens.append(
            _token(row, (x, y), ys[row], chosen, motion + " result" * (not given), judged)
        )
    return svg.group(svg.group(*bubbles, cls="result"), *tokens)
