"""Values flow right in ink, and slopes flow left in red, under the edges."""

from functools import lru_cache

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.plane import Point


def _shortened(
    start: Point, end: Point, before: float, after: float, aside: float
) -> tuple[float, float, float, float]:
    a, b = complex(*start), complex(*end)
    way = (b - a) / abs(b - a)
    a, b = a + way * complex(before, aside), b + way * complex(-after, aside)
    return a.real, a.imag, b.real, b.imag


@lru_cache(maxsize=256)
def value_arrow(start: Point, end: Point, before: float, after: float) -> Markup:
    """Between two discs with the radii `before` and `after`."""
    return svg.arrow(*_shortened(start, end, before, after + 2, 0), "ink", 9)


@lru_cache(maxsize=1024)
def slope_arrow(
    start: Point, end: Point, before: float, after: float, width: float = 2.5
) -> Markup:
    """From the edge's end back to its start."""
    x, y, u, v = _shortened(start, end, before, after, 13)
    arrow = svg.arrow(u, v, x, y, "bad", 7 + 1.5 * width)
    return Markup(str(arrow).replace("/>", f' style="stroke-width:{width}"/>', 1))
