"""Changing what is on the pad: pen, eraser, undo, test images and pictures."""

import asyncio
import base64
import math
from collections import deque
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.mnist import load_mnist
from nncore.floats import Array
from nncore.preprocessing import PAD_PEN
from pages.digits.settings import MAX_POINTS, MAX_STROKE_POINTS, MAX_STROKES, Learner, Stroke

ERASER = 0.12  # its width, as a share of the pad's side
FINEST_STEP = 0.004
DOT_STEP = 0.025
UNDO_STEPS = 20
FULL = N_("The pad is full. Undo a stroke or clear it to go on.")


def pack_ink(ink: Array) -> str:
    return base64.b64encode(ink.tobytes()).decode() if ink.any() else ""


def unpack_ink(ink: str) -> Array | None:
    pixels = np.frombuffer(base64.b64decode(ink), np.uint8)
    return pixels.reshape(math.isqrt(len(pixels)), -1) if ink else None


def draw(
    state: Learner,
    phase: Literal["start", "move", "end"],
    points: Annotated[list[tuple[float, float]], Field(max_length=1024)],
) -> None:
    spots = [(round(min(max(x, 0), 1), 3), round(min(max(y, 0), 1), 3)) for x, y in points]
    if phase == "start":
        _finish_stroke(state)
        if state.settings.tool == "pen" and not _fits((*state.work.strokes, ((0, 0),) * 50)):
            raise UserError(FULL)
        _remember(state)
        state.keep(begun=True)
        state.set(pointing=False)
        state.scratch["eraser"] = []
    if state.settings.tool == "eraser":
        _erase(state, spots)
    elif phase == "start" or state.work.wet:
        _extend_stroke(state, spots)
    state.scratch["pen down"] = phase != "end"
    if phase == "end":
        _finish_stroke(state)


def _fits(strokes: tuple[Stroke, ...]) -> bool:
    return len(strokes) <= MAX_STROKES and sum(map(len, strokes)) <= MAX_POINTS


def _extend_stroke(state: Learner, spots: list[tuple[float, float]]) -> None:
    wet = list(state.work.wet)
    for spot in spots:
        if not wet or math.dist(spot, wet[-1]) >= FINEST_STEP:
            wet.append(spot)
    room = min(MAX_STROKE_POINTS, MAX_POINTS - sum(map(len, state.work.strokes)))
    while len(wet) > max(room, 2):  # a long stroke loses detail, but is never cut short
        wet = [*wet[:-1:2], wet[-1]]
    state.keep(wet=tuple(wet))


def _finish_stroke(state: Learner) -> None:
    work = state.work
    if work.wet:
        state.keep(strokes=work.lines if _fits(work.lines) else work.strokes, wet=())


def _erase(state: Learner, spots: list[tuple[float, float]]) -> None:
    if not spots:
        return
    path = _dots((*state.scratch.get("eraser", []), *spots))
    path = path[:: math.ceil(len(path) / 100)]
    state.scratch["eraser"] = spots[-1:]

    def beyond(places: Array, reach: float) -> Array:
        return np.abs(places[..., np.newaxis] - path).min(axis=-1) > reach

    strokes: list[Stroke] = []
    known = state.scratch.get("dots", {})
    state.scratch["dots"] = {s: known[s] if s in known else _dots(s) for s in state.work.strokes}
    for stroke, dots in state.scratch["dots"].items():
        kept = beyond(dots, (ERASER + PAD_PEN) / 2)
        strokes += [stroke] if kept.all() else _pieces(dots, kept)
    if tuple(strokes) != state.work.strokes:
        if not _fits(tuple(strokes)):
            raise UserError(FULL)
        state.keep(strokes=tuple(strokes))
    if (ink := unpack_ink(state.work.ink)) is not None:
        middles = (np.arange(len(ink)) + 0.5) / len(ink)
        left = pack_ink(ink * beyond(middles + 1j * middles[:, np.newaxis], ERASER / 2))
        state.keep(ink=left, sample=state.work.sample if left else None)


def _dots(stroke: Stroke) -> Array:
    """Even steps, as x + iy. A fast pen leaves gaps that the eraser would slip through."""
    points = np.array(stroke) @ [1, 1j]
    travelled = np.concatenate([[0], np.cumsum(np.abs(np.diff(points)))])
    count = min(math.ceil(travelled[-1] / DOT_STEP) + 1, MAX_POINTS)
    return np.interp(np.linspace(0, travelled[-1], count), travelled, points)


def _pieces(dots: Array, kept: Array) -> list[Stroke]:
    runs = np.split(np.arange(len(dots)), np.flatnonzero(np.diff(kept)) + 1)
    parts = (dots[run[:: math.ceil(len(run) / MAX_STROKE_POINTS)]] for run in runs if kept[run[0]])
    return [tuple((dot.real, dot.imag) for dot in part.round(3).tolist()) for part in parts]


def _remember(state: Learner) -> None:
    state.scratch.setdefault("undo", deque(maxlen=UNDO_STEPS)).append(state.work)


def undo(state: Learner) -> None:
    """After a reload the history is gone, but strokes can still be taken off one by one."""
    if state.scratch.get("undo"):
        state.keep(**vars(state.scratch["undo"].pop()) | {"begun": True})
    elif state.work.lines:
        state.keep(strokes=state.work.lines[:-1], wet=())
    else:
        state.keep(ink="", sample=None)


def start_over(state: Learner, ink: str = "", sample: int | None = None) -> None:
    if not state.work.empty or ink:
        _remember(state)
    state.keep(strokes=(), wet=(), ink=ink, sample=sample, begun=True)
    state.set(tool="pen", pointing=False)


def clear(state: Learner) -> None:
    start_over(state)
    state.scratch.pop("stages", None)


async def load_sample(state: Learner, digit: Annotated[int, Field(ge=0, le=9)]) -> None:
    """The next test image of that digit."""
    images, labels = await asyncio.to_thread(load_mnist, "test")
    choices, shown = np.flatnonzero(labels == digit), state.work.sample
    place = 0
    if shown is not None and labels[shown] == digit:
        place = (int(np.searchsorted(choices, shown)) + 1) % len(choices)
    start_over(state, pack_ink(images[choices[place]]), int(choices[place]))
