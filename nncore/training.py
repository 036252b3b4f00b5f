"""Learning: forward, backward and a step, one mini-batch after another."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array
from nncore.losses import target_rows
from nncore.network import Network, Trace, backward, forward
from nncore.optimisers import Optimiser


def train_step(
    network: Network, optimiser: Optimiser, x: Array, t: Array, l1: float = 0, l2: float = 0
) -> Trace:
    """One step on one mini-batch, down the loss plus l1 Σ|w| + ½ l2 Σw². Biases go unpunished."""
    trace = forward(network, x)
    gradient = backward(network, trace, t).vector()
    if l1 or l2:
        w = network.parameters[: -sum(network.sizes[1:])]
        gradient[: len(w)] += l1 * np.sign(w) + l2 * w
    optimiser.update(network.parameters, gradient)
    return trace


def mini_batches(count: int, size: int, rng: np.random.Generator) -> list[Array]:
    """The row numbers of one epoch, shuffled and cut up. The last batch may be short."""
    if size < 1:
        raise ValueError(f"a batch holds at least one row, not {size}")
    order = rng.permutation(count)
    return [order[start : start + size] for start in range(0, count, size)]


class Progress(NamedTuple):
    """One finished step: its epoch (from 0), the rows it used, and their forward pass."""

    epoch: int
    rows: Array
    trace: Trace


def train(
    network: Network,
    optimiser: Optimiser,
    inputs: ArrayLike,
    targets: ArrayLike,
    rng: np.random.Generator,
    epochs: int = 1,
    batch_size: int = 100,
    prepare: Callable[[Array], Array] = np.asarray,
) -> Iterator[Progress]:
    """Train the network in place, yielding after each step. Nothing happens until you iterate.

    `prepare` turns a batch of stored rows into inputs, for example bytes into pixels / 255.
    """
    x = np.asarray(inputs)
    t = target_rows(targets, (len(x), network.sizes[-1])).astype(network.parameters.dtype)
    for epoch in range(epochs):
        for rows in mini_batches(len(x), batch_size, rng):
            batch = prepare(x.take(rows, axis=0))
            yield Progress(epoch, rows, train_step(network, optimiser, batch, t.take(rows, axis=0)))


def epoch_order(count: int, seed: int, epoch: int) -> Array:
    """The shuffled row numbers of one epoch. They depend on the seed and the epoch alone."""
    return np.random.default_rng([seed, epoch]).permutation(count)


def batches_from(
    x: Array, t: Array, size: int, seed: int, epoch: int = 0, used: int = 0
) -> Iterator[tuple[Array, Array, int, int]]:
    """Go on for ever from `epoch` whole epochs and `used` rows of the next.

    Yields a mini-batch's x and t, then what `epoch` and `used` are once it has been learnt.
    """
    if len(x) < 1 or size < 1:
        raise ValueError(f"cannot cut {len(x)} rows into batches of {size}")
    while True:
        order = epoch_order(len(x), seed, epoch)
        shuffled_x, shuffled_t = x.take(order, axis=0), t.take(order, axis=0)
        for start in range(used, len(x), size):
            end = start + size
            place = (epoch, end) if end < len(x) else (epoch + 1, 0)
            yield shuffled_x[start:end], shuffled_t[start:end], *place
        epoch, used = epoch + 1, 0
