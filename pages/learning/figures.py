"""The pictures of a run: the plane, the update in numbers, the epochs and the timeline."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.boundary import Line, regions
from neuron_lab.draw.knobs import line_of
from neuron_lab.draw.markup import NOTHING, factor, join, short, sign_tone
from neuron_lab.draw.network import between, neuron, plate
from neuron_lab.draw.plane import Plane, ticks
from neuron_lab.draw.reveal import told
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.gestures import clickable
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import Call
from neuron_lab.textbook.learning import update
from nncore.perceptron import Perceptron
from pages.learning.diary import CLASSES, INPUTS, day_name
from pages.learning.run import RuleRun, scrub, step_fraction
from pages.learning.settings import Learner

EPOCHS_SHOWN = 8


def as_code(before: Perceptron, x: Sequence[float], t: int, rate: float) -> Call:
    return Call(update, (*line_of(before), *x, t, int(before.fire(x)), rate))


def backdrop(
    state: Learner, plane: Plane, line: Line, fires_on_tie: bool, given: bool = False
) -> Markup:
    """The sides of a `given` line keep their colours while results are covered."""
    across, up = "x₁", "x₂"
    if told(state, "story"):
        across, up = f"x₁ {_(INPUTS[0])}", f"x₂ {_(INPUTS[1])}"
    sides = svg.group(regions(plane, line, fires_on_tie), cls="result")
    if given and any(line):
        w1, w2, b = line
        edge = plane.boundary(*line, "pos thick" if fires_on_tie else "neg thick dashed")
        sides = plane.side(w1, w2, b, "pos wash") + plane.side(-w1, -w2, -b, "neg wash") + edge
    return plane.axes(across, up, 1, 1) + sides


def line_names(plane: Plane, before: Line, after: Line) -> Markup:
    """The names stand at opposite ends, so that they cannot cover each other."""
    names = []
    for line, name, share in (before, _("before"), 0.12), (after, _("after"), 0.88):
        if before != after and (ends := sorted(plane.crossings(*line))):
            x, y = between((plane.at(*ends[0]), plane.at(*ends[1])), share)
            names.append(plate((round(min(max(x, 74), 394)), round(y)), f" {name} ", "small"))
    return svg.group(*names, cls="inert result")


def plane_shapes(state: Learner, run: RuleRun, step: int) -> Markup:
    plane = state.settings.plane
    now, earlier = run.steps[step], run.steps[max(step - 1, 0)]
    before, after = line_of(earlier.neuron), line_of(now.neuron)
    gliding, fraction = (
        state.settings.playing and not state.reduced_motion,
        step_fraction.get(state),
    )
    share = min(2 * fraction, 1) if gliding and fraction is not None else 1
    w1, w2, b = (new + (1 - share) * (old - new) for old, new in zip(before, after, strict=True))
    radius = 11 if len(run.inputs) <= 4 else 8
    crosses = "".join(
        f"M{plane.x(x) + radius + 2:.0f} {plane.y(y) - radius - 10:.0f}l8 8m0 -8l-8 8"
        for x, y in run.inputs[now.wrong].tolist()
    )
    settings = state.settings
    ring = "focus outline thick" + " result" * state.guided
    given = state.guided and before == after
    outlined = (run.overlap is not None or settings.scene == "points") and state.shows("hulls")
    return svg.group(
        backdrop(state, plane, (w1, w2, b), now.neuron.fires_on_tie, given),
        # Covered, the class predicts from the old line, whether or not it is going to move.
        plane.boundary(
            *before, "muted" if before != after or (settings.cover and not given) else "reach"
        ),
        _data_shapes(plane, run, radius, outlined),
        svg.path(crosses, "line bad result"),
        svg.circle(*plane.at(*run.inputs[now.point]), radius + 7, ring) if step else NOTHING,
        svg.group() if settings.playing else line_names(plane, before, after),
        _day_names(plane, run) if told(state, "story") else NOTHING,
        cls="inert",
    )


@shared_cache()
def _day_names(plane: Plane, run: RuleRun) -> Markup:
    """Each is on a card, because the line may pass anywhere."""
    shapes = []
    for day, (x1, x2, t) in enumerate(run.config.examples, 1):
        x, y = plane.at(x1, x2)
        shapes += [
            svg.rect(x - 38, y + 21, 76, 39, "card", corner=6),
            svg.text(x, y + 32, day_name(day), f"small c{t}"),
            svg.text(x, y + 49, _(CLASSES[t]), f"small c{t}"),
        ]
    return join(shapes)


@lru_cache(maxsize=64)
def _data_shapes(plane: Plane, run: RuleRun, radius: int, outlined: bool) -> Markup:
    shapes = []
    for t, hull in enumerate(run.hulls):
        band = svg.trace(*plane.at(*np.transpose(hull))) + "Z" if hull and outlined else ""
        shapes += [svg.path(band, f"shape wash c{t}"), svg.path(band, f"line thin c{t}")]
    shapes += [plane.points(points, t, radius - t) for t, points in enumerate(run.classes)]
    if run.overlap and outlined:
        shapes.append(svg.circle(*plane.at(*run.overlap), 14, "bad outline thick result"))
    return svg.group(*shapes)


def update_table(run: RuleRun, step: int, dummy: bool, with_rate: bool) -> Markup:
    """Fills 440 × 170. With `dummy`, the bias is shown as a weight θ = −b on an input of −1."""
    now, earlier = run.steps[step], run.steps[max(step - 1, 0)]
    sign = -1 if dummy else 1
    inputs = [*run.inputs[now.point].tolist(), sign] if step else [None, None, sign]
    constant = (_("dummy"), "θ") if dummy else (_("always"), "b")
    names = ("x₁", "w₁"), ("x₂", "w₂"), constant
    heads = (
        (80, _("input")),
        (186, _("before")),
        (290, "η" * with_rate + "(t − y)x"),
        (394, _("after")),
    )
    shapes = [svg.text(x, 12, head, "muted small") for x, head in heads]
    rows = zip(
        names, inputs, line_of(earlier.neuron), line_of(now.neuron), (1, 1, sign), strict=True
    )
    for row, ((source, name), x, old, new, flip) in enumerate(rows):
        y, change = 47 + 44 * row, flip * round(new - old, 10)
        shapes += [
            svg.rect(108, y - 19, 330, 38, "card", corner=6),
            svg.text(55, y, source, "end small" if row == 2 else "end"),
            neuron((80, y), "" if x is None else short(x, 2), x or 0, 20),
            svg.text(126, y, name, "bold"),
            svg.text(186, y, short(flip * old, 3)),
            svg.text(236, y, "+", "muted"),
            svg.text(290, y, factor(change, 3), f"result {sign_tone(change)}"),
            svg.text(342, y, "=", "muted"),
            svg.text(394, y, short(flip * new, 3), "bold result"),
        ]
    return join(shapes)


def epoch_table(run: RuleRun, step: int) -> Markup:
    """Fills 440 × 240."""
    size = len(run.inputs)
    present = max(step - 1, 0) // size
    first = present - present % EPOCHS_SHOWN
    heads = (38, _("epoch")), (168, _("w₁, w₂, b at its end")), (288, _("mistakes"))
    shapes = [svg.text(x, 12, head, "muted small") for x, head in heads]
    for epoch in range(first, first + EPOCHS_SHOWN):
        end, y = (epoch + 1) * size, 39 + 26 * (epoch - first)
        began, ended = run.steps[end - size], run.steps[end]
        jump = clickable(scrub, _("Go to the end of epoch {n}", n=epoch + 1), x=end)
        weights = ", ".join(short(value, 2) for value in line_of(ended.neuron))
        remark = _("as it began") if began.neuron == ended.neuron else ""
        shapes += [
            svg.rect(4, y - 12, 432, 24, "focus wash" if epoch == present else "card", jump, 5),
            svg.text(38, y, epoch + 1),
            svg.text(168, y, weights, "result"),
            svg.text(288, y, ended.updates - began.updates, "bad bold result"),
            svg.text(376, y, remark, "small result"),
        ]
    return join(shapes)


def timeline(run: RuleRun, step: int, top: int) -> Markup:
    """The count of wrong points and the loss, from `top` down to 440, with a knob to scrub."""
    last, now = run.reach(step), run.steps[step]
    still, planes = _curves(run, last, top)
    track = Plane(56, top, 364, 396 - top, planes[0].xs, (0, 1))
    x, values = track.x(step), (int(now.wrong.sum()), now.loss)
    titles = (
        _("wrong points: {count}", count=values[0]),
        _("loss L = {loss}", loss=short(now.loss, 3)),
    )
    shapes = [track.surface(scrub, _("Timeline")), still]
    for plane, value, title in zip(planes, values, titles, strict=True):
        marker = svg.line(x, plane.top, x, plane.top + plane.height, "focus")
        shapes += [
            svg.text(56, plane.top - 14, title, "start result"),
            svg.group(marker, svg.circle(x, plane.y(value), 4.5, "bad result"), cls="inert"),
        ]
    label = _("Step {n}: drag through the run", n=step)
    return join([*shapes, track.handle(step, 0, scrub, label, axis="x", nudge=1)])


@shared_cache(64)
def _curves(run: RuleRun, last: int, top: int) -> tuple[Markup, list[Plane]]:
    steps, span = run.steps[: last + 1], (0, max(last, 1))
    height = (382 - top) / 2 - 32
    planes, shapes = [], []
    wrong: list[float] = [int(np.count_nonzero(step.wrong)) for step in steps]
    for index, values in enumerate((wrong, [step.loss for step in steps])):
        ceiling = _round_up(max(values))
        plane = Plane(56, top + 28 + index * (height + 34), 364, height, span, (0, ceiling))
        stairs = np.arange(last + 1).repeat(2)[1:], np.repeat(values, 2)[:-1]
        planes.append(plane)
        shapes += [
            svg.path(f"M56 {plane.top:g}h364m0 {height:g}h-364", "line grid"),
            *(
                svg.text(48, plane.y(value), short(value), "small muted end result")
                for value in plane.ys
            ),
            plane.curve(*stairs, "bad result"),
        ]
    marks = ticks(*span, 364, 1 if last < 8 else 0)
    shapes += [svg.text(planes[0].x(mark), 424, short(mark), "small muted") for mark in marks]
    shapes += [
        svg.line(56, 396, 420, 396, "muted thick faint"),
        svg.text(40, 424, _("step"), "small muted end"),
    ]
    return svg.group(*shapes, cls="inert"), planes


def _round_up(value: float) -> float:
    """To one significant digit."""
    unit = 10.0 ** math.floor(math.log10(value)) if value > 1e-3 else 1.0
    return max(math.ceil(value / unit - 1e-9), 1) * unit
