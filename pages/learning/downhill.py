"""Why the rule works: every part of an update moves the point's sum towards the correct side."""

import math

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.knobs import Knob, dragged_line, line_knobs, line_of
from neuron_lab.draw.markup import NOTHING, column, factor, formula, join, note, short
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.reveal import part, told
from neuron_lab.lesson.controls import button, controls
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.own_code import uses_own, yours
from neuron_lab.lesson.parts import View
from nncore.perceptron import Perceptron, perceptron_loss, rule_update
from pages.learning.diary import CLASSES
from pages.learning.figures import as_code, backdrop, line_names
from pages.learning.settings import GATE_PLANE, WIDE_PLANE, Learner, LearningSettings

COLUMNS = 122, 228, 314, 396
Neurons = tuple[Perceptron, Perceptron]


def before_and_after(settings: LearningSettings) -> Neurons:
    before = Perceptron(settings.weights[:2], settings.weights[2], settings.rule == "ge")
    return before, rule_update(before, settings.point, int(settings.target), settings.rate)


@changes("point")
def move_point(state: Learner, x: float, y: float) -> None:
    state.set(point=(round(x, 1), round(y, 1)))


@changes("weights")
def move_weights(state: Learner, knob: Knob, x: float, y: float, phase: str) -> None:
    weights, near = line_of(before_and_after(state.settings)[0]), state.settings.knob
    line, near = dragged_line(state, WIDE_PLANE, weights, near, knob, (x, y), phase)
    if phase == "move":
        state.set(weights=line, knob=near)


@changes("weights")
def take_step(state: Learner) -> None:
    state.set(weights=line_of(before_and_after(state.settings)[1]))


def downhill(state: Learner) -> View:
    settings = state.settings
    neurons, x, t = before_and_after(settings), settings.point, int(settings.target)
    if uses_own(state, "update"):
        given = as_code(neurons[0], x, t, settings.rate).arguments
        w1, w2, b = yours(state, "update", given, line_of(neurons[1])).round(10).tolist()
        neurons = neurons[0], Perceptron((w1, w2), b, neurons[0].fires_on_tie)
    sums = [float(neuron.weighted_sum(x)) for neuron in neurons]
    y, then = (int(neuron.fire(x)) for neuron in neurons)
    change = {"old": short(sums[0], 3), "new": short(sums[1], 3)}
    if y == t and neurons[0] == neurons[1]:
        summary = _("The answer is already right, so nothing moves.")
    elif y == t:
        summary = _("The answer was already right, yet your function changes the neuron.")
    elif uses_own(state, "update") and then != t:  # another update may be no help
        summary = _("The sum goes from {old} to {new}, and the answer is still wrong.", **change)
    elif then == t:
        summary = _("The sum goes from {old} to {new}, and the answer is now right.", **change)
    else:
        summary = _("The sum goes from {old} to {new}. It needs another update.", **change)
    squares = " + ".join(f"{factor(value)}²" for value in x)
    moves = f"{short(settings.rate)} × ({t} − {y}) × ({squares} + 1) = {short(sums[1] - sums[0])}"
    remark = _("A square is never negative, so the sum always moves towards the correct side.")
    if not any(settings.weights[:2]):
        remark = _("There is no line: with both weights 0, every input gets the same answer.")
    shapes = _terms(state, neurons, sums), _number_line(state, neurons, sums)
    label = _("The sum before and after the update")
    return View(
        picture=[
            _plane(state, *neurons) if state.shows("plane") else NOTHING,
            svg.panel(430, 350, *shapes, label=label) if state.shows("sums") else NOTHING,
        ],
        summary=summary,
        working=[formula(_("a changes by"), f" η(t − y)(x₁² + x₂² + 1) = {moves}"), note(remark)],
        toolbar=[button(_("Keep the update"), take_step, cls="primary")],
        controls=controls(state, "target", "rate", "point", "weights"),
        below=[_as_descent(settings, neurons, y)],
        code=as_code(neurons[0], x, t, settings.rate),
    )


def _plane(state: Learner, before: Perceptron, after: Perceptron) -> Markup:
    settings, old, new = state.settings, line_of(before), line_of(after)
    plane, (x1, x2) = GATE_PLANE if told(state, "story") else WIDE_PLANE, settings.point
    labels, tone = (_("Move the line"), _("Turn the line")), f"c{settings.target}"
    return svg.panel(
        430,
        440,
        backdrop(state, plane, new, after.fires_on_tie),
        plane.boundary(*old, "muted"),
        line_names(plane, old, new),
        part(state, "knobs", line_knobs(plane, old, settings.knob, move_weights, "w", labels)),
        plane.handle(x1, x2, move_point, _("Move the point x"), cls=tone, nudge=0.1),
        label=_("The input plane"),
    )


def _signed(value: float) -> str:
    return "+" * (value > 0) + short(value, 3)


def _terms(state: Learner, neurons: Neurons, sums: list[float]) -> Markup:
    """The sum written out twice, with each term above its successor."""
    (x1, x2), t = state.settings.point, state.settings.target
    title = _("x₁ = {x1}, x₂ = {x2}, and the target is t = {t}", x1=short(x1), x2=short(x2), t=t)
    shapes = [svg.text(215, 12, title, f"bold c{t}")]
    heads = ("w₁ × x₁", "w₂ × x₂", "b", "a"), _("before"), _("after")
    shapes += [svg.text(x, 46, head, "muted") for x, head in zip(COLUMNS, heads[0], strict=True)]
    for row, (neuron, total) in enumerate(zip(neurons, sums, strict=True)):
        (w1, w2, b), y = line_of(neuron), 78 + 38 * row
        cells = f"{short(w1)} × {factor(x1)}", f"{factor(w2)} × {factor(x2)}"
        size = "small" * (max(map(len, cells)) > 10)
        texts = zip(COLUMNS, (*cells, factor(b)), strict=False)
        numbers = [svg.text(x, y, text, size) for x, text in texts]
        numbers += [
            svg.text(x, y, sign, "muted") for x, sign in ((175, "+"), (281, "+"), (352, "="))
        ]
        numbers.append(svg.text(COLUMNS[3], y, short(total), f"bold {size}"))
        shapes += [
            svg.rect(2, y - 17, 426, 34, "card", corner=6),
            svg.text(10, y, heads[1 + row], "start small muted"),
            svg.group(*numbers, cls="result" * row),
        ]
    return join(shapes)


def _number_line(state: Learner, neurons: Neurons, sums: list[float]) -> Markup:
    """What each of the three terms gains, laid end to end from the old sum to the new."""
    span = 2 * 2 ** math.ceil(math.log2(max(*map(abs, sums), 1.8) / 1.8))
    axis, t = Plane(10, 256, 410, 44, (-span, span), (0, 1)), int(state.settings.target)
    shapes, middle = [], axis.top + axis.height / 2
    for y, end in enumerate(axis.xs):
        name = f"y = {y}" + f": {_(CLASSES[y])}" * told(state, "story")
        shapes += [
            svg.rect(215, axis.top, axis.x(end) - 215, axis.height, f"c{y} wash", corner=0),
            svg.text(axis.x(end * 0.55), 338, name, f"bold c{y}"),
        ]
    shapes += [svg.line(215, axis.top - 6, 215, 306, "ink thick"), svg.text(215, 318, "a = 0")]
    inputs, start, arrows = (*state.settings.point, 1), sums[0], []
    terms = zip(("w₁x₁", "w₂x₂", "b"), inputs, *map(line_of, neurons), strict=True)
    for row, (name, x, old, new) in enumerate(terms):
        gain, y = round((new - old) * x, 10), 164 + 30 * row
        left, right = axis.x(start), axis.x(start + gain)
        # The words stand above a long arrow, and beside a short one where there is room.
        aside = 54 if t else -54
        place = (right + aside if 48 < right + aside < 382 else left - aside), y
        if abs(right - left) > 90:
            place = (left + right) / 2, y - 14
        words = f"{name}: {_signed(gain)}"
        arrows += [
            svg.line(right, y, right, y + 30 if row < 2 else middle, "muted thin"),
            svg.arrow(left, y, right, y, "good thick"),
            svg.text(*place, words, "small bold halo " + ("good" if gain else "muted")),
        ]
        start += gain
    ends = [axis.x(total) for total in sums]
    apart = max(26 - abs(ends[1] - ends[0]) / 2, 0) * (1 if t else -1)
    update = svg.group(
        svg.line(ends[0], 164, ends[0], middle, "muted thin"),
        *arrows,
        svg.markers([ends[1]], [middle - 8], t, 9),
        svg.text(ends[1] + apart, middle + 12, short(sums[1], 3), "small bold halo"),
        cls="result",
    )
    shapes += [
        update if neurons[0] != neurons[1] else NOTHING,
        svg.markers([ends[0]], [middle - 8], t, 9, "faint"),
        svg.text(ends[0] - apart, middle + 12, short(sums[0], 3), "small halo"),
    ]
    return join(shapes)


def _as_descent(settings: LearningSettings, neurons: Neurons, y: int) -> Markup:
    x, t = settings.point, int(settings.target)
    a, loss = float(neurons[0].weighted_sum(x)), perceptron_loss(neurons[0], x, t)
    slopes = ", ".join(short((y - t) * value) for value in (*x, 1))
    old, new = (", ".join(map(short, line_of(neuron))) for neuron in neurons)
    remark = _(
        "For after lesson 12: the loss L is how far a wrong sum is from 0, and the rule is one step against its gradient."
    )
    return column(
        note(remark),
        formula(f"L = (y − t)a = ({y} − {t}) × {factor(a)} = {short(loss)}", cls="result"),
        formula(_("gradient"), f" = (y − t)(x₁, x₂, 1) = ({slopes})", cls="result"),
        formula(
            f"(w₁, w₂, b) ← ({old}) − {short(settings.rate)} × ({slopes}) = ({new})", cls="result"
        ),
    )
