"""The first few training images, for showing."""

import zipfile
from functools import cache

import numpy as np

from neuron_lab.mnist import Digits
from neuron_lab.paths import ASSETS

SAMPLES = 1000


@cache
def training_samples() -> Digits:
    """Unpacking all 60,000 would hold up every learner, so that is left to the workers."""
    parts = []
    with zipfile.ZipFile(ASSETS / "mnist.npz") as archive:
        for name, width in (("images", 784), ("labels", 1)):
            with archive.open(f"train_{name}.npy") as stream:
                np.lib.format.read_magic(stream)
                np.lib.format.read_array_header_1_0(stream)
                parts.append(np.frombuffer(stream.read(SAMPLES * width), np.uint8))
    return Digits(parts[0].reshape(SAMPLES, 784), parts[1])
