"""Choosing the marks that make up the digit, and dropping specks and clutter."""

import numpy as np
from PIL import Image

from neuron_lab.pictures.morphology import grow
from neuron_lab.pictures.paper import peak_level
from nncore.floats import Array

FAINTEST = 12  # of 255
CELLS = 134  # marks are traced on a grid this fine, which also joins a line across small breaks
SMALLEST = 0.025  # of the picture's longer side; anything less is dust


def noise_level(contrast: Array) -> float:
    """The contrast that the paper's own grain can reach."""
    sample = contrast[::3, ::3].astype(np.int16)
    # Most pixels are paper, except around a blurred close-up. But blur is smooth, and grain is not.
    bends = np.diff(sample.ravel(), 2)
    grain = min(np.quantile(sample, 0.55), np.median(np.abs(bends)))
    return float(np.clip(7 * grain, FAINTEST, 60))


def keep_digit(contrast: Array, noise: float) -> Array:
    """The same bytes (H, W), with 0 everywhere but on the main mark and those that go with it."""
    digit = _marks_above(contrast, max(noise, 0.22 * peak_level(contrast)), noise)
    if edges_touched(digit):
        # A shadow or a line may tie the digit to the edge. If it is fainter, it can be cut away.
        for share in (0.45, 0.7):
            floor = max(noise, share * peak_level(digit))
            freed = _marks_above(digit * (digit > floor), floor, noise)
            if not edges_touched(freed) and np.sum(freed > 0) > 0.7 * np.sum(digit > floor):
                return freed
    return digit


def edges_touched(image: Array) -> int:
    return sum(bool(edge.any()) for edge in (image[0], image[-1], image[:, 0], image[:, -1]))


def _marks_above(contrast: Array, floor: float, noise: float) -> Array:
    cell = -(-max(contrast.shape) // CELLS)
    padded = np.pad(contrast, [(0, -side % cell) for side in contrast.shape])
    coarse = np.max([padded[i::cell, j::cell] for i in range(cell) for j in range(cell)], axis=0)
    labels = label_marks(coarse > floor)
    if not labels.any():
        return np.zeros_like(contrast)
    chosen = np.concatenate([[False], _choose(coarse, labels, noise)])[labels]
    height, width = contrast.shape
    mask = Image.fromarray(grow(chosen, 1)).resize(padded.shape[::-1], Image.Resampling.NEAREST)
    digit = contrast * np.asarray(mask)[:height, :width]
    return digit * (digit > 0.7 * floor)


def _choose(coarse: Array, labels: Array, noise: float) -> Array:
    """A flag for each mark."""
    places = np.argwhere(labels)
    index, values = labels[labels > 0] - 1, coarse[labels > 0].astype(float)
    count, shape = labels.max(), np.array(labels.shape)
    low, high = mark_boxes(labels)
    size, mass = (high - low).max(axis=1), np.bincount(index, values)
    level = np.bincount(index, values**2) / mass
    at_edge = (low == 0).any(axis=1) | (high == shape).any(axis=1)
    off_centre = np.bincount(index, np.hypot(*(places / shape - 0.5).T)) / np.bincount(index)

    # A digit is long, strong and near the middle. Clutter usually comes in from an edge.
    score = size * level * np.exp(-((off_centre / 0.4) ** 2)) * np.where(at_edge, 0.2, 1)
    score *= (level > 1.4 * noise) & (size > np.where(at_edge, 0.2, SMALLEST) * shape.max())
    score *= ~at_edge | (off_centre < 0.48)  # a table's rim, and not a tightly cropped 0
    if not score.any():
        return np.zeros(count, bool)
    main = int(np.argmax(score))
    fits = (level > 0.45 * level[main]) & (~at_edge | at_edge[main] | (size < size[main]))
    # Other digits stay, near or in line, so that the reader can say that there are several.
    in_line = np.abs(low + high - low[main] - high[main]).min(axis=1) < 0.6 * size[main]
    twin = in_line & (np.abs(np.log(size / size[main])) < 0.4) & (score > 0) & ~at_edge
    chosen = (np.arange(count) == main) | (fits & twin)
    for _ in range(8):  # a faint line may be broken into a chain of pieces
        start, end = low[chosen].min(axis=0), high[chosen].max(axis=0)
        extent, total = (end - start).max(), mass[chosen].sum()
        gap = np.maximum(np.maximum(start - high, low - end), 0).max(axis=1)
        piece = (gap <= 0.3 * extent) & (size > 0.2 * extent) & (mass > 0.04 * total)
        crumb = (gap <= 0.08 * extent) & (size > 0.08 * extent) & (mass > 0.015 * total)
        neighbour = (gap <= 1.5 * extent) & (score > 0.35 * score[main]) & ~at_edge
        chosen |= fits & (piece | crumb | neighbour)
    return chosen


def mark_boxes(labels: Array) -> tuple[Array, Array]:
    """Each mark's first row and column, and those just past its last. Both are (marks, 2)."""
    places, index = np.argwhere(labels), labels[labels > 0] - 1
    low, high = np.full((labels.max(), 2), labels.size), np.zeros((labels.max(), 2), int)
    np.minimum.at(low, index, places)
    np.maximum.at(high, index, places + 1)
    return low, high


def label_marks(mask: Array) -> Array:
    """0 on the ground, and 1, 2, … on each set of pixels that touch, if only at a corner."""
    padded = np.pad(mask, 1)
    flat, width = padded.ravel(), padded.shape[1]
    inked = np.flatnonzero(flat)
    pairs = [(inked[flat[inked + step]], step) for step in (1, width - 1, width, width + 1)]
    first = np.concatenate([start for start, _ in pairs])
    second = np.concatenate([start + step for start, step in pairs])
    root = np.arange(flat.size)
    while not np.array_equal(a := root[first], b := root[second]):
        np.minimum.at(root, np.maximum(a, b), np.minimum(a, b))
        while not np.array_equal(above := root[root[inked]], root[inked]):
            root[inked] = above
    labels = np.zeros(flat.size, int)
    labels[inked] = np.unique(root[inked], return_inverse=True)[1] + 1
    return labels.reshape(padded.shape)[1:-1, 1:-1]
