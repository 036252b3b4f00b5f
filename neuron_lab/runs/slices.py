"""One short slice of training, as a worker process runs it."""

import time
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from neuron_lab.mnist import load_mnist
from neuron_lab.runs.reader import ReaderConfig, pixels
from neuron_lab.runs.run import MAX_WEIGHT, Score
from nncore.metrics import evaluate
from nncore.network import Network
from nncore.optimisers import Optimiser

TRAINING_SECONDS = 0.12  # scoring takes up to as long again
LARGE_NETWORK = 300_000  # weights
SCORED_TRAINING_IMAGES = 2_000


def scored_stride(sizes: Sequence[int]) -> int:
    """A large network is scored on every fourth test image, to keep the slice short."""
    return 4 if sum(n * m for n, m in pairwise(sizes)) > LARGE_NETWORK else 1


def train_slice(
    network: Network, optimiser: Optimiser | None, recipe: ReaderConfig | None, until: int
) -> tuple[Network, Optimiser | None, Score] | None:
    """Train up to step `until` or for as long as a slice lasts, then score. None if it diverged."""
    images, labels = (part[: recipe.images if recipe else None] for part in load_mnist("train"))
    if recipe and optimiser and optimiser.steps < until:
        deadline = time.perf_counter() + TRAINING_SECONDS
        with np.errstate(all="ignore"):
            for _ in recipe.steps(network, optimiser, images, labels):
                if optimiser.steps >= until or time.perf_counter() > deadline:
                    break
        if not np.abs(network.parameters).max() < MAX_WEIGHT:
            return None
    seen = evaluate(
        network, images[:SCORED_TRAINING_IMAGES], labels[:SCORED_TRAINING_IMAGES], pixels
    )
    stride = scored_stride(network.sizes)
    test = load_mnist("test")
    unseen = evaluate(network, test.images[::stride], test.labels[::stride], pixels)
    return network, optimiser, Score(optimiser.steps if optimiser else 0, *seen, *unseen)
