"""One slice of training, as a worker process runs it. How a run is sliced never changes it."""

import time
from typing import Any, Literal, NamedTuple

import numpy as np

from nncore.floats import Array
from nncore.network import Network
from nncore.optimisers import Optimiser
from nncore.training import TrainConfig, training_steps
from pages.playground.dataset import Dataset
from pages.playground.render_cache import Request, answer_all, score, scores
from pages.playground.runs import MAX_CHECKPOINTS, Shape, stride
from pages.playground.settings import PlaygroundSettings
from pages.playground.work import LONGEST_WEIGHTS, MAX_CURVE, SINGLE, Run, pack, unpack

Stop = Literal["", "epoch", "loss", "diverged"]


class Job(NamedTuple):
    settings: PlaygroundSettings
    data: Dataset
    shape: Shape
    run: Run
    steps: int  # at most this many mini-batches,
    seconds: float  # and no more once this time has passed
    requests: list[Request]

    @property
    def course(self) -> tuple[object, ...]:
        """All that decides where the slice leads."""
        stops = self.settings.stop_epoch, self.settings.stop_loss
        return self.data, self.run, self.steps, self.settings.tuning, stops


class Outcome(NamedTuple):
    runs: list[Run]  # the checkpoints passed, then the state reached
    curve: list[tuple[int, float, float]]
    stop: Stop
    drawn: list[Any]  # an answer to each request


def advance(job: Job) -> Outcome:
    with np.errstate(all="ignore"):  # an overflow is reported as divergence
        outcome = _train(job)
    network = job.shape.network(outcome.runs[-1].parameters)
    return outcome._replace(drawn=answer_all(job.data, network, job.requests))


def _train(job: Job) -> Outcome:
    settings, data, start = job.settings, job.data, job.run
    network = job.shape.network(start.parameters)
    weights = network.parameters
    config = TrainConfig(
        settings.optimiser,
        settings.rate,
        0,
        settings.batch,
        settings.l1,
        settings.l2,
        settings.seed,
    )
    memory = _recalled(start.velocity), _recalled(start.square)
    optimiser = Optimiser(settings.optimiser, settings.rate, start.steps, *memory)
    rows, epoch, used = slice(data.training), start.epoch, start.used
    # The place is kept in rows, since painting changes how many steps an epoch has.
    if used >= data.training > 0:
        epoch, used = epoch + 1, 0
    first = epoch * config.steps_per_epoch(data.training) + used // config.batch
    steps = training_steps(network, optimiser, data.x[rows], data.t[rows], config, start=first)
    runs: list[Run] = []
    curve = [] if start.steps else [_losses(0, data, network)]
    stop: Stop = ""
    deadline = time.perf_counter() + job.seconds
    for done in range(job.steps):
        next(steps)
        used += config.batch
        if used >= data.training:
            epoch, used = epoch + 1, 0
        if not weights.dot(weights) < LONGEST_WEIGHTS**2:
            # Going over the same steps again is cheaper than copying the weights before each one.
            before = _train(job._replace(steps=done, seconds=np.inf))
            before.runs[-1] = before.runs[-1].model_copy(update={"diverged": True})
            return before._replace(stop="diverged")
        if not used:
            if epoch % stride(epoch, MAX_CURVE) == 0:
                curve.append(_losses(epoch, data, network))
            if epoch % stride(epoch, MAX_CHECKPOINTS) == 0:
                runs.append(_saved(job, network, optimiser, epoch, used))
            if epoch == settings.stop_epoch:
                stop = "epoch"
            elif settings.stop_loss and score(data, network, rows).loss <= settings.stop_loss:
                stop = "loss"
        if stop or time.perf_counter() > deadline:
            break
    runs = [run for run in runs if run.steps < optimiser.steps]
    return Outcome([*runs, _saved(job, network, optimiser, epoch, used)], curve, stop, [])


def _losses(epoch: int, data: Dataset, network: Network) -> tuple[int, float, float]:
    training, test = scores(data, network)
    return epoch, training.loss, test.loss


def _recalled(text: str) -> Array | float:
    return np.array(unpack(text, SINGLE)) if text else 0.0


def _stored(memory: Array | float) -> str:
    return pack(np.nan_to_num(memory), SINGLE) if isinstance(memory, np.ndarray) else ""


def _saved(job: Job, network: Network, optimiser: Optimiser, epoch: int, used: int) -> Run:
    start, tuning = job.run, job.settings.tuning
    return Run.model_construct(
        setup=start.setup,
        parameters=pack(network.parameters, SINGLE),
        velocity=_stored(optimiser.velocity),
        square=_stored(optimiser.square),
        steps=optimiser.steps,
        epoch=epoch,
        used=used,
        tuning=tuning,
        touched=start.touched or (start.steps > 0 and start.tuning != tuning),
    )


def wake() -> None:
    """A worker that has run this has done its imports."""
