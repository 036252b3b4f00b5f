"""The run and the checkpoint that are on show, and the knob that moves through checkpoints."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated
from weakref import ref

from cachetools import LRUCache
from markupsafe import Markup
from pydantic import Field

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, attributes
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.time_track import time_track
from neuron_lab.lesson.language import _, current_language
from neuron_lab.runs.reader import ReaderConfig
from neuron_lab.runs.run import Run, Score
from neuron_lab.runs.trainer import Training
from nncore.floats import Array
from nncore.network import Network
from pages.training.networks import example_training, own_training
from pages.training.settings import NEWEST, Learner

Place = Annotated[float, Field(ge=-1e6, le=1e6)]

# Learners who share a run share its pictures. The keys keep no checkpoint alive.
_pictures: LRUCache[Hashable, Markup] = LRUCache(400)


@dataclass(frozen=True)
class Shown:
    """All that a view knows of the runs, read once."""

    own: Training | None
    example: Training
    training: Training  # one of those two
    point: int

    @property
    def is_own(self) -> bool:
        return self.training is self.own

    @property
    def run(self) -> Run:
        return self.training.run

    @property
    def config(self) -> ReaderConfig | None:
        return self.run.task if isinstance(self.run.task, ReaderConfig) else None

    @property
    def points(self) -> int:
        return len(self.run.checkpoints)

    @property
    def score(self) -> Score | None:
        return self.run.checkpoints[self.point].score if self.points else None

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.run.network.sizes

    @property
    def rewound(self) -> bool:
        return self.point < self.points - 1

    @cached_property
    def network(self) -> Network:
        return self.run.network_at(self.point)

    def epochs(self, step: int) -> float:
        return step / self.config.steps_per_epoch if self.config else 0.0

    def weights(self, neurons: slice, at_start: bool = False) -> Array:
        """Those first-layer neurons' weights, (n, 28, 28)."""
        network = self.run.network_at(0) if at_start else self.network
        return network.weights[0][:, neurons].T.reshape(-1, 28, 28)

    def drawn(self, name: Hashable, draw: Callable[[], Markup]) -> Markup:
        """What `draw` gave for this name and this checkpoint, if that was lately."""
        source = self.run.checkpoints[self.point] if self.points else self.run
        if (key := (ref(source), name, current_language())) not in _pictures:
            _pictures[key] = draw()
        return _pictures[key]


def on_show(state: Learner) -> Shown:
    settings, example = state.settings, example_training(state)
    own = None if settings.guide else own_training(state)
    chosen = settings.chosen_in == settings.scene
    training = example if own is None or (chosen and settings.example) else own
    point = min(settings.point if chosen else NEWEST, len(training.run.checkpoints) - 1)
    return Shown(own, example, training, max(point, 0))


def _choose(state: Learner, example: bool, point: int) -> None:
    state.set_unlocked(example=example, point=point, chosen_in=state.settings.scene)


def show(state: Learner, example: bool) -> None:
    _choose(state, example, NEWEST)


def rewind(state: Learner, x: Place) -> None:
    shown = on_show(state)
    _choose(state, not shown.is_own, max(round(x), 0) if round(x) < shown.points - 1 else NEWEST)


def timeline(shown: Shown, top: int = 382) -> Markup:
    """A notch for each checkpoint, along the foot of a panel."""
    if shown.points < 2 or shown.score is None:
        return NOTHING
    last = shown.points - 1
    track = Plane(19, top, 386, 30, (0, last), (-1, 1))
    notches = "".join(f"M{track.x(point):.1f} {top + 10}v10" for point in range(last + 1))
    captions = _("untrained"), _("after step {step}", step=f"{shown.score.step:,}"), _("newest")
    label, testid = _("The point in training"), attributes(data_testid="saved-point")
    return svg.path(notches, "line muted") + time_track(
        track, shown.point, rewind, label, captions, style="small", nudge=1, attrs=testid
    )
