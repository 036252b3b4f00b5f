"""The end of the exercises: a network of the learner's own functions learns MNIST and reads a digit."""

import time
from collections.abc import Mapping
from typing import Any

import numpy as np

from neuron_lab.mnist import load_mnist
from nncore.floats import Array

OWN_READER = "own_reader"
NEEDED = ("relu", "forward", "softmax", "read", "accuracy", "backward", "sgd_step", "train_epoch")
HIDDEN, RATE, BATCH, EPOCHS = 64, 0.15, 25, 1
CHUNK, SLICE_SECONDS = 500, 0.4


class OwnReader:
    """It only draws the first weights and hands over the data. All arithmetic is the learner's."""

    def __init__(self, functions: Mapping[str, Any]) -> None:
        self.own, rng = functions, np.random.default_rng(0)
        first, second = (
            rng.normal(0, (2 / n) ** 0.5, (n, m)) for n, m in ((784, HIDDEN), (HIDDEN, 10))
        )
        self.params = [
            a.astype(np.float32) for a in (first, np.zeros(HIDDEN), second, np.zeros(10))
        ]
        self.order = np.concatenate([rng.permutation(60_000) for _epoch in range(EPOCHS)])
        self.seen, self.accuracy = 0, 0.0

    def __call__(self, image: Array) -> list[Any]:
        """Train a little more. Gives the share done, the accuracy, the digit and ten probabilities."""
        if self.seen < len(self.order):
            self._train(time.perf_counter() + SLICE_SECONDS)
        digit, _probability = self.own["read"](image, *self._network())
        return [self.seen / len(self.order), self.accuracy, digit, self._outputs(image.ravel())]

    def _train(self, deadline: float) -> None:
        images, labels = load_mnist("train")
        while True:
            rows = self.order[self.seen : self.seen + CHUNK]
            x, t = images[rows] / np.float32(255), np.eye(10, dtype=np.float32)[labels[rows]]
            rate = RATE * min(1, 3 * (1 - self.seen / len(self.order)))  # it settles at the end
            self.params = self.own["train_epoch"](x, t, self.params, rate, BATCH)
            self.seen += len(rows)
            if self.seen == len(self.order) or time.perf_counter() > deadline:
                break
        # While it trains, a sample of the test set is enough to watch.
        images, labels = (
            a[: None if self.seen == len(self.order) else CHUNK] for a in load_mnist("test")
        )
        self.accuracy = self.own["accuracy"](self._outputs(images / np.float32(255)), labels)

    def _network(self) -> tuple[Any, ...]:
        return list(self.params[::2]), list(self.params[1::2]), self.own["relu"]

    def _outputs(self, x: Array) -> Any:
        return self.own["softmax"](self.own["forward"](x, *self._network()))
