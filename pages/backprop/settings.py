"""The lesson's settings, and both passes through the network that they describe."""

from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import field_validator

from neuron_lab.draw.network import Part, network_parts
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.settings import Choice, Number, Numbers, Settings
from neuron_lab.lesson.stages import Stages
from neuron_lab.lesson.state import State
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES
from neuron_lab.lesson.work import Work
from nncore.losses import half_squared_error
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

LIMIT = 100
BOOK = textbook_network()
# Zhou gives no numbers, so his one hidden layer and sigmoid outputs borrow those of lesson 7.
ZHOU = Network(BOOK.weights[:2], BOOK.biases[:2], "sigmoid", "sigmoid")
PRESETS = {"saitoh": BOOK, "zhou": ZHOU}
PARTS = network_parts(BOOK.sizes)
FEWEST = len(ZHOU.parameters)
LAST_REACH = 5
CLASSES = {"home": N_("Stay home"), "cinema": N_("Cinema"), "picnic": N_("Picnic")}

Pair = tuple[float, ...]


class BackpropSettings(Settings):
    w1: Annotated[float, Number(N_("People per invitation w₁"), -1, 5, 0.1)] = 2.5
    w2: Annotated[float, Number(N_("Sandwiches each w₂"), -1, 5, 0.1)] = 3.0
    w3: Annotated[float, Number(N_("Drinks each w₃"), -1, 5, 0.1)] = 2.0
    eaten: Annotated[float, Number(N_("Sandwiches eaten t"), 0, 20, 1)] = 11.0
    # How many arrows of the small networks' way back are drawn.
    reach: Annotated[int, Number("", 0, LAST_REACH)] = LAST_REACH
    scores: Annotated[Pair, Numbers(N_("Scores a"), -4, 4, 3, 3)] = (1.0, 2.0, 0.5)
    label: Annotated[str, Choice(N_("Right class"), CLASSES)] = "picnic"

    x: Annotated[Pair, Numbers(N_("Inputs x"), -10, 10, 2, 2)] = (1.0, 0.5)
    t: Annotated[Pair, Numbers(N_("Targets t"), -10, 10, 2, 2)] = (1.0, 0.0)
    activation: Annotated[str, Choice(N_("Activation h"), ACTIVATION_NAMES, menu=True)] = "sigmoid"
    network_rate: Annotated[
        float, Number(N_("Learning rate η"), 1e-10, 10, slider=(0.001, 2), log=True)
    ] = 0.2
    # Laid out like Network.parameters. Their count tells which preset's network it is.
    weights: Annotated[
        tuple[float, ...], Numbers(N_("Weights and biases"), -LIMIT, LIMIT, FEWEST, len(PARTS))
    ] = tuple(BOOK.parameters.tolist())
    # Each layer takes two stages, last layer first: its δ, then the gradients of its weights.
    stage: Annotated[int, Number("", 0, 6)] = 6
    pick: Annotated[int, Number("", 0, len(PARTS) - 1)] = PARTS.index(Part(3, 0, 0))
    nudged: Annotated[int, Number("", 0, len(PARTS) - 1)] = PARTS.index(Part(2, 1, 2))
    nudge: Annotated[float, Number(N_("Small change ε"), 1e-15, 3, log=True)] = 2.0
    point: Annotated[int, Number("", -1, len(PARTS) - 1, transient=True)] = -1
    glide: Annotated[float, Number("", 0, 1, transient=True)] = 0.0

    @field_validator("weights")
    @classmethod
    def _fit_a_network(cls, weights: tuple[float, ...]) -> tuple[float, ...]:
        if len(weights) not in (FEWEST, len(PARTS)):
            raise ValueError("the count fits neither network")
        return weights

    @property
    def example(self) -> Example:
        activation = "sigmoid" if len(self.weights) == FEWEST else self.activation
        return Example(self.weights, activation, self.x, self.t)

    @property
    def next_example(self) -> Example:
        return updated(self.example, self.network_rate)

    @property
    def shown(self) -> Part:
        return self.example.parts[(self.pick if self.point < 0 else self.point) % len(self.weights)]

    @property
    def checked(self) -> int:
        return self.nudged % len(self.weights)


class Example(NamedTuple):
    """A network with one input and its target."""

    weights: tuple[float, ...]
    activation: str
    x: Pair
    t: Pair

    @property
    def preset(self) -> Network:
        return ZHOU if len(self.weights) == FEWEST else BOOK

    @property
    def parts(self) -> tuple[Part, ...]:
        return network_parts(self.preset.sizes)

    @property
    def depth(self) -> int:
        return len(self.preset.weights)

    @property
    def network(self) -> Network:
        layers = self.preset.split(np.array(self.weights))
        return Network(*layers, self.activation, self.preset.output)


class Passes(NamedTuple):
    network: Network
    trace: Trace
    loss: float
    gradients: Gradients


@lru_cache(maxsize=256)
def both_passes(example: Example) -> Passes:
    network = example.network
    trace = forward(network, example.x)
    loss = network_loss(network, trace, example.t, half_squared_error)
    return Passes(network, trace, loss, backward(network, trace, example.t, half_squared_error))


@lru_cache(maxsize=256)
def updated(example: Example, rate: float) -> Example:
    """After one step of gradient descent."""
    weights = np.array(example.weights)
    Optimiser("sgd", rate).update(weights, both_passes(example).gradients.vector())
    return example._replace(weights=tuple(weights.round(8).tolist()))  # to keep the link short


Learner = State[BackpropSettings, Work]


def stages(state: Learner) -> Stages:
    settings = state.settings
    if settings.scene != "backward":
        return Stages(settings.reach, LAST_REACH, 0.8, lambda state, n: state.set(reach=n))
    last = 2 * settings.example.depth
    return Stages(min(settings.stage, last), last, 0.7, _show_stage)


def stage_layer(example: Example, stage: int) -> int:
    """The layer that a stage works on."""
    return min(max(example.depth + 1 - (stage + 1) // 2, 1), example.depth)


def _show_stage(state: Learner, stage: int) -> None:
    example = state.settings.example
    layer = stage_layer(example, stage)
    part = Part(layer, 0, 0) if stage and stage % 2 == 0 else Part(layer, 0)
    state.set(stage=stage)
    state.set_unlocked(pick=example.parts.index(part), point=-1)


changes_stage = changes(
    lambda settings, _args: ["stage" if settings.scene == "backward" else "reach"]
)


@changes_stage
def move(state: Learner, by: Literal[-1, 1]) -> None:
    stages(state).go(state, stages(state).now + by)


@changes_stage
def run(state: Learner) -> None:
    stages(state).play(state)


def tick(state: Learner, dt: float) -> None:
    stages(state).tick(state, dt)
