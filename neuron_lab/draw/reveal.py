"""Parts of a picture, which a guide brings in one at a time and lights. Explore shows them all."""

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, tag
from neuron_lab.lesson.parts import AnyState

Box = tuple[float, float, float, float]


def told(state: AnyState, name: str) -> bool:
    """For a part that is only a step on the way, such as a story. Explore does without it."""
    return state.guided and state.shows(name)


def part(state: AnyState, name: str, *shapes: object, box: Box | None = None) -> Markup:
    """Shapes in an SVG panel. When lit they glow, or a `box` (x, y, width, height) is tinted."""
    if not state.shows(name):
        return svg.group()
    lit = name in state.lit
    tint = svg.rect(*box, "focus wash inert" if lit else "reach inert", corner=10) if box else ""
    return svg.group(tint, *shapes, cls="part spot" if lit and not box else "part")


def html_part(state: AnyState, name: str, *children: object) -> Markup:
    """The same for HTML. A control of the lesson's own making gets its name in this way too."""
    cls = "part spot" if name in state.lit else "part"
    return tag("div", *children, cls=cls, data_setting=name) if state.shows(name) else NOTHING
