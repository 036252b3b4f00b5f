"""One weight and one example: the loss is a curve, whose slope can be measured and followed."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, factor, formula, short, toned
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.reveal import html_part, part, told
from neuron_lab.lesson.controls import button, control
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook.gradients import book_curve, derivative, picnic_loss
from nncore.gradcheck import numerical_gradient
from pages.gradients.maths import CURVES, EATEN, PEOPLE
from pages.gradients.settings import GradientsSettings, Learner

RANGES = {"picnic": ((0, 6), (-2, 20)), "book": ((0, 20), (-0.7, 7))}
PLACE_NAMES = {"picnic": "weight", "book": "book_x"}
BREAD = ' style="fill:#f4bd55"'
LETTERS = {"picnic": ("L", "w"), "book": ("f", "x")}
TEXTBOOK: dict[str, Callable[..., float]] = {"picnic": picnic_loss, "book": book_curve}


def place(settings: GradientsSettings) -> float:
    return float(getattr(settings, PLACE_NAMES[settings.curve]))


def measured_slope(settings: GradientsSettings) -> float:
    slopes = numerical_gradient(CURVES[settings.curve], [place(settings)], settings.epsilon)
    return round(float(slopes[0]), 7)  # what lies beyond is rounding, and a level place must read 0


def _next_place(settings: GradientsSettings) -> float:
    return round(place(settings) - settings.slope_rate * measured_slope(settings), 6)


def one_weight(state: Learner) -> View:
    settings = state.settings
    width, story = 400 if state.narrow else 580, settings.curve == "picnic"
    top = 108 if story and state.shows("picnic") else 0
    if state.shows("graph"):
        plane = Plane(44, top + 26, width - 60, 230 if top else 270, *RANGES[settings.curve])
        lower, height = _graph(state, plane), plane.top + plane.height + 42
    else:
        lower, height = _rail(state, Plane(30, top + 50, width - 60, 1, (0, 6), (0, 1))), top + 110
    picnic = part(state, "picnic", _picnic(settings.weight, width)) if story else svg.group()
    update = button(_("Step downhill"), step_downhill, cls="primary")
    return View(
        picture=[svg.panel(width, height, picnic, lower, label=_("The loss for each weight"))],
        summary=_summary(state),
        working=_working(state),
        toolbar=[html_part(state, "update", update)],
        controls=[
            control(state, name)
            for name in (PLACE_NAMES[settings.curve], "epsilon", "slope_rate", "curve")
        ],
        code=Call(derivative, (TEXTBOOK[settings.curve], place(settings), settings.epsilon)),
    )


def _picnic(w: float, width: int) -> Markup:
    """The sandwiches that are made, laid over the outlines of those that get eaten."""
    made, size = w * PEOPLE, min((width - 20) / 12, 42)
    left = (width - 12 * size) / 2

    def row(first: int, last: int) -> str:
        corners = (left + n * size + 2 for n in range(first, last))
        return "".join(f"M{x:.0f} 70h{size - 4:.0f}l{2 - size / 2:.0f} -34z" for x in corners)

    basket = Plane(left, 30, made * size, 44, (0, 1), (0, 1))
    gap = short(abs(made - EATEN), 2)
    verdict = _("{n} too many", n=gap) if made > EATEN else _("{n} too few", n=gap)
    sum_ = _("{x} people × {w} each = {y} sandwiches", x=PEOPLE, w=short(w, 2), y=short(made, 2))
    return svg.group(
        svg.text(width / 2, 12, sum_, "bold"),
        basket.clip(svg.path(row(0, EATEN), "", BREAD), svg.path(row(EATEN, 12), "shape bad")),
        svg.path(row(0, EATEN), "line muted"),
        svg.text(left + 3 * size, 88, _("{t} get eaten", t=EATEN), "muted"),
        svg.text(left + 9 * size, 88, verdict, "bad")
        if made != EATEN
        else svg.text(left + 9 * size, 88, _("Just right"), "good bold"),
    )


def _rail(state: Learner, rail: Plane) -> Markup:
    w, y = state.settings.weight, rail.top
    return svg.group(
        svg.line(rail.x(0), y, rail.x(6), y, "muted faint", 6),
        *(svg.text(rail.x(n), y + 26, n, "small muted") for n in range(7)),
        svg.text(rail.x(3), y + 50, _("w, sandwiches per person")),
        svg.text(rail.x(w), y - 30, f"w = {short(w, 2)}", "focus bold"),
        rail.handle(w, 1, drag_weight, _("Weight w"), axis="x", nudge=0.1),
    )


@lru_cache(maxsize=16)
def _curve(plane: Plane, curve: str) -> Markup:
    across = np.linspace(*plane.xs, 61)
    return plane.curve(across, CURVES[curve](across), "ink thick")


def _graph(state: Learner, plane: Plane) -> Markup:
    settings = state.settings
    f, (name, letter) = CURVES[settings.curve], LETTERS[settings.curve]
    w, eps, slope = place(settings), settings.epsilon, measured_slope(settings)
    story, ends = settings.curve == "picnic", np.array(plane.xs, float)
    below, above = f(w - eps), f(w + eps)
    middle = plane.left + plane.width / 2
    heights = [
        svg.text(middle, plane.top + 16 + 21 * n, f"{name}({short(at, 6)}) = {short(f(at))}", "pos")
        for n, at in enumerate((w - eps, w + eps))
    ]
    corner = (w - eps, min(below, above)) if slope < 0 else (w + eps, min(below, above))
    legs = np.array([(w - eps, below), corner, (w + eps, above)])
    chord = plane.clip(
        plane.curve(legs[:, 0], legs[:, 1], "pos dashed"),
        plane.curve(ends, (below + above) / 2 + slope * (ends - w), "bad"),
        plane.points(legs[::2], 1, 6),
    )
    # A question about the step takes the slope as given.
    given = told(state, "downhill") and not settings.cover
    reading = svg.text(
        middle,
        plane.top + 16 + 46 * state.shows("heights"),
        _("slope = {slope}", slope=short(slope)),
        "bad bold halo" + " result" * (not given),
    )
    (x, y), to = plane.at(w, f(w)), plane.x(min(max(_next_place(settings), ends[0]), ends[1]))
    arrow = svg.arrow(x, plane.y(0), to, plane.y(0), "focus thick result", 12)
    caption = svg.text((x + to) / 2, plane.y(0) + 13, _("next step"), "focus small result")
    height = svg.text(
        x + (16 if x < middle else -16),
        y - 22,
        f"{name} = {short(f(w), 2)}",
        "focus bold halo " + ("start" if x < middle else "end"),
    )
    return svg.group(
        plane.axes(*((_("w, sandwiches per person"), _("loss L")) if story else (letter, "f(x)"))),
        _curve(plane, settings.curve),
        svg.line(x, y, x, plane.y(0), "focus thin"),
        part(state, "heights", *heights),
        part(state, "line", chord, reading),
        part(state, "downhill", arrow, caption),
        NOTHING if state.shows("line") else height,
        plane.handle(w, f(w), drag_weight, _("Move along the curve"), axis="x", nudge=0.1),
    )


def _summary(state: Learner) -> str:
    settings = state.settings
    slope, letter = measured_slope(settings), LETTERS[settings.curve][1]
    if not state.shows("line"):
        loss = short(CURVES[settings.curve](place(settings)))
        return _("At w = {w} the loss is {loss}.", w=short(place(settings)), loss=loss)
    if slope == 0:
        return _("The slope is 0: this is the bottom of the curve.")
    if slope < 0:
        return _("The slope is negative, so downhill is towards a larger {w}.", w=letter)
    return _("The slope is positive, so downhill is towards a smaller {w}.", w=letter)


def _working(state: Learner) -> list[Markup]:
    settings = state.settings
    f, (name, letter) = CURVES[settings.curve], LETTERS[settings.curve]
    w, eps, slope = place(settings), settings.epsilon, measured_slope(settings)
    value = (
        f"L = ½ (y − t)² = ½ ({PEOPLE} × {short(w)} − {EATEN})² = {short(f(w))}"
        if settings.curve == "picnic"
        else f"f({short(w)}) = 0.01 × {short(w)}² + 0.1 × {short(w)} = {short(f(w))}"
    )
    heights = " − ".join(factor(f(at), 4, within=eps * 1e-2) for at in (w + eps, w - eps))
    rule = (
        f"({name}({letter} + ε) − {name}({letter} − ε)) / (2ε) = ({heights}) / {factor(2 * eps)} = "
    )
    step = f"{short(w)} − {factor(settings.slope_rate)} × {factor(slope)}"
    lines = {
        "picnic": formula(value),
        "heights": formula(rule, toned(short(slope), "bad bold")),
        "downhill": formula(f"{letter} ← {step} = {short(_next_place(settings))}"),
    }
    return [line if state.shows(name) else NOTHING for name, line in lines.items()]


changes_place = changes(lambda settings, _args: [PLACE_NAMES[settings.curve]])


@changes_place
def drag_weight(state: Learner, x: float, phase: str) -> None:
    if phase == "move":
        low, high = RANGES[state.settings.curve][0]
        state.set(**{PLACE_NAMES[state.settings.curve]: min(max(round(x, 1), low), high)})


@changes_place
def step_downhill(state: Learner) -> None:
    (low, high), to = RANGES[state.settings.curve][0], _next_place(state.settings)
    if not low <= to <= high:
        message = N_("This step would land at {w}, outside the picture, so it was not made.")
        raise UserError(message, w=short(to))
    state.set(**{PLACE_NAMES[state.settings.curve]: to})
