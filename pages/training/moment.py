"""The point in training that is on show, and the knob that moves through those points."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

import numpy as np
from markupsafe import Markup
from pydantic import Field

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, attributes
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.time_track import time_track
from neuron_lab.lesson.language import _
from neuron_lab.runs.run import Run, Score
from neuron_lab.runs.trainer import run_of
from nncore.floats import Array
from nncore.network import Network
from pages.training.examples import BY_HEART, FEW_IMAGES, worked_example
from pages.training.settings import NEWEST, Learner

T = TypeVar("T")
Place = Annotated[float, Field(ge=-1e6, le=1e6)]

PICTURES_KEPT = 30
TOP = 382  # of the timeline


@dataclass(frozen=True)
class Moment:
    run: Run
    own: bool  # else it is the scene's worked example
    point: int

    @property
    def points(self) -> int:
        return len(self.run.snapshots)

    @property
    def score(self) -> Score | None:
        return self.run.snapshots[self.point].score if self.points else None

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.run.network.sizes

    @property
    def rewound(self) -> bool:
        return self.point < self.points - 1

    def network(self) -> Network:
        return self.run.network_at(self.point)

    def weights(self, neurons: slice) -> tuple[Array, Array]:
        """Those first-layer neurons' weights at the start and now, each (n, 28, 28)."""
        if self.points:
            saved = self.run.snapshots[0], self.run.snapshots[self.point]
            layers = [self.run.network.split(each.parameters)[0][0] for each in saved]
        else:
            layers = [self.network().weights[0]] * 2
        start, now = (w[:, neurons].T.astype(np.float32).reshape(-1, 28, 28) for w in layers)
        return start, now

    def drawn(self, state: Learner, name: object, draw: Callable[[], T]) -> T:
        """What `draw` gave for this name and this network, if that was lately."""
        # A run never changes, so its pictures hold until the next one takes its place.
        kept: Any = state.scratch.get("drawn")
        if kept is None or kept[0] is not self.run or len(kept[1]) > PICTURES_KEPT:
            state.scratch["drawn"] = kept = self.run, dict[object, T]()
        if (key := (name, self.point)) not in kept[1]:
            kept[1][key] = draw()
        return kept[1][key]


def moment_of(state: Learner) -> Moment:
    settings, own, worked = state.settings, run_of(state.token), worked_example(state)
    example, point = settings.example, settings.point
    if settings.chosen_in != settings.scene:
        # A reader trained on every image cannot show what these scenes are about.
        example = worked is BY_HEART and not (
            own and own.recipe and own.recipe.images <= FEW_IMAGES
        )
        point = NEWEST
    run = worked.so_far if example or own is None else own
    return Moment(run, run is own, max(min(point, len(run.snapshots) - 1), 0))


def _choose(state: Learner, example: bool, point: int) -> None:
    state.set(example=example, point=point, chosen_in=state.settings.scene)


def show(state: Learner, example: bool) -> None:
    _choose(state, example, NEWEST)


def rewind(state: Learner, x: Place) -> None:
    moment = moment_of(state)
    _choose(state, not moment.own, max(round(x), 0) if round(x) < moment.points - 1 else NEWEST)


def rewind_to_epoch(state: Learner, x: Place) -> None:
    run = moment_of(state).run
    if gaps := [abs(run.epochs(saved.score.step) - x) for saved in run.snapshots]:
        rewind(state, gaps.index(min(gaps)))


def timeline(moment: Moment) -> Markup:
    """A notch for each saved point, along the foot of a panel."""
    if moment.points < 2 or moment.score is None:
        return NOTHING
    last = moment.points - 1
    track = Plane(19, TOP, 386, 30, (0, last), (-1, 1))
    notches = "".join(f"M{track.x(point):.1f} {TOP + 10}v10" for point in range(last + 1))
    captions = _("untrained"), _("after step {step}", step=f"{moment.score.step:,}"), _("newest")
    label, testid = _("The point in training"), attributes(data_testid="saved-point")
    return svg.path(notches, "line muted") + time_track(
        track, moment.point, rewind, label, captions, style="small", nudge=1, attrs=testid
    )
