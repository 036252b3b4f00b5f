"""The shipped network's results on the MNIST test set, worked out once per process for everyone."""

import io
import time
from dataclasses import dataclass
from functools import cache

import numpy as np

from neuron_lab.mnist import load_mnist
from neuron_lab.reader import shipped_network
from neuron_lab.runs.background import Background
from neuron_lab.runs.executor import compute, offload
from nncore.activations import softmax
from nncore.floats import Array
from nncore.metrics import batch_scores, confusion_matrix, without_softmax
from nncore.network import Network
from nncore.storage import save_network

TEST_IMAGES = 10_000
SLICE = 1000

# The opening lines of a script that comes with `script_files`.
SCRIPT_OPENING = """
network = load_network("network.npz")
digits = np.load("digits.npz")  # MNIST, by Y. LeCun, C. Cortes and C. J. C. Burges
x, labels = digits["images"] / np.float32(255), digits["labels"]
"""


@dataclass(frozen=True, eq=False)  # hashed by identity, so that it can be a cache key
class Scored:
    """The images scored so far, one row each."""

    images: Array
    labels: Array
    probabilities: Array
    answers: Array
    confusion: Array

    @classmethod
    def of(cls, images: Array, labels: Array, scores: Array) -> Scored:
        # In float32, the surest answers would all tie at a probability of 1.
        y, answers = softmax(scores.astype(np.float64)), scores.argmax(axis=1)
        return cls(images, labels, y, answers, confusion_matrix(labels, answers, 10))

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


class Scoring(Background[Scored]):
    """Read `so_far` at any time. It grows in the background once `start` has been called."""

    def __init__(self) -> None:
        super().__init__(self._score)
        self.so_far = Scored.of(np.empty((0, 784), np.uint8), np.empty(0, int), np.empty((0, 10)))

    async def _score(self) -> Scored:
        images, labels = await offload(load_mnist, "test")
        slices = []
        for stop in range(SLICE, TEST_IMAGES + 1, SLICE):
            slices.append((await compute(timed_scores, stop - SLICE, stop, SLICE))[0])
            self.so_far = Scored.of(images[:stop], labels[:stop], np.concatenate(slices))
        return self.so_far


SCORING = Scoring()


def keep_scoring(state: object) -> None:
    """The action to repeat until the results are complete."""
    SCORING.start()


def script_files(network: Network, images: Array, labels: Array) -> dict[str, bytes]:
    """What `SCRIPT_OPENING` reads."""
    weights, digits = io.BytesIO(), io.BytesIO()
    save_network(network, weights)
    np.savez_compressed(digits, images=images, labels=labels)
    return {"network.npz": weights.getvalue(), "digits.npz": digits.getvalue()}
