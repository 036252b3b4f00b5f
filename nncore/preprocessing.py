"""MNIST's frame: a digit 20 pixels on its longer side, its centre of mass at (14, 14) of 28 × 28.

Ink is an array of rows, from 0 (paper) to 1 (ink). Places are (x, y), with y downwards.

A stroke is a list of (x, y) on a pad that runs from 0 to 1, with y downwards.
Ink, where there is any, is a square image that lies under the strokes and fills the pad.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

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


Strokes = Sequence[ArrayLike]

MNIST_PEN = 2.5  # the usual width of a line in MNIST, in pixels
PAD_PEN = 0.05  # the width of the pen on the pad, as a share of the pad's side
TRAIL_DOTS = 500


def pen_trail(strokes: Strokes) -> Array:
    """Dots evenly spaced along the strokes, however fast the pen moved. At most (500, 2)."""
    lines = [line for line in (np.asarray(s, float).reshape(-1, 2) for s in strokes) if len(line)]
    if not lines:
        return np.zeros((0, 2))
    points = np.concatenate(lines)
    ends = np.cumsum([len(line) for line in lines]) - 1
    steps = np.hypot(*(points[1:] - points[:-1]).T)
    steps[ends[:-1]] = 0  # the pen is in the air from one stroke to the next
    travelled = np.concatenate([[0], np.cumsum(steps)])
    spacing = max(np.ptp(points, axis=0).max() / 30, travelled[-1] / TRAIL_DOTS, 1e-6)
    stops = np.arange(0, travelled[-1], spacing)
    dots = np.column_stack([np.interp(stops, travelled, axis) for axis in points.T])
    trail = np.concatenate([dots, points[ends]])  # a tap has no length, but it has an end
    return trail[np.linspace(0, len(trail) - 1, min(len(trail), TRAIL_DOTS), dtype=int)]


def draw_trail(trail: Array, pen: float) -> Array:
    """Ink on each pixel within half a pen of a dot, with a soft edge. In pixels → (28, 28)."""
    middles = np.arange(FRAME, dtype=np.float32) + 0.5
    across, down = (trail.T.astype(np.float32)[:, :, np.newaxis] - middles) ** 2
    squares = down[:, :, np.newaxis] + across[:, np.newaxis, :]
    return np.clip(pen / 2 + 0.5 - np.sqrt(squares.min(axis=0, initial=np.inf)), 0, 1)


def draw_frame(trail: Array, ink: Array | None, scale: float, offset: Array, pen: float) -> Array:
    """The trail over the ink, with each place p of the pad moved to scale · p + offset."""
    image = draw_trail(scale * trail + offset, pen)
    return image if ink is None else np.maximum(image, place_ink(ink, scale / len(ink), offset))


def centre_drawing(trail: Array, ink: Array | None = None, pen: float = MNIST_PEN) -> Array:
    """Scale the path first and draw it afterwards, so small and large digits get the same pen."""
    if not len(trail):
        return centre_digit(np.zeros((1, 1)) if ink is None else ink)
    places = trail
    if ink is not None and ink.any():
        places = np.vstack([trail, np.array(ink_box(ink)) / len(ink)])
    low, high = places.min(axis=0), places.max(axis=0)
    # The pen's width and its soft edge count towards the 20 pixels. A dot stays a dot.
    scale = (DIGIT_SIDE - pen - 0.5) / max((high - low).max(), PAD_PEN)
    offset = FRAME / 2 - scale * (low + high) / 2
    offset += FRAME_CENTRE - centre_of_mass(draw_frame(trail, ink, scale, offset, pen))
    return draw_frame(trail, ink, scale, offset, pen)


def shrink_drawing(trail: Array, ink: Array | None = None) -> Array:
    """No centring: the whole pad, merely shrunk to 28 × 28."""
    return draw_frame(trail, ink, FRAME, np.zeros(2), PAD_PEN * FRAME)
