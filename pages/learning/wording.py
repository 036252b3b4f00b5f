"""What a run says under its picture: how far it is, the step's arithmetic, and a remark."""

import math

from markupsafe import Markup

from neuron_lab.draw.knobs import line_of, written_neuron
from neuron_lab.draw.markup import formula, note, short
from neuron_lab.lesson.language import _
from pages.learning.run import RuleRun
from pages.learning.settings import MOST_STEPS, Learner


def progress(run: RuleRun, step: int) -> str:
    now, size = run.steps[step], len(run.inputs)
    if not size:
        return _("There are no points to learn from. Tap the plane to add some.")
    counts = {
        "step": step,
        "epoch": math.ceil(step / size),
        "updates": now.updates,
        "size": size,
        "wrong": int(now.wrong.sum()),
    }
    if run.finished(step):
        if run.config.seed is None:
            return _("Done: epoch {epoch} made no mistake. Updates in all: {updates}.", **counts)
        return _("Done: no wrong point is left. Updates in all: {updates}.", **counts)
    if step == MOST_STEPS:
        return _("This page stops at step {step}. Still wrong: {wrong} of {size}.", **counts)
    if not step:
        return _("At the start. Wrong points: {wrong} of {size}.", **counts)
    if run.config.seed is None:
        return _("Step {step}, in epoch {epoch}. Wrong points: {wrong} of {size}.", **counts)
    return _("Step {step}. Wrong points: {wrong} of {size}.", **counts)


def working(state: Learner, run: RuleRun, step: int) -> list[Markup]:
    remark = note(_about_the_data(run) or _about_the_neuron(state, run, step))
    if not step:
        rule = "w ← w + η(t − y)x,\N{EM SPACE}" + (
            "θ ← θ + η(t − y)(−1)" if state.settings.dummy else "b ← b + η(t − y)"
        )
        return [
            formula(rule),
            formula(_("t is a point's target, y the neuron's answer, and η the size of a step.")),
            remark,
        ]
    earlier, point = run.steps[step - 1].neuron, run.steps[step].point
    x, t = run.inputs[point].tolist(), int(run.targets[point])
    y, rate = int(earlier.fire(x)), run.config.rate
    total = written_neuron(line_of(earlier), x, earlier.fires_on_tie)
    push = f"η(t − y) = {short(rate)} × ({t} − {y}) = {short(rate * (t - y))}"
    if y == t:
        outcome = _("Right: {push}, so nothing changes.", push=push)
    else:
        outcome = _(
            "Wrong: {push}. Each weight changes by that much times its own input.", push=push
        )
    return [
        formula(_("a = {sum}, so y = {y}. The target is t = {t}.", sum=total, y=y, t=t)),
        formula(outcome),
        remark,
    ]


def _about_the_data(run: RuleRun) -> str:
    zeros, ones = ({(x, y) for x, y in points.tolist()} for points in run.classes)
    if not zeros and not ones:
        return _("Add at least one point of each colour.")
    if both := zeros & ones:
        spot = ", ".join(map(short, min(both)))
        return _(
            "The point ({spot}) is in both classes. No neuron can answer both 0 and 1 to it.",
            spot=spot,
        )
    if run.overlap:
        spot = ", ".join(short(value, 2) for value in run.overlap)
        return _(
            "No line separates these: the two outlines overlap at ({spot}). The rule will never stop.",
            spot=spot,
        )
    if bool(zeros) != bool(ones):
        return _(
            "There is only one class, so nothing needs separating. Add a point of the other colour."
        )
    return ""


def _about_the_neuron(state: Learner, run: RuleRun, step: int) -> str:
    line = line_of(run.steps[step].neuron)
    if line[:2] == (0, 0):
        return _("There is no line: with both weights 0, every input gets the same answer.")
    if state.settings.dummy:
        return _(
            "The threshold θ = −b is the weight of a dummy input fixed at −1, so one rule serves all three."
        )
    if not state.settings.plane.crossings(*line):
        return _("The line lies outside the picture just now.")
    if run.finished(step):
        return _("Many lines would do. The rule stops at the first one that makes no mistake.")
    return _("A line can separate these points, so the rule is sure to find one in the end.")
