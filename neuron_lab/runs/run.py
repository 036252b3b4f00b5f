"""What a training run is. A run never changes: each slice of training makes a new one."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

import numpy as np

from nncore.floats import Array
from nncore.network import Network
from nncore.optimisers import Optimiser
from nncore.training import Progress, TrainConfig

MAX_SCORES = 120
MAX_CHECKPOINTS = 12
# The memory for a run's checkpoints while the server has room, and once it is filling up.
AMPLE_BYTES, SCANT_BYTES = 6_000_000, 1_000_000


class Score(NamedTuple):
    step: int
    train_loss: float
    train_accuracy: float
    test_loss: float
    test_accuracy: float
    sampled: bool = False  # measured on a part of the data, to save time


class Task(Protocol):
    """All that decides a run: its first network, its data and its training.

    Equal tasks share their runs, so a task is a small value that can be hashed and pickled.
    """

    @property
    def training(self) -> TrainConfig: ...
    def __hash__(self) -> int: ...
    def new_network(self) -> Network: ...
    def steps(self, network: Network, optimiser: Optimiser) -> Iterator[Progress]: ...
    def score(self, network: Network, step: int, sampled: bool) -> Score: ...


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """Earlier weights are kept in 16 bits, and the first ones not at all: the task makes them."""

    score: Score
    parameters: Array | None


@dataclass(frozen=True, eq=False)
class Run:
    """A network from a file has no task. Without an optimiser, a run can only be looked at."""

    network: Network
    task: Task | None = None
    optimiser: Optimiser | None = None
    scores: tuple[Score, ...] = ()
    checkpoints: tuple[Checkpoint, ...] = ()  # the last is the present
    diverged: bool = False  # the next step would take the weights out of bounds

    @property
    def step(self) -> int:
        return self.optimiser.steps if self.optimiser else self.scores[-1].step

    @property
    def size(self) -> int:
        """In bytes, with what training is sure to add."""
        weights = self.network.parameters.nbytes
        rule = self.optimiser.rule if self.optimiser else "sgd"
        copies = 1 if rule == "sgd" else 3 if rule == "adam" else 2
        earlier = max(len(self.checkpoints) - 2, self._room(SCANT_BYTES))
        return copies * weights + earlier * weights // 2 + 300 * MAX_SCORES

    def _room(self, budget: int) -> int:
        """For how many checkpoints between the first and the present."""
        return min(budget // (2 * self.network.parameters.size), MAX_CHECKPOINTS - 2)

    def network_at(self, point: int) -> Network:
        """The network at a checkpoint. The last, or any beyond it, is the present one."""
        if point >= len(self.checkpoints) - 1:
            return self.network
        if (saved := self.checkpoints[point].parameters) is not None:
            return self.network.with_parameters(saved.astype(np.float32))
        assert self.task
        return self.task.new_network()

    def up_to(self, point: int) -> Run:
        """As it looked at that checkpoint."""
        last = self.checkpoints[point].score
        scores = (*(score for score in self.scores if score.step < last.step), last)
        return Run(self.network_at(point), self.task, None, scores, self.checkpoints[: point + 1])

    def extended(self, later: Run, budget: int = AMPLE_BYTES) -> Run:
        """The later run, with this one's curve and checkpoints before its own scores."""
        scores = [*(old for old in self.scores if old.step < later.step), *later.scores]
        points = [old for old in self.checkpoints if old.score.step < later.step]
        if len(points) > 1 and points[-1].parameters is self.network.parameters:
            points[-1] = Checkpoint(points[-1].score, self.network.parameters.astype(np.float16))
        if later.step and not (points and points[0].parameters is None):
            points[:1] = [Checkpoint(scores[0], None)]
        points.append(Checkpoint(scores[-1], later.network.parameters))
        if len(scores) > MAX_SCORES:
            del scores[_least_missed([score.step**0.5 for score in scores])]
        while len(points) - 2 > self._room(budget):
            # Most is learnt early, so the points are kept evenly on a logarithmic scale.
            del points[_least_missed([math.log(point.score.step + 2) for point in points])]
        return replace(later, scores=tuple(scores), checkpoints=tuple(points))


def _least_missed(places: list[float]) -> int:
    """The inner place whose neighbours are closest together."""
    return min(range(1, len(places) - 1), key=lambda i: places[i + 1] - places[i - 1])


def new_run(task: Task) -> Run:
    return Run(task.new_network(), task, task.training.new_optimiser())
