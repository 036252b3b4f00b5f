"""Whether the marks that were kept are one digit. Any picture has some strongest mark."""

import numpy as np

from neuron_lab.pictures.marks import label_marks, mark_boxes
from neuron_lab.pictures.morphology import grow, line_widths
from neuron_lab.pictures.pen import outline_length, redraw_ink, trace_ink
from neuron_lab.reader import read_digit
from neuron_lab.reader.doubts import Doubt
from nncore.floats import Array
from nncore.preprocessing import ink_box

# For each measure, the most that is usual in a digit, and the value that alone rules one out.
LIMITS = {
    "uncertainty": (0.0, 0.8),
    "unevenness": (0.3, 0.58),
    "length": (2.7, 4.5),
    "scatter": (0.35, 0.95),
    "clutter": (0.12, 0.45),
    "colours": (4, 28),
    "false edges": (0.03, 0.32),
}
MOST_MARKS = 12  # read singly, to tell a number from other things


def judge_marks(
    pixels: Array, unruled: Array, cleaned: Array, bar: float
) -> tuple[Array, Doubt | None]:
    """The redrawn ink, and the reason if it is not one digit. An oddness of `bar` is too much."""
    ink, _, shape = _measure_shape(cleaned)
    ground = _measure_ground(pixels, unruled, cleaned)
    labels = label_marks(grow(cleaned > 0, 1))
    low, high = mark_boxes(labels)
    sizes = (high - low).max(axis=1)
    scatter = 1 - sizes.max() / (high.max(axis=0) - low.min(axis=0)).max()
    odd = _oddness(shape | ground | {"scatter": scatter}) >= bar
    # The parts of a 4 or an 8 can be digits too, but they lie close and read well together.
    large = np.flatnonzero(sizes > 0.55 * sizes.max())
    most_ink = cleaned[np.isin(labels, large + 1)].sum() > 0.8 * cleaned.sum()
    if len(large) > 1 and most_ink and (odd or scatter > 0.5):
        marks = [cleaned * (labels == mark + 1) for mark in large[:MOST_MARKS]]
        if _is_number(marks, ground):
            return ink, "several"
    return ink, "scribble" if odd else None


def _is_number(marks: list[Array], ground: dict[str, float]) -> bool:
    """Whether most marks are digits. Many strokes that all read as 1 are only stripes."""
    _, digits, shapes = zip(*map(_measure_shape, marks), strict=True)
    stripes = len(marks) > 4 and set(digits) == {1}
    return not stripes and bool(np.mean([_oddness(s | ground) < 0.8 for s in shapes]) > 0.7)


def _oddness(measures: dict[str, float]) -> float:
    """0 for a usual digit. Each measure adds its share of the way from usual to ruled out."""
    return sum(
        max(measures.get(name, 0) - usual, 0) / (limit - usual)
        for name, (usual, limit) in LIMITS.items()
    )


def _measure_shape(cleaned: Array) -> tuple[Array, int | None, dict[str, float]]:
    """A digit is a short line of even width, which the network knows."""
    mask = trace_ink(cleaned)
    ink, side = redraw_ink(mask), max(mask.shape)
    reading = read_digit(ink=ink)
    sure = reading.probabilities.max() if reading.doubt in (None, "unsure") else 0
    solid = ~grow(~grow(np.pad(mask, 6), 5), 5)  # a pencil leaves holes in its line
    widths = line_widths(solid)
    return (
        ink,
        reading.digit,
        {
            "uncertainty": float(np.sqrt(1 - sure)),
            "unevenness": widths.std() / (widths.mean() + 0.02 * side),
            "length": outline_length(solid) / 2 / side,
        },
    )


def _measure_ground(pixels: Array, unruled: Array, cleaned: Array) -> dict[str, float]:
    """A digit lies on plain ground, and was not cut out of a larger shape by the clean-up."""
    level = np.quantile(cleaned[cleaned > 0], 0.8)
    low, high = ink_box(cleaned)
    size = (high - low).max()
    (left, top), (right, bottom) = np.maximum(low - size // 6, 0), high + size // 6
    pixels, unruled, cleaned = (a[..., top:bottom, left:right] for a in (pixels, unruled, cleaned))
    marks = cleaned > np.maximum(0.5 * grow(cleaned, 5), 0.25 * level)
    ground, outline = ~grow(marks, max(size // 25, 3)), marks & grow(~marks, 1)
    hues = pixels - pixels.mean(axis=0, dtype=np.float32)  # a shadow changes these little
    of_ground, of_ink = (
        hues[:, part].std(axis=1).max() if part.any() else 0 for part in (ground, marks & ~outline)
    )
    real = np.max([(grow(band, 2) - ~grow(~band, 2))[outline] for band in pixels], axis=0)
    false = real < 0.35 * (grow(unruled, 1) - ~grow(~unruled, 1))[outline]
    return {
        "clutter": np.sqrt(np.sum((unruled[ground] / level) ** 2) / max(ground.sum(), 1)),
        "colours": max(of_ground, min(of_ink, 22)),  # two pens alone rule out no digit
        "false edges": false.sum() / max(false.size, 1),
    }
