"""Mini-batches in an order that can be taken up anywhere, so that a pause changes nothing."""

from collections.abc import Iterator

import numpy as np

from nncore.floats import Array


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
