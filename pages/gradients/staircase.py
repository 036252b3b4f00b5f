"""Why accuracy cannot be the loss: it is a staircase, and the cross-entropy is a smooth hill."""

from functools import cache
from itertools import pairwise

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import formula, percent, short
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.reveal import part
from neuron_lab.lesson.controls import control
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook import gradients as textbook
from nncore.gradcheck import numerical_gradient
from pages.gradients.maths import SUNSHINE, WENT, day_scores
from pages.gradients.settings import Learner


def score_slopes(threshold: float) -> list[float]:
    """Of the accuracy, and of the loss."""
    return [
        float(numerical_gradient(lambda at, n=n: day_scores(at[0])[n], [threshold])[0])  # type: ignore[misc]
        for n in (0, 1)
    ]


def staircase(state: Learner) -> View:
    theta, width = state.settings.threshold, 400 if state.narrow else 560
    days, stairs, hill = _planes(width)
    (right, loss), (flat, slope) = day_scores(theta), score_slopes(theta)
    near = theta + np.array([-0.1, 0.1])
    shapes = [
        days.side(1, 0, -theta),
        days.side(-1, 0, theta, "neg wash"),
        svg.text(days.left, 12, "■ " + _("Stay home"), "neg start"),
        svg.text(days.x(1), 12, "● " + _("Picnic"), "pos end"),
        svg.text(days.x(0.5), 12, _("Sunshine"), "muted"),
        *(days.points([(sun, 0.7)], went, 7) for sun, went in zip(SUNSHINE, WENT, strict=True)),
        stairs.axes("", _("accuracy: {share}", share=percent(right)), 0.2, 0.5),
        hill.axes(
            f"{_('Threshold θ')} = {short(theta)}", _("loss: {loss}", loss=short(loss, 2)), 0.2, 1
        ),
        *(plane.curve([theta] * 2, plane.ys, "focus thin dashed") for plane in _planes(width)),
        part(
            state,
            "curves",
            _curves(width),
            hill.clip(hill.curve(near, loss + slope * (near - theta), "bad result")),
        ),
        svg.circle(*stairs.at(theta, right), 6, "good"),
        svg.circle(*hill.at(theta, loss), 6, "bad"),
        days.handle(theta, 0, drag_threshold, _("Threshold θ"), axis="x", nudge=0.01),
    ]
    jumps = _("Here a day changes sides, so the accuracy jumps. The loss has the slope {slope}.")
    level = _("The accuracy has the slope 0, which shows no way. The loss has the slope {slope}.")
    return View(
        picture=[svg.panel(width, 350, *shapes, label=_("Accuracy and loss for each threshold"))],
        summary=(jumps if flat else level).format(slope=short(slope, 2)),
        working=[formula("y = sigmoid(10 (x − θ))", _("; the loss is the mean cross-entropy."))],
        controls=[control(state, "threshold")],
        code=Call(textbook.day_scores, (theta, np.array(SUNSHINE), np.array(WENT))),
    )


def _planes(width: int) -> tuple[Plane, Plane, Plane]:
    return (
        Plane(44, 26, width - 60, 42, (0, 1), (0, 1)),
        Plane(44, 112, width - 60, 70, (0, 1), (0.4, 1)),
        Plane(44, 234, width - 60, 74, (0, 1), (0, 2)),
    )


@cache
def _curves(width: int) -> Markup:
    _days, stairs, hill = _planes(width)
    treads = (
        stairs.curve(ends, [day_scores(sum(ends) / 2)[0]] * 2, "good thick")
        for ends in pairwise((0, *SUNSHINE, 1))
    )
    across = np.linspace(0, 1, 41)
    losses = [day_scores(theta)[1] for theta in across]
    return svg.group(*treads, hill.clip(hill.curve(across, losses, "ink thick")), cls="result")


@changes("threshold")
def drag_threshold(state: Learner, x: float, phase: str) -> None:
    if phase == "move":
        state.set(threshold=min(max(round(x, 2), 0), 1))
