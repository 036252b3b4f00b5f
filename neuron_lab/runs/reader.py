"""How a digit reader is put on the training loop."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from neuron_lab.mnist import load_mnist
from neuron_lab.runs.run import Score
from nncore.augment import distort
from nncore.floats import Array
from nncore.metrics import evaluate
from nncore.network import Network, random_network
from nncore.optimisers import Optimiser
from nncore.training import Progress, TrainConfig, training_steps

MAX_HIDDEN_LAYERS = 3
MAX_NEURONS = 512
SCORED_TRAINING_IMAGES = 2_000
SAMPLE_STRIDE = 8  # a sampled score takes every eighth image


def pixels(images: Array) -> Array:
    """Bytes as numbers from 0 to 1."""
    return images / np.float32(255)


def unpack_digits() -> None:
    """For a worker, before its first slice."""
    load_mnist("train")
    load_mnist("test")


def scored_images(images: int, sampled: bool) -> tuple[slice, slice]:
    """Which training images and which test images a score is measured on."""
    stride = SAMPLE_STRIDE if sampled else 1
    return slice(min(images, SCORED_TRAINING_IMAGES // stride)), slice(0, 10_000, stride)


class ReaderConfig(NamedTuple):
    """A digit reader's shape, data and training. Browsers store the fields in this order."""

    hidden: tuple[int, ...] = (128,)
    activation: str = "relu"
    optimiser: str = "momentum"
    rate: float = 0.25
    decay: int = 400
    batch: int = 100
    images: int = 60_000
    distortion: float = 0.0
    seed: int = 0

    @property
    def training(self) -> TrainConfig:
        return TrainConfig(self.optimiser, self.rate, self.decay, self.batch, seed=self.seed)

    @property
    def steps_per_epoch(self) -> int:
        return self.training.steps_per_epoch(self.images)

    def new_network(self) -> Network:
        return random_network((784, *self.hidden, 10), self.seed, self.activation, dtype=np.float32)

    def order(self, epoch: int) -> Array:
        """Shared links depend on this order of the images."""
        return np.random.default_rng([self.seed, 1, epoch]).permutation(self.images)

    def steps(self, network: Network, optimiser: Optimiser) -> Iterator[Progress]:
        images, labels = load_mnist("train")
        return training_steps(
            network,
            optimiser,
            images[: self.images],
            labels[: self.images],
            self.training,
            prepare=pixels,
            augment=partial(distort, strength=self.distortion) if self.distortion else None,
            shuffle=self.order,
        )

    def score(self, network: Network, step: int, sampled: bool) -> Score:
        seen, unseen = (
            evaluate(network, load_mnist(half).images[rows], load_mnist(half).labels[rows], pixels)
            for half, rows in zip(
                ("train", "test"), scored_images(self.images, sampled), strict=True
            )
        )
        return Score(step, *seen, *unseen, sampled)
