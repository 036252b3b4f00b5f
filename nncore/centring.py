"""MNIST's frame: a digit 20 pixels on its longer side, its centre of mass at (14, 14) of 28 × 28.

Ink is an array of rows, from 0 (paper) to 1 (ink). Places are (x, y), with y downwards.
"""

import numpy as np

from nncore.floats import Array

FRAME = 28
DIGIT_SIDE = 20
FRAME_CENTRE = 14


def centre_digit(ink: Array) -> Array:
    """Crop, scale and centre ink of any shape as MNIST's makers did. (H, W) → (28, 28)."""
    if not ink.any():
        return np.zeros((FRAME, FRAME), np.float32)
    low, high = ink_box(ink)
    scale = DIGIT_SIDE / (high - low).max()
    offset = -scale * low
    # Moving by whole pixels blurs nothing, so a digit that is already centred stays as it is.
    offset += np.round(FRAME_CENTRE - centre_of_mass(place_ink(ink, scale, offset)))
    return place_ink(ink, scale, offset)


def ink_box(ink: Array) -> tuple[Array, Array]:
    """The top left and bottom right corners of the smallest box around the ink."""
    x, y = np.flatnonzero(ink.any(axis=0)), np.flatnonzero(ink.any(axis=1))
    return np.array([x[0], y[0]]), np.array([x[-1], y[-1]]) + 1


def centre_of_mass(ink: Array) -> Array:
    """(Σ x ink, Σ y ink) / Σ ink, with pixels counted from zero."""
    columns, rows = ink.sum(axis=0), ink.sum(axis=1)
    return np.array([columns @ np.arange(len(columns)), rows @ np.arange(len(rows))]) / rows.sum()


def place_ink(ink: Array, scale: float, offset: Array) -> Array:
    """The frame, with each place p of the ink moved to scale · p + offset. (H, W) → (28, 28)."""
    down = pixel_overlaps(ink.shape[0], scale, offset[1])
    across = pixel_overlaps(ink.shape[1], scale, offset[0])
    return np.minimum(down @ ink @ across.T, 1, dtype=np.float32)


def pixel_overlaps(count: int, scale: float, offset: float) -> Array:
    """How much of each frame pixel is covered by each of `count` moved pixels. (28, count)."""
    edges = scale * np.arange(count + 1) + offset
    covered = np.clip(edges - np.arange(FRAME)[:, np.newaxis], 0, 1)
    return (covered[:, 1:] - covered[:, :-1]).astype(np.float32)
