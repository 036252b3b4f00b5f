"""The race of batch sizes: a lane for each, and their times against their size."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
from markupsafe import Markup

from pages.batches.runners import (
    STANDARD_SIZES,
    Race,
    Runner,
    advance,
    clock_of,
    is_over,
    race_of,
    rehearse,
    start_race,
)
from pages.batches.settings import Learner
from ui.controls import button, control, play_button
from ui.draw import svg
from ui.draw.plane import Plane
from ui.draw.powers import power_axis
from ui.language import _
from ui.lesson import Repeat, View
from ui.markup import NOTHING, fixed, formula, note, short
from ui.scoring import TEST_IMAGES
from ui.workers import LONG

TRACK, LANE = 412, 70
SIZES = Plane(50, 30, 340, 340, (0, 4), (0, 1))


def drag_size(state: Learner, x: float, phase: str) -> None:
    if phase == "move":
        state.set(batch=round(10 ** min(max(x, 0), 4)))


def race(state: Learner) -> View:
    LONG.wake(rehearse)
    runners, own = race_of(state), state.settings.batch
    # Lanes are shown as they stood at one moment. A size that joins late runs on its own.
    clock = (
        math.inf if all(runners[size].finished for size in STANDARD_SIZES) else clock_of(runners)
    )
    lanes = [
        _lane(runners[size], index, clock, state.settings.lang)
        for index, size in enumerate((*STANDARD_SIZES, own))
    ]
    return View(
        picture=[svg.panel(420, 424, *lanes, label=_("The race")), _times(runners, own)],
        summary=_standing(runners),
        working=[_division(own), note(_agreement(runners))],
        toolbar=[
            play_button(state, start_race),
            button(_("Step"), advance, disabled=is_over(runners)),
        ],
        controls=[
            control(state, "batch"),
            note(_("Times are processor time on one core of the computer that serves this page.")),
        ],
        repeat=Repeat(advance, 100 if state.calm else 16) if state.settings.playing else None,
    )


def _lane(runner: Runner, index: int, clock: float, language: str) -> Markup:
    top, done = 28 + index * LANE, runner.done_by(clock)
    tone = "focus" if index == len(STANDARD_SIZES) else "pos"
    result = f"{done:,}"
    if done == TEST_IMAGES:
        result = _(
            "{seconds} s, {right:,} right", seconds=fixed(runner.seconds), right=runner.right
        )
    return svg.group(
        svg.rect(4, top, TRACK * done / TEST_IMAGES, 26, f"{tone} result", corner=0),
        _track(runner.size, top, tone, language),
        svg.text(4 + TRACK, top - 13, result, "end result"),
    )


@lru_cache(maxsize=64)
def _track(size: int, top: int, tone: str, language: str) -> Markup:
    """The 10,000 images, cut into batches wherever the cuts are far enough apart to see."""
    cuts = range(size, TEST_IMAGES, size) if size >= 100 else ()
    commands = "".join(f"M{4 + TRACK * cut / TEST_IMAGES:.1f} {top}v26" for cut in cuts)
    batches = _("Batches: {count:,}", count=math.ceil(TEST_IMAGES / size))
    return svg.group(
        svg.rect(4, top, TRACK, 26, f"{tone} wash", corner=0),
        svg.path(commands, "line thin paper"),
        svg.text(4, top - 13, f"N = {size:,}", f"{tone} bold start"),
        svg.text(106, top - 13, batches, "small muted start"),
    )


def _times(runners: Race, own: int) -> Markup:
    times = sorted((size, runner.seconds) for size, runner in runners.items() if runner.finished)
    # The axis is as tall as the slowest needs, in steps that seldom change during a race.
    slowest = max(runner.seconds for runner in runners.values())
    plane = replace(SIZES, ys=(0, 2 ** math.ceil(math.log2(max(slowest, 1)))))
    xs, ys = np.log10([size for size, _time in times]), np.array([time for _size, time in times])
    mine, x = runners[own], math.log10(own)
    ring = svg.circle(*plane.at(x, mine.seconds), 9, "outline thick focus")
    return svg.panel(
        420,
        424,
        _axes(plane, _("Batch size N"), _("Seconds for all 10,000 images")),
        svg.rect(SIZES.x(x) - 12, SIZES.top, 24, SIZES.height, "focus wash", SIZES.grip(drag_size)),
        svg.group(
            plane.curve(xs, ys, "pos"),
            plane.points(np.column_stack([xs, ys]), 1),
            ring if mine.finished else NOTHING,
            cls="result inert",
        ),
        SIZES.handle(x, 0.94, drag_size, _("Your batch size"), axis="x", nudge=0.2),
        label=_("Time against batch size"),
    )


@lru_cache(maxsize=32)
def _axes(plane: Plane, x_name: str, y_name: str) -> Markup:
    heights = np.linspace(*plane.ys, 5).tolist()
    return power_axis(plane, x_name, y_name, {height: short(height) for height in heights})


def _standing(runners: Race) -> str:
    if not any(runner.done for runner in runners.values()):
        return _("Every size will read the same 10,000 images. Which will finish first?")
    if not is_over(runners):
        finished = sum(runner.finished for runner in runners.values())
        return _(
            "Sizes timed so far: {finished} of {count}.", finished=finished, count=len(runners)
        )
    best = min(runners.values(), key=lambda runner: runner.seconds)
    return _(
        "Batches of {size:,} were fastest: {times} times as fast as one image at a time.",
        size=best.size,
        times=fixed(runners[1].seconds / max(best.seconds, 1e-6), 1),
    )


def _division(size: int) -> Markup:
    full, rest = divmod(TEST_IMAGES, size)
    ending = _("every batch is full")
    if rest:
        ending = _("the last batch holds only {rest:,}", rest=rest)
    return formula(f"10,000 = {full:,} × {size:,} + {rest:,} → {ending}")


def _agreement(runners: Race) -> str:
    answers = np.array([runner.answers for runner in runners.values() if runner.finished])
    if len(answers) < 2:
        return _("Each bar is the 10,000 images. The network reads one batch of N at a time.")
    if differing := int((answers != answers[0]).any(axis=0).sum()):
        return _("Near ties that rounding decided differently: {count}.", count=differing)
    return _("Compared image by image, every finished size gave the same 10,000 answers.")
