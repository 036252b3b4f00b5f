"""A network's last step: softmax to choose a class, or the identity to predict a quantity."""

from functools import lru_cache

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import note, short, subscript
from neuron_lab.draw.network import neuron
from neuron_lab.lesson.controls import control
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from nncore.network import OUTPUTS
from pages.softmax.columns import Column, bands, columns_panel, score_column
from pages.softmax.figures import probability, score_controls, winners
from pages.softmax.settings import Learner


def outputs(state: Learner) -> View:
    if state.settings.task == "classes":
        names = ", ".join(winners(state.settings))
        summary = _("Largest score: {names}. Largest probability: the same.", names=names)
        lines = (
            _("Classification picks a class, so there is one output for each: 10 for the digits."),
            _("Every y depends on every a, but the order stays. To pick, softmax can be skipped."),
        )
    else:
        summary = _("Each output is its score, unchanged: y = a.")
        lines = (
            _("Regression predicts quantities, such as a price or a height: one output for each."),
            _("They need not lie between 0 and 1, or add up to 1, so the identity is used."),
        )
    width = 420 if state.narrow else 640 if state.guided else 860
    return View(
        picture=[columns_panel(state, width, {score_column: 1, _layer: 1.5})],
        summary=summary,
        working=[note(line) for line in lines],
        controls=[control(state, "task"), *score_controls(state)],
    )


def _layer(state: Learner, column: Column) -> Markup:
    settings = state.settings
    classes, scores = settings.task == "classes", settings.scores
    ys = OUTPUTS["softmax" if classes else "identity"](scores).tolist()
    radius = min(19 if state.narrow else 26, column.gap / 2 - 3)
    left, right = column.left + radius + 8, column.left + column.width - radius - 96
    shapes, answers = [_wires(column, settings.picked, left, right, classes)], []
    for row, (a, y) in enumerate(zip(scores, ys, strict=True)):
        middle, index = column.middle(row), subscript(row + 1)
        tone = "good bold" if classes and a == max(scores) else ""
        glow = 0 if settings.cover else y if classes else y / 6
        shapes += [
            neuron((left, middle), f"a{index}", a / 6, radius),
            neuron((right, middle), f"y{index}", glow, radius),
        ]
        words = probability(y) if classes else short(y)
        answers.append(svg.text(right + radius + 8, middle, words, f"start {tone}"))
    title = _("Softmax") if classes else _("Identity")
    layer = svg.group(*shapes, svg.group(*answers, cls="result"), cls="inert")
    return bands(column, title, settings.picked, pointing=True) + layer


@lru_cache(maxsize=256)
def _wires(column: Column, picked: int, left: float, right: float, crossed: bool) -> Markup:
    """A line from each score to each output that depends on it."""
    middles = [column.middle(row) for row in range(column.count)]
    into = [
        "".join(svg.trace((left, right), (start, end)) for start in (middles if crossed else [end]))
        for end in middles
    ]
    return svg.path("".join(into), "line muted thin faint") + svg.path(into[picked], "line focus")
