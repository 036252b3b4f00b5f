"""Recognising bare paper. Some mark is always the strongest, but it need not be handwriting."""

import numpy as np

from neuron_lab.pictures.marks import edges_touched
from neuron_lab.pictures.morphology import grow
from neuron_lab.pictures.paper import sharpness
from nncore.floats import Array

RIM = 0.1  # of the picture's width and height
SHARP_SIDE = 250  # in a smaller picture even ink has soft edges


def is_bare(flattened: Array, cleaned: Array) -> bool:
    """Whether the marks that were kept are only the rim of a table or an arm's shadow."""
    if not cleaned.any():
        return True
    marks = cleaned > 0.4 * np.quantile(cleaned[cleaned > 0], 0.9)
    return _is_rim(flattened, marks) or _is_shadow(flattened, marks)


def _is_rim(flattened: Array, marks: Array) -> bool:
    """The marks keep to the margin, and more like them run off the picture."""
    places = (np.argwhere(marks) + 0.5) / marks.shape
    inwards = np.minimum(places, 1 - places).min(axis=1)
    cluttered = edges_touched(flattened > 0.4 * np.median(flattened[marks]))
    return bool(cluttered and np.quantile(inwards, 0.8) < RIM)


def _is_shadow(flattened: Array, marks: Array) -> bool:
    """One soft band, from edge to edge."""
    if max(marks.shape) < SHARP_SIDE:
        return False
    marks = grow(~grow(~marks, 2), 2)  # without any ruling that clings to it
    if edges_touched(grow(marks, min(marks.shape) // 16)) < 2:
        return False
    crossings = (np.sum(m[1:] & ~m[:-1], axis=0) + m[0] for m in (marks, marks.T))
    one_band = all(np.mean(count > 1) < 0.15 for count in crossings)
    outline = marks & grow(~marks, 1)
    if not (one_band and outline.any()):
        return False
    rise = np.median(grow(sharpness(flattened), 2)[outline])
    return bool(rise < 0.4 * np.quantile(flattened[marks], 0.8))
