"""The loss curves."""

from typing import Any

import numpy as np
from markupsafe import Markup

from neuron_lab.draw.charts import chart
from neuron_lab.lesson.language import _
from nncore.floats import Array
from pages.playground.dataset import dataset
from pages.playground.running import curve_so_far, stations
from pages.playground.runs import epochs_done
from pages.playground.work import Learner, unpack

LEFT, RIGHT, BOTTOM = 56, 16, 26
FEWEST_EPOCHS = 5  # on the axis, so that its numbers are whole


def panel_width(state: Learner) -> int:
    return 420 if state.narrow or state.guided else 550


def shows_test_score(state: Learner) -> bool:
    """A guide brings it in together with the test points."""
    return bool(dataset(state).testing) and (state.settings.show_test or not state.guided)


def _pinned(state: Learner) -> Array:
    return unpack("" if state.guided else state.work.pinned).reshape(-1, 3)


def loss_chart(state: Learner, height: int, *, wide: bool = False) -> Markup:
    """A `wide` chart matches the timeline above it, so its legend cannot stand beside it."""
    curve, pinned = curve_so_far(state), _pinned(state)
    traces = [_trace(curve, 1, _("Training loss"), "muted", "dash")]
    if shows_test_score(state):
        traces.append(_trace(curve, 2, _("Test loss"), "ink", "solid"))
    if len(pinned):
        traces.append(_trace(pinned, 1, _("Pinned"), "focus", "dash") | {"opacity": 0.5})
    if pinned[:, 2].any():
        traces.append(_trace(pinned, 2, "", "focus", "solid") | {"opacity": 0.5})
    if state.guided:  # the key shows each line's dashes even before the first step
        traces = [trace | {"mode": "lines"} for trace in traces]
    legend = {"orientation": "v", "x": 1.01, "y": 1, "yanchor": "top"}
    if wide:
        legend = {"x": 1, "xanchor": "right"}
    scale = {"type": "log"} if state.settings.log else {"type": "linear", "rangemode": "tozero"}
    shrink = 0.85 if state.narrow else 1  # Plotly's margins do not shrink with the panel
    corner = {"xref": "paper", "yref": "paper", "x": 0, "y": 0, "xshift": -7, "yshift": -3}
    placing = {"xanchor": "right", "yanchor": "top", "showarrow": False}
    layout: dict[str, Any] = {
        "margin": {"l": LEFT * shrink, "r": RIGHT * shrink, "t": 24 if wide else 8, "b": BOTTOM},
        "showlegend": True,
        "legend": {"itemclick": False, "itemdoubleclick": False} | legend,
        "hovermode": "x",
        "annotations": [corner | placing | {"text": _("Epoch")}],
        "xaxis": {"range": [0, last_epoch(state)], "automargin": False, "ticklabelstandoff": 4},
        "yaxis": scale
        | {"automargin": False, "exponentformat": "power", "nticks": max(3, height // 45)},
    }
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


def last_epoch(state: Learner) -> float:
    ends = [*curve_so_far(state)[-1:, 0], *_pinned(state)[-1:, 0]]
    latest = epochs_done(stations(state)[-1], dataset(state).training)
    return float(max(FEWEST_EPOCHS, latest, *ends, state.settings.stop_epoch * state.guided))
