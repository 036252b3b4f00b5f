"""The names of a network's neurons and weights: 2-1-3 in a link, and w⁽²⁾₁₃ on the page."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from neuron_lab.draw.markup import subscript, superscript


class Part(NamedTuple):
    """A neuron with its bias, or the weight that reaches it from `source`. Neurons count from 0."""

    layer: int
    neuron: int
    source: int | None = None

    def __str__(self) -> str:
        source = "" if self.source is None else f"-{self.source + 1}"
        return f"{self.layer}-{self.neuron + 1}{source}"

    @property
    def name(self) -> str:
        return symbol("b" if self.source is None else "w", *self)

    def lights(self, other: Part) -> bool:
        """A weight lights itself, and a neuron all that flows into it."""
        return self == other or (self.source is None and self[:2] == other[:2])


@lru_cache(maxsize=64)
def network_parts(sizes: tuple[int, ...]) -> tuple[Part, ...]:
    """Every weight and bias, in the order of `Network.parameters`."""
    layers = list(enumerate(pairwise(sizes), start=1))
    weights = [Part(k, j, i) for k, (n, m) in layers for i, j in product(range(n), range(m))]
    return (*weights, *(Part(k, j) for k, (_n, m) in layers for j in range(m)))


@lru_cache(maxsize=1024)
def find_part(name: str, sizes: tuple[int, ...]) -> Part | None:
    """The input, neuron or weight with a name such as 2-1-3, if the network has one."""
    return _parts_by_name(sizes).get(name)


@lru_cache(maxsize=64)
def _parts_by_name(sizes: tuple[int, ...]) -> dict[str, Part]:
    inputs = (Part(0, index) for index in range(sizes[0]))
    return {str(part): part for part in (*inputs, *network_parts(sizes))}


def symbol(letter: str, layer: int, *neurons: int | None) -> str:
    """w⁽¹⁾₁₂, with neurons counted from 1 as books do. Inputs x and outputs y need no layer."""
    above = "" if letter in "xyt" else superscript(f"({layer})")
    below = [subscript(index + 1) for index in neurons if index is not None]
    return letter + above + ("," if any(len(index) > 1 for index in below) else "").join(below)


def value_letter(sizes: Sequence[int], layer: int) -> str:
    return "x" if layer == 0 else "y" if layer == len(sizes) - 1 else "z"
