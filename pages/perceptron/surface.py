"""The sum a = w·x + b as a tilted sheet over the input plane. The line is where it cuts zero."""

import math

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from neuron_lab.draw import svg
from neuron_lab.draw.markup import factor, formula, note, short
from neuron_lab.lesson.controls import control
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from nncore.floats import Array
from nncore.perceptron import GATE_INPUTS
from pages.perceptron.deciding import weight_controls
from pages.perceptron.settings import ORBIT, PLANE, Learner, PerceptronSettings, orbit

FLOOR = np.array([[-0.5, -0.5], [1.5, -0.5], [1.5, 1.5], [-0.5, 1.5]])


def surface(state: Learner) -> View:
    settings = state.settings
    w1, w2, b = settings.line
    sums, ys = settings.neuron.weighted_sum(GATE_INPUTS), settings.neuron.fire(GATE_INPUTS)
    camera = Camera(settings)
    shapes = [
        ORBIT.surface(orbit, _("Turn the view")),
        svg.group(
            camera.sheet(PLANE.outline(-w1, -w2, -b), "neg"),
            svg.path(camera.outline(FLOOR, 0) + "Z", "shape muted wash"),
            svg.path(camera.outline(FLOOR, 0) + "Z", "line muted thin"),
            camera.axis((1.75, 0), "x₁"),
            camera.axis((0, 1.75), "x₂"),
            camera.sheet(PLANE.outline(w1, w2, b), "pos"),
            svg.path(camera.outline(PLANE.crossings(w1, w2, b), 0), "line focus thick result"),
            *(camera.post(*each) for each in zip(GATE_INPUTS, sums, ys, strict=True)),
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
        self.rise = 135 / max(1.2, float(np.abs(self.neuron.weighted_sum(FLOOR)).max()))

    def project(self, points: ArrayLike, heights: ArrayLike) -> tuple[Array, Array]:
        x1, x2 = 160 * (np.reshape(points, (-1, 2)).T - 0.5)
        across = x1 * math.cos(self.turn) - x2 * math.sin(self.turn)
        depth = x1 * math.sin(self.turn) + x2 * math.cos(self.turn)
        up = 0.85 * depth * math.sin(self.tilt) + np.multiply(
            heights, self.rise * math.cos(self.tilt) ** 2
        )
        return 260 + across, 210 - up

    def outline(self, points: ArrayLike, heights: ArrayLike) -> str:
        return svg.trace(*self.project(points, heights))

    def sheet(self, corners: ArrayLike, tone: str) -> Markup:
        points = np.reshape(corners, (-1, 2))
        commands = self.outline(points, self.neuron.weighted_sum(points))
        closed = commands and commands + "Z"
        fill = svg.path(closed, f"shape result {tone}", ' fill-opacity="0.25"')
        return fill + svg.path(closed, f"line result {tone}")

    def axis(self, end: tuple[float, float], name: str) -> Markup:
        xs, ys = self.project(np.outer([0, 0.92, 1], end), 0)
        return svg.arrow(xs[0], ys[0], xs[1], ys[1], "muted") + svg.text(xs[2], ys[2], name, "halo")

    def post(self, point: Array, a: float, y: int) -> Markup:
        (x, _x), (foot, head) = self.project([point, point], [0, a])
        return svg.group(
            svg.line(x, foot, x, head, f"c{y}"),
            svg.circle(x, foot, 3, "muted"),
            svg.markers([x], [head], int(y), 8),
            svg.text(x, head + (-20 if a > 0 else 20), short(a, 2), f"halo bold c{y}"),
            cls="result",
        )
