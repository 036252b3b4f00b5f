"""The UCI pen digits (Alpaydin and Alimoglu, doi:10.24432/C5MG6K), read from their UNIPEN text."""

import gzip
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nncore.floats import Array

TABLET_SIDE = 500


class PenDigit(NamedTuple):
    """Strokes are (N, 2) arrays on the unit pad, with y downwards."""

    label: int
    writer: int
    strokes: list[Array]


def load_pendigits(folder: Path, half: str) -> list[PenDigit]:
    """`half` is "train" (7,494 digits by 30 people) or "test" (3,498 by 14 others)."""
    with gzip.open(folder / f"pendigits-orig-{half}.gz", "rt", encoding="ascii") as file:
        return parse_unipen(file.read())


def parse_unipen(text: str) -> list[PenDigit]:
    digits = []
    for segment in text.split(".SEGMENT")[1:]:
        header, *blocks = segment.split(".PEN_DOWN")
        label, writer = header.split('"')[1], header.split(".COMMENT")[1].split()[1]
        lines = [np.array(b.partition(".")[0].split(), float).reshape(-1, 2) for b in blocks]
        strokes = [line * [1, -1] / TABLET_SIDE + [0, 1] for line in lines if len(line)]
        digits.append(PenDigit(int(label), int(writer), strokes))
    return digits


def place_on_pad(strokes: list[Array], rng: np.random.Generator) -> list[Array]:
    """The same drawing at a random size, from 30 to 90% of the pad, and in a random place."""
    points = np.concatenate(strokes)
    low, extent = points.min(axis=0), np.ptp(points, axis=0)
    scale = rng.uniform(0.3, 0.9) / extent.max()
    corner = rng.uniform(0, 1 - scale * extent)
    return [(stroke - low) * scale + corner for stroke in strokes]
