"""What a network is fed: which rows, their scaled coordinates, and hand-made functions of those."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from nncore.floats import Array

GOLDEN_STEP = (5**0.5 - 1) / 2  # its multiples spread evenly over 0 to 1
FEATURES: dict[str, Callable[[Array, Array], Array]] = {
    "x1": lambda x1, x2: x1,
    "x2": lambda x1, x2: x2,
    "x1x1": lambda x1, x2: x1 * x1,
    "x2x2": lambda x1, x2: x2 * x2,
    "x1x2": lambda x1, x2: x1 * x2,
    "sin1": lambda x1, x2: np.sin(x1),
    "sin2": lambda x1, x2: np.sin(x2),
}


def feature_columns(points: Array, names: Sequence[str]) -> Array:
    """One column for each named feature. (N, 2) → (N, len(names))."""
    return np.column_stack([FEATURES[name](*points.T) for name in names])


class Scaling(NamedTuple):
    """(value − mean) / spread, column by column, so that no unit outweighs another."""

    mean: Array
    spread: Array

    def apply(self, values: Array) -> Array:
        # One wild test value, squared and carried through the layers, could overflow.
        return np.clip((values - self.mean) / self.spread, -100, 100)

    def undo(self, scaled: Array) -> Array:
        return scaled * self.spread + self.mean


def fit_scaling(training_rows: Array) -> Scaling:
    """Mean and standard deviation. Test rows take no part, or they would leak into training."""
    spread = training_rows.std(axis=0)
    varies = (np.ptp(training_rows, axis=0) > 0) & (spread > 0)
    return Scaling(training_rows.mean(axis=0), np.where(varies, spread, 1.0))


def drawn_lots(count: int) -> Array:
    """A number from 0 to 1 for each row: evenly spaced and shuffled, so any share is met."""
    return (np.random.default_rng(0).permutation(count) + 0.5) / count


def held_for_testing(lots: Array, share: float, seed: int) -> Array:
    """True for the rows to keep out of training. If that would be all of them, none is.

    A row's own lot decides, so adding or removing others does not move it to the other side.
    """
    held = (lots + seed * GOLDEN_STEP) % 1 < share
    return held & (not held.all())
