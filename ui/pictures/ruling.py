"""Removing the lines of ruled and squared paper, which are straight and cross the whole sheet."""

import numpy as np
from PIL import Image, ImageDraw

from nncore.floats import Array
from ui.pictures.morphology import close_dark, slide
from ui.pictures.paper import peak_level

STEEPEST = 0.27  # a slope of 15°
SAMPLES = 24  # places at which a candidate line is looked at


def remove_ruling(contrast: Array) -> Array:
    """The same bytes (H, W), without the lines."""
    peak = peak_level(contrast)
    across, down = _ruled_lines(contrast, peak), _ruled_lines(contrast.T, peak).T
    lines = np.maximum(across, down)
    if not lines.any():
        return contrast
    # A crossing of two lines is as dark as both together.
    ceiling = 1.4 * (across.astype(np.float32) + down) + 4
    kept = np.where((lines == 0) | (contrast > ceiling), contrast, 0)
    # A stroke that enters a line and leaves on the other side ran through it.
    bridged = np.maximum(close_dark(kept, 4, axes=(0,)), close_dark(kept, 4, axes=(1,)))
    return np.minimum(contrast, bridged)


def _ruled_lines(contrast: Array, peak: int) -> Array:
    """The roughly level lines, each painted with its own strength. Each has its own slope too."""
    height, width = contrast.shape
    x = np.linspace(0, width - 1, SAMPLES).astype(int)
    reach = int(STEEPEST * width / 2) + 1
    rises = np.arange(-reach, reach + 1)  # from the middle to the right edge
    columns = np.pad(contrast[:, x].T, ((0, 0), (2 * reach + 1, 2 * reach + 1)))
    columns = slide(columns, 1, 1, np.maximum)  # a line may wander by a pixel
    windows = np.lib.stride_tricks.sliding_window_view(columns, height + 2 * reach, axis=1)
    starts = reach + np.round(np.outer(2 * x / width - 1, rises)).astype(int)
    along = windows[np.arange(SAMPLES)[:, np.newaxis], starts]  # (sample, rise, row)
    floor = max(0.12 * peak, 3 * float(np.median(columns[:, 2 * reach : -2 * reach])), 5)
    hits = np.sum(along > np.uint8(min(floor, 255)), axis=0, dtype=np.uint8)

    # A few lines must run from edge to edge. Many may stop short, as on a sheet on a table.
    span = 0.55 if _count_runs(hits.max(axis=0) >= 0.55 * SAMPLES) >= 6 else 0.85
    found = hits.max(axis=0) >= span * SAMPLES
    rows = np.flatnonzero(found)
    best = np.argmax(
        along[:, :, rows].sum(axis=0, dtype=np.uint16) * (hits[:, rows] >= span * SAMPLES), axis=0
    )
    levels = np.sort(along[:, best, rows], axis=0)[int(SAMPLES * 0.65)]
    if _count_runs(found) < 3 and levels.max(initial=0) > 0.7 * peak:
        return np.zeros_like(contrast)  # as strong as anything here: the bar of a 4 or a 7

    lines = Image.new("L", (width, height))
    pen = ImageDraw.Draw(lines)
    for level, row, rise in sorted(zip(levels, rows - reach, rises[best], strict=True)):
        pen.line([(0, row - rise), (width, row + rise)], fill=int(level), width=3)
    return np.asarray(lines)


def _count_runs(flags: Array) -> int:
    return int(flags[0] + np.sum(flags[1:] & ~flags[:-1]))
