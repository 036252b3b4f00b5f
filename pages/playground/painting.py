"""Painting and erasing points. The network goes on learning while they change."""

from typing import Annotated

import numpy as np
from pydantic import Field

from neuron_lab.lesson.language import N_, UserError, _
from nncore.datasets import GOLDEN_STEP
from nncore.floats import Array
from pages.playground.dataset import dataset, sheet_in_use
from pages.playground.plot import MOST_MARKERS, plane_of
from pages.playground.runs import (
    current_curve,
    current_run,
    first_run,
    forget_run,
    shape_of,
    with_outputs,
)
from pages.playground.work import MAX_POINTS, Learner, Sheet, pack

SPACING, SPRAY, ERASER = 9, 6, 18  # pixels

Coordinate = Annotated[float, Field(ge=-1e101, le=1e101)]
Trail = Annotated[list[tuple[Coordinate, Coordinate]], Field(max_length=1024)]


def brush_of(state: Learner) -> int:
    """A class in use or the next new one. For regression, 0 paints low values and 1 high."""
    return min(state.settings.brush, len(dataset(state).classes) or 1)


def paint(state: Learner, phase: str, points: Trail) -> None:
    if phase == "start" or "stroke" not in state.scratch:
        state.scratch["stroke"] = {"trail": [], "last": None, "begun": False}
    stroke, data = state.scratch["stroke"], dataset(state)
    plane = plane_of(data)
    stroke["trail"] = stroke["trail"][-4096:] + [plane.at(*point) for point in points]
    # Sending thousands of points back at every move would be slow, so there the ink waits.
    if not stroke["trail"] or (len(data.points) > MOST_MARKERS and phase == "move"):
        return
    pixels = np.clip(
        stroke["trail"],
        [plane.left, plane.top],
        [plane.left + plane.width, plane.top + plane.height],
    )
    stops = _spaced(pixels, stroke["last"])
    stroke["trail"] = []
    if len(stops):
        sheet = sheet_in_use(state)
        sprayed = stroke["last"] is not None
        stroke["last"] = stops[-1]
        changed = (
            _erased(state, sheet, stops)
            if brush_of(state) < 0
            else _painted(state, sheet, stops, sprayed)
        )
        if changed != sheet:
            _adopt(state, changed, undoable=not stroke["begun"])
            stroke["begun"] = True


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


def _adopt(state: Learner, sheet: Sheet, undoable: bool = True) -> None:
    """Change the points under the network, which goes on unless they are another table's."""
    run, curve, shape = current_run(state), current_curve(state), shape_of(state)
    before = sheet_in_use(state)
    if undoable:
        state.keep(earlier_sheet=before)
        if state.settings.data != "own":
            _shelve(state)
    use_own_points(state, sheet)
    if sheet.origin == before.origin and shape_of(state).output == shape.output:
        run = with_outputs(run, shape, shape_of(state).sizes[-1])
        state.keep(
            run=run.model_copy(update={"setup": first_run(state).setup, "touched": True}),
            curve=pack(curve),
        )


def set_aside(state: Learner) -> None:
    """Before all the points are replaced: both Undo and the shelf get them."""
    if state.work.sheet.rows:
        state.keep(earlier_sheet=state.work.sheet)
        _shelve(state)


def _shelve(state: Learner) -> None:
    """Keep the learner's data, which is about to be replaced. A table outranks painted points."""
    sheet, shelved = state.work.sheet, state.work.shelved
    if sheet.rows and (sheet.from_table or not (shelved and shelved.from_table)):
        state.keep(shelved=sheet)


def bring_back(state: Learner) -> None:
    """Swap with the shelved data, so that neither is lost."""
    if shelved := state.work.shelved:
        state.keep(shelved=state.work.sheet if state.work.sheet.rows else None)
        use_own_points(state, shelved)


def use_own_points(state: Learner, sheet: Sheet) -> None:
    state.set(data="own")
    if state.settings.data != "own":
        raise UserError(N_("The data is locked by this link."))
    state.keep(sheet=sheet)


def clear_points(state: Learner) -> None:
    set_aside(state)
    use_own_points(state, Sheet())
    state.set(playing=False)
    forget_run(state)


def undo(state: Learner) -> None:
    """Swap with the points as they were, so that pressing it again redoes."""
    if earlier := state.work.earlier_sheet:
        state.keep(earlier_sheet=state.work.sheet)
        _adopt(state, earlier, undoable=False)
