"""Points to learn from: made-up patterns, hand-made features, scaling and the test split.

Each pattern takes (N,) labels and a generator, and returns points (N, 2) and targets (N,).
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from nncore.floats import Array


def from_polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def circle_pattern(labels: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """A disc of class 1 inside a ring of class 0."""
    share, turn = rng.random((2, len(labels)))
    radius = np.where(labels == 1, 2.5 * np.sqrt(share), 3.5 + 1.5 * share)
    return from_polar(radius, 2 * np.pi * turn), labels


def xor_pattern(labels: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """Four clouds. Class 1 is where exactly one coordinate is positive."""
    first = rng.choice([-1, 1], len(labels))
    corners = np.column_stack([first, np.where(labels == 1, -first, first)])
    share, turn = rng.random((2, len(labels)))
    return 3 * corners + from_polar(1.7 * np.sqrt(share), 2 * np.pi * turn), labels


def blobs_pattern(labels: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """One round cloud for each class."""
    classes = labels.max() + 1
    centres = from_polar(3 + classes / 8, 2 * np.pi * (labels / classes + 5 / 8))
    return centres + rng.normal(0, min(0.8, 3.5 / classes), centres.shape), labels


def spiral_pattern(labels: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """One arm for each class. Two arms wind 1¾ times round; more arms wind less."""
    classes, along = labels.max() + 1, np.linspace(0, 1, len(labels))
    angle = 2 * np.pi * (3.5 * along + labels) / classes
    return from_polar(0.3 + 5 * along, angle), labels


def slope_pattern(labels: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """The number (x₁ + x₂) / 10."""
    points = rng.uniform(-5.5, 5.5, (len(labels), 2))
    return points, points.sum(axis=1) / 10


def hills_pattern(labels: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """Three hills and three hollows: sin(0.5 x₂) cos(0.8 x₁)."""
    points = rng.uniform(-5.5, 5.5, (len(labels), 2))
    return points, np.sin(0.5 * points[:, 1]) * np.cos(0.8 * points[:, 0])


PATTERNS = {
    "circle": circle_pattern,
    "xor": xor_pattern,
    "blobs": blobs_pattern,
    "spiral": spiral_pattern,
    "slope": slope_pattern,
    "hills": hills_pattern,
}


def pattern_points(
    name: str, count: int, classes: int, noise: float, rng: np.random.Generator
) -> tuple[Array, Array]:
    """Points (N, 2) and targets (N,). `noise` is the standard deviation of a push to each point."""
    points, targets = PATTERNS[name](np.arange(count) % classes, rng)
    pushed = points + rng.normal(0, noise, points.shape)
    return 6 - np.abs((pushed + 6) % 24 - 12), targets  # what leaves the square bounces back in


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


def train_test_split(lots: Array, share: float, seed: int) -> Array:
    """True for the rows to keep out of training. If that would be all of them, none is.

    A row's own lot decides, so adding or removing others does not move it to the other side.
    """
    held = (lots + seed * GOLDEN_STEP) % 1 < share
    return held & (not held.all())
