"""Where each neuron and edge of the diagram lies, and which of them is at a given pixel."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from neuron_lab.draw.network import Part
from neuron_lab.draw.network.shapes import stroke
from nncore.floats import Array
from pages.playground.settings import FEATURE_NAMES

HEADER = 62  # room for the buttons that add layers and neurons


class Column(NamedTuple):
    """Square tiles, one above another. All numbers are even, to suit a sprite of half the size."""

    left: int
    tops: tuple[int, ...]
    size: int
    pitch: int

    @property
    def middle(self) -> int:
        return self.left + self.size // 2

    @property
    def has_room_for_numbers(self) -> bool:
        return self.pitch - self.size >= 20


@dataclass(frozen=True)
class Plan:
    features: tuple[str, ...]
    sizes: tuple[int, ...]
    width: int
    height: int
    whole: bool  # else it has only the features in use, no buttons, and larger tiles

    @property
    def offered(self) -> tuple[str, ...]:
        return tuple(FEATURE_NAMES) if self.whole else self.features

    @cached_property
    def menu(self) -> Column:
        """The features on offer, whether they are in use or not."""
        return self._column(0, len(self.offered), top=28)

    @cached_property
    def columns(self) -> list[Column]:
        used = zip(self.offered, self.menu.tops, strict=True)
        inputs = self.menu._replace(tops=tuple(top for name, top in used if name in self.features))
        later = enumerate(self.sizes[1:], start=1)
        top = HEADER if self.whole else 28
        return [inputs, *(self._column(layer, count, top) for layer, count in later)]

    @property
    def spacing(self) -> float:
        return (self.width - 112) / (len(self.sizes) - 1)

    def _column(self, layer: int, count: int, top: int) -> Column:
        room = self.height - top
        pitch = _even(min(76 if self.whole else 100, room / count))
        gap = 24 if pitch >= 54 and layer else 8 if pitch >= 24 else 4
        largest = 68 if not self.whole else 48 if layer else 36
        size = _even(min(pitch - gap, largest, self.spacing * 0.55))
        first = _even(top + (room - pitch * count) / 2)
        tops = tuple(range(first, first + pitch * count, pitch))
        return Column(_even(68 + layer * self.spacing - size / 2), tops, size, pitch)

    @cached_property
    def edges(self) -> Array:
        """Rows of (x, y, x, y), in the order of the weights in `Network.parameters`."""
        return np.array(
            [
                (a.left + a.size, start + a.size // 2, b.left, end + b.size // 2)
                for a, b in zip(self.columns, self.columns[1:], strict=False)
                for start in a.tops
                for end in b.tops
            ]
        )

    @cached_property
    def strokes(self) -> list[str]:
        """Each edge's path commands."""
        return [stroke(((a, b), (c, d))) for a, b, c, d in self.edges.tolist()]

    def edge_index(self, layer: int, neuron: int, source: int) -> int:
        before = sum(self.sizes[i] * self.sizes[i + 1] for i in range(layer - 1))
        return before + source * self.sizes[layer] + neuron

    def part_at(self, x: float, y: float) -> Part | None:
        for layer, column in enumerate(self.columns):
            if x < column.left - 2:
                return self._edge_at(layer, x, y) if layer else None
            if x <= column.left + column.size + 2:
                hits = (i for i, top in enumerate(column.tops) if -2 <= y - top <= column.size + 6)
                return next((Part(layer, neuron) for neuron in hits), None)
        return None

    def _edge_at(self, layer: int, x: float, y: float) -> Part | None:
        first, count = self.edge_index(layer, 0, 0), self.sizes[layer - 1] * self.sizes[layer]
        x0, y0, x1, y1 = self.edges[first : first + count].T
        away = np.abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) / np.hypot(x1 - x0, y1 - y0)
        source, neuron = divmod(int(away.argmin()), self.sizes[layer])
        return Part(layer, neuron, source) if away.min() < 8 else None


plan_for = lru_cache(maxsize=128)(Plan)


def _even(value: float) -> int:
    return int(value) // 2 * 2
