"""Drawings that are no digit, from which the reader learns to give no digit a high probability."""

import numpy as np

from nncore.floats import Array
from nncore.preprocessing import FRAME, centre_digit, centre_drawing, ink_box, pen_trail


def scribble(rng: np.random.Generator) -> list[Array]:
    """A zigzag, a tangle or a heap of lines, each too involved to be a digit by chance."""
    kind = rng.integers(3)
    if kind == 0:
        return [rng.random((rng.integers(8, 25), 2))]
    if kind == 1:
        angles = np.linspace(0, 2 * np.pi, 200)[:, None, None] * rng.uniform(1, 6, (2, 3))
        waves = np.sin(angles + rng.uniform(0, 2 * np.pi, (2, 3))) * rng.uniform(0.3, 1, (2, 3))
        return [0.5 + waves.sum(axis=2) / 6]
    return list(rng.random((rng.integers(6, 12), 2, 2)))


def side_by_side(images: Array, rng: np.random.Generator) -> Array:
    """Several (28, 28) digits in a row, as one wide image."""
    parts = []
    for image in images:
        low, high = ink_box(image)
        lifted = np.roll(image[:, low[0] : high[0]], rng.integers(-2, 3), axis=0)
        parts += [lifted, np.zeros((FRAME, rng.integers(1, 8)))]
    return np.hstack(parts)


def non_digits(digits: Array, count: int, rng: np.random.Generator) -> Array:
    """Scribbles, and numbers made of the given (N, 784) digits, in turn. (count, 784)."""
    images = []
    for index in range(count):
        if index % 2:
            chosen = digits[rng.integers(len(digits), size=rng.choice([2, 2, 2, 3]))]
            images.append(centre_digit(side_by_side(chosen.reshape(-1, FRAME, FRAME), rng)))
        else:
            images.append(centre_drawing(pen_trail(scribble(rng)), pen=rng.uniform(1.8, 2.8)))
    return np.reshape(images, (count, -1))
