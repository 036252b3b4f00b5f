"""Where a graph's nodes and edges go.

Each leaf has a row and each operation a column, so no two labels can meet. An input that is used
twice reaches its rows by an upright line. A graph too long for the page is cut, as a wiring
diagram is: an edge ends at a numbered tag, and goes on from the same tag lower down.
"""

from functools import lru_cache
from itertools import count
from typing import NamedTuple

from neuron_lab.draw.plane import Point
from pages.graphs.expression import Expression

RADIUS = 18
FORK_GAP = 9


class Edge(NamedTuple):
    """A level run from `left` to `right`, which then turns to a node at the height `into`."""

    left: float
    right: float
    y: float
    label: float  # the middle of its numbers
    into: float | None = None


class Layout(NamedTuple):
    width: float
    height: float
    track: float  # where the inputs' tracks end
    room: float  # the width that an edge's numbers may fill
    inputs: list[float]  # the height of each track
    nodes: dict[int, Point]
    edges: dict[int, Edge]  # the one that leaves each term
    trunks: dict[int, Edge]  # from an input to its fork
    resumed: dict[int, Edge]  # the second half of an edge that is cut


def _columns(expression: Expression, most: int) -> tuple[list[int], list[int]]:
    """Each term's column, and the terms whose edge is cut."""
    columns, cuts = list[int](), list[int]()
    for term in expression.terms:
        cuts += [operand for operand in term.operands if columns[operand] == most]
        columns.append(max((columns[operand] % most + 1 for operand in term.operands), default=0))
    return columns, cuts


@lru_cache(maxsize=256)
def lay_out(expression: Expression, narrow: bool) -> Layout:
    terms, forks = expression.terms, expression.forks
    columns, cuts = _columns(expression, (3 if narrow else 7) - bool(forks))
    rows = sum(not term.operands for term in terms) + len(cuts)
    pitch = 68 if rows > (3 if narrow else 5) else 76
    track = 82 if narrow else 150
    length = max(columns) + bool(forks)
    across = (90 if length > 2 else 112) if narrow else min(max(690 // length, 98), 140)
    room = across - 2 * RADIUS
    start = track + (room + FORK_GAP * len(forks) + 4 if forks else 0)
    nodes, edges, resumed = dict[int, Point](), dict[int, Edge](), dict[int, Edge]()
    heights = count(44, pitch)

    def x_of(column: int) -> float:
        return start + column * across - RADIUS

    def level(left: float, y: float) -> Edge:
        return Edge(left, left + room, y, left + room / 2)

    def place(index: int, gap: float, is_root: bool = False) -> Edge:
        """Returns the start of the edge that leaves the term."""
        term = terms[index]
        if not term.operands or (index in cuts and not is_root):
            edge = level(track, next(heights) + gap)
            if term.input in forks:
                left = track + room + FORK_GAP * (forks.index(term.input) + 1)
                return level(start, edge.y)._replace(left=left)
            return edge
        coming = [place(operand, gap) for operand in term.operands]
        x, y = nodes[index] = x_of(columns[index]), (coming[0].y + coming[-1].y) / 2
        for operand, edge in zip(term.operands, coming, strict=True):
            if terms[operand].operation == "number":
                edge = level(x - RADIUS - room, edge.y)
            (resumed if operand in cuts else edges)[operand] = edge._replace(right=x, into=y)
        return level(x + RADIUS, y)

    for block, root in enumerate([*cuts, len(terms) - 1]):
        edges[root] = place(root, 20 * block, is_root=True)
    inputs, trunks = [], {}
    for input in range(len(expression.inputs)):
        first, *others = sorted(edges[use].y for use in expression.uses(input))
        inputs.append(first + pitch / 2 if first + pitch in others else first)
        if others:
            right = edges[expression.uses(input)[0]].left
            trunks[input] = level(track, inputs[-1])._replace(right=right)
    width = x_of(max(columns)) + RADIUS + room + (24 if cuts else 6)
    height = next(heights) - pitch + 20 * len(cuts) + 36
    return Layout(width, height, track, room, inputs, nodes, edges, trunks, resumed)
