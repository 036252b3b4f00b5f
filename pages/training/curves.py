"""Loss and accuracy against epochs, for training and test images."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, fixed, join, percent, short
from neuron_lab.draw.plane import Plane, ticks
from neuron_lab.lesson.language import N_, _
from neuron_lab.runs.run import Run
from pages.training.examples import WorkedExample
from pages.training.moment import Moment, rewind_to_epoch
from pages.training.settings import Learner

LEFT, WIDTH, HEIGHT = 50, 356, 160
LINES = ((N_("training"), "muted dashed"), (N_("test"), "ink"))


class Chart(NamedTuple):
    """`stretch` spreads out the end of the scale where training spends its time."""

    title: str
    top: int
    marks: tuple[float, ...]
    stretch: Callable[[Any], Any]
    mark: Callable[[float], str]
    reading: Callable[[float], str]
    columns: tuple[int, int]  # of a Score: training, test

    def plane(self, epochs: float) -> Plane:
        ends = self.stretch(self.marks[0]), self.stretch(self.marks[-1])
        return Plane(LEFT, self.top, WIDTH, HEIGHT, (0, epochs), ends)

    def height(self, values: Any) -> Any:
        return self.stretch(np.clip(values, self.marks[0], self.marks[-1]))


LOSS = Chart(
    N_("Loss"),
    28,
    (0, 0.1, 0.5, 1, 2, 3),
    np.sqrt,
    short,
    lambda loss: fixed(loss, 3),
    (1, 3),
)
ACCURACY = Chart(
    N_("Accuracy"),
    228,
    (0, 0.5, 0.8, 0.9, 0.95, 0.98, 1),
    lambda share: -np.log(1.02 - share),
    lambda share: percent(share, 0),
    percent,
    (2, 4),
)


def curves_panel(state: Learner, moment: Moment, rival: WorkedExample | None = None) -> Markup:
    """The test accuracy of a `rival` is marked, for the learner's own network to beat."""
    run = moment.run
    planned = state.settings.epochs if moment.own and not run.stepping else 0
    epochs = max(run.epochs(run.goal), planned, run.epochs(10))
    charts = [_chart(chart, moment, epochs) for chart in (LOSS, ACCURACY)]
    both = Plane(LEFT, LOSS.top, WIDTH, ACCURACY.top + HEIGHT - LOSS.top, (0, epochs), (0, 1))
    # On a phone the charts fill the screen, so a finger on them must scroll.
    grip = both.surface(rewind_to_epoch, _("The point in training")) * (not state.narrow)
    level = _level(rival, run, epochs) if rival and moment.own else NOTHING
    shapes = (
        svg.group(level, cls="result"),
        *charts,
        svg.text(LEFT + WIDTH / 2, 420, _("epochs")),
        grip,
    )
    return svg.panel(420, 432, *shapes, label=_("Loss and accuracy during training"))


def _chart(chart: Chart, moment: Moment, epochs: float) -> Markup:
    plane, run, score = chart.plane(epochs), moment.run, moment.score
    shapes = [_grid(chart, epochs), svg.text(0, chart.top - 16, _(chart.title), "start bold")]
    for place, ((name, style), column) in enumerate(zip(LINES, chart.columns, strict=True)):
        x, y = 100 + 165 * place, chart.top - 16
        reading = chart.reading(score[column]) if score and score[column] < 100 else ""
        shapes += [
            svg.line(x, y, x + 20, y, style),
            svg.text(x + 26, y, f"{_(name)} {reading}", "start result"),
        ]
    if not score:
        return svg.group(*shapes)
    table, now = np.array(run.scores), run.epochs(score.step)
    xs = table[:, 0] * run.epochs(1)
    for (_name, style), column in zip(LINES, chart.columns, strict=True):
        shapes += [
            plane.curve(xs, chart.height(table[:, column]), f"{style} result"),
            svg.circle(*plane.at(now, chart.height(score[column])), 4, f"{style} result"),
        ]
    cursor = svg.line(plane.x(now), chart.top, plane.x(now), chart.top + HEIGHT, "focus thin")
    return svg.group(*shapes, cursor if moment.points > 1 else NOTHING)


def _level(rival: WorkedExample, run: Run, epochs: float) -> Markup:
    """Only a network that learnt from as many images can be compared."""
    if not (rival.result and run.recipe and run.recipe.images == rival.recipe.images):
        return NOTHING
    share = rival.result.scores[-1].test_accuracy
    y = ACCURACY.plane(epochs).y(ACCURACY.height(share))
    words = _("To beat: {share} with {example}", share=percent(share), example=_(rival.name))
    return svg.line(LEFT, y, LEFT + WIDTH, y, "good") + svg.text(
        LEFT + WIDTH - 6, y + 13, words, "small good halo end"
    )


@lru_cache(maxsize=64)
def _grid(chart: Chart, epochs: float) -> Markup:
    plane, bottom = chart.plane(epochs), chart.top + HEIGHT
    rules, numbers = f"M{LEFT + WIDTH} {chart.top}V{bottom}", []
    for mark in chart.marks:
        y = plane.y(chart.stretch(mark))
        rules += f"M{LEFT} {y:.1f}h{WIDTH}"
        numbers.append(svg.text(LEFT - 6, y, chart.mark(mark), "small muted end"))
    for epoch in ticks(0, epochs, WIDTH):
        rules += f"M{plane.x(epoch):.1f} {chart.top}V{bottom}"
        if chart is ACCURACY:
            numbers.append(svg.text(plane.x(epoch), bottom + 13, short(epoch), "small muted"))
    return svg.group(svg.path(rules, "line grid"), join(numbers), cls="axes")
