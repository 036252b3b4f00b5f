"""The neuron as a machine: two switches, a sum, and a lamp."""

import math
from functools import lru_cache

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, join, short, sign_tone, subscript
from neuron_lab.draw.network import between, neuron, wires
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.reveal import part, told
from neuron_lab.lesson.cache import Slot, shared_cache
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.locks import changes
from pages.perceptron.settings import ROWS, Input, Learner

HEIGHT, GAUGE_HEIGHT = 226, 84
BODY, LAMP = (255.0, 120.0), (385.0, 120.0)
SWITCHES = [Plane(34, height, 36, 1, (0, 1), (0, 1)) for height in (62, 178)]
GAUGE = Plane(40, HEIGHT + 34, 350, 1, (0, 1.25), (0, 1))
OFFSET_ARROW = svg.arrow(BODY[0], 44, BODY[0], 74, "muted")
STORY = N_("Sunny"), N_("Friends go")

_dragged = Slot[bool]()


@changes("row")
def flip(state: Learner, index: Input, x: float, phase: str) -> None:
    """A switch follows a drag, and a tap turns it over."""
    bit, row = 2 >> index, state.settings.row
    if phase == "start":
        _dragged.set(state, False)
    elif phase == "move" and (x > 0.5) != bool(row & bit):
        _dragged.set(state, True)
        state.set(row=row ^ bit)
    elif phase == "end" and not _dragged.get(state):
        state.set(row=row ^ bit)


@changes("b")
def move_threshold(state: Learner, x: float, phase: str) -> None:
    if phase == "move":
        state.set(b=-round(x * 20) / 20)


def machine_shapes(state: Learner, a: float, y: int) -> Markup:
    """Fills 430 × HEIGHT."""
    settings, story = state.settings, told(state, "story")
    by_threshold = settings.form == "threshold"
    offset = f"θ = {short(-settings.b)}" if by_threshold else f"b = {short(settings.b)}"
    above = svg.text(BODY[0], 30, offset, "ink" if by_threshold else sign_tone(settings.b))
    total = short(a - settings.b * by_threshold, 3)
    inside = [
        svg.text(BODY[0], BODY[1] - 16, _("sum") if by_threshold else "a", "muted"),
        svg.text(BODY[0], BODY[1] + 12, total, "bold large result"),
    ]
    lines, names = _weights(settings.w1, settings.w2)
    return join(
        [
            lines,
            part(state, "weights", names),
            _casing(settings.row, y, story, state.shows("weights")),
            svg.group(*inside if state.shows("weights") else ()),
            part(state, "offset", above, OFFSET_ARROW),
        ]
    )


@lru_cache(maxsize=256)
def _weights(*weights: float) -> tuple[Markup, Markup]:
    edges, names = [((88.0, switch.top), BODY) for switch in SWITCHES], []
    for index, (edge, weight) in enumerate(zip(edges, weights, strict=True)):
        (across, height), name = between(edge, 0.45), f"w{subscript(index + 1)} = {short(weight)}"
        names.append(svg.text(across, height - 25 + 50 * index, name, f"halo {sign_tone(weight)}"))
    return wires(edges, weights), join(names)


@shared_cache()
def _casing(row: int, y: int, story: bool, is_open: bool) -> Markup:
    return join(
        [
            svg.arrow(*BODY, LAMP[0] - 30, LAMP[1], "muted"),
            neuron(BODY, "" if is_open else _("neuron"), radius=44),
            _lamp(y, _("Picnic!") if story else "y"),
            *(_switch(index, x, story) for index, x in enumerate(ROWS[row])),
        ]
    )


def _switch(index: int, x: int, story: bool) -> Markup:
    plane, symbol = SWITCHES[index], f"x{subscript(index + 1)}"
    name, grip = _(STORY[index]) if story else symbol, plane.grip(flip, index=index)
    return svg.group(
        svg.rect(16, plane.top - 18, 72, 36, "pos faint" if x else "muted wash", grip, corner=18),
        svg.text(plane.x(1 - x), plane.top, x, "bold"),
        plane.handle(x, 1, flip, f"{name}: {x}", axis="x", nudge=1, index=index),
        svg.text(52, plane.top + (-34, 35)[index], name),
    )


def _lamp(y: int, name: str) -> Markup:
    x, middle = LAMP
    turns = [(math.cos(k * math.pi / 4), math.sin(k * math.pi / 4)) for k in (0, 1, 2, 3, 5, 6, 7)]
    rays = "".join(
        f"M{x + 31 * u:.0f} {middle + 31 * v:.0f}l{9 * u:.0f} {9 * v:.0f}" for u, v in turns
    )
    answer = svg.group(
        svg.path(rays, "line pos thick" if y else "line muted faint"),
        svg.circle(x, middle, 24, "pos" if y else "muted hollow"),
        svg.text(x, middle, y, "bold large " + ("paper" if y else "muted")),
        cls="result",
    )
    return neuron(LAMP, "?", cls="muted unknown") + answer + svg.text(x, middle - 58, name)


def gauge_shapes(state: Learner) -> Markup:
    """The products laid end to end on a number line, beside the threshold."""
    if not told(state, "gauge"):
        return NOTHING
    settings, top, start, bars = state.settings, GAUGE.top, 0.0, []
    for weight, x in zip(settings.line[:2], ROWS[settings.row], strict=True):
        left, right = (GAUGE.x(min(max(v, 0), GAUGE.xs[1])) for v in (start, start + weight * x))
        bars.append(svg.rect(left, top - 9, right - left, 18, "pos marker result"))
        start += weight * x
    numbers = [svg.text(GAUGE.x(v), top + 24, short(v), "small muted") for v in (0, 0.5, 1)]
    theta = min(max(-settings.b, 0), GAUGE.xs[1])
    threshold = part(
        state,
        "offset",
        svg.text(GAUGE.x(theta), top - 29, f"θ = {short(-settings.b)}", "focus bold"),
        GAUGE.handle(theta, 1, move_threshold, _("Threshold θ"), axis="x", nudge=0.05),
    )
    track = svg.rect(GAUGE.left, top - 9, GAUGE.width, 18, "muted wash")
    return part(state, "gauge", track, *bars, *numbers, threshold)
