"""A loss surface as a map with a ball's tracks on it, and the loss along those tracks."""

import math
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.images import class_image
from neuron_lab.draw.markup import join, short
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from nncore.floats import Array
from nncore.optimisers import Optimiser
from pages.gradients.maths import LANDSCAPES, RUNAWAY, descend
from pages.gradients.settings import EDGE, STEPS, Drop, Learner, stages

MAP = Plane(46, 26, 362, 362, (-EDGE, EDGE), (-EDGE, EDGE))
BAND = 0.5  # of √L, which keeps the contours of a bowl evenly spaced
RED = 4  # the class whose colour is that of the loss
FLAT = 0.05  # a gradient shorter than this counts as level ground
# The class of each rule's marker, which gives it a colour and a shape.
KINDS = {"sgd": 3, "momentum": 1, "adam": 2}
LOWEST = {"bowl": (0, 0), "valley": (0, 0), "dips": (-3, 0)}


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
    drawn = svg.path(line, f"line {tone}") + svg.path(
        dots, f"line {tone}", ' style="stroke-width:6"'
    )
    return Track(places, losses, settled if stays else None, drawn)


@cache
def _ground(surface: str) -> Markup:
    """Bands of equal loss, redder the higher they are, with a contour line between them."""
    across = np.linspace(-EDGE, EDGE, 362)
    heights = np.sqrt(LANDSCAPES[surface].loss(across, across[::-1, np.newaxis]))
    bands = np.floor(heights / BAND)
    strength = 0.42 * bands / bands.max()
    strength[1:, 1:] += 0.16 * (
        (bands[1:, 1:] != bands[:-1, 1:]) | (bands[1:, 1:] != bands[1:, :-1])
    )
    x, y = MAP.at(*LOWEST[surface])
    return join(
        [
            MAP.image(class_image(np.full(bands.shape, RED), strength)),
            MAP.axes("w₁", "w₂"),
            svg.path(f"M{x - 6} {y - 6}l12 12m0 -12l-12 12", "line ink"),
        ]
    )


def map_panel(state: Learner, tracks: Mapping[str, Track], *extra: Markup) -> Markup:
    settings = state.settings
    drop, time = settings.drop, settings.step + settings.glide
    balls = (
        MAP.points(np.clip(each.place(time), -99, 99), KINDS[rule], 10)
        for rule, each in tracks.items()
    )
    lines = svg.group(*(each.on_map for each in tracks.values()), *balls, *extra, cls="result")
    return svg.panel(
        420,
        430,
        _ground(drop.surface),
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
