"""A loss surface as a map with a ball's tracks on it, and the loss along those tracks."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, short
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from nncore.floats import Array
from nncore.optimisers import Optimiser
from pages.gradients.contours import MAP, contour_map
from pages.gradients.maths import LANDSCAPES, RUNAWAY, descend
from pages.gradients.settings import STEPS, Drop, Learner, stages

FLAT = 0.05  # a gradient shorter than this counts as level ground
# The class of each rule's marker, which gives it a colour and a shape.
KINDS = {"sgd": 3, "momentum": 1, "adam": 2}


class Track(NamedTuple):
    places: Array
    losses: Array
    settled: int | None  # the step from which it stays on level ground
    on_map: Markup

    def place(self, time: float) -> tuple[float, float]:
        """Between two steps, the ball is on the straight line between them."""
        w1, w2 = (np.interp(time, range(len(self.places)), w) for w in self.places.T)
        return float(w1), float(w2)

    def loss(self, step: int) -> float:
        return float(self.losses[min(step, len(self.losses) - 1)])

    @property
    def ran_away(self) -> bool:
        return bool(np.abs(self.places[-1]).max() >= RUNAWAY)


@lru_cache(maxsize=256)
def track(drop: Drop, rule: str) -> Track:
    landscape = LANDSCAPES[drop.surface]
    places = descend(landscape, drop.start, Optimiser(rule, drop.rate), STEPS)
    losses, slopes = landscape.loss(*places.T), np.hypot(*landscape.gradient(*places.T))
    settled = int(np.flatnonzero(slopes >= FLAT).max(initial=-1)) + 1
    stays = settled < len(places) and losses[-1] <= losses[-2] + 1e-9
    line = svg.trace(MAP.x(places[:, 0]), MAP.y(places[:, 1]))
    # A step of no length with round ends is a dot.
    dots = re.sub(r"(\S+ \S+) ", r"M\1h0", line[1:])
    tone = f"c{KINDS[rule]}"
    stride = np.hypot(*np.diff(places, axis=0).T).max(initial=0) * (MAP.x(1) - MAP.x(0))
    size = round(min(max(0.5 * stride, 3.5), 7), 1)  # short steps must not merge into a line
    strokes = (line, "paper", 5), (line, tone, 2.5 if size == 7 else 0.75), (dots, tone, size)
    drawn = svg.group(
        *(svg.path(path, f"line {cls}", f' style="stroke-width:{n}"') for path, cls, n in strokes)
    )
    return Track(places, losses, settled if stays else None, drawn)


def map_panel(
    state: Learner,
    tracks: Mapping[str, Track],
    under: Sequence[Markup] = (),
    over: Markup = NOTHING,
) -> Markup:
    settings = state.settings
    drop, time = settings.drop, settings.step + settings.glide
    balls = (
        MAP.points(np.clip(each.place(time), -99, 99), KINDS[rule], 10)
        for rule, each in tracks.items()
    )
    lines = svg.group(*(each.on_map for each in tracks.values()), *balls, over, cls="result")
    return svg.panel(
        420,
        430,
        contour_map(drop.surface),
        svg.group(*under, cls="inert"),
        MAP.surface(drop_ball, _("Drop the ball here")),
        svg.group(MAP.clip(lines), cls="inert"),
        MAP.handle(drop.start[0], drop.start[1], drop_ball, _("Move the start"), nudge=0.2),
        label=_("The loss for each pair of weights. Redder is higher, and the cross is lowest."),
    )


def loss_panel(state: Learner, tracks: Mapping[str, Track], names: Mapping[str, str]) -> Markup:
    settings = state.settings
    time, first = settings.step + settings.glide, next(iter(tracks.values())).loss(0)
    top = 2.0 ** math.ceil(math.log2(max(1.2 * first, 0.25)))  # so that it seldom changes
    # The strip below zero is the rail of the knob.
    plane = Plane(50, 26, 352, 362, (-2.5, STEPS + 2.5), (-0.12 * top, top))
    lines, legend = [], []
    for n, (rule, each) in enumerate(tracks.items()):
        kind, losses = KINDS[rule], np.minimum(each.losses, 50 * top)
        steps = np.arange(len(losses))
        now = time, np.interp(time, steps, losses)
        lines += [plane.curve(steps, losses, f"c{kind}"), plane.points(now, kind, 7)]
        loss = f"= {short(each.loss(settings.step))}" if settings.step < len(losses) else "→ ∞"
        words = _("{rule}: L {loss}", rule=names[rule], loss=loss)
        legend += [
            svg.markers([165], [46 + 24 * n], kind, 7),
            svg.text(180, 46 + 24 * n, words, f"start halo result c{kind}"),
        ]
    return svg.panel(
        420,
        430,
        plane.axes(_("steps taken: {n}", n=settings.step), _("loss L"), 10, top / 4),
        plane.curve([0, STEPS], [-0.06 * top] * 2, "muted faint thick"),
        svg.line(plane.x(time), 26, plane.x(time), 368, "focus thin dashed"),
        svg.group(plane.clip(*lines), cls="result"),
        *legend,
        plane.handle(time, -0.06 * top, scrub, _("Move through the steps"), axis="x", nudge=1),
        label=_("The loss after each step"),
    )


@changes(lambda settings, _args: [f"{settings.prefix}start"])
def drop_ball(state: Learner, x: float, y: float) -> None:
    state.set(**{f"{state.settings.prefix}start": (round(x, 1), round(y, 1))})
    state.set_unlocked(step=0, glide=0, playing=False)


@changes("step")
def scrub(state: Learner, x: float) -> None:
    stages(state).go(state, min(round(x), STEPS))
