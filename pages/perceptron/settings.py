"""The perceptron's settings and presets, and the actions that change them."""

from typing import Annotated, Literal

from neuron_lab.draw.boundary import Line, moved, pivot, turned
from neuron_lab.draw.plane import Plane, Point
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.settings import Choice, Name, Number, Numbers, Settings
from neuron_lab.lesson.state import State
from neuron_lab.lesson.work import Work
from nncore.perceptron import Perceptron

LIMIT = 100
GATE_NAMES = {
    "and": N_("AND"),
    "or": N_("OR"),
    "nand": N_("NAND"),
    "not": N_("NOT"),
    "xor": N_("XOR"),
}
RULES = {"gt": "a > 0", "ge": "a ≥ 0"}
BIAS = Number(N_("Bias b"), -LIMIT, LIMIT, 0.05, slider=(-2, 2))

# gate, w₁, w₂, θ, rule
PRESETS = (
    ("and", 0.5, 0.5, 0.7, "gt"),
    ("and", 0.5, 0.5, 0.8, "gt"),
    ("and", 1, 1, 1, "gt"),
    ("and", 1, 1, 2, "ge"),
    ("or", 1, 1, 0.5, "gt"),
    ("nand", -0.5, -0.5, -0.7, "gt"),
    ("not", -1, 0, -0.5, "ge"),
)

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
    turn: Annotated[float, Number(N_("Turn the view"), -180, 180, 5)] = 25
    tilt: Annotated[float, Number("", 0, 60)] = 20
    knob: Annotated[tuple[float, ...], Numbers("", -0.5, 1.5, 2, 2, transient=True)] = (0.4, 1.0)
    part: Annotated[str, Name("", transient=True)] = ""

    @property
    def line(self) -> Line:
        return self.w1, self.w2, self.b

    @property
    def pivot(self) -> Point:
        return pivot(PLANE, self.line, (self.knob[0], self.knob[1]))

    @property
    def neuron(self) -> Perceptron:
        return Perceptron((self.w1, self.w2), self.b, fires_on_tie=self.rule == "ge")


Learner = State[PerceptronSettings, Work]


def move_line(state: Learner, x: float, y: float, phase: str) -> None:
    if phase == "move":
        _set_line(state, moved(state.settings.line, x, y), (x, y))


def turn_line(state: Learner, x: float, y: float, phase: str) -> None:
    # Turning starts from the line as it was gripped, so that rounding cannot pile up.
    if phase == "start" or "gripped" not in state.scratch:
        state.scratch["gripped"] = state.settings.line, state.settings.pivot
    if phase == "move":
        line, about = state.scratch["gripped"]
        _set_line(state, turned(line, about, x, y), about)


def _set_line(state: Learner, line: Line, knob: Point) -> None:
    w1, w2, b = (min(max(value, -LIMIT), LIMIT) for value in line)
    state.set(w1=w1, w2=w2, b=b, knob=[round(value, 4) for value in knob])


def set_threshold(state: Learner, value: str) -> None:
    state.set(b=value)  # so that it is checked as a bias is
    if "b" not in state.settings.locked:
        state.set(b=-state.settings.b)


def load_preset(state: Learner, value: Literal["", "0", "1", "2", "3", "4", "5", "6"]) -> None:
    if value:
        gate, w1, w2, threshold, rule = PRESETS[int(value)]
        state.load(gate=gate, w1=w1, w2=w2, b=-threshold, rule=rule)


def orbit(state: Learner, x: float, y: float, phase: str) -> None:
    settings = state.settings
    if phase == "start" or "orbit" not in state.scratch:
        state.scratch["orbit"] = settings.turn + x, settings.tilt + y
    turn, tilt = state.scratch["orbit"]
    state.set(turn=round((turn - x + 180) % 360 - 180), tilt=round(min(max(tilt - y, 0), 60)))


def preset_in_use(settings: PerceptronSettings) -> str:
    present = settings.gate, settings.w1, settings.w2, -settings.b, settings.rule
    return str(PRESETS.index(present)) if present in PRESETS else ""
