"""A perceptron's line on a plane, with the two knobs that move and turn it."""

import math
from collections.abc import Sequence

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.plane import Plane, Point

Line = tuple[float, float, float]  # w₁, w₂, b


def regions(plane: Plane, line: Line, fires_on_tie: bool = False) -> Markup:
    """Blue where the neuron fires and orange where not. The line has its owner's colour."""
    w1, w2, b = line
    if w1 == w2 == b == 0:
        return plane.side(0, 0, 1, "pos wash" if fires_on_tie else "neg wash")
    return svg.group(
        plane.side(w1, w2, b, "pos wash result"),
        plane.side(-w1, -w2, -b, "neg wash result"),
        plane.boundary(w1, w2, b, "pos thick" if fires_on_tie else "neg thick dashed"),
    )


def pivot(plane: Plane, line: Line, near: Sequence[float]) -> Point:
    """Where the knob sits: the point of the line nearest to where it was left, kept in the box."""
    w1, w2, b = line
    length = math.hypot(w1, w2)
    if length < 1e-9:
        return near[0], near[1]
    distance = (w1 * near[0] + w2 * near[1] + b) / length
    x, y = near[0] - distance * w1 / length, near[1] - distance * w2 / length
    inside = min(max(x, plane.xs[0]), plane.xs[1]), min(max(y, plane.ys[0]), plane.ys[1])
    ends = plane.crossings(*line) if inside != (x, y) else []
    return min(ends, key=lambda end: math.dist(end, inside), default=inside)


def normal_tip(plane: Plane, line: Line, start: Point, share: float) -> Point:
    """Where an arrow from the pivot in the direction of w ends, at a share of the plane's width."""
    (x, y), angle = start, math.atan2(line[1], line[0])
    length = share * (plane.xs[1] - plane.xs[0])
    return x + length * math.cos(angle), y + length * math.sin(angle)


def moved(line: Line, x: float, y: float) -> Line:
    """The parallel line through (x, y), in numbers short enough to check by hand."""
    w1, w2, _b = line
    return w1, w2, round(-(w1 * x + w2 * y), _places(line))


def turned(line: Line, about: Point, x: float, y: float) -> Line:
    """The line through `about` whose w points at (x, y). The length of w stays."""
    length, angle = math.hypot(*line[:2]) or 1, math.atan2(y - about[1], x - about[0])
    w1, w2 = (round(length * part(angle), _places(line)) for part in (math.cos, math.sin))
    return moved((w1, w2, 0), *about)


def _places(line: Line) -> int:
    length = math.hypot(*line[:2])
    return 2 if length == 0 or length > 0.3 else 2 - math.floor(math.log10(length))
