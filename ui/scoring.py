"""The shipped network's results on the MNIST test set, worked out once per process for everyone."""

import io
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache

import numpy as np

from nncore.estimates import example_losses
from nncore.floats import Array
from nncore.network import Network
from nncore.probabilities import softmax
from nncore.scoring import batch_scores, confusion_matrix, without_softmax
from ui.mnist import load_mnist
from ui.paths import ASSETS
from ui.reader import shipped_network
from ui.workers import LONG

TEST_IMAGES = 10_000
SLICE = 1000
POLL_MILLISECONDS = 100

# The opening lines of a script that comes with `script_files`.
SCRIPT_OPENING = """
network = load_network("reader.npz")
digits = np.load("test_digits.npz")  # MNIST, by Y. LeCun, C. Cortes and C. J. C. Burges
x, labels = digits["images"] / np.float32(255), digits["labels"]
"""


@dataclass(frozen=True, eq=False)  # hashed by identity, so that it can be a cache key
class Scored:
    """The images scored so far, one row each."""

    images: Array
    labels: Array
    probabilities: Array
    answers: Array
    losses: Array
    confusion: Array

    @classmethod
    def of(cls, images: Array, labels: Array, scores: Array) -> "Scored":
        # In float32, the surest answers would all tie at a probability of 1 and a loss of 0.
        a, answers = scores.astype(np.float64), scores.argmax(axis=1)
        confusion = confusion_matrix(labels, answers, 10)
        return cls(images, labels, softmax(a), answers, example_losses(a, labels), confusion)

    @property
    def count(self) -> int:
        return len(self.labels)

    @property
    def complete(self) -> bool:
        return self.count == TEST_IMAGES


def digit_inputs(start: int, stop: int) -> Array:
    """Those test images as rows of 784 numbers from 0 to 1."""
    return load_mnist("test").images[start:stop] / np.float32(255)


@cache
def _scorer() -> Network:
    """Made once, so that copying the weights is not timed with every slice."""
    return without_softmax(shipped_network())


def timed_scores(start: int, stop: int, batch_size: int) -> tuple[Array, float]:
    """For a worker: the scores of those test images, and the processor seconds that they took."""
    network, x = _scorer(), digit_inputs(start, stop)
    started = time.thread_time()  # unlike a stopwatch, it leaves out other learners' work
    scores = batch_scores(network, x, batch_size)
    return scores, time.thread_time() - started


class Scoring:
    """Read `so_far` at any time. It grows in the background once `start` has been called."""

    def __init__(self) -> None:
        self.so_far = Scored.of(np.empty((0, 784), np.uint8), np.empty(0, int), np.empty((0, 10)))
        self._thread = ThreadPoolExecutor(1, "scoring")
        self._job: Future[None] | None = None

    def start(self) -> Future[None]:
        """Returns at once. A failed attempt is raised here, and the next call tries again."""
        if self._job is None:
            self._job = self._thread.submit(self._score)
        elif self._job.done() and (error := self._job.exception()):
            self._job = None
            raise error
        return self._job

    def _score(self) -> None:
        images, labels = load_mnist("test")
        slices = []
        for stop in range(SLICE, TEST_IMAGES + 1, SLICE):
            slices.append(LONG.submit(timed_scores, stop - SLICE, stop, SLICE).result()[0])
            self.so_far = Scored.of(images[:stop], labels[:stop], np.concatenate(slices))


SCORING = Scoring()


def keep_scoring(state: object) -> None:
    """The action to repeat until the results are complete."""
    SCORING.start()


@cache
def script_files() -> dict[str, bytes]:
    """The network and the test set, for "Take the code"."""
    digits, packed = load_mnist("test"), io.BytesIO()
    np.savez_compressed(packed, images=digits.images, labels=digits.labels)
    network = (ASSETS / "reader.npz").read_bytes()
    return {"reader.npz": network, "test_digits.npz": packed.getvalue()}
