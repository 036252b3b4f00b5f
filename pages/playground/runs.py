"""The run that belongs to the present settings, its network, and its checkpoints."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from neuron_lab.runs.store import Store
from nncore.floats import Array
from nncore.network import Network, random_network
from pages.playground.dataset import data_key, dataset
from pages.playground.work import SINGLE, Learner, Run, pack, unpack

MAX_CHECKPOINTS = 40

_checkpoints: Store[list[Run]] = Store(
    64_000_000, seconds=3600, size=lambda runs: len(runs) * (1000 + 3 * len(runs[0].parameters))
)


class Shape(NamedTuple):
    sizes: tuple[int, ...]
    activation: str
    output: str

    def network(self, parameters: str) -> Network:
        return first_network(self, 0).with_parameters(unpack(parameters, SINGLE))


@lru_cache(maxsize=128)
def first_network(shape: Shape, seed: int) -> Network:
    """Shared by all learners, so it is never trained in place."""
    rng = np.random.default_rng(seed).spawn(1)[0]  # not the numbers that made the points
    return random_network(shape.sizes, rng, shape.activation, shape.output, np.float32)


def shape_of(state: Learner) -> Shape:
    return _belonging(state)[0]


def first_run(state: Learner) -> Run:
    return _belonging(state)[1]


def _belonging(state: Learner) -> tuple[Shape, Run]:
    """Asked for dozens of times in each frame, so it is kept until its sources change."""
    settings, sheet, known = state.settings, state.work.sheet, state.scratch.get("setup")
    if known is None or known[0] is not settings or known[1] is not sheet:
        data = dataset(state)
        sizes = len(settings.features), *settings.hidden, data.outputs
        shape = Shape(sizes, settings.activation, "softmax" if data.classes else "identity")
        # A change in any of these starts a new run.
        parts = *data_key(settings), *settings.features, *sizes, *shape[1:], settings.optimiser
        origin = sheet.origin if settings.data == "own" else ""
        first = _first_run(
            " ".join(map(str, [*parts, settings.batch, origin])), shape, settings.seed
        )
        known = state.scratch["setup"] = settings, sheet, (shape, first)
    return known[2]


@lru_cache(maxsize=128)
def _first_run(setup: str, shape: Shape, seed: int) -> Run:
    return Run(setup=setup, parameters=pack(first_network(shape, seed).parameters, SINGLE))


def current_run(state: Learner) -> Run:
    saved, first = state.work.run, first_run(state)
    fits = saved.setup == first.setup and len(saved.parameters) == len(first.parameters)
    return saved if fits else first


def with_outputs(run: Run, shape: Shape, outputs: int) -> Run:
    """The same network for more or fewer classes. A new output starts with zero weights."""
    if outputs == shape.sizes[-1]:
        return run
    old, more = shape.network(run.parameters), max(outputs - shape.sizes[-1], 0)
    weights = [*old.weights[:-1], np.pad(old.weights[-1], ((0, 0), (0, more)))[:, :outputs]]
    biases = [*old.biases[:-1], np.pad(old.biases[-1], (0, more))[:outputs]]
    parameters = pack(Network(weights, biases).parameters, SINGLE)
    return run.model_copy(update={"parameters": parameters, "velocity": "", "square": ""})


def changed_midway(state: Learner) -> bool:
    """Whether the present settings alone would not lead to the present weights."""
    run = current_run(state)
    return run.touched or (run.steps > 0 and run.tuning != state.settings.tuning)


def current_curve(state: Learner) -> Array:
    """Rows of (epoch, training loss, test loss). After a rewind it runs on past the present."""
    fits = current_run(state) is state.work.run
    return unpack(state.work.curve if fits else "").reshape(-1, 3)


def epochs_done(run: Run, training: int) -> float:
    return run.epoch + min(run.used / max(training, 1), 0.999)


def stride(epoch: int, most: int) -> int:
    """Keep every epoch at first, then every 2nd, every 4th, …, so that at most `most` are kept."""
    return 1 << (epoch // most).bit_length()


def checkpoints(state: Learner) -> list[Run]:
    """In order. The first weights and the present state are among them even if the rest expired."""
    run, first = current_run(state), first_run(state)
    stored = (_checkpoints.get(state.token) or []) if run is state.work.run else []
    by_steps = {old.steps: old for old in [first, *stored] if old.setup == run.setup}
    by_steps[run.steps] = run  # with any weights edited since it was stored
    return [by_steps[steps] for steps in sorted(by_steps)]


def thinned(runs: list[Run]) -> list[Run]:
    every = stride(runs[-1].epoch, MAX_CHECKPOINTS)
    return [*(run for run in runs[:-1] if not run.used and run.epoch % every == 0), runs[-1]]


def store_checkpoints(state: Learner, runs: list[Run]) -> None:
    _checkpoints.put(state.token, thinned(runs))


def forget_run(state: Learner) -> None:
    _checkpoints.pop(state.token)
    state.scratch.pop("followed", None)
    state.keep(run=Run(), curve="")
