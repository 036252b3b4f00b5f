"""The race of batch sizes: a lane for each, and their times against their size."""

import math
from dataclasses import replace

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, fixed, formula, note, short
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.powers import power_axis
from neuron_lab.draw.reveal import part
from neuron_lab.draw.time_track import time_track
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, control, play_button
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Repeat, View
from neuron_lab.reader.scoring import TEST_IMAGES
from neuron_lab.runs.background import POLL_MILLISECONDS
from pages.batches.runners import (
    STANDARD_SIZES,
    Race,
    Runner,
    is_timed,
    keep_timing,
    race_of,
    time_again,
)
from pages.batches.settings import FIRST_FINISH, Learner

TRACK, LANE = 412, 59
REPLAY_SECONDS = 5
SIZES = Plane(50, 30, 340, 340, (0, 4), (0, 1))
CLOCK = Plane(18, 365, TRACK - 28, 30, (0, 1), (-1, 1))


@changes("batch")
def drag_size(state: Learner, x: float, phase: str) -> None:
    if phase == "move":
        state.set(batch=round(10 ** min(max(x, 0), 4)))


def drag_clock(state: Learner, x: float) -> None:
    state.set(clock=round(min(max(x, 0), 1), 4), playing=False)


def replay(state: Learner) -> None:
    """Play or pause. From a finish, Play goes back to the start."""
    clock = state.settings.clock
    state.set(playing=not state.settings.playing, clock=clock if 0 <= clock < 1 else 0.0)


def advance(state: Learner, dt: float) -> None:
    keep_timing(state)
    if state.settings.playing and is_timed(state):
        clock = round(min(max(state.settings.clock + dt / REPLAY_SECONDS, 0), 1), 4)
        state.set(clock=clock, playing=clock < 1)


def race(state: Learner) -> View:
    runners, own, timed = race_of(state), state.settings.batch, is_timed(state)
    sizes = *STANDARD_SIZES, own
    racing = sizes if state.shows("own") else STANDARD_SIZES
    # Until all the standard sizes are timed, the first of them would seem to have won.
    timed_sizes = runners.keys() & racing if runners.keys() >= {*STANDARD_SIZES} else ()
    order = sorted((runners[size] for size in timed_sizes), key=lambda runner: runner.seconds)
    first, last = (order[0].seconds, order[-1].seconds) if order else (0.0, 0.0)
    clock = first if state.settings.clock == FIRST_FINISH else state.settings.clock * last
    lanes = [_lane(size, runners.get(size), index, clock) for index, size in enumerate(sizes)]
    lanes[-1] = part(state, "own", lanes[-1])
    stopwatch = part(state, "stopwatch", _stopwatch(clock, last))
    repeat = None if timed else Repeat(advance, POLL_MILLISECONDS)
    if state.settings.playing:
        repeat = Repeat(advance, 500 if state.reduced_motion else 16)
    return View(
        picture=[
            svg.panel(420, 424, *lanes, stopwatch, label=_("The race")),
            _times(runners, own) if state.shows("times") else NOTHING,
        ],
        summary=_standing(runners, order),
        working=[_division(own), note(_agreement(runners))],
        toolbar=[play_button(state, replay), button(_("Time it again"), time_again)],
        controls=[
            control(state, "batch"),
            note(
                _(
                    "Each bar is the 10,000 images. A batch is pale until all its answers arrive, together."
                )
            ),
            note(_("Times are processor time on one core of the computer that serves this page.")),
        ],
        repeat=repeat,
    )


def _stopwatch(clock: float, slowest: float) -> Markup:
    captions = _("start"), _("After {seconds} s", seconds=fixed(clock, 3)), _("last finish")
    share, label = clock / (slowest or 1), _("The moment in the race")
    return time_track(CLOCK, share, drag_clock, label, captions, style="result", nudge=0.05)


def _lane(size: int, runner: Runner | None, index: int, clock: float) -> Markup:
    top, done = 26 + index * LANE, runner.done_by(clock) if runner else 0
    tone = "focus" if index == len(STANDARD_SIZES) else "pos"
    result, style = _("{count:,} read", count=done) if runner else _("being timed…"), ""
    if runner and done == TEST_IMAGES:
        result, style = _("Done: {right:,} right", right=runner.right), "good bold"
    begun = runner.begun_by(clock) if runner else 0
    return svg.group(
        svg.rect(4, top, TRACK * begun / TEST_IMAGES, 26, f"{tone} faint result", corner=0),
        svg.rect(4, top, TRACK * done / TEST_IMAGES, 26, f"{tone} result", corner=0),
        _track(size, top, tone),
        svg.text(4 + TRACK, top - 13, result, f"end result {style}"),
    )


@shared_cache(64)
def _track(size: int, top: int, tone: str) -> Markup:
    """The 10,000 images, cut into batches wherever the cuts are far enough apart to see."""
    cuts = range(size, TEST_IMAGES, size) if size >= 100 else ()
    commands = "".join(f"M{4 + TRACK * cut / TEST_IMAGES:.1f} {top}v26" for cut in cuts)
    batches = _("Batches: {count:,}", count=math.ceil(TEST_IMAGES / size))
    return svg.group(
        svg.rect(4, top, TRACK, 26, f"{tone} wash", corner=0),
        svg.path(commands, "line thin paper"),
        svg.text(4, top - 13, f"N = {size:,}", f"{tone} bold start"),
        svg.text(106, top - 13, batches, "small muted start" + " result" * (tone == "focus")),
    )


def _times(runners: Race, own: int) -> Markup:
    sizes = sorted(runners)
    xs, ys = np.log10(sizes), np.array([runners[size].seconds for size in sizes])
    # The axis is as tall as the slowest needs, in steps that seldom change.
    plane = replace(SIZES, ys=(0, 0.2 * math.ceil(6 * ys.max(initial=0.1))))
    heights = {height: short(height) for height in np.linspace(*plane.ys, 5).tolist()}
    x, mine = math.log10(own), NOTHING
    if own in runners:
        across, down = plane.at(x, runners[own].seconds)
        words = _("{seconds} s", seconds=fixed(runners[own].seconds, 3))
        label = svg.text(min(max(across, 84), 384), down + 24, words, "focus bold halo")
        mine = svg.circle(across, down, 9, "outline thick focus") + label
    return svg.panel(
        420,
        424,
        power_axis(plane, _("Batch size N"), _("Seconds for all 10,000 images"), heights),
        svg.rect(SIZES.x(x) - 12, SIZES.top, 24, SIZES.height, "focus wash", SIZES.grip(drag_size)),
        svg.group(
            plane.curve(xs, ys, "pos"),
            plane.points(np.column_stack([xs, ys]), 1),
            mine,
            cls="result inert",
        ),
        SIZES.handle(x, 0.94, drag_size, _("Your batch size"), axis="x", nudge=0.2),
        label=_("Time against batch size"),
    )


def _standing(runners: Race, order: list[Runner]) -> str:
    if not order:
        return _("Every size reads the same 10,000 images. Which will finish first?")
    best = order[0]
    return _(
        "Batches of {size:,} were fastest: {times} times as fast as one image at a time.",
        size=best.size,
        times=fixed(runners[1].seconds / best.seconds, 1),
    )


def _division(size: int) -> Markup:
    full, rest = divmod(TEST_IMAGES, size)
    ending = _("every batch is full")
    if rest:
        ending = _("the last batch holds only {rest:,}", rest=rest)
    return formula(f"10,000 = {full:,} × {size:,} + {rest:,} → {ending}")


def _agreement(runners: Race) -> str:
    answers = np.array([runner.answers for runner in runners.values()])
    if len(answers) < 2:
        return ""
    if differing := int((answers != answers[0]).any(axis=0).sum()):
        return _("Near ties that rounding decided differently: {count}.", count=differing)
    return _("Compared image by image, every size gave the same 10,000 answers.")
