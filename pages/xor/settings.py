"""The settings of the XOR lesson."""

from collections.abc import Mapping
from typing import Annotated

from neuron_lab.draw.boundary import Line
from neuron_lab.draw.knobs import line_setting
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.locks import Names
from neuron_lab.lesson.settings import Choice, Name, Number, Numbers, Settings, Toggle
from neuron_lab.lesson.state import State
from neuron_lab.lesson.work import Work

GATE_NAMES = {"and": N_("AND"), "or": N_("OR"), "nand": N_("NAND")}
SOCKET = {"empty": N_("empty"), **GATE_NAMES}
DRAWINGS = {"gates": N_("gates"), "neurons": N_("neurons")}
ADDERS = {"half": N_("Half adder"), "full": N_("Full adder")}

Floats = tuple[float, ...]


class XorSettings(Settings):
    row: Annotated[int, Number("", 0, 3)] = 2

    gate1: Annotated[str, Choice(N_("Socket s₁"), SOCKET, menu=True)] = "empty"
    gate2: Annotated[str, Choice(N_("Socket s₂"), SOCKET, menu=True)] = "empty"
    gate3: Annotated[str, Choice(N_("Socket y"), SOCKET, menu=True)] = "empty"
    invert: Annotated[bool, Toggle(N_("Put NOT after the upper gate"))] = False
    drawing: Annotated[str, Choice(N_("Draw the circuit as"), DRAWINGS)] = "gates"
    held: Annotated[str, Name("", transient=True)] = ""
    hand: Annotated[Floats, Numbers("", 0, 440, 2, 2, transient=True)] = (0.0, 0.0)

    line1: Annotated[Line, line_setting(N_("s₁: w₁, w₂, b"))] = (-1.0, -1.0, 2.3)
    line2: Annotated[Line, line_setting(N_("s₂: w₁, w₂, b"))] = (1.0, 1.0, -0.5)
    line3: Annotated[Line, line_setting(N_("y: w₁, w₂, b"))] = (1.0, 1.0, -1.5)
    auto: Annotated[bool, Toggle(N_("Place the line y for me"))] = True
    knob1: Annotated[Floats, Numbers("", -0.5, 1.5, 2, 2, transient=True)] = (1.42, 0.88)
    knob2: Annotated[Floats, Numbers("", -0.5, 1.5, 2, 2, transient=True)] = (0.1, 0.4)
    knob3: Annotated[Floats, Numbers("", -0.5, 1.5, 2, 2, transient=True)] = (1.2, 0.45)

    table: Annotated[int, Number(N_("Gate number"), 0, 15)] = 7

    adder: Annotated[str, Choice(N_("Circuit"), ADDERS)] = "half"
    bit_a: Annotated[bool, Toggle(N_("Switch A"))] = True
    bit_b: Annotated[bool, Toggle(N_("Switch B"))] = True
    bit_c: Annotated[bool, Toggle(N_("Switch C, the carry in"))] = False
    part: Annotated[str, Name("", transient=True)] = ""

    first: Annotated[int, Number(N_("Number A"), 0, 15)] = 6
    second: Annotated[int, Number(N_("Number B"), 0, 15)] = 7
    place: Annotated[int, Number("", 0, 3, transient=True)] = 2

    @property
    def locked(self) -> frozenset[str]:
        """Switching `auto` would swap a locked line y for another."""
        names = super().locked
        return names | {"auto"} if "line3" in names else names


Learner = State[XorSettings, Work]


def all_of(*names: str) -> Names:
    """For an action that changes whichever of these it may. It is locked only if all of them are."""
    return lambda settings, _args: names if settings.locked.issuperset(names) else ()


def differing(settings: XorSettings, example: Mapping[str, object]) -> list[str]:
    return [name for name, value in example.items() if value != getattr(settings, name)]
