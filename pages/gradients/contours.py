"""A loss of two weights as a contour map, with arrows that point downhill."""

import math
from functools import cache

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import short
from neuron_lab.draw.plane import Plane
from pages.gradients.maths import LANDSCAPES
from pages.gradients.settings import EDGE

MAP = Plane(46, 26, 362, 362, (-EDGE, EDGE), (-EDGE, EDGE))
LOWEST = {"bowl": (0, 0), "valley": (0, 0), "dips": (-3, 0)}
# From low to high: red, green and blue, and how much of the colour is mixed into the page's own.
RAMP = np.array([(255, 200, 110, 14), (255, 160, 70, 52), (240, 100, 60, 76), (196, 36, 70, 92)])


def _contour(surface: str, level: float) -> str:
    """The outline of where L ≤ level. Every surface is some f(w₁) + w₂², so w₂ = ±√(level − f)."""
    loss, across = LANDSCAPES[surface].loss, np.linspace(-EDGE - 1, EDGE + 1, 6001)
    inside = np.r_[False, loss(across, 0) <= level, False]
    spans = np.flatnonzero(np.diff(inside)).reshape(-1, 2) - (0, 1)
    outline = ""
    for left, right in across[spans]:
        # The points crowd towards both ends, where the line turns fastest.
        w1 = left + (right - left) * (1 - np.cos(np.linspace(0, np.pi, 33))) / 2
        w2 = np.sqrt(np.maximum(level - loss(w1, 0), 0))
        outline += svg.trace(MAP.x(np.r_[w1, w1[::-1]]), MAP.y(np.r_[w2, -w2[::-1]])) + "Z"
    return outline


def _fill(share: float) -> str:
    *colour, mix = (round(np.interp(share, np.linspace(0, 1, len(RAMP)), c)) for c in RAMP.T)
    return f"fill:color-mix(in srgb,rgb({','.join(map(str, colour))}) {mix}%,var(--paper))"


@cache
def contour_map(surface: str) -> Markup:
    """Contours at L = 1, 4, 9 and so on, which on the bowl are evenly spaced."""
    top = math.ceil(math.sqrt(LANDSCAPES[surface].loss(EDGE, EDGE)))
    edge = "stroke:var(--ink);stroke-opacity:0.45;stroke-width:1"
    bands = [
        svg.path(_contour(surface, n**2), "", f' style="{_fill((n - 1) / (top - 1))};{edge}"')
        for n in range(top, 0, -1)
    ]
    x, y = MAP.at(*LOWEST[surface])
    numbers = (svg.text(x, MAP.y(-n), short(n**2), "small bold halo") for n in range(1, EDGE))
    return svg.group(
        MAP.axes("w₁", "w₂"),
        MAP.clip(*bands),
        *numbers,
        svg.path(f"M{x - 6} {y - 6}l12 12m0 -12l-12 12", "line ink"),
        cls="inert",
    )


@cache
def arrow_field(surface: str) -> Markup:
    """−∇L at points of a grid, as one shape."""
    commands = ""
    for w1, w2 in np.mgrid[-4.5:5:1, -4.5:5:1].reshape(2, -1).T:
        slope = complex(*LANDSCAPES[surface].gradient(w1, w2)).conjugate()
        way = -slope / abs(slope)
        tip = complex(*MAP.at(w1, w2)) + way * (half := 3 + 11 * math.tanh(abs(slope) / 9))
        stroke = tip - 2 * half * way, tip, tip - way * (5 + 3j), tip, tip - way * (5 - 3j)
        commands += "M" + " ".join(f"{point.real:.0f} {point.imag:.0f}" for point in stroke)
    return svg.path(commands, "line ink result", ' style="stroke-width:1.3;opacity:0.6"')
