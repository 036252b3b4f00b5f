"""Learning: forward, backward and a step, one mini-batch after another."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nncore.backprop import backward
from nncore.floats import Array
from nncore.losses import target_rows
from nncore.network import Network, Trace, forward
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
