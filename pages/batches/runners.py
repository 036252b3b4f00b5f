"""The race's state: each batch size reads the whole test set, a slice at a time, on its own clock."""

import asyncio
import math
from dataclasses import dataclass, field

import numpy as np

from nncore.floats import Array
from pages.batches.settings import Learner
from ui.mnist import load_mnist
from ui.scoring import TEST_IMAGES, timed_scores
from ui.store import Store
from ui.workers import LONG

STANDARD_SIZES = (1, 10, 100, 1000, TEST_IMAGES)
SLICE = 250
REMEMBERED = 16


@dataclass
class Runner:
    size: int
    marks: list[tuple[float, int]] = field(default_factory=lambda: [(0.0, 0)])  # seconds, images
    answers: Array = field(default_factory=lambda: np.zeros(TEST_IMAGES, np.uint8))
    right: int = 0

    @property
    def seconds(self) -> float:
        return self.marks[-1][0]

    @property
    def done(self) -> int:
        return self.marks[-1][1]

    @property
    def finished(self) -> bool:
        return self.done == TEST_IMAGES

    def done_by(self, clock: float) -> int:
        return max(images for seconds, images in self.marks if seconds <= clock)


Race = dict[int, Runner]
_races: Store[Race] = Store(256, seconds=3600)


def race_of(state: Learner) -> Race:
    """Every size that this tab has timed, and those that it is about to."""
    race = _races.get(state.token) or {size: Runner(size) for size in STANDARD_SIZES}
    own = state.settings.batch
    tried = [size for size in race if size not in (*STANDARD_SIZES, own) and race[size].finished]
    race = {size: race[size] for size in (*STANDARD_SIZES, *tried[-REMEMBERED:])} | {
        own: race.get(own) or Runner(own)
    }
    _races.put(state.token, race)
    return race


def is_over(race: Race) -> bool:
    return all(runner.finished for runner in race.values())


def clock_of(race: Race) -> float:
    """The moment up to which every size has been timed."""
    return min((r.seconds for r in race.values() if not r.finished), default=math.inf)


def read_slice(start: int, size: int) -> tuple[Array, int, float]:
    """For a worker: a few whole batches. Returns the answers, how many are right, and the seconds."""
    stop = min(start + size * math.ceil(SLICE / size), TEST_IMAGES)
    scores, seconds = timed_scores(start, stop, size)
    answers = scores.argmax(axis=1)
    return answers, int(np.sum(answers == load_mnist("test").labels[start:stop])), seconds


def rehearse() -> None:
    """For a worker: load the images and the network."""
    read_slice(0, SLICE)


async def _run_slice(runner: Runner) -> None:
    start = runner.done
    answers, right, seconds = await LONG.run(read_slice, start, runner.size)
    if runner.done == start:  # a reconnected tab may have run this slice meanwhile
        runner.answers[start : start + len(answers)] = answers
        runner.right += right
        runner.marks.append((runner.seconds + seconds, start + len(answers)))


async def advance(state: Learner) -> None:
    """The next slice goes to whoever has had least time, as if they all ran side by side."""
    race = race_of(state)
    clock = clock_of(race)
    due = (runner for runner in race.values() if runner.seconds == clock and not runner.finished)
    await asyncio.gather(*map(_run_slice, due))
    if is_over(race):
        state.set(playing=False)


def start_race(state: Learner) -> None:
    """Play or pause. After the finish, Play runs it all again."""
    if is_over(race_of(state)):
        _races.pop(state.token)
    state.set(playing=not state.settings.playing)
