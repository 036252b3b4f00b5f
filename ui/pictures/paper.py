"""Telling ink from paper: ink is narrow, while paper, shadows and tables are wide.

Pixels are bytes of shape (3, H, W). Each colour is treated alone, so any ink shows on any paper.
"""

import numpy as np

from nncore.floats import Array
from ui.pictures.morphology import close_dark

# Half the width of the widest line to look for, as shares of the picture's longer side.
RADII = (0.02, 0.05, 0.15)
DARK_INK_ODDS = 1.2


def ink_is_light(pixels: Array) -> bool:
    """Ink is the polarity whose narrow parts account for the most edges with the least area."""

    def evidence(image: Array) -> float:
        narrow = (close_dark(image, _radius(image, RADII[-1])) - image).max(axis=0)
        depth = narrow.astype(np.float32)
        edges = sum(
            np.mean(step * step)
            for step in (depth[2:] - depth[:-2], depth[:, 2:] - depth[:, :-2])
            if step.size
        )
        return float(edges / np.sqrt(depth.mean() + 1))

    return evidence(255 - pixels) > DARK_INK_ODDS * evidence(pixels)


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
    strong = widest > 0.6 * peak_level(widest)
    # The smallest window that still holds the strongest marks leaves the least shadow behind.
    for share in RADII[:-1]:
        contrast = _contrast(image, share, light)
        if np.sum(contrast[strong] > 0.6 * widest[strong]) >= 0.95 * strong.sum():
            return contrast
    return widest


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
