"""The network and its inputs as settings, and the actions that change them."""

from functools import lru_cache
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, TypeAdapter, ValidationError, model_validator

from neuron_lab.draw.network import Part, network_parts
from neuron_lab.draw.network.numbered import NumberedLayout, numbered_layout
from neuron_lab.draw.reveal import told
from neuron_lab.lesson.language import N_, UserError
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.settings import Choice, Number, Numbers, Settings
from neuron_lab.lesson.stages import Stages
from neuron_lab.lesson.state import State
from neuron_lab.lesson.typed_numbers import Typed
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES
from neuron_lab.lesson.work import Work
from nncore.network import Network, Trace, forward, random_network, textbook_network
from pages.forward.story import story_layout

LIMIT = 100
WIDEST = 5
MOST_PARAMETERS = 3 * (WIDEST + 1) * WIDEST
BOOK_SIZES = (2, 3, 2, 2)
BOOK_INPUTS = (1.0, 0.5)
EXAMPLE_INPUTS = (*BOOK_INPUTS, -0.5, 0.8, -1.0)
EXAMPLES = {"2-3-2-2": (BOOK_SIZES, "identity"), "4-5-3": ((4, 5, 3), "softmax")}
OUTPUT_NAMES = {"identity": N_("Identity: amounts"), "softmax": N_("Softmax: classes")}
FRESH = {"stage": 6, "glide": 0, "pick": -1, "point": -1, "playing": False}
VALUE = Number("", -LIMIT, LIMIT, 0.05, slider=(-3, 3))

Index = Annotated[int, Field(ge=0, lt=MOST_PARAMETERS)]
Sizes = Annotated[tuple[int, ...], Numbers(N_("Layer sizes"), 1, WIDEST, 2, 4)]


class ForwardSettings(Settings):
    sizes: Sizes = BOOK_SIZES
    activation: Annotated[str, Choice(N_("Activation h"), ACTIVATION_NAMES, menu=True)] = "sigmoid"
    output: Annotated[str, Choice(N_("Output"), OUTPUT_NAMES, menu=True)] = "identity"
    x: Annotated[tuple[float, ...], Numbers(N_("Inputs x"), -LIMIT, LIMIT, 1, WIDEST)] = BOOK_INPUTS
    # Laid out like Network.parameters. Empty until the learner edits one.
    weights: Annotated[
        tuple[float, ...], Numbers(N_("Weights and biases"), -LIMIT, LIMIT, 0, MOST_PARAMETERS)
    ] = ()
    # Stage 2l − 1 has the sums of layer l, and stage 2l its activations.
    stage: Annotated[int, Number("", 0, 6)] = 6
    pick: Annotated[int, Number("", -1, MOST_PARAMETERS - 1)] = -1
    point: Annotated[int, Number("", -1, MOST_PARAMETERS - 1, transient=True)] = -1
    glide: Annotated[float, Number("", 0, 1, transient=True)] = 0.0

    @model_validator(mode="after")
    def fits_the_sizes(self) -> Self:
        if "x" not in self.model_fields_set:  # a link may give only the sizes
            vars(self)["x"] = EXAMPLE_INPUTS[: self.sizes[0]]
        if len(self.x) != self.sizes[0]:
            message = N_("Give one number for each input neuron. This network has {count}.")
            raise UserError(message, count=self.sizes[0])
        if self.weights and len(self.weights) != len(self.parts):
            message = N_("These layer sizes need {count} weights and biases.")
            raise UserError(message, count=len(self.parts))
        return self

    @property
    def parts(self) -> tuple[Part, ...]:
        return network_parts(self.sizes)

    @property
    def picked(self) -> Part:
        if 0 <= self.pick < len(self.parts):
            return self.parts[self.pick]
        # The book starts with the first neuron, but the last has the longest terms to drag.
        return Part(1, self.sizes[1] - 1 if self.scene == "neuron" else 0)

    @property
    def shown(self) -> Part:
        return self.parts[self.point] if 0 <= self.point < len(self.parts) else self.picked

    @property
    def network(self) -> Network:
        """Shared between learners, so never change it in place."""
        return _network(self.sizes, self.weights, self.activation, self.output)

    @property
    def trace(self) -> Trace:
        return forward(self.network, self.x)


Learner = State[ForwardSettings, Work]


@lru_cache(maxsize=256)
def _network(
    sizes: tuple[int, ...], weights: tuple[float, ...], activation: str, output: str
) -> Network:
    example = _example(sizes)
    parameters = np.array(weights) if weights else example.parameters
    return Network(*example.split(parameters), activation, output)


@lru_cache(maxsize=256)
def _example(sizes: tuple[int, ...]) -> Network:
    """The book's weights, or else tenths that are easy to check by hand."""
    if sizes == BOOK_SIZES:
        return textbook_network()
    network = random_network(sizes, np.random.default_rng(0))
    # RandomState's numbers are the same in every NumPy release, so a link keeps its meaning.
    tenths = np.random.RandomState(3).randint(-9, 10, len(network.parameters))
    return network.with_parameters(tenths / 10)


def layout_of(state: Learner) -> NumberedLayout:
    sizes = state.settings.sizes
    if not told(state, "story") or sizes != BOOK_SIZES:
        return numbered_layout(sizes, state.narrow, 0, 32)
    depth = max([0, *(n for n in (1, 2, 3) if state.shows(f"layer{n}"))])
    return story_layout(sizes, state.narrow, max(depth, 1), not depth, state.shows("legend"))


def touch(state: Learner, x: float, y: float, phase: str = "") -> None:
    layout_of(state).choose(state, x, y, phase)


def stages(state: Learner) -> Stages:
    last = 2 * (len(state.settings.sizes) - 1)
    return Stages(min(state.settings.stage, last), last, 0.8, _show_stage)


def _show_stage(state: Learner, stage: int) -> None:
    settings, layer = state.settings, max((stage + 1) // 2, 1)
    part = settings.picked if settings.picked.layer == layer else Part(layer, 0)
    state.set(stage=stage)
    state.set_unlocked(pick=settings.parts.index(part), point=-1)


@changes("stage")
def step(state: Learner, by: Literal[-1, 1]) -> None:
    stages(state).go(state, stages(state).now + by)


@changes("stage")
def run(state: Learner) -> None:
    stages(state).play(state)


def tick(state: Learner, dt: float) -> None:
    stages(state).tick(state, dt)


@changes("x")
def drag_input(state: Learner, index: Index, x: float, y: float, phase: str) -> None:
    if phase == "move":
        state.set(x=_replaced(state.settings.x, index, round(x + y, 1)))


@changes("weights")
def edit(state: Learner, index: Index, value: Typed) -> None:
    """Change one weight or bias."""
    if abs(value) > LIMIT:
        raise UserError(N_("Enter a number from −{limit} to {limit}."), limit=LIMIT)
    state.set(weights=_replaced(tuple(state.settings.network.parameters.tolist()), index, value))
    state.set_unlocked(pick=index, point=-1)


def _replaced(values: tuple[float, ...], index: int, value: float) -> list[float]:
    return [value if place == index else old for place, old in enumerate(values)]


@changes("weights")
def resize(state: Learner, value: str) -> None:
    """New sizes get the example's weights, and its values for any new inputs."""
    try:
        sizes = TypeAdapter[tuple[int, ...]](Sizes).validate_python(value)
    except ValidationError:
        return state.set(sizes=value)  # which refuses them, and names the limits
    if "x" in state.settings.locked and sizes[0] != (count := len(state.settings.x)):
        message = N_("The inputs are locked, so the first size must stay {count}.")
        raise UserError(message, count=count)
    if sizes != state.settings.sizes:
        x = state.settings.x + EXAMPLE_INPUTS[len(state.settings.x) :]
        state.set(sizes=sizes, x=x[: sizes[0]], weights=())
        state.set_unlocked(**FRESH)
    return None


def _example_settings(name: str) -> dict[str, object]:
    sizes, output = EXAMPLES[name]
    x = EXAMPLE_INPUTS[: sizes[0]]
    return {"sizes": sizes, "x": x, "weights": (), "activation": "sigmoid", "output": output}


@changes(
    "sizes",
    "weights",
    lambda now, args: dict(_example_settings(args["name"]).items() - vars(now).items()),
)
def load_example(state: Learner, name: Literal["2-3-2-2", "4-5-3"]) -> None:
    state.load(**_example_settings(name))
    state.set_unlocked(**FRESH)
