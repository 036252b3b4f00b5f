"""Painting and erasing points. The network goes on learning while they change."""

from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
from pydantic import Field

from neuron_lab.lesson.cache import Slot
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from nncore.datasets import GOLDEN_STEP
from nncore.floats import Array
from pages.playground.dataset import dataset, own_sheet, sheet_in_use
from pages.playground.plot import MOST_MARKERS, plane_of
from pages.playground.runs import (
    checkpoints,
    current_curve,
    current_run,
    first_run,
    keep_run,
    saved_run,
    shape_of,
    start_new_run,
    store_checkpoints,
    with_outputs,
)
from pages.playground.settings import PlaygroundSettings
from pages.playground.sheets import as_painting, keep_sheet
from pages.playground.work import MAX_POINTS, Learner, RunState, Sheet, new_key, pack

SPACING, SPRAY, ERASER = 9, 6, 18  # pixels

Coordinate = Annotated[float, Field(ge=-1e101, le=1e101)]
Trail = Annotated[list[tuple[Coordinate, Coordinate]], Field(max_length=1024)]


@dataclass
class Stroke:
    trail: list[tuple[float, float]] = field(default_factory=list)  # pixels not yet painted
    last: Array | None = None


_stroke = Slot[Stroke]()


def _data_unless_own(settings: PlaygroundSettings, _args: object) -> list[str]:
    return [] if settings.data == "own" else ["data"]


def brush_of(state: Learner) -> int:
    """A class in use or the next new one. For regression, 0 paints low values and 1 high."""
    return min(state.settings.brush, len(dataset(state).classes) or 1)


@changes(_data_unless_own)
def paint(state: Learner, phase: str, points: Trail) -> None:
    stroke, data = _stroke.at_start(state, phase, Stroke()), dataset(state)
    plane = plane_of(data)
    stroke.trail = stroke.trail[-4096:] + [plane.at(*point) for point in points]
    # Sending thousands of points back at every move would be slow, so there the ink waits.
    if not stroke.trail or (len(data.points) > MOST_MARKERS and phase == "move"):
        return
    pixels = np.clip(
        stroke.trail,
        [plane.left, plane.top],
        [plane.left + plane.width, plane.top + plane.height],
    )
    stops = _spaced(pixels, stroke.last)
    stroke.trail = []
    if len(stops):
        sheet = sheet_in_use(state)
        sprayed = stroke.last is not None
        stroke.last = stops[-1]
        changed = (
            _erased(state, sheet, stops)
            if brush_of(state) < 0
            else _painted(state, sheet, stops, sprayed)
        )
        if changed != sheet:
            _adopt(state, changed)


def _spaced(pixels: Array, last: Array | None) -> Array:
    """Places along the trail, one every few pixels however fast the pointer moved."""
    stops = [pixels[0]] if last is None else []
    here = pixels[0] if last is None else last
    for pixel in pixels:
        while (distance := np.hypot(*(pixel - here))) >= SPACING and len(stops) < 400:
            here = here + (pixel - here) * SPACING / distance
            stops.append(here)
    return np.array(stops)


def _erased(state: Learner, sheet: Sheet, stops: Array) -> Sheet:
    rows = sheet.array
    xs, ys = plane_of(dataset(state)).at(*rows[:, :2].T)
    kept = np.ones(len(rows), bool)
    for x, y in stops:
        kept &= (xs - x) ** 2 + (ys - y) ** 2 > ERASER**2
    return sheet.model_copy(update={"rows": pack(rows[kept])})


def _painted(state: Learner, sheet: Sheet, stops: Array, sprayed: bool) -> Sheet:
    data, rows, brush = dataset(state), sheet.array, brush_of(state)
    if len(rows) + len(stops) > MAX_POINTS:
        state.notice = _("The limit is {limit} points.", limit=MAX_POINTS)
        stops = stops[: MAX_POINTS - len(rows)]
    plane, (left, right, bottom, top) = plane_of(data), sheet.box
    stops = stops + np.random.default_rng(len(rows)).normal(0, SPRAY * sprayed, stops.shape)
    across, down = ((stops - [plane.left, plane.top]) / plane.width).clip(0, 1).T
    target = brush if sheet.classes else data.target_scaling.undo(np.array(2.0 * brush - 1))
    lots = ((rows[-1, 3] if len(rows) else 0) + GOLDEN_STEP * np.arange(1, len(stops) + 1)) % 1
    new = [
        left + across * (right - left),
        top - down * (top - bottom),
        np.full(len(stops), target),
        lots,
    ]
    classes = sheet.classes
    if classes and brush == len(classes):
        classes = (*classes, new_class_name(classes))
    return sheet.model_copy(
        update={"rows": pack(np.vstack([rows, np.column_stack(new)])), "classes": classes}
    )


def new_class_name(classes: tuple[str, ...]) -> str:
    return next(name for name in map(str, range(len(classes), 99)) if name not in classes)


def _adopt(state: Learner, sheet: Sheet) -> None:
    """Change the points under the network, which goes on with its curve and its checkpoints."""
    run, curve, shape, stations = (
        current_run(state),
        current_curve(state),
        shape_of(state),
        checkpoints(state),
    )
    own, saved, key = own_sheet(state), saved_run(state), state.settings.run
    if own and state.settings.sheet in state.work.sheets:
        keep_sheet(state, sheet, state.settings.sheet)
    else:
        keep_sheet(state, as_painting(sheet))
    setup, outputs = first_run(state).setup, shape_of(state).sizes[-1]
    if not saved or (setup == run.setup and run.touched):
        return

    def carried(old: RunState) -> RunState:
        return with_outputs(old, shape, outputs).model_copy(
            update={"setup": setup, "touched": True}
        )

    # Under a new key, so that Undo finds the checkpoints as they were.
    if own:
        state.keep(runs={k: other for k, other in state.work.runs.items() if k != key})
    state.set(run=new_key())
    store_checkpoints(state, [carried(old) for old in stations])
    keep_run(state, carried(run), curve)


@changes(_data_unless_own)
def clear_points(state: Learner) -> None:
    """An empty plane. The points that were there stay among the learner's data sets."""
    keep_sheet(state, as_painting(Sheet()))
    start_new_run(state)
