"""The sum a = w·x + b as a tilted sheet over the input plane. The line is where it cuts zero."""

import math

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from neuron_lab.draw import svg
from neuron_lab.draw.markup import factor, formula, note, short
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.controls import control
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from nncore.floats import Array
from nncore.perceptron import GATE_INPUTS
from pages.perceptron.deciding import weight_controls
from pages.perceptron.settings import ORBIT, Learner, PerceptronSettings, orbit

LOW, HIGH = -0.25, 1.25
GROUND = Plane(0, 0, 1, 1, (LOW, HIGH), (LOW, HIGH))
FLOOR = np.array([[LOW, LOW], [HIGH, LOW], [HIGH, HIGH], [LOW, HIGH]])
RULES = np.linspace(LOW, HIGH, 7)
MESH = np.array([[[k, LOW], [k, HIGH]] for k in RULES] + [[[LOW, k], [HIGH, k]] for k in RULES])


def surface(state: Learner) -> View:
    settings = state.settings
    w1, w2, b = settings.line
    sums, ys = settings.neuron.weighted_sum(GATE_INPUTS), settings.neuron.fire(GATE_INPUTS)
    camera = Camera(settings)
    floor = camera.outline(FLOOR, 0) + "Z"
    shapes = [
        ORBIT.surface(orbit, _("Turn the view")),
        svg.group(
            camera.half(-1),
            svg.path(floor, "shape card", ' fill-opacity="0.62"'),
            svg.path(floor, "shape muted wash"),
            svg.path("".join(camera.outline(ends, 0) for ends in MESH), "line grid"),
            svg.path(floor, "line muted"),
            camera.axis((1.45, 0), "x₁"),
            camera.axis((0, 1.5), "x₂"),
            camera.half(1),
            svg.path(camera.outline(GROUND.crossings(w1, w2, b), 0), "line focus thick result"),
            *(camera.post(*each) for each in zip(GATE_INPUTS, sums, ys, strict=True)),
            svg.text(24, 22, _("Blue sheet: a > 0, so y = 1"), "start pos"),
            svg.text(24, 46, _("Grey floor: a = 0"), "start muted"),
            svg.text(496, 404, _("Orange sheet: a < 0, so y = 0"), "end neg"),
            cls="inert",
        ),
    ]
    return View(
        picture=[svg.panel(520, 420, *shapes, label=_("The sum as a height above each input"))],
        summary=_(
            "The sheet is above zero at {count} of the 4 inputs.", count=int((sums > 0).sum())
        ),
        working=[
            formula(_("height"), f" a = {short(w1)} x₁ + {factor(w2)} x₂ + {factor(b)}"),
            note(_("With 2 inputs a = 0 is a line, with 3 a plane, and with n a hyperplane.")),
        ],
        controls=[*weight_controls(state), control(state, "turn")],
    )


class Camera:
    """Projects points (x₁, x₂) at a height a onto the panel."""

    def __init__(self, settings: PerceptronSettings) -> None:
        self.neuron = settings.neuron
        self.turn, self.tilt = math.radians(settings.turn), math.radians(settings.tilt)
        self.rise = 125 / max(0.8, float(np.abs(self.neuron.weighted_sum(FLOOR)).max()))

    def project(self, points: ArrayLike, heights: ArrayLike) -> tuple[Array, Array]:
        x1, x2 = 235 * (np.reshape(points, (-1, 2)).T - 0.5)
        across = x1 * math.cos(self.turn) - x2 * math.sin(self.turn)
        depth = x1 * math.sin(self.turn) + x2 * math.cos(self.turn)
        up = 0.9 * depth * math.sin(self.tilt) + np.asarray(heights) * (
            self.rise * math.cos(self.tilt) ** 2
        )
        return 245 + across, 210 - up

    def outline(self, points: ArrayLike, heights: ArrayLike) -> str:
        return svg.trace(*self.project(points, heights))

    def half(self, sign: int) -> Markup:
        """The part of the sheet above the floor, or with −1 below it, ruled like the floor."""
        (w1, w2), tone = sign * np.asarray(self.neuron.weights), "pos" if sign > 0 else "neg"
        rim = self._lifted(GROUND.outline(w1, w2, sign * self.neuron.bias))
        rules = ""
        for ends, (first, last) in zip(MESH, sign * self.neuron.weighted_sum(MESH), strict=True):
            if max(first, last) > 0:
                cut = ends[0] + (ends[1] - ends[0]) * first / ((first - last) or 1)
                rules += self._lifted([ends[0] if first > 0 else cut, ends[1] if last > 0 else cut])
        return svg.group(
            svg.path(rim and rim + "Z", "shape", ' fill-opacity="0.32"'),
            svg.path(rules, "line thin faint"),
            svg.path(rim and rim + "Z", "line"),
            cls=f"{tone} result",
        )

    def _lifted(self, corners: ArrayLike) -> str:
        points = np.reshape(corners, (-1, 2))
        return self.outline(points, self.neuron.weighted_sum(points))

    def axis(self, end: tuple[float, float], name: str) -> Markup:
        xs, ys = self.project(np.outer([0, 0.92, 1], end), 0)
        return svg.arrow(xs[0], ys[0], xs[1], ys[1], "muted") + svg.text(xs[2], ys[2], name, "halo")

    def post(self, point: Array, a: float, y: int) -> Markup:
        (x, _x), (foot, head) = self.project([point, point], [0, a])
        return svg.group(
            svg.line(x, foot, x, head, f"c{y} thick"),
            svg.circle(x, foot, 4, "ink"),
            svg.text(x, foot + (16 if a > 0 else -16), "({}, {})".format(*point), "small halo"),
            svg.markers([x], [head], int(y), 8),
            svg.text(x, head + (-20 if a > 0 else 20), f"a = {short(a, 2)}", f"halo bold c{y}"),
            cls="result",
        )
