"""What the guide's questions ask for."""

import numpy as np

from neuron_lab.draw.knobs import written_neuron
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Exercise, Problem
from neuron_lab.textbook.perceptron import AND
from nncore.perceptron import GATES, Perceptron
from pages.perceptron.settings import ROWS, rows_right


def weighted_sum(rng: np.random.Generator) -> Problem:
    w1, w2, theta = (rng.choice(np.arange(2, 10), 3, replace=False) / 10).tolist()
    row = int(rng.integers(1, 3))
    neuron, x = Perceptron((w1, w2), -theta), ROWS[row]
    a = float(neuron.weighted_sum(x))
    return Problem(
        {"w1": w1, "w2": w2, "b": -theta, "row": row},
        {"x1": x[0], "x2": x[1]},
        a,
        f"a = {written_neuron((w1, w2, -theta), x)}",
        {
            N_("That is the sum without the bias. Add b as well."): a + theta,
            N_("The bias is negative, so it lowers the sum."): a + 2 * theta,
            N_("One input is 0, so its weight adds nothing."): w1 + w2 - theta,
        },
    )


GOALS = {
    "sun_is_enough": lambda state: state.settings.outputs == (0, 0, 1, 1),
    "and": lambda state: state.settings.outputs == GATES["and"],
    "or": lambda state: state.settings.outputs == GATES["or"],
    "nand": lambda state: state.settings.outputs == GATES["nand"],
    "three_of_xor": lambda state: rows_right(state.settings.outputs, "xor") == 3,
}
PROBLEMS = {"weighted_sum": weighted_sum}
EXERCISES = {
    "AND": Exercise(
        AND,
        [tuple(row) for row in ROWS],
        {
            "-0.7": {
                "0.7": N_("The bias is minus the threshold."),
                "-0.3": N_("With this bias one input is enough, which is OR."),
            },
            "w2 * x2": {
                "w2 + x2": N_("An input is multiplied by its weight."),
                "w2 * x1": N_("The second weight belongs to the second input."),
            },
            "a > 0": {
                "a < 0": N_("The neuron gives 1 when its sum is above zero."),
                "a > 0.7": N_("The threshold is already in the sum, as the bias."),
            },
        },
    )
}
