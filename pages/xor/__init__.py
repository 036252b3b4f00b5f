"""Lesson 3. What can two layers do that one cannot?"""

from neuron_lab.draw.knobs import line_of as line_of
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene
from nncore.perceptron import GATE_NEURONS as GATE_NEURONS
from nncore.perceptron import Perceptron
from nncore.separability import best_neuron
from pages.xor import adders, circuit, hidden, ripple, sixteen
from pages.xor.maths import negated, ripple_add, run_circuit
from pages.xor.questions import EXERCISES, GOALS, PROBLEMS
from pages.xor.scripts import script
from pages.xor.settings import Learner, XorSettings


def one_carry_runs_through(state: Learner) -> bool:
    columns = ripple.adder_columns(state.settings.first, state.settings.second)
    return all(column["carry"] and not column["sum"] for column in columns)


LESSON = Lesson(
    "xor",
    XorSettings,
    scenes=[
        Scene(
            "circuit",
            N_("Build XOR"),
            N_(
                "No single neuron is XOR. Drag gates into the sockets until y is 1 just when the two inputs differ."
            ),
            circuit.circuit,
            ("story", "board", "last", "tray", "layer", "table", "maps"),
        ),
        Scene(
            "hidden",
            N_("Hidden space"),
            N_(
                "Two hidden neurons send each input to a new spot, (s₁, s₂). Drag the first neuron's line past the corner (1, 1)."
            ),
            hidden.hidden,
            ("story", "network", "inputs", "space", "line", "arrows", "diagonals", "flight"),
        ),
        Scene(
            "gates",
            N_("All 16 gates"),
            N_("Tap a corner to flip its answer. The computer searches for one line that fits."),
            sixteen.sixteen,
        ),
        Scene(
            "adder",
            N_("Adding bits"),
            N_(
                "A bit is one binary digit, 0 or 1. Flip the switches, and point at a perceptron to see its weighted sum."
            ),
            adders.adder,
        ),
        Scene(
            "sums",
            N_("A 4-bit adder"),
            N_(
                "Flip the switches worth 8, 4, 2 and 1, or drag over the table. Follow the carry from right to left."
            ),
            ripple.four_bits,
            ("grid",),
        ),
    ],
    actions=[
        circuit.carry_gate,
        circuit.empty_sockets,
        hidden.drag_line,
        hidden.use_circuit,
        hidden.copy_inputs,
        ripple.look_inside,
        ripple.pick_sum,
    ],
    challenges=[
        Challenge(
            "build",
            "circuit",
            N_("Fill the sockets so that the circuit is XOR."),
            N_("XOR means “at least one, and not both”. Each part of that is a gate."),
            lambda state: circuit.built(state.settings).right == 4,
            by=(*circuit.SOCKETS, "invert"),
        ),
        Challenge(
            "split",
            "hidden",
            N_("Drag the hidden lines until one line splits the points."),
            N_("Fence in the two blue points, with one line on each side of them."),
            GOALS["xor"],
            by=("line1", "line2"),
        ),
        Challenge(
            "twin",
            "gates",
            N_("Find the other gate that one neuron cannot be."),
            N_("Start from XOR and flip every answer."),
            lambda state: sixteen.truth_table(state.settings.table) == (1, 0, 0, 1),
        ),
        Challenge(
            "ripple",
            "sums",
            N_("Make every column carry, and leave only one lamp lit."),
            N_("It is like 9999 + 1 on paper. What is the largest number with four bits?"),
            one_carry_runs_through,
        ),
    ],
    source=[Perceptron, negated, best_neuron, run_circuit, ripple_add],
    script=script,
    goals=GOALS,
    problems=PROBLEMS,
    exercises=EXERCISES,
    style=".live .glide { transition: transform 0.45s ease-in-out; }"
    " .live .slim path.line.thick { stroke-width: 2; stroke-dasharray: none; }"
    " .live .tray [data-drag] { cursor: grab; } .live .tray:has([data-locked]) { opacity: 0.5; }"
    # The network's diagram sits among the controls, and must read from the back of a room.
    " @media (min-width: 1200px) {"
    " .live.presenting.lesson-xor.has-controls { grid-template-columns: minmax(0, 1fr) 17em; } }",
)
