"""A box in a panel with its own coordinates, y upwards: axes, curves, and things to drag."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from markupsafe import Markup, escape
from numpy.typing import ArrayLike

from neuron_lab.draw import svg
from neuron_lab.draw.markup import attributes, join, short, trusted
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.parts import Action

Point = tuple[float, float]


@dataclass(frozen=True)
class Plane:
    """`xs` and `ys` are the values at the left and right, and at the bottom and top."""

    left: float
    top: float
    width: float
    height: float
    xs: Point
    ys: Point

    def x(self, value: Any) -> Any:
        """The pixel of a number, or of each in an array."""
        return self.left + (value - self.xs[0]) * (self.width / (self.xs[1] - self.xs[0]))

    def y(self, value: Any) -> Any:
        return self.top + (self.ys[1] - value) * (self.height / (self.ys[1] - self.ys[0]))

    def at(self, x: float, y: float) -> Point:
        return self.x(x), self.y(y)

    def axes(
        self, x_name: str = "", y_name: str = "", x_step: float = 0, y_step: float = 0
    ) -> Markup:
        """Frame, grid and numbers. Leave 44 px to the left, 24 above and 42 below."""
        return _axes(self, x_name, y_name, x_step, y_step)

    def clip(self, *shapes: object) -> Markup:
        """Shapes cut off at the edges of the box."""
        left, top, width, height = self.left, self.top, self.width, self.height
        return trusted(
            f'<svg x="{left:g}" y="{top:g}" width="{width:g}" height="{height:g}"'
            f' viewBox="{left:g} {top:g} {width:g} {height:g}">{join(shapes)}</svg>'
        )

    def curve(self, xs: ArrayLike, ys: ArrayLike, cls: str = "") -> Markup:
        return svg.path(svg.trace(self.x(np.asarray(xs)), self.y(np.asarray(ys))), f"line {cls}")

    def points(self, rows: ArrayLike, kind: int, radius: float = 6, cls: str = "") -> Markup:
        """Rows of (x, y), all of one class."""
        xs, ys = np.reshape(rows, (-1, 2)).T
        return svg.markers(self.x(xs).tolist(), self.y(ys).tolist(), kind, radius, cls)

    def image(self, url: str, cls: str = "") -> Markup:
        """An image over the whole box. Its first row is the top."""
        return svg.image(self.left, self.top, self.width, self.height, url, cls)

    def crossings(self, w1: float, w2: float, b: float) -> list[Point]:
        """The two ends of the line w₁x + w₂y + b = 0 in the box, or none if it misses."""
        ends = _cut(self.xs, self.ys, float(w1), float(w2), float(b))[1]
        return [ends[0], ends[-1]] if len(ends) >= 2 else []

    def boundary(
        self, w1: float, w2: float, b: float, cls: str = "thick", attrs: str = ""
    ) -> Markup:
        ends = [pixel for end in self.crossings(w1, w2, b) for pixel in self.at(*end)]
        commands = "M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*ends) if ends else ""
        return svg.path(commands, f"line {cls}", attrs)

    def outline(self, w1: float, w2: float, b: float) -> list[Point]:
        """The corners of the part of the box where w₁x + w₂y + b > 0."""
        return list(_cut(self.xs, self.ys, float(w1), float(w2), float(b))[0])

    def side(self, w1: float, w2: float, b: float, cls: str = "pos wash") -> Markup:
        corners = " ".join([f"{self.x(x):.1f} {self.y(y):.1f}" for x, y in self.outline(w1, w2, b)])
        return svg.path(f"M{corners}Z" if corners else "", f"shape {cls}")

    def handle(
        self,
        x: float,
        y: float,
        action: Action,
        label: str,
        *,
        axis: str = "",
        cls: str = "focus",
        attrs: str = "",
        nudge: float = 0,
        **args: object,
    ) -> Markup:
        """A knob for pointer or arrow keys. The action gets `x`, `y` and `phase`: start, move, end.

        `axis` "x" or "y" holds it to one direction. `nudge` is one key press, in plane units.
        """
        px = min(max(self.x(x), self.left), self.left + self.width)
        py = min(max(self.y(y), self.top), self.top + self.height)
        return trusted(
            f'<g class="handle {cls}" tabindex="0" role="application" aria-label="{escape(label)}"'
            f' data-at="[{px:.2f},{py:.2f}]" data-axis="{axis}" data-nudge="{nudge:g}"'
            f"{self._space}{gesture('drag', action, **args)}{attrs}>"
            f'<circle class="reach" cx="{px:.1f}" cy="{py:.1f}" r="24"/>'
            f'<circle class="knob" cx="{px:.1f}" cy="{py:.1f}" r="10"/></g>'
        )

    def surface(
        self,
        action: Action,
        label: str,
        *,
        hover: bool = False,
        trail: bool = False,
        ink: float = 0,
        armed: bool = False,
        attrs: str = "",
        **args: object,
    ) -> Markup:
        """The whole box takes presses and drags, or a keyboard cursor. Put it under any handles.

        With `trail`, the action also gets `points`: every (x, y) passed since its last call.
        With `ink`, a line that wide follows the pen at once, until the view has drawn the stroke.
        With `hover`, it reports a pointer that is merely over it.
        A finger taps it or scrolls the page. Only an `armed` one takes a finger's every stroke.
        """
        report = gesture("hover" if hover else "drag", action, **args)
        flags = attributes(
            data_trail=trail, data_ink=ink or None, data_armed=armed, aria_label=label
        )
        reach = f' tabindex="0" role="application"{flags}{self._space}{report}{attrs}'
        return svg.rect(self.left, self.top, self.width, self.height, "surface", reach)

    def grip(self, action: Action, **args: object) -> Markup:
        """`attrs` that let any shape be dragged, as a larger target beside its handle."""
        return trusted(self._space + str(gesture("drag", action, **args)))

    @cached_property
    def _space(self) -> str:
        box = (self.left, self.top, self.width, self.height, *self.xs, *self.ys)
        return f' data-space="[{",".join(f"{value:.12g}" for value in box)}]"'


@lru_cache(maxsize=16)  # a line is drawn, tinted, gripped and described in the same frame
def _cut(xs: Point, ys: Point, w1: float, w2: float, b: float) -> tuple[list[Point], list[Point]]:
    """Walk round the box: the outline of the positive side, and where the line is crossed."""
    (x0, x1), (y0, y1) = xs, ys
    corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
    outline, ends = [], []
    for (px, py), (qx, qy) in zip(corners, corners[1:] + corners[:1], strict=True):
        here, there = w1 * px + w2 * py + b, w1 * qx + w2 * qy + b
        if here > 0:
            outline.append((px, py))
        if (here > 0) != (there > 0):
            share = here / (here - there)
            ends.append((px + share * (qx - px), py + share * (qy - py)))
            outline.append(ends[-1])
    return outline, ends


def ticks(low: float, high: float, pixels: float, step: float = 0) -> list[float]:
    """Round numbers between the ends, at least 48 px apart."""
    low, high = sorted((low, high))
    if not step:
        rough = (high - low) * 48 / pixels
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * m for m in (1, 2, 5, 10) if power * m >= rough)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [count * step for count in range(first, last + 1)]


@lru_cache(maxsize=256)
def _axes(plane: Plane, x_name: str, y_name: str, x_step: float, y_step: float) -> Markup:
    left, top = plane.left, plane.top
    right, bottom = left + plane.width, top + plane.height
    grid, zero, numbers = "", "", []
    for value in ticks(*plane.xs, plane.width, x_step):
        rule = f"M{plane.x(value):.1f} {top:g}V{bottom:g}"
        grid, zero = (grid + rule, zero) if value else (grid, zero + rule)
        numbers.append(svg.text(plane.x(value), bottom + 13, short(value), "small muted"))
    for value in ticks(*plane.ys, plane.height, y_step):
        rule = f"M{left:g} {plane.y(value):.1f}H{right:g}"
        grid, zero = (grid + rule, zero) if value else (grid, zero + rule)
        numbers.append(svg.text(left - 6, plane.y(value), short(value), "small muted end"))
    return svg.group(
        svg.path(f"M{left:g} {top:g}H{right:g}V{bottom:g}H{left:g}Z{grid}", "line grid"),
        svg.path(zero, "line axis"),
        *numbers,
        svg.text((left + right) / 2, bottom + 31, x_name),
        svg.text(left - 2, top - 14, y_name, "start"),
        cls="axes",
    )
