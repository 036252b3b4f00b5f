"""Learning: forward, backward and a step, one mini-batch after another."""

import math
import warnings
from collections.abc import Callable, Iterator
from copy import deepcopy
from itertools import count, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nncore.floats import Array, Seed, as_floats, check_finite
from nncore.losses import (
    LossLike,
    check_output,
    check_probabilities,
    is_usual_loss,
    output_loss,
    target_rows,
)
from nncore.network import Network, Trace, backward, forward, input_rows
from nncore.optimisers import Optimiser, OptimiserLike

Prepare = Callable[[Array], Array]
Augment = Callable[[Array, "np.random.Generator"], Array]


class TrainConfig(NamedTuple):
    """All that decides how training goes, apart from the network and the data."""

    optimiser: str = "sgd"
    rate: float = 0.1
    decay: int = 0  # the step by which the rate has fallen to half; 0 keeps it steady
    batch: int = 100
    l1: float = 0.0
    l2: float = 0.0
    seed: int = 0
    loss: LossLike | None = None  # None is the one that suits the network's output

    def new_optimiser(self) -> Optimiser:
        return Optimiser(self.optimiser, self.rate)

    def rate_at(self, step: int) -> float:
        """η / (1 + step / decay): long strides first, then short ones to settle."""
        return self.rate / (1 + step / self.decay) if self.decay else self.rate

    def steps_per_epoch(self, rows: int) -> int:
        """The last batch is short if the size does not divide the rows."""
        if not (isinstance(self.batch, int | np.integer) and self.batch > 0):
            raise ValueError(f"a batch holds at least one row, and whole rows, not {self.batch}")
        return math.ceil(rows / self.batch)


class Progress(NamedTuple):
    """One finished step: its epoch (from 0), the rows it used, and their forward pass."""

    epoch: int
    rows: Array
    trace: Trace


def gradient_step(
    network: Any,
    optimiser: OptimiserLike,
    x: Array,
    t: Array,
    l1: float,
    l2: float,
    loss: LossLike | None,
    rng: Seed,
    spare: Network | None = None,
) -> Trace:
    """One step on one mini-batch, down the loss plus l1 Σ|w| + ½ l2 Σw². Biases go unpunished."""
    if hasattr(network, "layers"):  # dropout and batch normalisation must know that it is training
        trace: Trace = network.forward(x, np.random.default_rng(rng))
        network.remember(trace)
    else:
        trace = forward(network, x)
    gradients = backward(network, trace, t, loss, spare)
    gradient = spare.parameters if spare else gradients.vector()
    if l1 or l2:
        w = network.parameters[: sum(w.size for w in network.weights)]
        gradient[: len(w)] += l1 * np.sign(w) + l2 * w
    optimiser.update(network.parameters, gradient)
    return trace


def epoch_order(rows: int, seed: int, epoch: int) -> Array:
    """The shuffled row numbers of one epoch. They depend on the seed and the epoch alone."""
    return np.random.default_rng([seed, epoch]).permutation(rows)


def training_steps(
    network: Network,
    optimiser: Any,
    inputs: ArrayLike,
    targets: ArrayLike,
    config: TrainConfig,
    *,
    prepare: Prepare | None = None,
    augment: Augment | None = None,
    shuffle: Callable[[int], Array] | None = None,
    start: int | None = None,
    check: bool = True,
) -> Iterator[Progress]:
    """The training loop. It trains in place without end, and yields after each step.

    It goes on from the optimiser's count of steps, or from `start`. All chance comes from the
    seed and that count, so a pause changes nothing. `prepare(x)` turns stored rows into inputs,
    `augment(x, rng)` varies them, and `shuffle(epoch)` replaces the usual order of the rows.
    The rate is the configuration's, whatever the optimiser's was.
    """
    x, t = np.asarray(inputs), np.asarray(targets)
    if check:
        x, t = checked_examples(network, x, t, config, prepare or augment)
    step = getattr(optimiser, "steps", 0) if start is None else start
    first_epoch, skipped = divmod(step, config.steps_per_epoch(len(x)))
    if isinstance(optimiser, Optimiser):
        optimiser.rate = config.rate
    l1, l2, loss = config.l1, config.l2, config.loss
    needs_chance, rng = augment or hasattr(network, "layers"), None
    # One vector holds every step's gradient, unless an optimiser that is not ours might keep it.
    reuse = type(network) is Network and isinstance(getattr(optimiser, "rule", None), str)
    spare = network.copy() if reuse else None
    for epoch in count(first_epoch):
        order = shuffle(epoch) if shuffle else epoch_order(len(x), config.seed, epoch)
        for place in range(skipped * config.batch, len(x), config.batch):
            rows = order[place : place + config.batch]
            batch = x.take(rows, 0)
            if prepare:
                batch = prepare(batch)
            if needs_chance:
                rng = np.random.default_rng([config.seed, 2, step])
                batch = augment(batch, rng) if augment else batch
            if config.decay:
                optimiser.rate = config.rate_at(step)
            trace = gradient_step(
                network, optimiser, batch, t.take(rows, 0), l1, l2, loss, rng, spare
            )
            step += 1
            yield Progress(epoch, rows, trace)
        skipped = 0


def checked_examples(
    network: Network, inputs: ArrayLike, targets: ArrayLike, config: TrainConfig, prepared: object
) -> tuple[Array, Array]:
    """Inputs and targets, row for row. Whatever would spoil the network is refused here."""
    x = input_rows(network, inputs)
    if not (x.size and x.ndim):
        raise ValueError(f"inputs of shape {x.shape} hold no rows to learn from")
    if x.shape == network.sizes[:1] and np.shape(targets)[:1] != x.shape:
        x = x[np.newaxis]
    if not prepared:
        check_width(network, x)
    t = target_rows(targets, (len(x), network.sizes[-1])).astype(network.parameters.dtype)
    check_finite(t, "targets")
    check_finite(network.parameters, "network's parameters")
    if not all(0 <= value < np.inf for value in (config.decay, config.l1, config.l2)):
        raise ValueError("decay, l1 and l2 must be finite, and not negative")
    check_output(network.output, t)
    if network.output != "identity" and is_usual_loss(network.output, config.loss):
        name = f'targets of a {network.output} output (regression needs output="identity")'
        check_probabilities(t, name)
        off = np.abs(t @ np.ones(t.shape[1], t.dtype) - 1) > 0.01
        if network.output == "softmax" and off.any():
            raise ValueError(f"row {off.argmax()} of the {name} does not add up to 1")
    return x, t


def check_width(network: Network, x: Array) -> None:
    if math.prod(x.shape[1:]) != network.sizes[0] or (
        x.ndim > 2 and not hasattr(network, "layers")
    ):
        wanted = (len(x), network.sizes[0])
        raise ValueError(f"inputs of shape {x.shape} do not fit this network, which takes {wanted}")


def fit(
    network: Network,
    optimiser: str | OptimiserLike,
    inputs: ArrayLike,
    targets: ArrayLike,
    rng: Seed = None,
    epochs: int = 1,
    batch_size: int = 100,
    prepare: Prepare | None = None,
    *,
    augment: Augment | None = None,
    loss: LossLike | None = None,
    decay: int = 0,
    l1: float = 0.0,
    l2: float = 0.0,
) -> list[float]:
    """Train the network in place, and return the mean loss of each epoch's batches.

    If the weights overflow, they are put back to where that epoch began, and an error is raised.
    """
    config = TrainConfig(decay=decay, batch=batch_size, l1=l1, l2=l2, loss=loss)
    rule, config = configured(optimiser, config._replace(seed=seed_from(rng)), epochs)
    x, t = checked_examples(network, inputs, targets, config, prepare or augment)
    steps = training_steps(
        network, rule, x, t, config, prepare=prepare, augment=augment, check=False
    )
    losses = []
    for epoch in range(1, epochs + 1):
        before = network.parameters.copy()
        memory = deepcopy(vars(rule)) if isinstance(rule, Optimiser) else {}
        with np.errstate(all="ignore"):  # an overflow is reported below
            batches = islice(steps, config.steps_per_epoch(len(x)))
            seen = [(rows, trace.sums[-1], trace.y) for _, rows, trace in batches]
            rows, a, y = map(np.concatenate, zip(*seen, strict=True))
            losses.append(output_loss(network.output, a, y, t[rows], loss))
        if decay:
            rule.rate = config.rate
        if not np.isfinite(network.parameters).all():
            network.parameters = before
            for name, value in memory.items():
                setattr(rule, name, value)
            raise ValueError(f"training diverged in epoch {epoch}: lower the rate, or scale inputs")
    return losses


def seed_from(rng: Seed) -> int:
    return rng if isinstance(rng, int) else int(np.random.default_rng(rng).integers(2**32))


def configured(optimiser: Any, config: TrainConfig, epochs: int) -> tuple[Any, TrainConfig]:
    """The optimiser, which may be given by name, and the configuration with its rate."""
    optimiser = Optimiser(optimiser) if isinstance(optimiser, str) else optimiser
    if isinstance(optimiser, type) or not hasattr(optimiser, "update"):
        raise ValueError('the second argument is an optimiser, such as Optimiser("adam", 0.01)')
    if config.decay and not hasattr(optimiser, "rate"):
        raise ValueError("decay needs an optimiser that keeps its rate in `rate`")
    if not (isinstance(epochs, int | np.integer) and epochs >= 0):
        raise ValueError(f"epochs is a whole number, not {epochs!r}")
    return optimiser, config._replace(rate=getattr(optimiser, "rate", 0))


class Steps(Iterator[Progress]):
    """Steps that are taken only when asked for. It warns if it is dropped before the first."""

    def __init__(self, steps: Iterator[Progress]) -> None:
        self.steps, self.started = steps, False

    def __next__(self) -> Progress:
        self.started = True
        return next(self.steps)

    def __repr__(self) -> str:
        return "<steps of training, each taken only as you loop over them; fit takes them all>"

    def __del__(self) -> None:
        if not self.started:
            message = "train() did nothing, since no loop used it: call fit() in its place"
            warnings.warn(message, RuntimeWarning, stacklevel=2)


def train(
    network: Network,
    optimiser: str | OptimiserLike,
    inputs: ArrayLike,
    targets: ArrayLike,
    rng: Seed = None,
    epochs: int = 1,
    batch_size: int = 100,
    prepare: Prepare | None = None,
) -> Iterator[Progress]:
    """As `fit`, but one step at a time: `for progress in train(...)`."""
    rng = np.random.default_rng(rng)
    rule, config = configured(
        optimiser, TrainConfig(batch=batch_size, seed=seed_from(deepcopy(rng))), epochs
    )
    x, t = checked_examples(network, inputs, targets, config, prepare)

    def shuffle(_epoch: int) -> Array:
        return rng.permutation(len(x))

    steps = training_steps(
        network, rule, x, t, config, prepare=prepare, shuffle=shuffle, start=0, check=False
    )
    return Steps(islice(steps, epochs * config.steps_per_epoch(len(x))))


def train_step(
    network: Network,
    optimiser: OptimiserLike,
    x: Array,
    t: Array,
    l1: float = 0,
    l2: float = 0,
    rng: Seed = None,
) -> Trace:
    """One step on one mini-batch, for a loop of your own."""
    x, t = as_floats(x), as_floats(t)
    check_finite(x, "inputs")
    check_finite(t, "targets")
    return gradient_step(network, optimiser, x, t, l1, l2, None, rng)
