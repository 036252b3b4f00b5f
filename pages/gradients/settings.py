"""The settings of both halves: a ball on a surface, and the network of lesson 7."""

from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

import numpy as np

from neuron_lab.draw.network import Part, network_parts
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.settings import Choice, Number, Numbers, Settings
from neuron_lab.lesson.stages import Stages
from neuron_lab.lesson.state import State
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES
from neuron_lab.lesson.work import Work
from nncore.network import (
    Gradients,
    Network,
    Trace,
    backward,
    forward,
    network_loss,
    textbook_network,
)
from nncore.optimisers import Optimiser

STEPS = 40
EDGE = 5
LIMIT = 100
BOOK = textbook_network()
PARTS = network_parts(BOOK.sizes)
SURFACES = {"bowl": N_("Bowl"), "valley": N_("Valley"), "dips": N_("Two dips")}
RATE = Number(N_("Learning rate η"), 1e-10, 10, slider=(0.001, 2), log=True)
START = Numbers(N_("Start at"), -EDGE, EDGE, 2, 2)

Pair = tuple[float, ...]


class GradientsSettings(Settings):
    surface: Annotated[str, Choice(N_("Surface"), SURFACES)] = "bowl"
    start: Annotated[Pair, START] = (-3.0, 4.0)
    rate: Annotated[float, RATE] = 0.1
    race_surface: Annotated[str, Choice(N_("Surface"), SURFACES)] = "valley"
    race_start: Annotated[Pair, START] = (-4.5, 1.5)
    race_rate: Annotated[float, RATE] = 0.1
    step: Annotated[int, Number("", 0, STEPS)] = 0

    x: Annotated[Pair, Numbers(N_("Inputs x"), -10, 10, 2, 2)] = (1.0, 0.5)
    t: Annotated[Pair, Numbers(N_("Targets t"), -10, 10, 2, 2)] = (1.0, 0.0)
    activation: Annotated[str, Choice(N_("Activation h"), ACTIVATION_NAMES, menu=True)] = "sigmoid"
    network_rate: Annotated[float, RATE] = 0.2
    # Laid out like Network.parameters.
    weights: Annotated[
        tuple[float, ...], Numbers(N_("Weights and biases"), -LIMIT, LIMIT, len(PARTS), len(PARTS))
    ] = tuple(BOOK.parameters.tolist())
    # Each layer takes two stages, last layer first: its δ, then the gradients of its weights.
    stage: Annotated[int, Number("", 0, 6)] = 6
    pick: Annotated[int, Number("", 0, len(PARTS) - 1)] = PARTS.index(Part(3, 0, 0))
    nudged: Annotated[int, Number("", 0, len(PARTS) - 1)] = PARTS.index(Part(2, 1, 2))
    nudge: Annotated[float, Number(N_("Nudge ε"), 1e-15, 3, log=True)] = 2.0
    point: Annotated[int, Number("", -1, len(PARTS) - 1, transient=True)] = -1
    glide: Annotated[float, Number("", 0, 1, transient=True)] = 0.0

    @property
    def prefix(self) -> str:
        """The race has a surface, start and rate of its own."""
        return "race_" if self.scene == "race" else ""

    @property
    def drop(self) -> "Drop":
        if self.prefix:
            return Drop(self.race_surface, self.race_start, self.race_rate)
        return Drop(self.surface, self.start, self.rate)

    @property
    def example(self) -> "Example":
        return Example(self.weights, self.activation, self.x, self.t)

    @property
    def next_example(self) -> "Example":
        return updated(self.example, self.network_rate)

    @property
    def shown(self) -> Part:
        return PARTS[self.pick if self.point < 0 else self.point]


class Drop(NamedTuple):
    surface: str
    start: Pair
    rate: float


class Example(NamedTuple):
    """A network with one input and its target."""

    weights: tuple[float, ...]
    activation: str
    x: Pair
    t: Pair

    @property
    def network(self) -> Network:
        return Network(*BOOK.split(np.array(self.weights)), self.activation)


class Passes(NamedTuple):
    network: Network
    trace: Trace
    loss: float
    gradients: Gradients


@lru_cache(maxsize=256)
def both_passes(example: Example) -> Passes:
    network = example.network
    trace = forward(network, example.x)
    loss = network_loss(network, trace, example.t)
    return Passes(network, trace, loss, backward(network, trace, example.t))


@lru_cache(maxsize=256)
def updated(example: Example, rate: float) -> Example:
    """After one step of gradient descent."""
    weights = np.array(example.weights)
    Optimiser("sgd", rate).update(weights, both_passes(example).gradients.vector())
    return example._replace(weights=tuple(weights.round(8).tolist()))  # to keep the link short


Learner = State[GradientsSettings, Work]


def stages(state: Learner) -> Stages:
    if state.settings.scene == "backward":
        return Stages(state.settings.stage, 6, 0.7, _show_stage)
    return Stages(state.settings.step, STEPS, 5, lambda state, step: state.set(step=step))


def _show_stage(state: Learner, stage: int) -> None:
    layer = min(4 - (stage + 1) // 2, 3)
    part = Part(layer, 0, 0) if stage and stage % 2 == 0 else Part(layer, 0)
    state.set(stage=stage)
    state.set_unlocked(pick=PARTS.index(part), point=-1)


changes_stage = changes(
    lambda settings, _args: ["stage" if settings.scene == "backward" else "step"]
)


@changes_stage
def move(state: Learner, by: Literal[-1, 1]) -> None:
    stages(state).go(state, stages(state).now + by)


@changes_stage
def run(state: Learner) -> None:
    stages(state).play(state)


def tick(state: Learner, dt: float) -> None:
    stages(state).tick(state, dt)
