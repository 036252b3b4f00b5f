"""The scenes that step through a run: on gates and clouds, on one's own points, and on XOR."""

import math
from collections.abc import Sequence

from markupsafe import Markup

from pages.learning import figures
from pages.learning.run import Run, current, drag_start, go, play_run, restart, set_rate, tick
from pages.learning.settings import (
    GATE_PLANE,
    GUESS,
    MOST_POINTS,
    MOST_STEPS,
    WIDE_PLANE,
    ZERO,
    Learner,
)
from ui.controls import button, control, controls, play_button
from ui.draw import svg
from ui.draw.knobs import line_knobs, line_of, written_neuron
from ui.language import N_, Refusal, _
from ui.lesson import Repeat, View
from ui.markup import NOTHING, formula, note, row, short

REACH = 0.3  # a press this near a point takes hold of it
SNAP = 5  # points land on fifths


def step_by_step(state: Learner) -> View:
    settings, (run, step) = state.settings, current(state)
    clouds = settings.data == "clouds"
    plane, line = WIDE_PLANE if clouds else GATE_PLANE, line_of(run.steps[step].neuron)
    near, labels = (settings.knob[0], settings.knob[1]), (_("Move the line"), _("Turn the line"))
    knobs = NOTHING if settings.playing else line_knobs(plane, line, near, drag_start, "w", labels)
    shapes = figures.plane_shapes(state, plane, run, step), svg.group(knobs, cls="result")
    again = button(_("New clouds"), restart, name="seed", value=str((settings.seed + 1) % 10000))
    choices = [control(state, "data", restart), control(state, "order", restart)]
    return _view(state, shapes, choices, [again] if clouds else [])


def own_points(state: Learner) -> View:
    surface = WIDE_PLANE.surface(edit_points, _("Add, move or erase points"))
    shapes = surface, figures.plane_shapes(state, WIDE_PLANE, *current(state))
    choices = [control(state, "tool"), control(state, "order", restart)]
    return _view(state, shapes, choices, [button(_("Clear the points"), clear_points)])


def stuck(state: Learner) -> View:
    shapes = [figures.plane_shapes(state, GATE_PLANE, *current(state))]
    remarks = (
        _("Unchanged weights do not mean success: in one epoch, XOR's mistakes can cancel out."),
        _(
            "Nor does L = 0: with all weights 0 every sum is 0, yet two points are wrong. Only the count of mistakes tells."
        ),
    )
    return _view(state, shapes, [note(remark) for remark in remarks], [])


def edit_points(state: Learner, x: float, y: float, phase: str) -> None:
    points, tool = list(state.work.points), state.settings.tool
    x1, x2 = (round(min(max(value, -2.8), 2.8) * SNAP) / SNAP for value in (x, y))
    distances = [math.dist(point[:2], (x, y)) for point in points]
    nearest = distances.index(min(distances)) if min(distances, default=REACH) < REACH else None
    held = state.scratch.get("held", MOST_POINTS)
    if tool == "erase":
        if nearest is not None and phase != "end":
            del points[nearest]
    elif phase == "start":
        state.scratch["held"] = len(points) if nearest is None else nearest
        if nearest is None:
            if len(points) == MOST_POINTS:
                raise Refusal(
                    N_("There is room for {limit} points. Erase one first."), limit=MOST_POINTS
                )
            points.append((x1, x2, 1 if tool == "one" else 0))
    elif phase == "move" and held < len(points):
        points[held] = x1, x2, points[held][2]
    if tuple(points) != state.work.points:
        state.keep(points=points)
        state.set(step=0, playing=False)


def clear_points(state: Learner) -> None:
    state.keep(points=())
    state.set(step=0, playing=False)


def _view(
    state: Learner, shapes: Sequence[Markup], choices: list[Markup], tools: list[Markup]
) -> View:
    settings, (run, step) = state.settings, current(state)
    # While the line glides between two steps, nothing else changes.
    key = run, step, settings.scene, settings.dummy, settings.lang
    if state.scratch.get("told", [None])[0] != key:
        state.scratch["told"] = key, _numbers(state, run, step), _working(state, run, step)
    _key, numbers, working = state.scratch["told"]
    starts = [
        button(
            label,
            restart,
            pressed=settings.start == start,
            name="start",
            value=",".join(map(str, start)),
        )
        for label, start in ((_("from zero"), ZERO), (_("from a guess"), GUESS))
    ]
    fixed_start = "start" in f"{settings.hide},{settings.lock}".split(",")
    return View(
        picture=[svg.panel(430, 440, *shapes, label=_("The input plane")), numbers],
        summary=_progress(run, step),
        working=working,
        toolbar=[
            play_button(state, play_run),
            button(_("Back"), go, by=-1),
            button(_("Step"), go, by=1),
            button(_("Rewind"), "set", name="step", value=0),
            *tools,
        ],
        controls=[
            *choices,
            control(state, "rate", set_rate),
            control(state, "start", restart),
            NOTHING if fixed_start else row(*starts),
            NOTHING if settings.scene == "stuck" else control(state, "dummy"),
        ],
        more=[
            control(state, "rule", restart),
            *controls(state, "speed", "step"),
            control(state, "seed", restart),
        ],
        repeat=Repeat(tick, 100 if state.calm else 16) if settings.playing else None,
    )


def _numbers(state: Learner, run: Run, step: int) -> Markup:
    settings = state.settings
    if settings.scene == "stuck":
        table, top = figures.epoch_table(run, step), 238
    else:
        table, top = figures.update_table(run, step, settings.dummy), 164
    timeline = figures.timeline(run, step, top, settings.lang)
    return svg.panel(440, 440, svg.group(table), timeline, label=_("The run in numbers"))


def _progress(run: Run, step: int) -> str:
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
        if run.recipe.seed is None:
            return _("Done: epoch {epoch} made no mistake. Updates in all: {updates}.", **counts)
        return _("Done: no wrong point is left. Updates in all: {updates}.", **counts)
    if step == MOST_STEPS:
        return _("This page stops at step {step}. Still wrong: {wrong} of {size}.", **counts)
    if not step:
        return _("At the start. Wrong points: {wrong} of {size}.", **counts)
    if run.recipe.seed is None:
        return _(
            "Step {step}, in epoch {epoch} (pass {epoch} through the points). Wrong points: {wrong} of {size}.",
            **counts,
        )
    return _("Step {step}. Wrong points: {wrong} of {size}.", **counts)


def _working(state: Learner, run: Run, step: int) -> list[Markup]:
    remark = note(_about_the_data(run) or _about_the_neuron(state, run, step))
    if not step:
        rule = "w ← w + η(t − y)x,  " + (
            "θ ← θ + η(t − y)(−1)" if state.settings.dummy else "b ← b + η(t − y)"
        )
        return [
            formula(rule),
            formula(_("t is a point's target, y the neuron's answer, and η the size of a step.")),
            remark,
        ]
    earlier, point = run.steps[step - 1].neuron, run.steps[step].point
    x, t = run.inputs[point].tolist(), int(run.targets[point])
    y, rate = int(earlier.fire(x)), run.recipe.rate
    total = written_neuron(line_of(earlier), x, earlier.fires_on_tie)
    push = f"η(t − y) = {short(rate)} × ({t} − {y}) = {short(rate * (t - y))}"
    if y == t:
        outcome = _("Right: {push}, so nothing changes.", push=push)
    else:
        outcome = _("Wrong: {push}, so add that times each input to its weight.", push=push)
    return [
        formula(_("a = {sum}, so y = {y}. The target is t = {t}.", sum=total, y=y, t=t)),
        formula(outcome),
        remark,
    ]


def _about_the_data(run: Run) -> str:
    zeros, ones = ({(x, y) for x, y in points.tolist()} for points in run.classes)
    if both := zeros & ones:
        spot = ", ".join(map(short, min(both)))
        return _(
            "The point ({spot}) is in both classes. No neuron can answer both 0 and 1 to it.",
            spot=spot,
        )
    if run.overlap:
        spot = ", ".join(short(value, 2) for value in run.overlap)
        return _(
            "No line separates these: the spot ({spot}) lies amid both classes. The rule will never stop.",
            spot=spot,
        )
    if bool(zeros) != bool(ones):
        return _(
            "There is only one class, so nothing needs separating. Add a point of the other colour."
        )
    return ""


def _about_the_neuron(state: Learner, run: Run, step: int) -> str:
    line = line_of(run.steps[step].neuron)
    if line[:2] == (0, 0):
        return _("There is no line: with both weights 0, every input gets the same answer.")
    if state.settings.dummy:
        return _(
            "The threshold θ = −b is the weight of a dummy input fixed at −1, so one rule serves all three."
        )
    wide = state.settings.scene == "points" or state.settings.data == "clouds"
    if not (WIDE_PLANE if wide else GATE_PLANE).crossings(*line):
        return _("The line lies outside the picture just now.")
    return _("A line can separate these points, so the rule is sure to find one in the end.")
