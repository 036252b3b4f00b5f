"""One short slice of training, as a worker runs it. How a run is sliced never changes it."""

import math
import time
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace

import numpy as np

from neuron_lab.runs.run import Run

# Past this length of the vector of all weights, a run has diverged. Below it, a weight fits in
# 16 bits and no sum overflows 32.
LONGEST_WEIGHTS = 1e4


def train_slice(
    start: Run, until: int, seconds: float = math.inf, watch: Callable[[Run], bool] | None = None
) -> Run:
    """Train a copy up to step `until`, or for that long, or until `watch` returns true.

    `watch` sees the run after each step, and must copy whatever it keeps.
    """
    assert start.task and start.optimiser
    network, optimiser = start.network.copy(), deepcopy(start.optimiser)
    run, weights = Run(network, start.task, optimiser), network.parameters
    steps, deadline = start.task.steps(network, optimiser), time.perf_counter() + seconds
    with np.errstate(all="ignore"):  # an overflow is reported as divergence
        while optimiser.steps < until:
            next(steps)
            if not weights.dot(weights) < LONGEST_WEIGHTS**2:
                # Going over the same steps again is cheaper than a copy before each one.
                return replace(train_slice(start, optimiser.steps - 1), diverged=True)
            if (watch and watch(run)) or time.perf_counter() > deadline:
                break
    return run


def scored_slice(start: Run, until: int, seconds: float, goal: int, sampled: bool) -> Run:
    """A slice, and the new scores. Where a run comes to rest, its score is never sampled."""
    assert start.task
    run, score = train_slice(start, until, seconds), start.task.score
    first = [score(start.network, 0, sampled)] if run.step and not start.scores else []
    last = score(run.network, run.step, sampled and run.step < goal and not run.diverged)
    return replace(run, scores=(*first, last))
