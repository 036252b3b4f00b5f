"""Redrawing a cleaned digit as if with MNIST's pen, in the middle of a small square."""

import numpy as np
from PIL import Image

from neuron_lab.pictures.morphology import grow
from nncore.floats import Array
from nncore.preprocessing import DIGIT_SIDE, MNIST_PEN, ink_box

INK_SIDE = 56
INK_DIGIT_SIDE = 40
TRACING_SIDE = 200


def redraw_ink(mask: Array) -> Array:
    """A traced line of any width → bytes (56, 56)."""
    square = Image.new("L", (INK_SIDE, INK_SIDE))
    digit = _resize(_crop(_thicken(mask)) * np.uint8(255), INK_DIGIT_SIDE, Image.Resampling.BOX)
    # An even margin puts two of these pixels in each of MNIST's, with none split.
    square.paste(digit, ((INK_SIDE - digit.width) // 4 * 2, (INK_SIDE - digit.height) // 4 * 2))
    return np.asarray(square)


def trace_ink(cleaned: Array) -> Array:
    """True on the ink. Each stretch of line is cut at half its own height, as pressure varies."""
    cropped = np.pad(_crop(cleaned), 1)
    side = max(TRACING_SIDE, *cropped.shape)
    image = np.asarray(_resize(cropped, side, Image.Resampling.BILINEAR))
    usual = np.quantile(image[image > 0], 0.8)
    return np.pad(_crop(image >= np.maximum(0.5 * grow(image, side // 20), 0.25 * usual)), 1)


def outline_length(mask: Array) -> float:
    """Counting steps along rows and columns overstates an outline by 4 / π on average."""
    return float(np.sum(mask[1:] != mask[:-1]) + np.sum(mask[:, 1:] != mask[:, :-1])) * np.pi / 4


def _thicken(mask: Array) -> Array:
    width, wanted = 2 * mask.sum() / outline_length(mask), 0.9 * MNIST_PEN / DIGIT_SIDE
    # Growing by r adds 2 r to the line's width, and to the digit's size as well.
    radius = max(round((wanted * max(mask.shape) - width) / (2 - 2 * wanted)), 0)
    return grow(np.pad(mask, radius), radius)


def _crop(image: Array) -> Array:
    (left, top), (right, bottom) = ink_box(image)
    return image[top:bottom, left:right]


def _resize(image: Array, longer_side: int, resample: Image.Resampling) -> Image.Image:
    height, width = (max(round(side * longer_side / max(image.shape)), 1) for side in image.shape)
    return Image.fromarray(image).resize((width, height), resample)
