"""The lesson's settings, and what becomes of those whose scenes are now in /backprop."""

from typing import Annotated, Any, ClassVar, Literal, NamedTuple
from urllib.parse import urlencode

from pydantic import model_validator

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.settings import Choice, Number, Numbers, Settings, Text, own_names
from neuron_lab.lesson.stages import Stages
from neuron_lab.lesson.state import State
from neuron_lab.lesson.work import Work

STEPS = 40
EDGE = 5
CURVE_NAMES = {"picnic": N_("Sandwiches"), "book": N_("0.01x² + 0.1x")}
SURFACES = {"bowl": N_("Bowl"), "valley": N_("Valley"), "dips": N_("Two dips")}
RATE = Number(N_("Learning rate η"), 1e-10, 10, slider=(0.001, 2), log=True)
START = Numbers(N_("Start at"), -EDGE, EDGE, 2, 2)
BOOK_LAYER = 0.47355232, 0.9977393, 0.84668094, 0.85557411, 0.03563661, 0.69422093
MOVED_SCENES = "backward", "nudge"
MOVED_SETTINGS = frozenset(
    {"x", "t", "activation", "network_rate", "weights", "stage", "pick", "point", "nudged", "nudge"}
)

Pair = tuple[float, ...]


class GradientsSettings(Settings):
    first_visit: ClassVar = {"scene": "slope"}

    curve: Annotated[str, Choice(N_("Curve"), CURVE_NAMES)] = "picnic"
    weight: Annotated[float, Number(N_("Weight w"), 0, 6, 0.1)] = 1.0
    book_x: Annotated[float, Number(N_("Input x"), 0, 20, 0.5)] = 5.0
    epsilon: Annotated[float, Number(N_("Small change ε"), 1e-6, 2, slider=(0.01, 2), log=True)] = (
        0.5
    )
    slope_rate: Annotated[float, RATE] = 0.1
    threshold: Annotated[float, Number(N_("Threshold θ"), 0, 1, 0.01)] = 0.23
    layer: Annotated[tuple[float, ...], Numbers(N_("Weights W"), -100, 100, 6, 6)] = BOOK_LAYER
    entry: Annotated[int, Number("", 0, 5)] = 0

    surface: Annotated[str, Choice(N_("Surface"), SURFACES)] = "bowl"
    start: Annotated[Pair, START] = (-3.0, 4.0)
    rate: Annotated[float, RATE] = 0.1
    race_surface: Annotated[str, Choice(N_("Surface"), SURFACES)] = "valley"
    race_start: Annotated[Pair, START] = (-4.5, 1.5)
    race_rate: Annotated[float, RATE] = 0.1
    step: Annotated[int, Number("", 0, STEPS)] = 0
    glide: Annotated[float, Number("", 0, 1, transient=True)] = 0.0
    # The query that opens a released link's network in /backprop.
    network_link: Annotated[str, Text("", 2000, private=True)] = ""

    @model_validator(mode="before")
    @classmethod
    def _keep_the_network(cls, values: dict[str, Any]) -> dict[str, Any]:
        if MOVED_SETTINGS.isdisjoint(values):
            return values
        network = {name: value for name, value in values.items() if name in MOVED_SETTINGS}
        others = {name: value for name, value in values.items() if name not in network}
        return others | {"network_link": urlencode(network, safe=",")[:2000]}

    @property
    def prefix(self) -> str:
        """The race has a surface, start and rate of its own."""
        return "race_" if self.scene == "race" else ""

    @property
    def drop(self) -> Drop:
        if self.prefix:
            return Drop(self.race_surface, self.race_start, self.race_rate)
        return Drop(self.surface, self.start, self.rate)


class Drop(NamedTuple):
    surface: str
    start: Pair
    rate: float


Learner = State[GradientsSettings, Work]


def moved(values: dict[str, str]) -> tuple[str, dict[str, str]] | None:
    if values.get("scene") not in MOVED_SCENES:
        return None
    staying = own_names(GradientsSettings)
    return "backprop", {name: value for name, value in values.items() if name not in staying}


def stages(state: Learner) -> Stages:
    return Stages(state.settings.step, STEPS, 5, lambda state, step: state.set(step=step))


@changes("step")
def move(state: Learner, by: Literal[-1, 1]) -> None:
    stages(state).go(state, stages(state).now + by)


@changes("step")
def run(state: Learner) -> None:
    stages(state).play(state)


def tick(state: Learner, dt: float) -> None:
    stages(state).tick(state, dt)
