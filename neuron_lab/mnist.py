"""The shipped MNIST digits. Each half is unpacked once per process, on first need."""

import zipfile
from functools import cache
from typing import NamedTuple

import numpy as np

from neuron_lab import paths
from nncore.floats import Array

SAMPLES = 1000


class Digits(NamedTuple):
    """Read-only bytes: images (N, 784) from 0 to 255, and labels (N,)."""

    images: Array
    labels: Array


@cache
def load_mnist(half: str) -> Digits:
    """`half` is "train" (60,000 digits) or "test" (10,000)."""
    with np.load(paths.find_data("mnist.npz", half)) as archive:
        digits = Digits(archive[f"{half}_images"], archive[f"{half}_labels"])
    for array in digits:
        array.flags.writeable = False
    return digits


@cache
def training_samples() -> Digits:
    """The first few, for showing. Unpacking all 60,000 would hold up every learner."""
    parts = []
    with zipfile.ZipFile(paths.find_data("mnist.npz", "samples")) as archive:
        for name, width in (("images", 784), ("labels", 1)):
            with archive.open(f"train_{name}.npy") as stream:
                np.lib.format.read_magic(stream)
                np.lib.format.read_array_header_1_0(stream)
                parts.append(np.frombuffer(stream.read(SAMPLES * width), np.uint8))
    return Digits(parts[0].reshape(SAMPLES, 784), parts[1])


def both_halves() -> tuple[Digits, Digits]:
    """`neuron_lab.load_mnist()`: (X, labels) for training and for testing, with pixels from 0 to 1."""
    train, test = (
        Digits(half.images / np.float32(255), half.labels.astype(int))
        for half in map(load_mnist, ("train", "test"))
    )
    return train, test
