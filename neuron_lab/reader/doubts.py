"""Reasons not to trust an answer. Softmax sums to 1 for any drawing, so shape is checked too."""

from typing import Literal

import numpy as np

from neuron_lab.lesson.language import N_
from nncore.floats import Array

Doubt = Literal["dot", "several", "scribble", "unsure"]

DOUBT_MESSAGES: dict[Doubt, str] = {
    "dot": N_("This looks like a dot, not a digit."),
    "several": N_("This looks like more than one digit. The network reads one at a time."),
    "scribble": N_("This does not look like a digit."),
    "unsure": N_("The network is not sure about this one."),
}

SURE = 0.7  # the least probability that counts as a confident answer
LEVEL = 0.25  # below this top probability, the bars are nearly level
SMALLEST_DIGIT = 0.06  # as a share of the pad's side


def shape_doubt(trail: Array, ink: Array | None, centred: Array) -> Doubt | None:
    """What is wrong with a drawing that is not blank, whichever network reads it."""
    places = trail
    if ink is not None:
        y, x = np.nonzero(ink > 0.4 * ink.max())
        places = np.vstack([trail, np.column_stack([x, y]) / len(ink)])
    width, height = np.ptp(places, axis=0)
    if max(width, height) < SMALLEST_DIGIT:
        return "dot"
    pixel = 0 if ink is None else 1 / len(ink)
    if _tall_groups(places, height, gap=max(0.12 * height, 1.5 * pixel) + pixel) > 1:
        return "several"
    inked = centred > 0.4 * centred.max()
    down, across = _crossings(inked), _crossings(inked.T)
    if width > 2 * height:
        return "several" if across.max() > 2 else "scribble"
    if inked.sum() > 250:
        return "dot" if max(down.max(), across.max()) == 1 else "scribble"
    if np.sum(down > 3) + np.sum(across > 3) > 5:
        return "scribble"
    return None


def _tall_groups(places: Array, height: float, gap: float) -> int:
    """How many tall marks stand side by side. The loose bar of a 5 is not tall."""
    x, y = places[np.argsort(places[:, 0])].T
    starts = np.concatenate([[0], np.flatnonzero(np.diff(x) > gap) + 1])
    heights = np.maximum.reduceat(y, starts) - np.minimum.reduceat(y, starts)
    return int(np.sum(heights > 0.6 * height))


def _crossings(inked: Array) -> Array:
    """How many lines of ink each column cuts."""
    return inked[0] + np.sum(inked[1:] & ~inked[:-1], axis=0)
