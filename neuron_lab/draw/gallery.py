"""MNIST digits laid out in rows, with room for a caption under each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.images import grey_image, tiled
from neuron_lab.draw.plane import Plane
from nncore.floats import Array


@dataclass(frozen=True)
class Gallery:
    """Places are counted from 0, row by row. `side` is one digit's size in pixels."""

    left: float
    top: float
    columns: int
    rows: int
    side: float
    gap: float = 22

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    @cached_property
    def plane(self) -> Plane:
        """One unit a place, downwards, for a surface to report to `place_at`."""
        size = self.columns * self.side, self.rows * (self.side + self.gap)
        return Plane(self.left, self.top, *size, (0, self.columns), (self.rows, 0))

    def place_at(self, x: float, y: float) -> int:
        row, column = min(max(y, 0), self.rows - 1), min(max(x, 0), self.columns - 1)
        return int(row) * self.columns + int(column)

    def corner(self, place: int) -> tuple[float, float]:
        return self.plane.at(place % self.columns, place // self.columns)

    def digits(self, images: Array) -> Markup:
        """Images (N, 784), drawn as one strip for each row."""
        strips = []
        for place in range(0, len(images), self.columns):
            tiles = images[place : place + self.columns].reshape(-1, 28, 28)
            url = grey_image(tiled(tiles, len(tiles), gap=0))
            strips.append(svg.image(*self.corner(place), len(tiles) * self.side, self.side, url))
        return svg.group(*strips)

    def captions(self, captions: Sequence[tuple[str, str]]) -> Markup:
        """(words, class) for each place."""
        texts = []
        for place, (words, cls) in enumerate(captions):
            x, y = self.corner(place)
            texts.append(svg.text(x + self.side / 2, y + self.side + 10, words, f"small {cls}"))
        return svg.group(*texts)

    def frame(self, place: int) -> Markup:
        return svg.rect(*self.corner(place), self.side, self.side, "outline thick focus inert")
