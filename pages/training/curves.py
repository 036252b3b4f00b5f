"""Loss and accuracy against epochs, for training and test images."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from neuron_lab.draw.charts import AXIS, chart
from neuron_lab.draw.markup import NOTHING, brief, percent, short
from neuron_lab.lesson.cache import Cache
from neuron_lab.lesson.language import N_, _
from pages.training.checkpoint import Shown
from pages.training.examples import WORKED
from pages.training.layout import is_cramped
from pages.training.settings import Learner

LINES = ((N_("training"), "muted", "dash"), (N_("test"), "ink", "solid"))


class Measure(NamedTuple):
    """`stretch` spreads out the end of the scale where training spends its time."""

    title: str
    axis: str
    domain: tuple[float, float]
    ticks: dict[float, str]
    stretch: Callable[[Any], Any]
    reading: Callable[[float], str]
    columns: tuple[int, int]  # of a Score: training, test

    def height(self, values: Any) -> Any:
        return self.stretch(np.clip(values, 0, max(self.ticks)))


LOSS = Measure(
    N_("Loss"),
    "y2",
    (0.56, 1),
    {loss: short(loss) for loss in (0, 0.1, 0.5, 1, 2)} | {3: "≥3"},
    np.sqrt,
    lambda loss: brief(loss, 3),
    (1, 3),
)
ACCURACY = Measure(
    N_("Accuracy"),
    "y",
    (0, 0.44),
    {share: percent(share, 0) for share in (0, 0.5, 0.8, 0.9, 0.95, 0.98, 1)},
    lambda share: -np.log(1.02 - share),
    percent,
    (2, 4),
)
_CHART: Cache[Markup] = Cache()


def curves_panel(state: Learner, shown: Shown, height: int = 432) -> Markup:
    """Beside the learner's own curves, the worked example's test accuracy is there to beat."""
    if not state.shows("curves"):
        return NOTHING
    to_plan = state.guided or (shown.is_own and shown.config == state.settings.config)
    planned, height = state.settings.epochs * to_plan, 280 if is_cramped(state) else height
    epochs = max(shown.epochs(max(shown.training.goal, 10 * (not state.guided))), planned) or 1
    measures = (LOSS, ACCURACY) if state.shows("loss") else (ACCURACY._replace(domain=(0, 1)),)
    key = (
        shown.run.scores,
        shown.score,
        shown.is_own,
        shown.example.busy,
        epochs,
        height,
        state.shown,
    )
    return _CHART.get(state, key, lambda: _chart(state, shown, measures, epochs, height))


def _chart(
    state: Learner, shown: Shown, measures: tuple[Measure, ...], epochs: float, height: int
) -> Markup:
    traces: list[dict[str, Any]] = []
    layout: dict[str, Any] = {
        "margin": {"l": 48, "r": 10, "t": 26, "b": 40},
        "hovermode": "x",
        "xaxis": {"range": [0, epochs], "title": {"text": _("epochs"), "standoff": 4}},
        "showlegend": False,
        "annotations": [],
        "shapes": [],
    }
    lines = len(LINES) if state.shows("test") else 1
    for measure in measures:
        heights = measure.height(list(measure.ticks)).tolist()
        layout[measure.axis.replace("y", "yaxis")] = AXIS | {
            "domain": measure.domain,
            "range": [heights[0], heights[-1]],
            "tickvals": heights,
            "ticktext": list(measure.ticks.values()),
            "zeroline": False,
            "fixedrange": True,
        }
        layout["annotations"] += _headings(shown, measure)[: lines + 1]
        traces += [_trace(shown, measure, line) for line in range(lines)]
    if shown.rewound and shown.score:
        now = shown.epochs(shown.score.step)
        ends = {"x0": now, "x1": now, "y0": 0, "y1": 1, "yref": "paper"}
        layout["shapes"].append({"type": "line", "line": {"color": "var(--focus)"}} | ends)
    _add_level(layout, state, shown)
    return chart(traces, layout, 420, height, _("Loss and accuracy during training"))


def _trace(shown: Shown, measure: Measure, line: int) -> dict[str, Any]:
    (name, tone, dash), scores = LINES[line], shown.run.scores
    values = [score[measure.columns[line]] for score in scores]
    return {
        "x": [round(shown.epochs(score.step), 4) for score in scores],
        "y": measure.height(values).astype(np.float32),
        "yaxis": measure.axis,
        "customdata": np.array(values, np.float32),
        "hovertemplate": "%{customdata:.1%}" if measure.reading is percent else "%{customdata:.3g}",
        "name": _(name),
        "mode": "lines" if len(scores) > 1 else "markers",
        "cliponaxis": False,
        "line": {"color": f"var(--{tone})", "dash": dash, "width": 2},
    }


def _headings(shown: Shown, measure: Measure) -> list[dict[str, Any]]:
    """The measure's name, and a key to the lines with their values at the checkpoint."""
    place = {"xref": "paper", "yref": "paper", "y": measure.domain[1], "yanchor": "bottom"}
    place |= {"xanchor": "left", "yshift": 3, "showarrow": False}
    headings = [place | {"x": 0, "xshift": -46, "text": f"<b>{_(measure.title)}</b>"}]
    for (name, tone, dash), column, x in zip(LINES, measure.columns, (0.14, 0.63), strict=True):
        reading = measure.reading(shown.score[column]) if shown.score else ""
        text = f"{'- -' if dash == 'dash' else '—'} {_(name)} {reading}"
        headings.append(place | {"x": x, "text": text, "font": {"color": f"var(--{tone})"}})
    return headings


def _add_level(layout: dict[str, Any], state: Learner, shown: Shown) -> None:
    """Only a network that learnt from as many images can be compared."""
    rival = WORKED[state.settings.pair]
    comparable = shown.is_own and shown.config and shown.config.images == rival.config.images
    if comparable and shown.config != rival.config and not shown.example.busy:
        share = shown.example.run.scores[-1].test_accuracy
        words = _("To beat: {share} with {example}", share=percent(share), example=_(rival.feature))
        y, font = float(ACCURACY.height(share)), {"color": "var(--good)", "size": 13}
        label = {"text": words, "textposition": "end", "yanchor": "top", "font": font}
        ends = {"x0": 0, "x1": 1, "xref": "paper", "y0": y, "y1": y}
        layout["shapes"].append(
            {"type": "line", "line": {"color": "var(--good)"}, "label": label} | ends
        )
