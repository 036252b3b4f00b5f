"""Neurons' values all over the plane, as images: the large map, and one sprite of small ones."""

from functools import lru_cache

import numpy as np

from neuron_lab.draw.images import class_image, shade_image, shades
from neuron_lab.draw.network import Part
from nncore.activations import softmax
from nncore.datasets import feature_columns
from nncore.floats import Array
from nncore.network import Network, forward
from pages.playground.dataset import Dataset
from pages.playground.wiring_plan import Plan
from pages.playground.work import Box

LARGE, SMALL = 56, 24  # samples along a side


@lru_cache(maxsize=64)
def grid(box: Box, side: int) -> Array:
    """The centre of each pixel, row by row from the top left. Every map is sampled this way."""
    left, right, bottom, top = box
    shares = (np.arange(side) + 0.5) / side
    xs, ys = np.meshgrid(left + shares * (right - left), top - shares * (top - bottom))
    return np.column_stack([xs.ravel(), ys.ravel()])


def large_map(
    data: Dataset, network: Network, neuron: Part | None, sharp: bool, side: int = LARGE
) -> str:
    """One neuron's value, or with None the network's answer."""
    trace = forward(network, data.inputs(grid(data.box, side)))
    if neuron or not data.classes:
        layer, place = neuron[:2] if neuron else (len(trace.sums), 0)
        tints = _tints(data, trace.values, layer)
        tones, strength = (a[:, place].reshape(side, side) for a in tints)
    else:
        # Scores vary slowly even where the answer jumps, so enlarging them gives a clean edge.
        y = softmax(np.stack([_enlarged(a, side) for a in trace.sums[-1].T]).transpose(1, 2, 0))
        best, chance = y.max(axis=2), 1 / max(data.outputs, 2)
        tones, strength = np.zeros_like(best, np.uint8), (best - chance) / (1 - chance)
        for kind in range(1, data.outputs):  # several times quicker than argmax
            tones[y[..., kind] == best] = kind
    if sharp and not neuron:
        strength = np.ones_like(strength)
    return class_image(tones, strength)


def small_map(data: Dataset, network: Network) -> str:
    return large_map(data, network, None, False, SMALL)


def _enlarged(samples: Array, side: int) -> Array:
    spread = _interpolation(side)
    return spread.dot(samples.reshape(side, side)).dot(spread.T)


@lru_cache
def _interpolation(side: int) -> Array:
    """The matrix that spreads a column of samples linearly over 2.5 times as many pixels."""
    pixels = side * 5 // 2
    places = np.clip((np.arange(pixels) + 0.5) * side / pixels - 0.5, 0, side - 1)
    return np.maximum(1 - np.abs(places[:, None] - np.arange(side)), 0).astype(np.float32)


def sprite(
    data: Dataset, network: Network, plan: Plan, first: int = 0, last: int | None = None
) -> str:
    """Every small map in its place, on one see-through sheet as large as the diagram."""
    scaled = data.scaling.apply(grid(data.box, SMALL))
    values = forward(network, feature_columns(scaled, data.features)).values
    tones, strength = _signed(feature_columns(scaled, plan.offered))
    used = [name in data.features for name in plan.offered]
    strength = np.where(used, strength, 0.7 * np.sqrt(strength))  # paler, but with a clear pattern
    tints = [(tones, strength), *(_tints(data, values, i) for i in range(1, len(values)))]
    columns = [plan.menu, *plan.columns[1:]]
    shrink = 2 if min(column.size for column in columns) >= 20 else 1
    sheet = np.zeros((plan.height // shrink, plan.width // shrink), np.uint8)
    for column, tint in zip(columns[first:last], tints[first:last], strict=True):
        left, size = column.left // shrink, column.size // shrink
        nearest = ((np.arange(size) + 0.5) * SMALL / size).astype(int)
        tiles = shades(*tint).reshape(SMALL, SMALL, -1)[nearest][:, nearest]
        for neuron, top in enumerate(column.tops):
            sheet[top // shrink : top // shrink + size, left : left + size] = tiles[..., neuron]
    return shade_image(sheet)


def input_sprite(data: Dataset, network: Network, plan: Plan) -> str:
    return sprite(data, network, plan, 0, 1)


def _tints(data: Dataset, values: list[Array], layer: int) -> tuple[Array, Array]:
    """A colour and its strength for each sample and neuron. A class's output has its colour."""
    z = values[layer]
    if layer < len(values) - 1:
        return _signed(z)
    if data.classes:
        return np.broadcast_to(np.arange(data.outputs), z.shape), z
    return (z > 0).astype(int), np.abs(z).clip(0, 1)


def _signed(z: Array) -> tuple[Array, Array]:
    return (z > 0).astype(int), np.abs(z) / np.abs(z).max(axis=0).clip(min=1)
