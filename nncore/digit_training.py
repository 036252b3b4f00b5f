"""Training on images of digits, in a way that can be broken off and taken up again."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nncore.augment import distort
from nncore.floats import Array
from nncore.network import Network, forward, network_loss, random_network
from nncore.optimisers import Optimiser
from nncore.training import mini_batches, train_step


class Recipe(NamedTuple):
    """All that decides how a digit reader's training goes."""

    hidden: tuple[int, ...] = (128,)
    activation: str = "relu"
    optimiser: str = "momentum"
    rate: float = 0.25
    halving: int = 400  # the step by which the rate has fallen to half; 0 keeps it steady
    batch: int = 100
    images: int = 60_000
    distortion: float = 0.0
    seed: int = 0

    @property
    def steps_per_epoch(self) -> int:
        return math.ceil(self.images / self.batch)

    def rate_at(self, step: int) -> float:
        """η / (1 + step / halving): long strides first, then short ones to settle."""
        return self.rate / (1 + step / self.halving) if self.halving else self.rate


def untrained_reader(recipe: Recipe) -> Network:
    """784 pixels in, ten probabilities out, and random weights between."""
    rng = np.random.default_rng(recipe.seed)
    return random_network((784, *recipe.hidden, 10), rng, recipe.activation, dtype=np.float32)


def train_digits(
    network: Network, optimiser: Optimiser, recipe: Recipe, images: Array, labels: Array
) -> Iterator[int]:
    """Train in place on bytes (N, 784) without end, yielding the count of steps after each.

    All chance comes from the seed and that count, so a pause changes nothing.
    """
    targets = np.eye(10, dtype=np.float32)[labels[: recipe.images]]
    for epoch in itertools.count(optimiser.steps // recipe.steps_per_epoch):
        shuffler = np.random.default_rng([recipe.seed, 1, epoch])
        batches = mini_batches(recipe.images, recipe.batch, shuffler)
        for rows in batches[optimiser.steps % recipe.steps_per_epoch :]:
            x = images.take(rows, axis=0) / np.float32(255)
            if recipe.distortion:
                rng = np.random.default_rng([recipe.seed, 2, optimiser.steps])
                x = distort(x, rng, recipe.distortion)
            optimiser.rate = recipe.rate_at(optimiser.steps)
            train_step(network, optimiser, x, targets.take(rows, axis=0))
            yield optimiser.steps


def score_digits(network: Network, images: Array, labels: Array) -> tuple[float, float]:
    """The mean loss and the accuracy on bytes (N, 784), taken 500 rows at a time to save memory."""
    loss, right = 0.0, 0
    for start in range(0, len(images), 500):
        t = labels[start : start + 500]
        trace = forward(network, images[start : start + 500] / np.float32(255))
        loss += len(t) * network_loss(network, trace, t)
        right += int(np.sum(trace.y.argmax(axis=1) == t))
    return loss / len(images), right / len(images)
