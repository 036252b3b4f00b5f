"""A network's last step: softmax to choose a class, or the identity to predict a quantity."""

from functools import lru_cache

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import note, short, subscript
from neuron_lab.draw.wiring import neuron
from neuron_lab.lesson.controls import control
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from nncore.network import OUTPUTS
from pages.softmax.figures import (
    Rows,
    bands,
    probability,
    rows_of,
    score_controls,
    score_panel,
    winners,
)
from pages.softmax.settings import Learner


def outputs(state: Learner) -> View:
    settings, rows = state.settings, rows_of(state)
    classes, scores = settings.task == "classes", settings.scores
    ys = OUTPUTS["softmax" if classes else "identity"](scores).tolist()
    width = 340 if state.narrow else 560
    left, right, radius = 40, width - (160 if state.narrow else 220), min(26, rows.gap / 2 - 3)
    shapes, answers = [_wires(rows, settings.picked, left, right, classes)], []
    for row, (a, y) in enumerate(zip(scores, ys, strict=True)):
        middle, index = rows.middle(row), subscript(row + 1)
        best = classes and a == max(scores)
        ring, glow = "good" if best else "", 0 if settings.cover else y if classes else y / 6
        shapes += [
            neuron((left, middle), f"a{index}", a / 6, radius),
            neuron((right, middle), f"y{index}", glow, radius),
        ]
        answers += [
            svg.text(right + 36, middle, probability(y) if classes else short(y), f"start {ring}"),
            svg.text(width - 8, middle, _("largest") if best else "", "end small bold good"),
        ]
    if classes:
        summary = _("Largest score: class {k}. Largest probability: the same.", k=winners(scores))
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
    layer = rows.panel(
        _("Softmax") if classes else _("Identity"),
        bands(rows, settings.picked, pointing=True, width=width),
        svg.group(*shapes, svg.group(*answers, cls="result"), cls="inert"),
        width=width,
    )
    return View(
        picture=[score_panel(state), layer],
        summary=summary,
        working=[note(line) for line in lines],
        controls=[control(state, "task"), *score_controls(state)],
    )


@lru_cache(maxsize=256)
def _wires(rows: Rows, picked: int, left: int, right: int, crossed: bool) -> Markup:
    """A line from each score to each output that depends on it."""
    middles = [rows.middle(row) for row in range(rows.count)]
    into = [
        "".join(svg.trace((left, right), (start, end)) for start in (middles if crossed else [end]))
        for end in middles
    ]
    return svg.path("".join(into), "line muted thin faint") + svg.path(into[picked], "line focus")
