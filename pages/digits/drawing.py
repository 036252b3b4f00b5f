"""Changing what is on the pad: pen, eraser, test images and pictures."""

import base64
import math
from functools import lru_cache
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from neuron_lab.lesson.cache import Slot
from neuron_lab.lesson.language import N_, UserError
from neuron_lab.mnist import load_mnist
from neuron_lab.reader import read_digit
from nncore.floats import Array
from nncore.preprocessing import PAD_PEN
from pages.digits.settings import MAX_POINTS, MAX_STROKE_POINTS, MAX_STROKES, Learner, Stroke

ERASER = 0.12  # its width, as a share of the pad's side
FINEST_STEP = 0.004
DOT_STEP = 0.025
FULL = N_("The pad is full. Undo a stroke or clear it to go on.")
PEN_AT = Slot[Stroke]()  # the last point of the pen or eraser, while it is down in this tab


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
        state.keep(begun=True, picture_doubt=None)
        state.set_unlocked(pointing=False)
        PEN_AT.set(state, None)
    path = (*(PEN_AT.get(state) or ()), *spots)
    if state.settings.tool == "eraser" and spots:
        _erase(state, _dots(path))
    elif phase == "start" or state.work.current_stroke:
        _extend_stroke(state, spots)
    PEN_AT.set(state, None if phase == "end" else path[-1:])
    if phase == "end":
        _finish_stroke(state)


def _fits(strokes: tuple[Stroke, ...]) -> bool:
    return len(strokes) <= MAX_STROKES and sum(map(len, strokes)) <= MAX_POINTS


def _extend_stroke(state: Learner, spots: list[tuple[float, float]]) -> None:
    stroke = list(state.work.current_stroke)
    for spot in spots:
        if not stroke or math.dist(spot, stroke[-1]) >= FINEST_STEP:
            stroke.append(spot)
    room = min(MAX_STROKE_POINTS, MAX_POINTS - sum(map(len, state.work.strokes)))
    while len(stroke) > max(room, 2):  # a long stroke loses detail, but is never cut short
        stroke = [*stroke[:-1:2], stroke[-1]]
    state.keep(current_stroke=tuple(stroke))


def _finish_stroke(state: Learner) -> None:
    work = state.work
    if work.current_stroke:
        state.keep(strokes=work.lines if _fits(work.lines) else work.strokes, current_stroke=())


def _erase(state: Learner, path: Array) -> None:
    path = path[:: math.ceil(len(path) / 100)]

    def beyond(places: Array, reach: float) -> Array:
        return np.abs(places[..., np.newaxis] - path).min(axis=-1) > reach

    strokes: list[Stroke] = []
    for stroke in state.work.strokes:
        kept = beyond(dots := _dots(stroke), (ERASER + PAD_PEN) / 2)
        strokes += [stroke] if kept.all() else _pieces(dots, kept)
    if tuple(strokes) != state.work.strokes:
        if not _fits(tuple(strokes)):
            raise UserError(FULL)
        state.keep(strokes=tuple(strokes))
    if (ink := unpack_ink(state.work.ink)) is not None:
        middles = (np.arange(len(ink)) + 0.5) / len(ink)
        left = pack_ink(ink * beyond(middles + 1j * middles[:, np.newaxis], ERASER / 2))
        state.keep(ink=left, sample=state.work.sample if left else None)


@lru_cache(maxsize=256)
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


def start_over(state: Learner, ink: str = "", sample: int | None = None) -> None:
    state.keep(
        strokes=(), current_stroke=(), ink=ink, sample=sample, picture_doubt=None, begun=True
    )
    state.set_unlocked(tool="pen", pointing=False)


def clear(state: Learner) -> None:
    start_over(state)


def next_sample(digit: int, after: int = -1) -> int:
    """The next test image of that digit which the course's network reads rightly."""
    images, labels = load_mnist("test")
    indices = np.roll(np.arange(len(labels)), -after - 1)
    choices = indices[labels[indices] == digit].tolist()
    return next(i for i in choices if read_digit(ink=images[i].reshape(28, 28)).digit == digit)


def load_sample(state: Learner, digit: Annotated[int, Field(ge=0, le=9)]) -> None:
    (images, labels), shown = load_mnist("test"), state.work.sample
    index = next_sample(digit, -1 if shown is None or labels[shown] != digit else shown)
    start_over(state, pack_ink(images[index]), index)
