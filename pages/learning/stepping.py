"""The scenes that step through a run: on gates and groups of points, on one's own points, and on XOR."""

import math

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.knobs import line_knobs, line_of
from neuron_lab.draw.markup import NOTHING, note
from neuron_lab.draw.reveal import html_part, told
from neuron_lab.lesson.cache import Cache, Slot
from neuron_lab.lesson.controls import button, control, group, play_button, undo_buttons
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.parts import Call, Repeat, Stepper, View
from pages.learning import diary, figures, wording
from pages.learning.run import (
    FIRST_HORIZON,
    RuleRun,
    current,
    drag_start,
    go,
    play_run,
    restart,
    scrub,
    set_rate,
    set_step,
    tick,
)
from pages.learning.settings import GUESS, MOST_POINTS, ZERO, Learner

REACH = 0.3  # a press this near a point takes hold of it
SNAP = 5  # points land on fifths

_held_point = Slot[int]()
_readout = Cache[tuple[Markup, list[Markup]]]()


def step_by_step(state: Learner) -> View:
    settings = state.settings
    again = button(_("New points"), restart, name="seed", value=str((settings.seed + 1) % 10000))
    choices = [control(state, "data", restart), control(state, "order", restart)]
    terms = _(
        "An epoch is one pass through all the points. The loss L adds up how far each wrong point's sum a is from 0."
    )
    return _view(state, choices, [again] if settings.data == "clouds" else [], [terms])


def own_points(state: Learner) -> View:
    choices = [control(state, "tool"), control(state, "order", restart)]
    return _view(state, choices, [button(_("Clear the points"), clear_points), undo_buttons()], [])


def stuck(state: Learner) -> View:
    remarks = [
        _("Unchanged weights do not mean success: in one epoch, XOR's mistakes can cancel out."),
        _(
            "Nor does L = 0: with all weights 0 every sum is 0, yet two points are wrong. Only the count of mistakes tells."
        ),
    ]
    return _view(state, [], [], remarks)


def _plane(state: Learner, run: RuleRun, step: int) -> list[Markup]:
    """One's own points can be edited. Otherwise the line can be dragged while the run is paused."""
    settings, shapes = state.settings, figures.plane_shapes(state, run, step)
    if settings.scene == "points":
        return [settings.plane.surface(edit_points, _("Add, move or erase points")), shapes]
    plane, line, handles = settings.plane, line_of(run.steps[step].neuron), []
    if not settings.playing and state.shows("knobs"):
        labels = _("Move the line"), _("Turn the line")
        handles = [
            plane.boundary(*line, "reach", plane.grip(drag_start, knob="move")),
            line_knobs(plane, line, settings.knob, drag_start, "w", labels),
        ]
    return [shapes, svg.group(*handles, cls="result")]


def edit_points(state: Learner, x: float, y: float, phase: str) -> None:
    points, tool = list(state.work.points), state.settings.tool
    x1, x2 = (round(min(max(value, -2.8), 2.8) * SNAP) / SNAP for value in (x, y))
    distances = [math.dist(point[:2], (x, y)) for point in points]
    nearest = distances.index(min(distances)) if min(distances, default=REACH) < REACH else None
    held = _held_point.at_start(state, phase, len(points) if nearest is None else nearest)
    if tool == "erase":
        if nearest is not None and phase != "end":
            del points[nearest]
    elif phase == "start" and nearest is None:
        if len(points) == MOST_POINTS:
            message = N_("There is room for {limit} points. Erase one first.")
            raise UserError(message, limit=MOST_POINTS)
        points.append((x1, x2, 1 if tool == "one" else 0))
    elif phase == "move" and held < len(points):
        points[held] = x1, x2, points[held][2]
    if tuple(points) != state.work.points:
        state.keep(points=points)
        state.set_unlocked(step=0, playing=False)


def clear_points(state: Learner) -> None:
    state.keep(points=())
    state.set_unlocked(step=0, playing=False)


def _view(state: Learner, choices: list[Markup], tools: list[Markup], remarks: list[str]) -> View:
    settings, (run, step) = state.settings, current(state)
    # While the line glides between two steps, nothing else changes.
    numbers, working = _readout.get(
        state,
        (run, step, settings.scene, settings.dummy, state.shown),
        lambda: (_numbers(state, run, step), wording.working(state, run, step)),
    )
    starts = [
        button(label, restart, pressed=settings.start == start, name="start", value=str(start))
        for label, start in ((_("from zero"), ZERO), (_("from a guess"), GUESS))
    ]
    story, toolbar = told(state, "story"), [play_button(state, play_run)]
    if story:
        days = (_("Previous day"), -1), (_("Next day"), 1)
        toolbar += [html_part(state, "days", button(text, go, by=by)) for text, by in days]
    else:
        toolbar += [button(_("Step back"), go, by=-1), button(_("Step"), go, by=1)]
        toolbar += [button(_("Rewind"), scrub, x=0), *tools]
    plane = NOTHING
    if state.shows("plane"):
        plane = svg.panel(430, 440, *_plane(state, run, step), label=_("The input plane"))
    # A clicker must get out of a run that never ends, so it stops after the first stretch.
    stepper = Stepper(step, min(run.reach(step), FIRST_HORIZON), scrub)
    return View(
        picture=[plane, numbers],
        summary=(diary.diary_progress if story else wording.progress)(run, step),
        working=working,
        toolbar=toolbar,
        controls=[
            *choices,
            control(state, "rate", set_rate),
            control(state, "start", restart),
            group("", *starts),
            NOTHING if settings.scene == "stuck" else control(state, "dummy"),
            *map(note, remarks),
        ],
        more=[
            control(state, "rule", restart),
            control(state, "speed"),
            control(state, "step", set_step),
            control(state, "seed", restart),
        ],
        repeat=Repeat(tick, 100 if state.reduced_motion else 16) if settings.playing else None,
        code=_last_update(run, step),
        stepper=None if "step" in settings.locked else stepper,
    )


def _last_update(run: RuleRun, step: int) -> Call | None:
    """At the start it is the first update, which is still to come."""
    step = max(step, 1)
    if not run.config.examples or step >= len(run.steps):
        return None
    x1, x2, t = run.config.examples[run.steps[step].point]
    return figures.as_code(run.steps[step - 1].neuron, (x1, x2), t, run.config.rate)


def _numbers(state: Learner, run: RuleRun, step: int) -> Markup:
    """The parts that are on show, one under another."""
    shapes, top, is_stuck = [], 0, state.settings.scene == "stuck"
    if told(state, "diary"):
        shapes, top = [diary.diary_shapes(state, run, step)], diary.HEIGHT
    if is_stuck and state.shows("epochs"):
        shapes, top = [figures.epoch_table(run, step)], 238
    if not is_stuck and state.shows("update"):
        table = figures.update_table(run, step, state.settings.dummy, state.shows("rate"))
        shapes.append(svg.group(table, attrs=f' transform="translate(0 {top})"'))
        top += 164
    if state.shows("timeline"):
        shapes, top = [*shapes, figures.timeline(run, step, top)], 440
    return svg.panel(440, top, *shapes, label=_("The run in numbers")) if shapes else NOTHING
