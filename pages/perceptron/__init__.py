"""Lesson 1. How does one neuron decide?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene, Script
from nncore.perceptron import GATE_INPUTS, GATES, Perceptron, wrong_rows
from pages.perceptron.cell import cell
from pages.perceptron.deciding import decide, why_not_xor
from pages.perceptron.settings import (
    Learner,
    PerceptronSettings,
    load_preset,
    move_line,
    orbit,
    set_threshold,
)
from pages.perceptron.surface import surface

WEIGHTS = "w1", "w2", "b"


def answers(state: Learner) -> tuple[int, ...]:
    return tuple(state.settings.neuron.fire(GATE_INPUTS).tolist())


def script(state: Learner) -> Script:
    settings = state.settings
    neuron, gate = settings.neuron, "xor" if settings.scene == "xor" else settings.gate
    return Script(f"""
neuron = Perceptron({neuron.weights}, {neuron.bias}, fires_on_tie={neuron.fires_on_tie})
sums, outputs = neuron.weighted_sum(GATE_INPUTS), neuron.fire(GATE_INPUTS)
for x, a, y in zip(GATE_INPUTS, sums, outputs):
    print(f"x = {{x}}   a = {{a:g}}   y = {{y}}")
print(4 - wrong_rows(neuron, "{gate}").sum(), "of 4 rows match {gate.upper()}")

x1, x2 = np.meshgrid(np.linspace(-0.5, 1.5, 300), np.linspace(-0.5, 1.5, 300))
fires = neuron.fire(np.stack([x1, x2], axis=-1))
plt.contourf(x1, x2, fires, levels=[-0.5, 0.5, 1.5], colors=["orange", "dodgerblue"], alpha=0.3)
plt.scatter(*GATE_INPUTS.T, color="black")
plt.xlabel("x1")
plt.ylabel("x2")
plt.gca().set_aspect("equal")
plt.show()
""")


LESSON = Lesson(
    "perceptron",
    PerceptronSettings,
    scenes=[
        Scene(
            "decide",
            N_("One neuron"),
            N_(
                "Drag the line by its violet knobs. The neuron answers 1 on the blue side and 0 on the orange."
            ),
            decide,
        ),
        Scene(
            "xor",
            N_("Why not XOR"),
            N_(
                "XOR is 1 when exactly one input is 1. Try to get both blue points on the blue side, alone."
            ),
            why_not_xor,
        ),
        Scene(
            "surface",
            N_("In 3-D"),
            N_(
                "The sum a is a height above each input. Drag to look round, and slide b to lift the sheet."
            ),
            surface,
        ),
        Scene(
            "cell",
            N_("A nerve cell"),
            N_(
                "Click a signal to switch it on or off. Point at a name to find its twin in the model."
            ),
            cell,
        ),
    ],
    actions=[move_line, set_threshold, load_preset, orbit],
    challenges=[
        Challenge(
            "or",
            "decide",
            N_("Turn AND into OR by moving the line."),
            N_("Choose the target OR. Only (0, 0) may stay on the orange side."),
            lambda state: answers(state) == GATES["or"],
            by=WEIGHTS,
        ),
        Challenge(
            "nand",
            "decide",
            N_("Make the neuron NAND."),
            N_("NAND is the opposite of AND. Swing the arrow w round until it points at (0, 0)."),
            lambda state: answers(state) == GATES["nand"],
            by=WEIGHTS,
        ),
        Challenge(
            "only",
            "decide",
            N_("Make a neuron that fires for (1, 0) and nothing else."),
            N_("x₁ must help and x₂ must hinder, so the weights need opposite signs."),
            lambda state: answers(state) == (0, 0, 1, 0),
            by=WEIGHTS,
        ),
    ],
    source=[Perceptron, wrong_rows],
    script=script,
)
