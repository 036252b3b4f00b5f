"""Training on images of digits, in a way that can be broken off and taken up again."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from nncore.backprop import network_loss
from nncore.distortion import distort
from nncore.floats import Array
from nncore.network import Network, forward
from nncore.optimisers import Optimiser
from nncore.training import mini_batches, train_step


def train_digits(
    network: Network,
    optimiser: Optimiser,
    images: Array,
    labels: Array,
    batch_size: int,
    seed: int,
    distortion: float = 0,
) -> Iterator[int]:
    """Train in place on bytes (N, 784) without end, yielding the count of steps after each.

    All chance comes from the seed and that count, so a pause changes nothing.
    """
    targets = np.eye(10, dtype=np.float32)
    steps_per_epoch = math.ceil(len(images) / batch_size)
    for epoch in itertools.count(optimiser.steps // steps_per_epoch):
        batches = mini_batches(len(images), batch_size, np.random.default_rng([seed, 1, epoch]))
        for rows in batches[optimiser.steps % steps_per_epoch :]:
            x = images[rows] / np.float32(255)
            if distortion:
                x = distort(x, np.random.default_rng([seed, 2, optimiser.steps]), distortion)
            train_step(network, optimiser, x, targets[labels[rows]])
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
