"""Axes for a plane whose x is a power of ten: each step to the right is ten times as much."""

from collections.abc import Mapping

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import superscript
from neuron_lab.draw.plane import Plane


def power_of_ten(power: int) -> str:
    return f"10{superscript(power)}" if power < 0 else f"{10**power:,}"


def power_axis(plane: Plane, x_name: str, y_name: str, heights: Mapping[float, str]) -> Markup:
    """Like `Plane.axes`, with x = 2 written as 100. `heights` gives the y ticks and their words."""
    left, top, bottom = plane.left, plane.top, plane.top + plane.height
    low, high = map(int, plane.xs)
    powers = range(low, high + 1, 1 if high - low < 8 else 3)
    rules = [f"M{plane.x(power):.1f} {top:g}V{bottom:g}" for power in powers]
    rules += [f"M{left:g} {plane.y(y):.1f}h{plane.width:g}" for y in heights]
    return svg.group(
        svg.path("".join(rules), "line grid"),
        *(
            svg.text(plane.x(power), bottom + 18, power_of_ten(power), "small muted")
            for power in powers
        ),
        *(
            svg.text(left - 14, plane.y(y), words, "small muted end")
            for y, words in heights.items()
        ),
        svg.text(left + plane.width / 2, bottom + 40, x_name),
        svg.text(left - 2, top - 16, y_name, "start"),
        cls="axes",
    )
