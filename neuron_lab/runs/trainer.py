"""Trains the runs that open tabs are waiting for, a slice at a time and in turn.

A run is a function of its task and its step. So a browser need keep only that pair, all who ask
for the same pair share one training, and whatever the server has lost can be trained again.
"""

import logging
import time
from dataclasses import dataclass, replace
from typing import NamedTuple

from neuron_lab.runs import executor
from neuron_lab.runs.run import AMPLE_BYTES, SCANT_BYTES, Run, Task, new_run
from neuron_lab.runs.slices import scored_slice
from neuron_lab.runs.store import Store

log = logging.getLogger(__name__)

POINTS_PER_CURVE = 30
SLICE_SECONDS, SLOW_SLICE_SECONDS = 0.12, 0.4
CROWD = 6  # with more runs than this in training, slices are shorter and scores are sampled
CROWD_SECONDS, CROWD_FIRST_SECONDS = 0.06, 0.004
LARGE_NETWORK = 300_000  # weights; its scores are sampled too
RETRY_SECONDS = 5


class Goal(NamedTuple):
    task: Task
    step: int


@dataclass(eq=False)
class Training:
    """A run on its way to a goal. Only the trainer changes it."""

    run: Run
    goal: int = 0
    last_turn: float = 0
    failed: bool = False

    @property
    def busy(self) -> bool:
        run = self.run
        return (
            not (run.scores and (run.step >= self.goal or run.diverged)) or run.scores[-1].sampled
        )


# Keyed by a Goal, or by a random name for a network that came from a file.
RUNS: Store[Training] = Store(460_000_000, seconds=600, size=lambda training: training.run.size)
_in_hand: set[Run] = set()  # a worker is taking each of these further


def request(goal: Goal, role: str) -> Training:
    """The training towards a goal, kept for this tab. Raises UserError if the server is full."""
    if RUNS.peek(goal) is None:
        RUNS.put(goal, Training(_furthest(goal) or new_run(goal.task), goal.step), role)
    training = RUNS.get(goal, role)
    assert training
    return training


def run_of(token: str) -> Run | None:
    """The network that this tab has made its own, for other lessons to use."""
    training = RUNS.held(token, "own")
    return training.run if training else None


def is_training(token: str) -> bool:
    training = RUNS.held(token, "own")
    return bool(training and training.busy)


def runs_in_training() -> int:
    return sum(training.busy for training in RUNS.in_use())


def keep_training() -> None:
    """For the action that a view repeats while it waits. Once begun, training goes on by itself."""
    if len(_in_hand) < max(executor.installed.workers, 1) and (training := _next_in_turn()):
        _in_hand.add(training.run)
        executor.spawn(_take_turn(training, training.run))


def _furthest(goal: Goal) -> Run | None:
    runs = (training.run for training in RUNS.values() if training.run.task == goal.task)
    return max((run for run in runs if run.step <= goal.step), key=_progress, default=None)


def _progress(run: Run) -> tuple[int, bool]:
    return run.step, bool(run.scores)


def _next_in_turn() -> Training | None:
    waiting = [each for each in RUNS.in_use() if each.busy and each.run not in _in_hand]
    for training in sorted(waiting, key=lambda training: training.last_turn):
        # The same task on its way to another goal may have got further.
        if (task := training.run.task) and (run := _furthest(Goal(task, training.goal))):
            training.run = run if run.step > training.run.step else training.run
        resting = training.failed and time.monotonic() < training.last_turn + RETRY_SECONDS
        if training.busy and not resting and training.run not in _in_hand:
            return training
    return None


async def _take_turn(training: Training, run: Run) -> None:
    crowded, is_slow = runs_in_training() > CROWD, executor.installed.is_slow
    steps = training.goal // POINTS_PER_CURVE
    seconds = SLOW_SLICE_SECONDS if is_slow else SLICE_SECONDS
    if crowded:
        seconds = CROWD_SECONDS if run.step else CROWD_FIRST_SECONDS
    else:  # the first slices are short, since that is where the curves change fastest
        steps = min(steps, run.step)
    until = min(run.step + max(steps, 1), training.goal)
    sampled = crowded or is_slow or run.network.parameters.size > LARGE_NETWORK
    start = replace(run, scores=run.scores[-1:], checkpoints=())
    try:
        later = await executor.compute(scored_slice, start, until, seconds, training.goal, sampled)
        filling = sum(each.run.size for each in RUNS.in_use()) > RUNS.capacity / 2
        training.run = run.extended(later, SCANT_BYTES if filling else AMPLE_BYTES)
        training.failed = False
        RUNS.make_room()
    except Exception:
        log.exception("A slice of training failed")
        training.failed = True
    finally:
        training.last_turn = time.monotonic()
        _in_hand.remove(run)
    for _worker in range(executor.installed.workers):
        keep_training()
