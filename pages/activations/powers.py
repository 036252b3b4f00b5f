"""The powers of e, from which sigmoid is built."""

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import short, superscript
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.language import _
from pages.activations.curves import dot, move_along, rail

POWERS = np.linspace(-2.5, 2.1, 47)


def powers_panel(narrow: bool, a: float) -> Markup:
    plot = Plane(40, 26, 342 if narrow else 500, 240, (-2.5, 2.1), (0, 8.5))
    a, marks = min(max(a, plot.xs[0]), plot.xs[1]), list[Markup]()
    for power in range(-1, 3):
        x, y = plot.at(power, np.exp(power))
        words = f"e{superscript(power)} {'≈' if power else '='} {short(np.exp(power), 3)}"
        marks += svg.circle(x, y, 4, "pos"), svg.text(x - 8, y - 15, words, "end halo pos")
    return svg.panel(
        plot.width + 58,
        346,
        plot.axes("", "eᵃ", 1, 2),
        plot.curve(POWERS, np.exp(POWERS), "pos thick"),
        *marks,
        svg.line(plot.x(a), plot.y(np.exp(a)), plot.x(a), 306, "focus thin faint"),
        svg.group(dot(plot, a, float(np.exp(a))), cls="result"),
        svg.text(plot.left + 12, 48, f"eᵃ = {short(np.exp(a), 3)}", "start bold focus halo result"),
        rail(plot, 306, a, move_along, _("Move the sum")),
        svg.text(plot.left + plot.width / 2, 334, f"a = {short(a)}"),
        label=_("The powers of e"),
    )
