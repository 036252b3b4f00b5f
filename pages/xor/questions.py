"""What the guide's questions ask for."""

import numpy as np

from neuron_lab.draw.knobs import line_of, written_neuron
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Exercise, Problem
from neuron_lab.textbook import xor as textbook
from nncore.perceptron import Perceptron
from pages.xor.figures import ROWS, XOR
from pages.xor.hidden import outputs
from pages.xor.maths import XOR_LAYERS
from pages.xor.ripple import adder_columns


def output_sum(rng: np.random.Generator) -> Problem:
    w1, w2, theta = (np.sort(rng.choice(np.arange(2, 10), 3, replace=False)) / 10).tolist()
    row, last = int(rng.integers(4)), Perceptron((w1, w2), -theta)
    x, hidden = ROWS[row], XOR_LAYERS[:2]
    s = XOR_LAYERS.hidden(x).tolist()
    a, sums = float(last.weighted_sum(s)), [neuron.weighted_sum(x) for neuron in hidden]
    lines = {f"line{i}": line_of(neuron) for i, neuron in enumerate((*hidden, last), 1)}
    return Problem(
        {**lines, "row": row},
        {"x1": x[0], "x2": x[1]},
        a,
        f"s₁ = {s[0]}, s₂ = {s[1]}: {written_neuron(line_of(last), s)}",
        {
            N_("The last neuron reads s₁ and s₂, not x₁ and x₂."): float(last.weighted_sum(x)),
            N_("That is the sum without the bias. Add b as well."): a + theta,
            N_("A hidden neuron passes on 0 or 1, not its sum."): float(last.weighted_sum(sums)),
        },
    )


GOALS = {
    "xor": lambda state: outputs(state.settings) == XOR,
    "fifth_lamp": lambda state: bool(
        adder_columns(state.settings.first, state.settings.second)[3]["carry"]
    ),
}
PROBLEMS = {"output_sum": output_sum}
EXERCISES = {
    "XOR": Exercise(
        textbook.XOR,
        [tuple(row) for row in ROWS],
        {
            "NAND(x1, x2)": {"AND(x1, x2)": N_("The first gate must say “not both”.")},
            "OR(x1, x2)": {
                "AND(x1, x2)": N_("The second gate must say “at least one”."),
                "OR(x1, s1)": N_("Both hidden neurons read the inputs x1 and x2."),
            },
            "AND(s1, s2)": {
                "AND(x1, x2)": N_("The last neuron reads s₁ and s₂, not x₁ and x₂."),
                "OR(s1, s2)": N_("Both conditions must hold at once."),
            },
        },
    )
}
