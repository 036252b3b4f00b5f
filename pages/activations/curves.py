"""An activation's graph, with its jumps, its flat stretches and a rail to slide along."""

from functools import lru_cache
from typing import Any

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, fixed, short
from neuron_lab.draw.plane import Plane, Point
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Action
from nncore.activations import ACTIVATIONS
from pages.activations.maths import flat_stretches
from pages.activations.settings import Learner

# Dense near 0, where the curves bend. The first is just right of a jump, the last beyond any plot.
RIGHT_OF_ZERO = np.concatenate([[1e-9], np.linspace(0.2, 2.8, 34) ** 2, [1e5]])
LEFT_OF_ZERO = np.append(-RIGHT_OF_ZERO[:0:-1], 0)
SATURATED = N_("saturated")
FLAT_NAMES = {"step": N_("flat"), "relu": N_("dead"), "sigmoid": SATURATED, "tanh": SATURATED}
BOUNDED = {"step": (-0.25, 1.25), "sigmoid": (-0.25, 1.25), "tanh": (-1.4, 1.4)}


@changes("a")
def move_along(state: Learner, x: float) -> None:
    state.set(a=round(x * 20) / 20)


@changes("x")
def move_input(state: Learner, x: float) -> None:
    state.set(x=round(x * 20) / 20)


@lru_cache(maxsize=256)
def graph(
    plane: Plane,
    name: str,
    cls: str,
    w: float = 1,
    b: float = 0,
    slope: bool = False,
    is_result: bool = True,
) -> Markup:
    """h(wx + b) or its h′, drawn in two halves so that a jump at a = 0 is never a ramp.

    A guide's questions are about a point of the curve, so there the curve is no result to cover.
    """
    cover = "result" * is_result
    h = ACTIVATIONS[name].derivative if slope else ACTIVATIONS[name].function
    if abs(w) <= 1e-6:
        return plane.clip(plane.curve(plane.xs, h([b, b]), f"{cls} {cover}"))
    low, high = sorted(w * x + b for x in plane.xs)
    halves = [LEFT_OF_ZERO] * (low <= 0) + [RIGHT_OF_ZERO] * (high > 0)
    sums = [half.clip(low, high) for half in halves]
    commands = "".join(svg.trace(plane.x((a - b) / w), plane.y(h(a))) for a in sums)
    shapes = [svg.path(commands, f"line {cls}")]
    at_zero, after = h([0, RIGHT_OF_ZERO[0]]).tolist()
    if len(halves) == 2 and after - at_zero > 0.01:
        x, tone = -b / w, cls.split()[0]
        shapes += [
            plane.curve((x, x), (at_zero, after), f"{tone} thin dashed"),
            svg.circle(*plane.at(x, at_zero), 5, tone),
            svg.circle(*plane.at(x, after), 4.5, f"{tone} hollow"),
        ]
    return svg.group(plane.clip(*shapes), cls=cover)


def is_flat(name: str, a: float) -> bool:
    return any(low <= a <= high for low, high in flat_stretches(ACTIVATIONS[name]))


def flat_zones(plane: Plane, name: str, w: float = 1, b: float = 0, named: bool = True) -> Markup:
    """Grey bands over the x at which h is flat. A band that is wide enough says what it is."""
    shapes = []
    for stretch in flat_stretches(ACTIVATIONS[name]) if abs(w) > 1e-6 else []:
        ends = (min(max((a - b) / w, plane.xs[0]), plane.xs[1]) for a in stretch)
        left, right = sorted(map(plane.x, ends))
        words = _(FLAT_NAMES[name]) if named and right - left > 70 else ""
        shapes += [
            svg.rect(left, plane.top, right - left, plane.height, "muted wash", corner=0),
            svg.text((left + right) / 2, plane.top + 12, words, "muted small"),
        ]
    return svg.group(*shapes, cls="result")


def dot(plane: Plane, x: float, y: float, cls: str = "focus") -> Markup:
    """A point of a curve, unless it lies outside the plot."""
    inside = plane.xs[0] <= x <= plane.xs[1] and plane.ys[0] <= y <= plane.ys[1]
    return svg.circle(*plane.at(x, y), 7, f"marker {cls}") if inside else NOTHING


def rail(
    plane: Plane,
    y: float,
    value: float,
    action: Action,
    label: str,
    nudge: float = 0.1,
    **args: Any,
) -> Markup:
    """A knob that slides under a plot, at the pixel height `y`."""
    track = Plane(plane.left, y - 1, plane.width, 2, plane.xs, (-1, 1))
    line = svg.line(plane.left, y, plane.left + plane.width, y, "muted faint")
    return line + track.handle(value, 0, action, label, axis="x", nudge=nudge, **args)


def output_range(name: str) -> Point:
    return BOUNDED.get(name, (-6, 6) if name == "identity" else (-1, 6))


def steady(value: float, places: int) -> str:
    """For a narrow label. A saturated neuron's tiny number must not pass for a dead one's 0."""
    return short(value, 1) if 0 < abs(value) < 10**-places else fixed(value, places)
