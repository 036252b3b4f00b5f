"""The point in training that is on show, and the knob that moves through those points."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np
from markupsafe import Markup

from nncore.digit_training import Recipe, untrained_reader
from nncore.floats import Array
from nncore.network import Network
from pages.training.actions import rewind
from pages.training.settings import Learner
from ui.draw import svg
from ui.draw.plane import Plane
from ui.language import _
from ui.markup import NOTHING, attributes
from ui.runs.run import Run, Score
from ui.runs.trainer import run_of

T = TypeVar("T")

PICTURES_KEPT = 30


@dataclass(frozen=True)
class Moment:
    """Until there is a run, it stands for the untrained network that the settings describe."""

    run: Run | None
    recipe: Recipe | None  # none for a network from a file
    point: int

    @property
    def points(self) -> int:
        return len(self.run.snapshots) if self.run else 0

    @property
    def score(self) -> Score | None:
        return self.run.snapshots[self.point].score if self.run and self.points else None

    @property
    def sizes(self) -> tuple[int, ...]:
        if self.run:
            return self.run.network.sizes
        return 784, *(self.recipe.hidden if self.recipe else ()), 10

    def network(self) -> Network:
        if self.run:
            return self.run.network_at(self.point)
        assert self.recipe
        return _untrained(self.recipe.hidden, self.recipe.activation, self.recipe.seed)

    def weights(self, neurons: slice) -> tuple[Array, Array]:
        """Those first-layer neurons' weights at the start and now, each (n, 28, 28)."""
        if self.run and self.points:
            saved = self.run.snapshots[0], self.run.snapshots[self.point]
            layers = [self.run.network.split(each.parameters)[0][0] for each in saved]
        else:
            layers = [self.network().weights[0]] * 2
        start, now = (w[:, neurons].T.astype(np.float32).reshape(-1, 28, 28) for w in layers)
        return start, now

    def drawn(self, state: Learner, name: object, draw: Callable[[], T]) -> T:
        """What `draw` gave for this name and this network, if that was lately."""
        # A run never changes, so its pictures hold until the next one takes its place.
        source = self.run or self.network()
        kept: Any = state.scratch.get("drawn")
        if kept is None or kept[0] is not source or len(kept[1]) > PICTURES_KEPT:
            state.scratch["drawn"] = kept = source, dict[object, T]()
        if (key := (name, self.point)) not in kept[1]:
            kept[1][key] = draw()
        return kept[1][key]


@lru_cache(maxsize=8)
def _untrained(hidden: tuple[int, ...], activation: str, seed: int) -> Network:
    return untrained_reader(Recipe(hidden, activation, seed=seed))


def moment_of(state: Learner) -> Moment:
    if (run := run_of(state.token)) is None:
        return Moment(None, state.settings.recipe, 0)
    return Moment(run, run.recipe, max(min(state.settings.point, len(run.snapshots) - 1), 0))


def timeline(moment: Moment, left: float, top: float, width: float) -> Markup:
    """A notch for each saved point. It takes 50 px from `top` down."""
    if moment.points < 2 or moment.score is None:
        return NOTHING
    last = moment.points - 1
    track = Plane(left + 14, top, width - 28, 30, (0, last), (-1, 1))
    notches = "".join(f"M{track.x(point):.1f} {top + 10:g}v10" for point in range(last + 1))
    step = _("after step {step}", step=f"{moment.score.step:,}")
    testid = attributes(data_testid="saved-point")
    label = _("The point in training")
    return svg.group(
        svg.path(f"{notches}M{track.left:g} {top + 15:g}h{track.width:g}", "line muted"),
        svg.rect(track.left, top, track.width, 30, "reach", track.grip(rewind)),
        svg.text(left, top + 43, _("untrained"), "small muted start"),
        svg.text(left + width / 2, top + 43, step, "small focus bold"),
        svg.text(left + width, top + 43, _("newest"), "small muted end"),
        track.handle(moment.point, 0, rewind, label, axis="x", nudge=1, attrs=testid),
    )
