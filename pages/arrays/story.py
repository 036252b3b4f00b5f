"""The picnic in the guide: names for rows and columns, and the day's two amounts as sliders."""

from collections.abc import Sequence
from typing import Literal

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import code, column, join, matrix, short, tag
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.reveal import told
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.locks import changes
from pages.arrays.grids import plain_cell
from pages.arrays.settings import Learner, edit_cell

INPUTS = N_("Sunshine"), N_("Friends")
OUTINGS = N_("Picnic"), N_("Cinema"), N_("Stay home")
DAYS = N_("Monday"), N_("Tuesday"), N_("Wednesday"), N_("Thursday")


def headed(
    state: Learner, grid: Markup, across: Sequence[str] = (), down: Sequence[str] = ()
) -> Markup:
    """A matrix with names over its columns and beside its rows, while the story is told."""
    if not told(state, "story"):
        return grid
    names = (
        tag("span", *(tag("span", tag("small", _(name))) for name in names), cls=cls)
        for cls, names in (("across", across), ("down", down))
        if names
    )
    return tag("div", *names, grid, cls="headed")


@changes("x")
def drag_amount(state: Learner, index: Literal[0, 1], x: float, phase: str) -> None:
    if phase == "move":
        edit_cell(state, "x", index, str(round(min(max(x, 0), 1), 1)))


def amount(index: int, value: float, left: float, y: float, width: float) -> Markup:
    """A named slider from 0 to 1."""
    plane, name = Plane(left, y, width, 1, (0, 1), (0, 1)), _(INPUTS[index])
    return join(
        [
            svg.text(left + width / 2, y - 30, name),
            svg.rect(left, y - 4, width, 8, "muted wash"),
            svg.rect(left, y - 4, width * min(max(value, 0), 1), 8, "focus faint"),
            *(svg.text(plane.x(end), y + 26, end, "small muted") for end in (0, 1)),
            plane.handle(value, 1, drag_amount, name, axis="x", nudge=0.1, index=index),
        ]
    )


def day(state: Learner) -> Markup:
    """Two sliders, and the vector that they make."""
    x = state.settings.x[: len(INPUTS)]
    sliders = (amount(k, value, 30 + 200 * k, 50, 140) for k, value in enumerate(x))
    arrows = (svg.arrow(200 + 70 * side, 88, 200 + 40 * side, 120, "muted") for side in (-1, 1))
    return column(
        svg.panel(400, 122, *sliders, *arrows, label=_("Today's sunshine and friends")),
        headed(state, matrix([[plain_cell(value) for value in x]], "x"), INPUTS),
        code(f"import numpy as np\nx = np.array([{', '.join(map(short, x))}])"),
        width=400,
        cls="sheet roomy",
    )
