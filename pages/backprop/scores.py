"""Softmax followed by cross-entropy: what comes back to each score is y − t."""

from typing import Literal

import numpy as np

from neuron_lab.draw import svg
from neuron_lab.draw.markup import fixed, formula, short, toned
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook.backprop import softmax_slopes
from nncore.activations import softmax
from nncore.floats import Array
from nncore.gradcheck import numerical_gradient
from nncore.losses import output_delta, softmax_cross_entropy
from pages.backprop.arrows import slope_arrow, value_arrow
from pages.backprop.settings import CLASSES, BackpropSettings, Learner

SPAN = (-4, 4)


def one_hot(settings: BackpropSettings) -> Array:
    return np.array([float(name == settings.label) for name in CLASSES])


def score_slopes(settings: BackpropSettings) -> Array:
    return output_delta("softmax", softmax([settings.scores]), [one_hot(settings)], None)[0]


def softmax_and_loss(state: Learner) -> View:
    settings, width = state.settings, 420 if state.narrow else 600
    a, t, slopes = np.array(settings.scores), one_hot(settings), score_slopes(settings)
    y, loss, box = softmax(a), softmax_cross_entropy(a, t), width - 140
    shapes = [
        svg.rect(box, 4, 138, 316, "card", corner=12),
        svg.text(box + 69, 20, "softmax", "muted"),
        svg.text(box + 69, 282, _("cross-entropy"), "muted"),
        svg.text(box + 69, 303, f"L = {short(loss, 3)}", "bold result"),
    ]
    for n, name in enumerate(CLASSES.values()):
        row, right = 62 + 84 * n, 0.3 * width
        rail, ends = Plane(14, row, right - 14, 1, SPAN, (0, 1)), ((right, row), (box, row))
        words = f"{fixed(y[n])} − {t[n]:g} = {fixed(slopes[n])}"
        shapes += [
            svg.text(4, row - 30, f"{_(name)}: a = {short(a[n], 2)}", "start"),
            svg.line(14, row, right, row, "muted faint", 5),
            value_arrow(*ends, 22, 2),
            svg.group(
                slope_arrow(*ends, 22, 4),
                svg.text((right + box) / 2 + 8, row + 32, words, "bad bold"),
                cls="result",
            ),
            svg.rect(box + 12, row - 9, 114, 18, "paper"),
            svg.rect(box + 12, row - 9, 114 * y[n], 18, "pos result"),
            svg.text(box + 12, row + 23, f"y {fixed(y[n])}", "start result"),
            svg.text(box + 126, row + 23, f"t {t[n]:g}", "end good bold"),
            rail.handle(a[n], 1, drag_score, _(name), axis="x", nudge=0.1, index=n),
        ]
    measured = numerical_gradient(lambda scores: softmax_cross_entropy(scores, t), a.copy())
    derived, numerical = (", ".join(short(v, 5) for v in values) for values in (slopes, measured))
    return View(
        picture=[
            svg.panel(
                width, 324, *shapes, label=_("Three scores, and the slope that returns to each")
            )
        ],
        summary=_(
            "Only the right class has a negative slope, so an update raises its score and lowers the others."
        ),
        working=[
            formula("∂L/∂a = y − t = ", toned(f"({derived})", "bad bold")),
            formula(_("Numerical differentiation gives "), f"({numerical})"),
        ],
        controls=controls(state, "label", "scores"),
        code=Call(softmax_slopes, (a, t)),
    )


@changes("scores")
def drag_score(state: Learner, index: Literal[0, 1, 2], x: float, phase: str) -> None:
    if phase == "move":
        scores = list(state.settings.scores)
        scores[index] = min(max(round(x, 1), SPAN[0]), SPAN[1])
        state.set(scores=scores)
