"""What the guide's questions ask for."""

import numpy as np

from neuron_lab.draw.markup import factor, short
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Exercise, Problem
from neuron_lab.textbook.backprop import chain_slopes
from pages.backprop.chain import INVITED, passes_of, small_passes
from pages.backprop.scores import score_slopes


def first_weight(rng: np.random.Generator) -> Problem:
    w1, w2 = float(rng.choice([0.5, 1.5])), float(rng.choice([3, 4, 5]))
    error = int(rng.choice([-3, -2, -1, 1, 2, 3]))
    t = w1 * INVITED * w2 - error
    answer = float(small_passes((w1, w2), (t,)).gradients.weights[0].item())
    return Problem(
        {"w1": w1, "w2": w2, "eaten": t},
        {},
        answer,
        f"(y − t) × w₂ × x = {factor(error)} × {short(w2)} × {INVITED} = {short(answer)}",
        {
            N_("That is the slope that reaches the first × node. Multiply it by x."): answer
            / INVITED,
            N_("On its way back, the error is also multiplied by w₂."): answer / w2,
            N_("A × node multiplies the slope by its other input: x, not w₁."): error * w2 * w1,
        },
    )


GOALS = {
    "close": lambda state: passes_of(state.settings).loss < 1,
    "switched_off": lambda state: state.settings.w1 <= 0,
    "learnt": lambda state: passes_of(state.settings).loss < 0.01,
    "all_the_way": lambda state: state.settings.stage == 6,
    "confident": lambda state: bool(abs(score_slopes(state.settings)).max() < 0.2),
}
PROBLEMS = {"first_weight": first_weight}
EXERCISES = {
    "chain_slopes": Exercise(
        chain_slopes,
        [(2, 2.5, 3, 11), (2, 0.5, 4, 7), (2, -1, 3, 11)],
        {
            "y - t": {
                "t - y": N_("If y is too large, the loss rises with y, so the slope is positive.")
            },
            "dy * w2": {
                "dy * z": N_("That is the slope for w2. A × node swaps its inputs."),
                "dy + w2": N_("Along a path, slopes multiply."),
            },
            "da * x": {
                "da * w1": N_("A × node multiplies the slope by its other input: x, not w₁."),
                "dz * x": N_("The slope must pass ReLU first, which may be off."),
            },
        },
    )
}
