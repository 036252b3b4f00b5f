"""The knob that moves through a run, and a strip of small maps from along the way."""

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import Slot
from neuron_lab.lesson.gestures import clickable
from neuron_lab.lesson.language import _
from pages.playground.curves import BOTTOM, LEFT, RIGHT, last_epoch, loss_chart, panel_width
from pages.playground.dataset import dataset
from pages.playground.heatmaps import small_map
from pages.playground.running import rewind, stations
from pages.playground.runs import current_run, epochs_done, shape_of
from pages.playground.work import Learner, RunState

STRIP, TRACK = 128, 40  # heights
SHARES = (0, 0.1, 0.25, 0.5, 1)  # of the run; most is learnt early

_small_maps = Slot[dict[object, str]]()


def timeline(state: Learner, chart_height: int, *, maps: bool = False) -> list[Markup]:
    """One dot for each checkpoint, over its epoch in the loss chart."""
    width, training, top = panel_width(state), dataset(state).training, STRIP * maps
    plane = Plane(LEFT, top, width - LEFT - RIGHT, TRACK, (0, last_epoch(state)), (-1, 1))
    runs = stations(state)
    epochs = [epochs_done(run, training) for run in runs]
    now, nudge = epochs_done(current_run(state), training), max(np.diff(epochs), default=1)
    label = _("Rewind to a checkpoint")
    # The rule hangs down over the chart, since Plotly could not move it with the knob.
    foot = top + TRACK + chart_height - BOTTOM
    track = svg.panel(
        width,
        top + TRACK,
        svg.group(*_strip(state, plane, runs) if maps else ()),
        svg.line(plane.x(now), plane.y(0), plane.x(now), foot, "focus thin inert"),
        plane.curve(plane.xs, [0, 0], "muted"),
        svg.markers([plane.x(epoch) for epoch in epochs], [plane.y(0)] * len(epochs), 1, 3, "ink"),
        svg.rect(plane.left, plane.top, plane.width, plane.height, "reach", plane.grip(rewind)),
        plane.handle(now, 0, rewind, label, axis="x", nudge=float(nudge)),
        label=label,
    )
    return [track, loss_chart(state, chart_height, wide=True)]


def _strip(state: Learner, plane: Plane, runs: list[RunState]) -> list[Markup]:
    places = sorted({round(share * (len(runs) - 1)) for share in SHARES})
    chosen, pitch = [runs[place] for place in places], (panel_width(state) - 8) / len(SHARES)
    side, shapes = min(pitch - 8, 88), []
    for place, (run, url) in enumerate(zip(chosen, _maps(state, chosen), strict=True)):
        middle, epoch = 4 + (place + 0.5) * pitch, epochs_done(run, dataset(state).training)
        count = f"{run.epoch:,}"
        words, box = _("Epoch {epoch}", epoch=count), (middle - side / 2, 24, side, side)
        frame = "thick focus" if run.steps == current_run(state).steps else "thin muted"
        shapes += [
            svg.line(middle, 24 + side, *plane.at(epoch, 0), "thin muted faint"),
            svg.text(middle, 12, words if run.epoch < 10_000 else count, "small"),
            svg.image(*box, url, "result"),
            svg.rect(*box, f"outline {frame}", corner=0),
            svg.rect(*box, "reach", clickable(rewind, words, x=epoch)),
        ]
    return shapes


def _maps(state: Learner, runs: list[RunState]) -> list[str]:
    """From one frame to the next, most are the same ones."""
    data, shape, known = dataset(state), shape_of(state), _small_maps.get(state) or {}
    keys = [(data.frame, shape, run.parameters) for run in runs]
    maps: dict[object, str] = {
        key: known.get(key) or small_map(data, shape.network(key[2])) for key in keys
    }
    _small_maps.set(state, maps)
    return [maps[key] for key in keys]
