"""The shipped MNIST digits. Each half is unpacked once per process, on first need."""

from functools import cache
from typing import NamedTuple

import numpy as np

from neuron_lab.paths import ASSETS
from nncore.floats import Array


class Digits(NamedTuple):
    """Read-only bytes: images (N, 784) from 0 to 255, and labels (N,)."""

    images: Array
    labels: Array


@cache
def load_mnist(half: str) -> Digits:
    """`half` is "train" (60,000 digits) or "test" (10,000)."""
    with np.load(ASSETS / "mnist.npz") as archive:
        digits = Digits(archive[f"{half}_images"], archive[f"{half}_labels"])
    for array in digits:
        array.flags.writeable = False
    return digits
