"""Train the digit reader that the app ships, assets/reader.npz. No test set is opened."""

import argparse
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from neuron_lab.mnist import load_mnist
from neuron_lab.paths import ASSETS
from nncore.augment import distort
from nncore.floats import Array
from nncore.losses import one_hot
from nncore.network import Network, accuracy, random_network
from nncore.preprocessing import centre_drawing, pen_trail
from nncore.storage import save_network
from nncore.training import TrainConfig, training_steps
from scripts.non_digits import non_digits
from scripts.pendigits import PenDigit, load_pendigits

SIZES = (784, 512, 256, 128, 10)
EPOCHS = 280
BATCH = 256
RATE = 0.002
DECAY = 0.05
STRENGTH = (1.2, 0.6)  # of the distortion, at the first step and at the last
PENS = (2.0, 2.9)  # each pen digit is drawn once with each width
NON_DIGIT_SHARE = 0.04
VALIDATION_IMAGES = 10_000
VALIDATION_WRITERS = range(25, 31)


class Examples(NamedTuple):
    """Images (N, 784) from 0 to 1, and labels (N,)."""

    images: Array
    labels: Array


def pen_examples(digits: list[PenDigit], pen: float) -> Examples:
    images = [centre_drawing(pen_trail(digit.strokes), pen=pen).ravel() for digit in digits]
    return Examples(np.array(images), np.array([digit.label for digit in digits]))


def gather(pendigits: Path | None, validate: bool) -> tuple[Examples, dict[str, Examples]]:
    """What to train on, and the named sets that are held out of it."""
    images, labels = load_mnist("train")
    images = images / np.float32(255)
    kept = len(images) - VALIDATION_IMAGES * validate
    parts = [Examples(images[:kept], labels[:kept])]
    held_out = {"MNIST": Examples(images[kept:], labels[kept:])} if validate else {}
    if pendigits:
        digits = load_pendigits(pendigits, "train")
        if validate:
            held_out["pen"] = pen_examples(
                [d for d in digits if d.writer in VALIDATION_WRITERS], 2.5
            )
            digits = [d for d in digits if d.writer not in VALIDATION_WRITERS]
        parts += [pen_examples(digits, pen) for pen in PENS]
    return Examples(*map(np.concatenate, zip(*parts, strict=True))), held_out


def vary_ink(images: Array, rng: np.random.Generator) -> Array:
    """Bolder or finer lines. This also undoes the blur that distortion leaves."""
    floor = rng.uniform(0, 0.3, (len(images), 1)).astype(np.float32)
    gain = rng.uniform(0.9, 1.6, (len(images), 1)).astype(np.float32) / (1 - floor)
    return np.clip((images - floor) * gain, 0, 1)


def train_reader(
    network: Network, examples: Examples, epochs: int, rng: np.random.Generator
) -> Iterator[int]:
    """Train in place with Adam, yielding the count of epochs done after each."""
    others = non_digits(examples.images, int(NON_DIGIT_SHARE * len(examples.images)), rng)
    images = np.concatenate([examples.images, others])
    targets = np.concatenate(
        [one_hot(examples.labels, 10), np.full((len(others), 10), 0.1)], dtype=np.float32
    )
    config = TrainConfig("adam", 0, batch=BATCH)
    optimiser, per_epoch = config.new_optimiser(), config.steps_per_epoch(len(images))

    def share_done() -> float:
        return optimiser.steps / (epochs * per_epoch)

    def augment(x: Array, _rng: np.random.Generator) -> Array:
        strength = STRENGTH[0] + (STRENGTH[1] - STRENGTH[0]) * share_done() ** 2
        return vary_ink(distort(x, rng, strength), rng)

    def shuffle(_epoch: int) -> Array:
        return rng.permutation(len(images))

    steps = training_steps(
        network, optimiser, images, targets, config, augment=augment, shuffle=shuffle
    )
    for epoch in range(epochs):
        for _ in islice(steps, per_epoch):
            network.parameters *= 1 - optimiser.rate * DECAY
            optimiser.rate = RATE * min(share_done() / 0.02, 1 - share_done())
        # Unused weights decay towards subnormal floats, which many processors crawl through.
        network.parameters *= np.abs(network.parameters) > 1e-12
        yield epoch + 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pendigits", type=Path, help="the folder of pendigits-orig-train.gz")
    parser.add_argument("--validate", action="store_true", help="hold out digits, and score them")
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="default: assets/reader.npz, unless validating")
    options = parser.parse_args()
    out = options.out or (None if options.validate else ASSETS / "reader.npz")

    start, rng = time.perf_counter(), np.random.default_rng(options.seed)
    # With one thread, the order of each sum does not depend on the count of cores.
    with threadpool_limits(1):
        examples, held_out = gather(options.pendigits, options.validate)
        network = random_network(SIZES, rng, dtype=np.float32)
        for epoch in train_reader(network, examples, options.epochs, rng):
            if epoch % 10 == 0 or epoch == options.epochs:
                scores = [f"{name} {accuracy(network, *e):.2%}" for name, e in held_out.items()]
                print(f"epoch {epoch}, {time.perf_counter() - start:.0f} s", *scores, flush=True)
    if out:
        save_network(network, out)
        print(f"Wrote {network} to {out}")


if __name__ == "__main__":
    main()
