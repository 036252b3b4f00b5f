"""The loss curves, and the timeline on which a run is rewound."""

from typing import Any

import numpy as np
from markupsafe import Markup

from nncore.floats import Array
from pages.playground.dataset import dataset
from pages.playground.running import curve_so_far, rewind
from pages.playground.runs import checkpoints, current_run, epochs_done
from pages.playground.work import Learner, unpack
from ui.draw import svg
from ui.draw.charts import chart
from ui.draw.plane import Plane
from ui.language import _

LEFT, RIGHT = 56, 16


def panel_width(state: Learner) -> int:
    return 420 if state.narrow else 550


def loss_chart(state: Learner, height: int) -> Markup:
    curve, pinned = curve_so_far(state), unpack(state.work.pinned).reshape(-1, 3)
    traces = [_trace(curve, 1, _("Training loss"), "muted", "dash")]
    if dataset(state).testing:
        traces.append(_trace(curve, 2, _("Test loss"), "ink", "solid"))
    if len(pinned):
        traces.append(_trace(pinned, 1, _("Pinned"), "focus", "dash") | {"opacity": 0.5})
    if pinned[:, 2].any():
        traces.append(_trace(pinned, 2, "", "focus", "solid") | {"opacity": 0.5})
    tall = height > 200
    # A low chart cannot spare a line for its legend, which then stands beside it.
    beside = {} if tall else {"orientation": "v", "x": 1.01, "y": 1, "yanchor": "top"}
    scale = {"type": "log"} if state.settings.log else {"type": "linear", "rangemode": "tozero"}
    layout: dict[str, Any] = {
        "margin": {"l": LEFT, "r": RIGHT, "t": 26 if tall else 8, "b": 44 if tall else 22},
        "showlegend": True,
        "legend": {"itemclick": False, "itemdoubleclick": False} | beside,
        "hovermode": "x",
        "xaxis": {
            "range": [0, _last_epoch(state)],
            "automargin": False,
            "title": {"text": _("Epoch") if tall else ""},
        },
        "yaxis": scale
        | {"automargin": False, "exponentformat": "power", "nticks": 7 if tall else 3},
    }
    if tall:
        now = epochs_done(current_run(state), dataset(state).training)
        rule = {"type": "line", "x0": now, "x1": now, "yref": "paper", "y0": 0, "y1": 1}
        layout["shapes"] = [rule | {"line": {"color": "var(--focus)", "width": 2}}]
    else:
        corner = {"xref": "paper", "yref": "paper", "x": 1, "y": 0, "xshift": 22}
        placing = {"xanchor": "left", "yanchor": "top", "showarrow": False, "yshift": 1}
        layout["annotations"] = [corner | placing | {"text": _("Epoch")}]
    return chart(traces, layout, panel_width(state), height, _("The loss after each epoch"))


def _trace(curve: Array, column: int, name: str, tone: str, dash: str) -> dict[str, Any]:
    return {
        "x": curve[:, 0].astype(np.float32),
        "y": curve[:, column].clip(1e-30, 1e30).astype(np.float32),
        "name": name,
        "showlegend": bool(name),
        "mode": "lines" if len(curve) > 1 else "markers",
        "cliponaxis": False,
        "line": {"color": f"var(--{tone})", "dash": dash, "width": 2},
    }


def _last_epoch(state: Learner) -> float:
    ends = [*curve_so_far(state)[-1:, 0], *unpack(state.work.pinned)[-3:-2]]
    latest = epochs_done(checkpoints(state)[-1], dataset(state).training)
    return float(max(1, latest, *ends))


def timeline(state: Learner) -> Markup:
    """One dot for each checkpoint, under its epoch in the chart."""
    width, training, last = panel_width(state), dataset(state).training, _last_epoch(state)
    plane = Plane(LEFT, 4, width - LEFT - RIGHT, 40, (0, last), (-1, 1))
    epochs = [epochs_done(run, training) for run in checkpoints(state)]
    now, nudge = epochs_done(current_run(state), training), max(np.diff(epochs), default=1)
    label = _("Rewind to a checkpoint")
    return svg.panel(
        width,
        70,
        plane.curve([0, epochs[-1]], [0, 0], "muted thin"),
        svg.markers(
            [plane.x(epoch) for epoch in epochs], [plane.y(0)] * len(epochs), 1, 3.5, "ink"
        ),
        svg.rect(plane.left, plane.top, plane.width, plane.height, "reach", plane.grip(rewind)),
        svg.text(
            plane.left + plane.width / 2,
            58,
            _("Each dot is a checkpoint: the network as it was then."),
            "small muted",
        ),
        plane.handle(now, 0, rewind, label, axis="x", nudge=float(nudge)),
        label=label,
    )
