"""The settings of the lesson on the learning rule, and the learner's own points."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from neuron_lab.draw.knobs import line_setting
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.settings import Choice, Number, Numbers, Settings, Toggle
from neuron_lab.lesson.state import State
from neuron_lab.lesson.work import Work

MOST_STEPS = 1024
MOST_POINTS = 40
ZERO, GUESS = (0.0, 0.0, 0.0), (-1.0, 2.0, -0.5)

GATE_PLANE = Plane(46, 26, 372, 372, (-1, 2), (-1, 2))
WIDE_PLANE = Plane(46, 26, 372, 372, (-3, 3), (-3, 3))

DATA = {
    "and": N_("AND"),
    "or": N_("OR"),
    "nand": N_("NAND"),
    "xor": N_("XOR"),
    "clouds": N_("two groups"),
}
ORDERS = {"cycle": N_("in order"), "random": N_("a random wrong one")}
TOOLS = {"one": N_("add blue 1"), "zero": N_("add orange 0"), "erase": N_("erase")}

Floats = tuple[float, ...]
Coordinate = Annotated[float, Field(ge=-3, le=3)]
Example = tuple[Coordinate, Coordinate, Literal[0, 1]]  # x₁, x₂, t


class LearningSettings(Settings):
    first_visit: ClassVar[Mapping[str, str]] = {"step": "0"}

    data: Annotated[str, Choice(N_("Learn"), DATA)] = "and"
    order: Annotated[str, Choice(N_("Take the points"), ORDERS)] = "cycle"
    rate: Annotated[float, Number(N_("Learning rate η"), 0.01, 10, 0.05, slider=(0.05, 2))] = 1.0
    start: Annotated[Floats, line_setting(N_("Start w₁, w₂, b"))] = ZERO
    rule: Annotated[str, Choice(N_("It fires when"), {"gt": "a > 0", "ge": "a ≥ 0"})] = "gt"
    dummy: Annotated[bool, Toggle(N_("Show the threshold as a weight"))] = False
    seed: Annotated[int, Number(N_("Random seed"), 0, 9999, slider=(0, 50))] = 1
    step: Annotated[int, Number(N_("Step number"), 0, MOST_STEPS, slider=(0, 100))] = 10
    speed: Annotated[float, Number(N_("Steps a second"), 0.5, 60, 0.5)] = 2.0
    tool: Annotated[str, Choice(N_("Tap to"), TOOLS)] = "one"
    knob: Annotated[Floats, Numbers("", -3, 3, 2, 2, transient=True)] = (1.7, 1.7)

    weights: Annotated[Floats, line_setting("w₁, w₂, b")] = (-1.5, 1.0, -0.5)
    point: Annotated[Floats, Numbers("x₁, x₂", -3, 3, 2, 2)] = (2.0, 1.0)
    target: Annotated[str, Choice(N_("Its target t"), {"1": "1", "0": "0"})] = "1"

    @property
    def plane(self) -> Plane:
        wide = self.scene == "points" or (self.scene == "rule" and self.data == "clouds")
        return WIDE_PLANE if wide else GATE_PLANE


class OwnPoints(Work):
    points: Annotated[tuple[Example, ...], Field(max_length=MOST_POINTS)] = (
        (2.2, 0.4, 1),
        (0.8, -0.6, 0),
        (1.0, 1.8, 1),
        (-1.6, 0.6, 0),
        (0.4, 0.6, 1),
        (-0.4, -1.6, 0),
        (2.0, 2.0, 1),
        (-2.0, -1.2, 0),
    )


Learner = State[LearningSettings, OwnPoints]
