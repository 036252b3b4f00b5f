"""Whether one line can split two classes of points, and how well it can do on a truth table."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from nncore.perceptron import GATE_INPUTS, Perceptron

Spot = tuple[float, float]

# Coordinates are counted in whole billionths, so that no rounding can blur touching and missing.
BILLION = 10**9


def best_neuron(answers: Sequence[int], corners: ArrayLike = GATE_INPUTS) -> tuple[Perceptron, int]:
    """The neuron that gets most rows of a two-input truth table right, and how many that is.

    These few weights are enough: they give every way in which a line can split a square's corners.
    """
    choices = product((0, 1, -1), (0, 1, -1), (-0.5, 0.5, -1.5, 1.5))
    neurons = [Perceptron((w1, w2), b) for w1, w2, b in choices]
    scores = [int(np.count_nonzero(neuron.fire(corners) == answers)) for neuron in neurons]
    return neurons[int(np.argmax(scores))], max(scores)


def shared_spot(zeros: ArrayLike, ones: ArrayLike) -> Spot | None:
    """A spot inside the convex hulls of both classes, each (N, 2), or None if they are apart.

    A line that has a class on one side has its whole hull on that side. So the classes are
    linearly separable exactly when there is no such spot.
    """
    first, second = _whole_hull(zeros), _whole_hull(ones)
    for hull, other in (first, second), (second, first):
        for x, y in hull:
            if other and _holds(other, (x, y)):
                return x / BILLION, y / BILLION
    for (p, q), (r, s) in product(_sides(first), _sides(second)):
        before, after = _turn(r, s, p), _turn(r, s, q)
        if before * after < 0 and _turn(p, q, r) * _turn(p, q, s) < 0:
            share = before / (before - after)
            x, y = (start + share * (end - start) for start, end in zip(p, q, strict=True))
            return x / BILLION, y / BILLION
    return None


def convex_hull(points: ArrayLike) -> list[Spot]:
    """Where a rubber band round the points (N, 2) would bend, anticlockwise."""
    return [(x / BILLION, y / BILLION) for x, y in _whole_hull(points)]


def _whole_hull(points: ArrayLike) -> list[Spot]:
    rows = np.reshape(points, (-1, 2)).tolist()
    spots: list[Spot] = sorted({(round(x * BILLION), round(y * BILLION)) for x, y in rows})
    hull: list[Spot] = []
    for sweep in spots, spots[::-1]:  # along the bottom, then back along the top
        chain: list[Spot] = []
        for spot in sweep:
            while len(chain) >= 2 and _turn(chain[-2], chain[-1], spot) <= 0:
                chain.pop()
            chain.append(spot)
        hull += chain[:-1]
    return hull or spots


def _turn(p: Spot, q: Spot, r: Spot) -> float:
    """Positive if r is to the left of the way from p to q, and 0 if it is in line."""
    return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])


def _sides(hull: list[Spot]) -> list[tuple[Spot, Spot]]:
    return list(zip(hull, hull[1:] + hull[:1], strict=True))


def _holds(hull: list[Spot], spot: Spot) -> bool:
    # The first test matters when the hull is a mere segment or point.
    return min(hull) <= spot <= max(hull) and all(_turn(p, q, spot) >= 0 for p, q in _sides(hull))
