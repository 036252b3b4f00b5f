"""Layers that slide a window over images. A batch has the shape (N, height, width, channels)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nncore.floats import Array
from nncore.layers import Dimensions, Layer, TrainingRng, check_whole, last_axis


def window_counts(shape: Dimensions, size: int, stride: int, padding: int = 0) -> tuple[int, int]:
    """(n + 2 padding − size) // stride + 1: how many windows fit down and across one image."""
    if len(shape) != 3 or min(shape[:2]) + 2 * padding < size:
        raise ValueError(
            f"a window of shape {(size, size)} does not fit an image of shape {shape}, "
            "which is read as (height, width, channels)"
        )
    down, across = ((n + 2 * padding - size) // stride + 1 for n in shape[:2])
    return down, across


def pad_images(x: Array, padding: int) -> Array:
    """A border of zeros around each image."""
    return np.pad(x, [(0, 0), (padding, padding), (padding, padding), (0, 0)]) if padding else x


def image_windows(x: Array, size: int, stride: int = 1) -> Array:
    """A view of every window. (N, height, width, C) → (N, down, across, size, size, C)."""
    window_counts(x.shape[1:], size, stride)
    every = sliding_window_view(x, (size, size), axis=(1, 2), writeable=x.flags.writeable)
    return np.moveaxis(every[:, ::stride, ::stride], 3, -1)


def im2col(x: Array, size: int, stride: int = 1, padding: int = 0) -> Array:
    """Each window as a row of numbers. (N, height, width, C) → (N, down, across, size² C)."""
    windows = image_windows(pad_images(x, padding), size, stride)
    return windows.reshape(*windows.shape[:3], size * size * x.shape[-1])


@dataclass(frozen=True)
class Convolution(Layer):
    """The same few weights at every place. W has the shape (size, size, channels, filters)."""

    filters: int
    size: int
    stride: int = 1
    padding: int = 0

    def __post_init__(self) -> None:
        check_whole(1, filters=self.filters, size=self.size, stride=self.stride)
        check_whole(0, padding=self.padding)

    def forward(
        self, x: Array, arrays: Sequence[Array] = (), rng: TrainingRng = None
    ) -> tuple[Array, Any]:
        w, b = arrays
        rows = im2col(x, self.size, self.stride, self.padding)
        y = last_axis(rows) @ last_axis(w) + b  # a dense layer, with a row for each window
        return y.reshape(*rows.shape[:3], self.filters), (x, w, rows)

    def backward(self, dy: Array, saved: tuple[Array, Array, Any]) -> Array:
        x, w, _rows = saved
        dx, edge = pad_images(np.zeros(x.shape, dy.dtype), self.padding), self.padding
        windows = image_windows(dx, self.size, self.stride)
        for i, j in np.ndindex(self.size, self.size):  # where windows overlap, their shares add
            windows[:, :, :, i, j] += (last_axis(dy) @ w[i, j].T).reshape(*dy.shape[:3], -1)
        return dx[:, edge : edge + x.shape[1], edge : edge + x.shape[2]]

    def gradients(self, dy: Array, saved: tuple[Array, Array, Any]) -> list[Array]:
        _x, w, rows = saved
        return [(last_axis(rows).T @ last_axis(dy)).reshape(w.shape), last_axis(dy).sum(axis=0)]

    def output_shape(self, shape: Dimensions) -> Dimensions:
        return (*window_counts(shape, self.size, self.stride, self.padding), self.filters)

    def array_shapes(self, shape: Dimensions) -> dict[str, Dimensions]:
        return {"W": (self.size, self.size, shape[-1], self.filters), "b": (self.filters,)}


@dataclass(frozen=True)
class MaxPool(Layer):
    """The largest number of each window, in each channel. By default, windows lie side by side."""

    size: int = 2
    stride: int | None = None

    def __post_init__(self) -> None:
        check_whole(1, size=self.size, stride=1 if self.stride is None else self.stride)

    def forward(
        self, x: Array, arrays: Sequence[Array] = (), rng: TrainingRng = None
    ) -> tuple[Array, Any]:
        y = reduce(np.maximum, self.places(x))
        return y, (x, y)

    def backward(self, dy: Array, saved: tuple[Array, Array]) -> Array:
        x, y = saved
        dx, winners = np.zeros(x.shape, dy.dtype), first_largest(np.array(self.places(x)), y)
        for place, won in zip(self.places(dx), winners, strict=True):
            place[:] += won * dy
        return dx

    def places(self, x: Array) -> list[Array]:
        """For each place in the window, a view of the numbers there. Each is shaped like y."""
        windows = image_windows(x, self.size, self.stride or self.size)
        return [windows[:, :, :, i, j] for i, j in np.ndindex(self.size, self.size)]

    def output_shape(self, shape: Dimensions) -> Dimensions:
        return (*window_counts(shape, self.size, self.stride or self.size), shape[-1])


def first_largest(rivals: Array, largest: Array) -> Array:
    """True where a rival is the largest along axis 0. In a tie, only the first one wins."""
    winners: Array = rivals == largest
    taken = winners[0].copy()
    for later in winners[1:]:
        np.greater(later, taken, out=later)
        taken |= later
    return winners


@dataclass(frozen=True)
class PooledConvolution(Layer):
    """A Convolution and then a MaxPool, with the same results in less time.

    Sequential trains with this in their place. It works on one line of the pooled image at a
    time, so the large image before pooling never has to leave the processor's cache.
    """

    convolution: Convolution
    pool: int

    def forward(
        self, x: Array, arrays: Sequence[Array] = (), rng: TrainingRng = None
    ) -> tuple[Array, Any]:
        (w, b), layer, p = arrays, self.convolution, self.pool
        # With the examples next to each other in memory, windows are copied in long runs.
        padded = np.moveaxis(np.moveaxis(pad_images(x, layer.padding), 0, -1).copy(), -1, 0)
        windows = image_windows(padded, layer.size, layer.stride)
        count, down, across = len(x), windows.shape[1] // p, windows.shape[2] // p
        pools = windows[:, : down * p, : across * p].reshape(
            count, down, p, across, p, *w.shape[:3]
        )
        weights = np.vstack([last_axis(w), b])  # the bias is the weight of an input fixed at 1
        y, lines = np.empty((count, down, across, layer.filters), w.dtype), []
        for i, line in enumerate(pools.transpose(1, 2, 4, 5, 6, 7, 3, 0)):
            columns = np.empty((p * p, len(weights), across * count), w.dtype)
            columns[:, :-1].reshape(line.shape)[:], columns[:, -1] = line, 1
            rivals = columns.mT @ weights  # (place in the pool, across × N, filters)
            largest = rivals.max(axis=0)
            y[:, i] = largest.reshape(across, count, layer.filters).swapaxes(0, 1)
            lines.append((columns, first_largest(rivals, largest)))
        return y, (x, w, lines)

    def backward(self, dy: Array, saved: tuple[Array, Array, Any]) -> Array:
        x, w, lines = saved
        count, _down, across, filters = dy.shape
        unpooled = np.zeros((count, *self.convolution.output_shape(x.shape[1:])), dy.dtype)
        pools = image_windows(unpooled, self.pool, self.pool)
        for i, (_columns, winners) in enumerate(lines):
            won = winners.reshape(self.pool, self.pool, across, count, filters)
            pools[:, i] = won.transpose(3, 2, 0, 1, 4) * dy[:, i, :, np.newaxis, np.newaxis]
        return self.convolution.backward(unpooled, (x, w, None))

    def gradients(self, dy: Array, saved: tuple[Array, Array, Any]) -> list[Array]:
        _x, w, lines = saved
        shares = [
            columns @ (winners * last_axis(dy[:, i].swapaxes(0, 1)))
            for i, (columns, winners) in enumerate(lines)
        ]
        total = np.sum(shares, axis=(0, 1))
        return [total[:-1].reshape(w.shape), total[-1]]
