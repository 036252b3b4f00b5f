"""The run that belongs to the present settings, its network, and its checkpoints."""

import time
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from neuron_lab.lesson.cache import Slot
from neuron_lab.runs.store import Store
from nncore.floats import Array
from nncore.network import Network, random_network
from pages.playground.dataset import data_key, dataset, own_sheet
from pages.playground.work import (
    MAX_RUNS,
    SINGLE,
    Learner,
    RunState,
    SavedRun,
    new_key,
    pack,
    unpack,
)

MAX_CHECKPOINTS = 40
FLEETING_SECONDS = 1  # a slider that is dragged during Play starts a run at each of its stops

_checkpoints: Store[list[RunState]] = Store(
    64_000_000, seconds=3600, size=lambda runs: len(runs) * (1000 + 3 * len(runs[0].parameters))
)


class Shape(NamedTuple):
    sizes: tuple[int, ...]
    activation: str
    output: str

    def network(self, parameters: str) -> Network:
        return first_network(self, 0).with_parameters(unpack(parameters, SINGLE))


_setup = Slot[tuple[object, object, tuple[Shape, RunState]]]()


@lru_cache(maxsize=128)
def first_network(shape: Shape, seed: int) -> Network:
    """Shared by all learners, so it is never trained in place."""
    rng = np.random.default_rng(seed).spawn(1)[0]  # not the numbers that made the points
    return random_network(shape.sizes, rng, shape.activation, shape.output, np.float32)


def shape_of(state: Learner) -> Shape:
    return _belonging(state)[0]


def first_run(state: Learner) -> RunState:
    return _belonging(state)[1]


def _belonging(state: Learner) -> tuple[Shape, RunState]:
    """Asked for dozens of times in each frame, so it is kept until its sources change."""
    settings, sheet, known = state.settings, own_sheet(state), _setup.get(state)
    if known is None or known[0] is not settings or known[1] is not sheet:
        data = dataset(state)
        sizes = len(settings.features), *settings.hidden, data.outputs
        shape = Shape(sizes, settings.activation, "softmax" if data.classes else "identity")
        # A change in any of these starts a new run.
        parts = *data_key(settings), *settings.features, *sizes, *shape[1:], settings.optimiser
        origin = sheet.origin if sheet else ""
        first = _first_run(
            " ".join(map(str, [*parts, settings.batch, origin])), shape, settings.seed
        )
        _setup.set(state, known := (settings, sheet, (shape, first)))
    return known[2]


@lru_cache(maxsize=128)
def _first_run(setup: str, shape: Shape, seed: int) -> RunState:
    return RunState(setup=setup, parameters=pack(first_network(shape, seed).parameters, SINGLE))


def saved_run(state: Learner) -> SavedRun | None:
    """None until the run on show has been trained or edited."""
    saved, first = state.work.runs.get(state.settings.run), first_run(state)
    fits = saved and saved.run.setup == first.setup
    return saved if saved and fits and len(saved.run.parameters) == len(first.parameters) else None


def current_run(state: Learner) -> RunState:
    return saved.run if (saved := saved_run(state)) else first_run(state)


def keep_run(state: Learner, run: RunState, curve: Array) -> None:
    """Store it as the run on show. If there are too many, a fleeting or else an old one goes.

    The guide's runs share one place of their own, so they never push out the learner's.
    """
    key, now, earlier = state.settings.run, time.time(), saved_run(state)
    guided = bool(state.settings.guide) and (earlier is None or earlier.guided)
    others = {k: saved for k, saved in state.work.runs.items() if k != key}
    rivals = sorted(
        (k for k in others if others[k].guided == guided), key=lambda k: _worth(others[k])
    )
    for old in rivals if guided else rivals[: 1 - MAX_RUNS]:
        del others[old]
    begun = earlier.begun if earlier else now
    saved = SavedRun(run=run, curve=pack(curve), begun=begun, guided=guided, saved=now)
    state.keep(runs=others | {key: saved})


def _worth(saved: SavedRun) -> tuple[bool, float]:
    lasted = saved.saved - saved.begun > FLEETING_SECONDS or not saved.saved
    return lasted or saved.run.touched, saved.saved


def start_new_run(state: Learner) -> None:
    """From the same first weights. The run on show becomes one of the earlier runs."""
    state.set(playing=False, run=new_key())


def with_outputs(run: RunState, shape: Shape, outputs: int) -> RunState:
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
    return unpack(saved.curve if (saved := saved_run(state)) else "").reshape(-1, 3)


def epochs_done(run: RunState, training: int) -> float:
    return run.epoch + min(run.used / max(training, 1), 0.999)


def stride(epoch: int, most: int) -> int:
    """Keep every epoch at first, then every 2nd, every 4th, …, so that at most `most` are kept."""
    return 1 << (epoch // most).bit_length()


def checkpoints(state: Learner) -> list[RunState]:
    """In order. The first weights and the present state are among them even if the rest expired."""
    run, first = current_run(state), first_run(state)
    stored = (_checkpoints.get(state.settings.run) or []) if saved_run(state) else []
    by_steps = {old.steps: old for old in [first, *stored] if old.setup == run.setup}
    by_steps[run.steps] = run  # with any weights edited since it was stored
    return [by_steps[steps] for steps in sorted(by_steps)]


def thinned(runs: list[RunState]) -> list[RunState]:
    every = stride(runs[-1].epoch, MAX_CHECKPOINTS)
    return [*(run for run in runs[:-1] if not run.used and run.epoch % every == 0), runs[-1]]


def store_checkpoints(state: Learner, runs: list[RunState]) -> None:
    _checkpoints.put(state.settings.run, thinned(runs))
