"""Why the rule works: it is one step down the slope of a single point's loss."""

import math

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.boundary import regions
from neuron_lab.draw.knobs import line_of, written_neuron
from neuron_lab.draw.markup import NOTHING, factor, formula, note, short
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.controls import button, controls
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import View
from nncore.perceptron import Perceptron, perceptron_loss, rule_update
from pages.learning.settings import WIDE_PLANE as PLANE
from pages.learning.settings import Learner, LearningSettings


def before_and_after(settings: LearningSettings) -> tuple[Perceptron, Perceptron]:
    before = Perceptron(settings.weights[:2], settings.weights[2], settings.rule == "ge")
    return before, rule_update(before, settings.point, int(settings.target), settings.rate)


@changes("point")
def move_point(state: Learner, x: float, y: float) -> None:
    state.set(point=(round(x, 1), round(y, 1)))


@changes("weights")
def move_weights(state: Learner, x: float, y: float, phase: str) -> None:
    if phase == "move":
        state.set(weights=(round(x, 1), round(y, 1), state.settings.weights[2]))


@changes("weights")
def take_step(state: Learner) -> None:
    state.set(weights=line_of(before_and_after(state.settings)[1]))


def downhill(state: Learner) -> View:
    settings = state.settings
    neurons, x, t = before_and_after(settings), settings.point, int(settings.target)
    sums = [float(neuron.weighted_sum(x)) for neuron in neurons]
    losses = [perceptron_loss(neuron, x, t) for neuron in neurons]
    y, then = (int(neuron.fire(x)) for neuron in neurons)
    change = {"old": short(losses[0], 3), "new": short(losses[1], 3)}
    if y == t:
        summary = _("The point is right. Its loss is 0 and the ground is flat, so nothing moves.")
    elif not sums[0]:
        summary = _(
            "The point is on the line: wrong, although its loss is 0. The rule still steps."
        )
    elif then == t:
        summary = _(
            "One step takes the loss from {old} to {new}, and the point is right.", **change
        )
    else:
        summary = _("One step takes the loss from {old} to {new}. The point needs more.", **change)
    slopes = ", ".join(short((y - t) * value) for value in (*x, 1))
    old, new = (", ".join(short(v) for v in line_of(neuron)) for neuron in neurons)
    remark = _(
        "The gradient lists how fast L rises with w₁, w₂ and b. One step against it, of size η, is exactly the learning rule."
    )
    if not any(settings.weights[:2]):
        remark = _("There is no line: with both weights 0, every input gets the same answer.")
    return View(
        picture=[_arrows(settings, *neurons), _slope(t, sums, losses)],
        summary=summary,
        working=[
            formula(
                f"L = (y − t)(w₁x₁ + w₂x₂ + b) = ({y} − {t}) × {factor(sums[0])} = {short(losses[0])}"
            ),
            formula(_("gradient"), f" = (y − t)(x₁, x₂, 1) = ({slopes})"),
            formula(f"(w₁, w₂, b) ← ({old}) − {short(settings.rate)} × ({slopes}) = ({new})"),
        ],
        toolbar=[button(_("Take the step"), take_step, cls="primary")],
        controls=[
            *controls(state, "target", "rate", "point", "weights"),
            note(f"a = {written_neuron(line_of(neurons[0]), x, neurons[0].fires_on_tie)}"),
            note(remark),
        ],
    )


def _arrows(settings: LearningSettings, before: Perceptron, after: Perceptron) -> Markup:
    old, new, t = line_of(before), line_of(after), int(settings.target)
    x1, x2 = settings.point
    origin, point, tip, next_tip = (PLANE.at(*p) for p in ((0, 0), (x1, x2), old[:2], new[:2]))
    step = svg.group(
        PLANE.boundary(*new, "good"),
        svg.arrow(*tip, *next_tip, f"c{t}"),
        svg.arrow(*origin, *next_tip, "good"),
        cls="result",
    )
    return svg.panel(
        430,
        440,
        PLANE.axes("x₁", "x₂", 1, 1),
        regions(PLANE, old, before.fires_on_tie),
        svg.text(110, 12, "w", "focus bold"),
        svg.text(130, 12, "+", "muted"),
        svg.text(182, 12, "η(t − y)x", f"c{t} bold"),
        svg.text(234, 12, "=", "muted"),
        svg.text(248, 12, _("new w, and its line"), "good bold start"),
        PLANE.clip(
            step if new != old else NOTHING,
            svg.line(*origin, *point, f"c{t}"),
            svg.arrow(*origin, *tip, "focus thick"),
            svg.text(tip[0] - 26, tip[1], "w", "focus bold halo"),
            svg.text(point[0] + 26, point[1], "x", f"c{t} bold halo"),
        ),
        PLANE.handle(*old[:2], move_weights, _("Move the weights w"), nudge=0.1),
        PLANE.handle(x1, x2, move_point, _("Move the point x"), cls=f"c{t}", nudge=0.1),
        label=_("The input plane"),
    )


def _slope(t: int, sums: list[float], losses: list[float]) -> Markup:
    span = 5 * 2 ** math.ceil(math.log2(max(*map(abs, sums), 4.5) / 4.5))
    plane = Plane(46, 96, 372, 241.8, (-span, span), (-0.2 * span, 1.1 * span))
    ends = (-span, 0, span)
    heights = [perceptron_loss(Perceptron([1], 0), [a], t) for a in ends]
    start, end = (plane.at(*each) for each in zip(sums, losses, strict=True))
    side = span / 2 * (1 if t else -1)
    hop = svg.arrow(start[0], start[1] - 20, end[0], end[1] - 20, "good")
    return svg.panel(
        430,
        440,
        svg.text(232, 34, _("The loss L: how far a wrong sum is from 0")),
        plane.axes("a = w₁x₁ + w₂x₂ + b", "L"),
        plane.curve(ends, heights, "bad thick"),
        svg.text(*plane.at(side, -0.1 * span), _("correct: flat"), "good halo"),
        svg.text(*plane.at(-side, -0.1 * span), _("wrong: a slope"), "bad halo"),
        svg.group(hop if start != end else NOTHING, svg.circle(*end, 8, "good"), cls="result"),
        svg.circle(*start, 8, "focus"),
        label=_("The loss of this point"),
    )
