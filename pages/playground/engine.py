"""A slice of the playground's training, with its curve, its checkpoints and its stops."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import numpy as np

from neuron_lab.runs.run import Run, Score
from neuron_lab.runs.slices import train_slice
from nncore.floats import Array
from nncore.network import Network
from nncore.optimisers import Optimiser
from nncore.training import Progress, TrainConfig, training_steps
from pages.playground.dataset import Dataset
from pages.playground.render_cache import Request, answer_all, score, scores
from pages.playground.runs import MAX_CHECKPOINTS, Shape, first_network, stride
from pages.playground.settings import PlaygroundSettings
from pages.playground.work import MAX_CURVE, SINGLE, RunState, pack, unpack

Stop = Literal["", "epoch", "loss", "diverged"]


class Job(NamedTuple):
    settings: PlaygroundSettings
    data: Dataset
    shape: Shape
    run: RunState
    steps: int  # at most this many mini-batches,
    seconds: float  # and no more once this time has passed
    requests: list[Request]

    @property
    def course(self) -> tuple[object, ...]:
        """All that decides where the slice leads."""
        stops = self.settings.stop_epoch, self.settings.stop_loss, self.settings.guide
        return self.data, self.run, self.steps, self.settings.tuning, stops


class Outcome(NamedTuple):
    runs: list[RunState]  # the checkpoints passed, then the state reached
    curve: list[tuple[int, float, float]]
    stop: Stop
    drawn: list[Any]  # an answer to each request


class PointsTask(NamedTuple):
    """Learning the points of the plane."""

    data: Dataset
    shape: Shape
    training: TrainConfig
    shift: int  # painting changes how many steps an epoch has, so the count alone is not the place

    def new_network(self) -> Network:
        return first_network(self.shape, self.training.seed).copy()

    def steps(self, network: Network, optimiser: Optimiser) -> Iterator[Progress]:
        x, t = (part[: self.data.training] for part in (self.data.x, self.data.t))
        start = optimiser.steps + self.shift
        return training_steps(network, optimiser, x, t, self.training, start=start)

    def score(self, network: Network, step: int, sampled: bool = False) -> Score:
        seen, unseen = scores(self.data, network)
        return Score(step, seen.loss, seen.accuracy, unseen.loss, unseen.accuracy)


def advance(job: Job) -> Outcome:
    settings, data, start = job.settings, job.data, job.run
    task, batches = _task(job), data.batches(settings.batch)
    passed: list[RunState] = []
    curve: list[tuple[int, float, float]] = []
    stop: Stop = ""

    def plot(run: Run, epoch: int) -> None:
        losses = task.score(run.network, run.step)
        curve.append((epoch, losses.train_loss, losses.test_loss))

    def watch(run: Run) -> bool:
        nonlocal stop
        epoch, batch = divmod(run.step + task.shift, batches)
        if batch:
            return False
        if epoch % stride(epoch, MAX_CURVE) == 0:
            plot(run, epoch)
        if epoch % stride(epoch, MAX_CHECKPOINTS) == 0:
            passed.append(_state_of(run, job, task))
        # In a guide, each press of Play runs for that many epochs.
        again = settings.guide and settings.stop_epoch and epoch % settings.stop_epoch == 0
        if epoch == settings.stop_epoch or again:
            stop = "epoch"
        elif settings.stop_loss:
            loss = score(data, run.network, slice(data.training)).loss
            stop = "loss" if loss <= settings.stop_loss else ""
        return bool(stop)

    memory = _recalled(start.velocity), _recalled(start.square)
    optimiser = Optimiser(settings.optimiser, settings.rate, start.steps, *memory)
    run = Run(job.shape.network(start.parameters), task, optimiser)
    if not start.steps:
        plot(run, 0)
    run = train_slice(run, start.steps + job.steps, job.seconds, watch)
    return Outcome(
        [*(earlier for earlier in passed if earlier.steps < run.step), _state_of(run, job, task)],
        curve,
        "diverged" if run.diverged else stop,
        answer_all(data, run.network, job.requests),
    )


def _task(job: Job) -> PointsTask:
    settings, start, batches = job.settings, job.run, job.data.batches(job.settings.batch)
    rate, l1, l2 = settings.tuning
    config = TrainConfig(settings.optimiser, rate, 0, settings.batch, l1, l2, settings.seed)
    place = start.epoch * batches + min(start.used // settings.batch, batches)
    return PointsTask(job.data, job.shape, config, place - start.steps)


def _recalled(text: str) -> Array | float:
    return np.array(unpack(text, SINGLE)) if text else 0.0


def _stored(memory: Array | float) -> str:
    return pack(np.nan_to_num(memory), SINGLE) if isinstance(memory, np.ndarray) else ""


def _state_of(run: Run, job: Job, task: PointsTask) -> RunState:
    assert run.optimiser
    start, tuning, size = job.run, job.settings.tuning, job.settings.batch
    epoch, batch = divmod(run.step + task.shift, job.data.batches(size))
    return RunState.model_construct(
        setup=start.setup,
        parameters=pack(run.network.parameters, SINGLE),
        velocity=_stored(run.optimiser.velocity),
        square=_stored(run.optimiser.square),
        steps=run.step,
        epoch=epoch,
        used=batch * size,
        tuning=tuning,
        touched=start.touched or (start.steps > 0 and start.tuning != tuning),
        diverged=run.diverged,
    )


def wake() -> None:
    """A worker that has run this has done its imports."""
