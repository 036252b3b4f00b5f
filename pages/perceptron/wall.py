"""A room's lines, all on one plane."""

from collections.abc import Sequence

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import Exhibit, Wall
from nncore.perceptron import GATES, Perceptron, wrong_rows
from pages.perceptron.settings import PLANE, ROWS, Learner


def own_line(state: Learner) -> str:
    moved = state.visit.handled & {"w1", "w2", "b"}
    return ",".join(map(repr, state.settings.line)) if moved else ""


def all_lines(state: Learner, exhibits: Sequence[Exhibit]) -> Markup:
    gate = "xor" if state.settings.scene == "xor" else state.settings.gate
    shapes, best = [PLANE.axes("x₁", "x₂", 0.5, 0.5)], 0
    for exhibit in exhibits:
        w1, w2, b = map(float, exhibit.work.split(","))
        right = 4 - int(
            wrong_rows(Perceptron((w1, w2), b, state.settings.rule == "ge"), gate).sum()
        )
        best = max(best, right)
        shapes += [PLANE.boundary(w1, w2, b, "attempt " + ("good" if right == 4 else "focus"))]
        shapes += [PLANE.boundary(w1, w2, b, "reach", exhibit.open)]
    for point, target in zip(ROWS, GATES[gate], strict=True):
        shapes += [
            PLANE.points(point, target, 11),
            svg.text(*PLANE.at(*point), target, "paper small bold"),
        ]
    title = _("The best line gets {best} of 4 right.", best=best) if exhibits else ""
    return svg.panel(430, 440, *shapes, label=_("The input plane"), title=title)


def open_line(state: Learner, work: str) -> None:
    state.load(**dict(zip(("w1", "w2", "b"), work.split(","), strict=True)))


WALL = Wall(own_line, all_lines, open_line)
