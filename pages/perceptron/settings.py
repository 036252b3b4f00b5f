"""The perceptron's settings and presets, and the actions that change them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal

from neuron_lab.draw.boundary import Line
from neuron_lab.draw.knobs import WEIGHT_LIMIT as LIMIT
from neuron_lab.draw.knobs import Knob, dragged_line
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import Slot
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.settings import Choice, Name, Number, Numbers, Settings
from neuron_lab.lesson.state import State
from neuron_lab.lesson.work import Work
from nncore.perceptron import GATE_INPUTS, GATES, Perceptron

ROWS: list[list[int]] = GATE_INPUTS.tolist()
Input = Literal[0, 1]

GATE_NAMES = {
    "and": N_("AND"),
    "or": N_("OR"),
    "nand": N_("NAND"),
    "not": N_("NOT"),
    "xor": N_("XOR"),
}
RULES = {"gt": "a > 0", "ge": "a ≥ 0"}
BIAS = Number(N_("Bias b"), -LIMIT, LIMIT, 0.05, slider=(-2, 2))

PRESETS: list[dict[str, Any]] = [
    {"gate": "and", "w1": 0.5, "w2": 0.5, "b": -0.7, "rule": "gt"},
    {"gate": "and", "w1": 0.5, "w2": 0.5, "b": -0.8, "rule": "gt"},
    {"gate": "and", "w1": 1, "w2": 1, "b": -1, "rule": "gt"},
    {"gate": "and", "w1": 1, "w2": 1, "b": -2, "rule": "ge"},
    {"gate": "or", "w1": 1, "w2": 1, "b": -0.5, "rule": "gt"},
    {"gate": "nand", "w1": -0.5, "w2": -0.5, "b": 0.7, "rule": "gt"},
    {"gate": "not", "w1": -1, "w2": 0, "b": 0.5, "rule": "ge"},
]

PLANE = Plane(46, 26, 372, 372, (-0.5, 1.5), (-0.5, 1.5))
ORBIT = Plane(20, 10, 480, 400, (180, -180), (-60, 60))


class PerceptronSettings(Settings):
    gate: Annotated[str, Choice(N_("Target"), GATE_NAMES)] = "and"
    w1: Annotated[float, Number(N_("Weight w₁"), -LIMIT, LIMIT, 0.05, slider=(-2, 2))] = 0.5
    w2: Annotated[float, Number(N_("Weight w₂"), -LIMIT, LIMIT, 0.05, slider=(-2, 2))] = 0.5
    b: Annotated[float, BIAS] = -0.7
    rule: Annotated[str, Choice(N_("It fires when"), RULES)] = "gt"
    form: Annotated[
        str, Choice(N_("Write it with"), {"bias": N_("a bias b"), "threshold": N_("a threshold θ")})
    ] = "bias"
    row: Annotated[int, Number("", 0, 3)] = 3
    turn: Annotated[float, Number(N_("Turn the view"), -180, 180, 5)] = -15
    tilt: Annotated[float, Number("", 0, 60)] = 20
    knob: Annotated[tuple[float, ...], Numbers("", -0.5, 1.5, 2, 2, transient=True)] = (0.4, 1.0)
    part: Annotated[str, Name("", transient=True)] = ""

    @property
    def line(self) -> Line:
        return self.w1, self.w2, self.b

    @property
    def neuron(self) -> Perceptron:
        return Perceptron((self.w1, self.w2), self.b, fires_on_tie=self.rule == "ge")

    @property
    def sums(self) -> tuple[float, ...]:
        return _truth_table(self.line, self.rule == "ge")[0]

    @property
    def outputs(self) -> tuple[int, ...]:
        return _truth_table(self.line, self.rule == "ge")[1]


@lru_cache(maxsize=4096)  # a frame asks several times: for its picture, its goal and its challenges
def _truth_table(line: Line, fires_on_tie: bool) -> tuple[tuple[float, ...], tuple[int, ...]]:
    neuron = Perceptron(line[:2], line[2], fires_on_tie)
    sums, outputs = neuron.weighted_sum(GATE_INPUTS), neuron.fire(GATE_INPUTS)
    return tuple(sums.tolist()), tuple(outputs.tolist())


def rows_right(outputs: Sequence[float], gate: str) -> int:
    return sum(y == target for y, target in zip(outputs, GATES[gate], strict=True))


Learner = State[PerceptronSettings, Work]
_gripped_view = Slot[tuple[float, float]]()


@changes(lambda _settings, args: ("w1", "w2") if args.get("knob") == "turn" else ("b",))
def move_line(state: Learner, x: float, y: float, phase: str, knob: Knob = "move") -> None:
    line, near = state.settings.line, state.settings.knob
    (w1, w2, b), near = dragged_line(state, PLANE, line, near, knob, (x, y), phase)
    if phase == "move":
        state.set_unlocked(w1=w1, w2=w2, b=b, knob=near)


@changes("b")
def set_threshold(state: Learner, value: str) -> None:
    state.set(b=value)  # so that it is read and checked as a bias is
    state.set(b=-state.settings.b)


def load_preset(state: Learner, value: Literal["", "0", "1", "2", "3", "4", "5", "6"]) -> None:
    if value:
        state.load(**PRESETS[int(value)])


@changes("turn")
def orbit(state: Learner, x: float, y: float, phase: str) -> None:
    settings = state.settings
    turn, tilt = _gripped_view.at_start(state, phase, (settings.turn + x, settings.tilt + y))
    turn, tilt = (turn - x + 180) % 360 - 180, min(max(tilt - y, 0), 60)
    state.set_unlocked(turn=round(turn), tilt=round(tilt))
