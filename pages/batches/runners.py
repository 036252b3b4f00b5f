"""The race's timings: each batch size reads the whole test set in a worker, on its own clock."""

import math
import sys
import time
from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from neuron_lab.mnist import load_mnist
from neuron_lab.reader import shipped_network
from neuron_lab.reader.scoring import TEST_IMAGES, digit_inputs
from neuron_lab.runs.background import Background
from neuron_lab.runs.executor import compute
from neuron_lab.runs.store import Store
from nncore.floats import Array
from nncore.metrics import batch_scores, without_softmax
from pages.batches.settings import USUAL_BATCH, Learner

STANDARD_SIZES = (1, 10, 100, 1000, TEST_IMAGES)
SLICE = 50  # the clock is read after this many images, or after one larger batch
REMEMBERED = 16
TICK = 1 / 64 if sys.platform == "win32" else 0  # of the processor clock, in seconds


class Runner(NamedTuple):
    size: int
    stride: int
    splits: list[float]  # the seconds after each stride of images
    answers: Array
    right: int

    @property
    def seconds(self) -> float:
        return self.splits[-1]

    def done_by(self, clock: float) -> int:
        return min(self.stride * bisect_right(self.splits, clock), TEST_IMAGES)

    def begun_by(self, clock: float) -> float:
        """With the batch under way counted by the share of its time that has passed."""
        images = np.minimum(self.stride * np.arange(len(self.splits) + 1), TEST_IMAGES)
        return float(np.interp(clock, [0, *self.splits], images))


def run(size: int) -> Runner:
    """For a worker. A first stride off the clock brings the weights into the cache."""
    network, stride = without_softmax(shipped_network()), size * math.ceil(SLICE / size)

    def timed(start: int) -> tuple[Array, float]:
        x = digit_inputs(start, start + stride)
        stopwatch, processor = time.perf_counter(), time.thread_time()
        scores = batch_scores(network, x, size)
        # A stopwatch is exact but counts others' work. The processor clock can be a tick short.
        return scores, min(time.thread_time() - processor + TICK, time.perf_counter() - stopwatch)

    timed(0)
    scores, seconds = zip(*map(timed, range(0, TEST_IMAGES, stride)), strict=True)
    answers = np.concatenate(scores).argmax(axis=1).astype(np.uint8)
    right = int(np.sum(answers == load_mnist("test").labels))
    return Runner(size, stride, np.cumsum(seconds).tolist(), answers, right)


Race = dict[int, Runner]
Timings = dict[int, Background[Runner]]


def _timing(size: int) -> Background[Runner]:
    return Background(lambda: compute(run, size))


# Every tab starts with these, so a class that opens the scene runs one race between them.
_opening = {size: _timing(size) for size in (*STANDARD_SIZES, USUAL_BATCH)}
_races: Store[Timings] = Store(256, seconds=3600)


def _timings_of(state: Learner) -> Timings:
    """The standard sizes, the last few that this tab tried, and its present one."""
    known, own = _races.get(state.token) or _opening, state.settings.batch
    tried = [size for size in known if size not in STANDARD_SIZES and known[size].started]
    timings = {size: known[size] for size in (*STANDARD_SIZES, *tried[-REMEMBERED:])}
    timings[own] = known.get(own) or _timing(own)
    _races.put(state.token, timings)
    return timings


def race_of(state: Learner) -> Race:
    """The sizes that have been timed."""
    return {size: timing.result for size, timing in _timings_of(state).items() if timing.result}


def is_timed(state: Learner) -> bool:
    return all(timing.result for timing in _timings_of(state).values())


def keep_timing(state: Learner) -> None:
    """One size at a time, so that a drag across many sizes cannot fill the workers' queue."""
    if waiting := [timing for timing in _timings_of(state).values() if not timing.result]:
        waiting[0].start()


def time_again(state: Learner) -> None:
    if is_timed(state):
        _races.put(state.token, {size: _timing(size) for size in STANDARD_SIZES})
