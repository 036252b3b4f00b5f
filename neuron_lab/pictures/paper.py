"""Telling ink from paper: ink is narrow, while paper, shadows and tables are wide.

Pixels are bytes of shape (3, H, W). Each colour is treated alone, so any ink shows on any paper.
"""

import numpy as np
from PIL import Image

from neuron_lab.pictures.morphology import close_dark, grow
from nncore.floats import Array

# Half the width of the widest line to look for, as shares of the picture's longer side.
RADII = (0.02, 0.05, 0.15)
DARK_INK_ODDS = 1.2


def ink_is_light(pixels: Array) -> bool:
    """Whether narrow light marks account for the picture's edges better than narrow dark ones."""
    if max(pixels.shape) > 250 and min(pixels.shape[1:]) > 8:
        pixels = np.stack([np.asarray(Image.fromarray(band).reduce(2)) for band in pixels])
    return _dark_ink_evidence(255 - pixels) > DARK_INK_ODDS * _dark_ink_evidence(pixels)


def _dark_ink_evidence(image: Array) -> float:
    """Taking paper for ink cuts shapes out of it, with edges that the picture does not have."""
    real, total = _edges(image), 0.0
    for share in RADII:
        found = _edges(close_dark(image, _radius(image, share)) - image)
        shared = np.minimum(found, real)
        total += max(float(np.sum(shared**2) - 2 * np.sum((found - shared) ** 2)), 0)
    return total


def _edges(image: Array) -> Array:
    down, across = image[:, 1:, 1:], image[:, :-1, :-1]
    corner = image[:, 1:, :-1].astype(np.int16)
    return (np.abs(corner - down) + np.abs(corner - across)).max(axis=0).astype(np.float32)


def flatten_paper(pixels: Array, light: bool, tight: bool = False) -> Array:
    """How far each pixel stands out from the paper around it, in bytes (H, W).

    With `tight`, paper is taken to lie beyond the edges.
    """
    image = 255 - pixels if light else pixels
    if tight:
        framed = np.stack(
            [np.pad(band, 1, constant_values=np.quantile(band, 0.9)) for band in image]
        )
        return _contrast(framed, RADII[-1], light)[1:-1, 1:-1]
    widest = _contrast(image, RADII[-1], light)
    rises = sharpness(widest)
    strong = rises > 0.6 * peak_level(rises)
    # The smallest window that still holds the sharpest marks leaves the least shadow behind.
    for share in RADII[:-1]:
        contrast = _contrast(image, share, light)
        if np.sum(contrast[strong] > 0.6 * widest[strong]) >= 0.97 * strong.sum():
            return contrast
    return widest


def sharpness(contrast: Array) -> Array:
    """How far each pixel rises above the lowest within two pixels of it."""
    return contrast - ~grow(~contrast, 2)


def peak_level(contrast: Array) -> int:
    """The level that the 30 strongest pixels reach, so that one hot pixel does not set it."""
    at_least = np.cumsum(np.bincount(contrast.ravel(), minlength=256)[::-1])
    return 255 - int(np.argmax(at_least >= 30))


def _contrast(image: Array, share: float, light: bool) -> Array:
    paper = close_dark(image, _radius(image, share))
    depth = (paper - image).astype(np.float32)
    if not light:
        # A shadow dims ink and paper alike. The floor keeps a dark table's grain from blowing up.
        brightness = paper.max(axis=0).astype(np.float32)
        depth *= brightness.max() / np.maximum(brightness, 0.5 * brightness.max() + 1)
    blend = (depth.max(axis=0) + depth.mean(axis=0)) / 2
    return np.clip(blend - np.quantile(blend[::3, ::3], 0.3), 0, 255).astype(np.uint8)


def _radius(image: Array, share: float) -> int:
    return max(round(share * max(image.shape)), 2)
