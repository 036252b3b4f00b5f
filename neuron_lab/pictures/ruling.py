"""Removing the lines of ruled and squared paper, which are straight and cross the whole sheet."""

import numpy as np
from PIL import Image, ImageDraw

from neuron_lab.pictures.morphology import close_dark, slide
from neuron_lab.pictures.paper import peak_level
from nncore.floats import Array

STEEPEST = 0.27  # a slope of 15°
SAMPLES = 24  # places at which a candidate line is looked at


def remove_ruling(contrast: Array) -> Array:
    """The same bytes (H, W), without the lines."""
    peak = peak_level(contrast)
    kept = _remove_level_lines(_remove_level_lines(contrast, peak).T, peak).T
    # A stroke that enters a line and leaves on the other side ran through it.
    bridged = np.maximum(close_dark(kept, 3, axes=(0,)), close_dark(kept, 3, axes=(1,)))
    return np.minimum(contrast, bridged)


def _remove_level_lines(contrast: Array, peak: int) -> Array:
    """On a line, keep only what is too tall or too strong to be that line."""
    contrast = np.ascontiguousarray(contrast)
    tall = ~close_dark(~contrast, 4, axes=(0,))
    thin = contrast - tall
    lines = _find_lines(thin, tall, peak)
    return np.where((lines > 0) & (thin < np.float32(1.4) * lines + 4), tall, contrast)


def _find_lines(thin: Array, tall: Array, peak: int) -> Array:
    """The roughly level lines, each painted with its own strength. Each has its own slope too."""
    height, width = thin.shape
    reach = int(STEEPEST * width / 2) + 1
    along = _sample_lines(thin, reach)
    floor = int(np.clip(max(0.1 * peak, 5 * np.median(thin[::3, ::3])), 5, 255))
    seen = along > floor
    hits = seen.sum(axis=0, dtype=np.uint8)
    # A few lines must run from edge to edge, if perhaps behind the digit.
    # Many may stop short, as on a sheet on a table.
    spans = (seen | (_sample_lines(tall, reach) > peak // 2)).sum(axis=0, dtype=np.uint8)
    many = _count_runs(hits.max(axis=0) >= 0.6 * SAMPLES) >= 5
    fits = (hits >= 0.5 * SAMPLES) & (spans >= (0.55 if many else 0.85) * SAMPLES)
    found = fits.any(axis=0)
    rows = np.flatnonzero(found)
    best = np.argmax(along[:, :, rows].sum(axis=0, dtype=np.uint16) * fits[:, rows], axis=0)
    levels = np.sort(along[:, best, rows], axis=0)[int(SAMPLES * 0.7)]
    if _count_runs(found) < 3 and levels.max(initial=0) > 0.7 * peak:
        return np.zeros_like(thin)  # as strong as anything here: the bar of a 4 or a 7
    # A short line much stronger than the rest of the ruling is a stroke of the digit.
    short = hits[best, rows] < 0.85 * SAMPLES
    if short.any():
        levels[short] = np.minimum(levels[short], np.quantile(levels, 0.75))

    lines = Image.new("L", (width, height))
    pen = ImageDraw.Draw(lines)
    for level, row, rise in sorted(zip(levels, rows - reach, best - reach, strict=True)):
        pen.line([(0, row - rise), (width, row + rise)], fill=int(level), width=5)
    return np.asarray(lines)


def _sample_lines(image: Array, reach: int) -> Array:
    """The image along every candidate line, as [sample, rise + reach, row + reach].

    A line has its row in the middle of the image, and gains its rise from there to the right edge.
    """
    height, width = image.shape
    x = np.linspace(0, width - 1, SAMPLES).astype(int)
    columns = np.pad(image[:, x].T, ((0, 0), (2 * reach + 1, 2 * reach + 1)))
    columns = slide(columns, 1, 1, np.maximum)  # a line may wander by a pixel
    windows = np.lib.stride_tricks.sliding_window_view(columns, height + 2 * reach, axis=1)
    starts = reach + np.round(np.outer(2 * x / width - 1, np.arange(-reach, reach + 1)))
    return windows[np.arange(SAMPLES)[:, np.newaxis], starts.astype(int)]


def _count_runs(flags: Array) -> int:
    return int(flags[0] + np.sum(flags[1:] & ~flags[:-1]))
