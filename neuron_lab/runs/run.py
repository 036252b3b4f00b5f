"""What a training run is. A run never changes: each slice of training makes a new one."""

import math
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from neuron_lab.runs.reader import ReaderConfig
from nncore.floats import Array
from nncore.network import Network
from nncore.optimisers import Optimiser

MAX_HIDDEN_LAYERS = 3
MAX_NEURONS = 512
# Under this, a weight fits in 16 bits and no sum of an allowed network overflows 32.
MAX_WEIGHT = 10_000
MAX_SCORES = 120
MAX_SNAPSHOTS = 12
FEWEST_SNAPSHOTS = 4
SNAPSHOT_BYTES = 2_500_000


class Score(NamedTuple):
    step: int
    train_loss: float
    train_accuracy: float
    test_loss: float
    test_accuracy: float


@dataclass(frozen=True, eq=False)
class Snapshot:
    score: Score
    parameters: Array  # in 16 bits, to halve the memory


@dataclass(frozen=True, eq=False)
class Run:
    """A network loaded from a file has no recipe. One without an optimiser trains no further."""

    network: Network
    recipe: ReaderConfig | None = None
    optimiser: Optimiser | None = None
    goal: int = 0  # the step at which it will rest
    stepping: bool = False  # the goal was set by Step, not by Play
    scores: tuple[Score, ...] = ()
    snapshots: tuple[Snapshot, ...] = ()
    trouble: Literal["diverged", "failed", "left"] | None = None

    @property
    def step(self) -> int:
        return self.scores[-1].step if self.scores else 0

    @property
    def busy(self) -> bool:
        return not self.trouble and (not self.scores or self.step < self.goal)

    @property
    def size(self) -> int:
        """In bytes. An optimiser remembers at most two numbers for each parameter."""
        copies = 3 if self.optimiser else 1
        saved = sum(snapshot.parameters.nbytes for snapshot in self.snapshots)
        return copies * self.network.parameters.nbytes + saved + 300 * MAX_SCORES

    def epochs(self, step: int) -> float:
        return step / self.recipe.steps_per_epoch if self.recipe else 0.0

    def network_at(self, point: int) -> Network:
        """The network at a saved point. The last point, or any beyond it, is the present one."""
        if point >= len(self.snapshots) - 1:
            return self.network
        return self.network.with_parameters(self.snapshots[point].parameters.astype(np.float32))

    def extended(self, network: Network, optimiser: Optimiser | None, score: Score) -> "Run":
        newest = Snapshot(score, network.parameters.astype(np.float16))
        room = min(max(SNAPSHOT_BYTES // newest.parameters.nbytes, FEWEST_SNAPSHOTS), MAX_SNAPSHOTS)
        scores, snapshots = [*self.scores, score], [*self.snapshots, newest]
        if len(scores) > MAX_SCORES:
            del scores[_least_missed([s.step**0.5 for s in scores])]
        if len(snapshots) > room:
            # Most is learnt early, so the points are kept evenly on a logarithmic scale.
            del snapshots[_least_missed([math.log(s.score.step + 2) for s in snapshots])]
        trained = replace(self, network=network, optimiser=optimiser)
        return replace(trained, scores=tuple(scores), snapshots=tuple(snapshots))


def _least_missed(places: list[float]) -> int:
    """The inner place whose neighbours are closest together."""
    return min(range(1, len(places) - 1), key=lambda i: places[i + 1] - places[i - 1])


def new_run(recipe: ReaderConfig) -> Run:
    return Run(recipe.new_network(), recipe, recipe.training.new_optimiser())
