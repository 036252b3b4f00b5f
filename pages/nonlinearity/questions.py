"""What the guide's questions ask for."""

import numpy as np

from neuron_lab.draw.markup import factor, short
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Exercise, Problem
from neuron_lab.lesson.settings import defaults
from neuron_lab.textbook.nonlinearity import collapse
from pages.nonlinearity.fitting import outputs_and_targets
from pages.nonlinearity.maths import collapse_layers, largest_difference
from pages.nonlinearity.settings import Learner, NonlinearitySettings

START = defaults(NonlinearitySettings)


def gap(state: Learner) -> float:
    return largest_difference(*outputs_and_targets(state.settings))


def is_far_from_start(state: Learner, name: str) -> bool:
    return largest_difference(getattr(state.settings, name), START[name]) > 0.75


def merged_weight(rng: np.random.Generator) -> Problem:
    while True:
        w1, w2 = rng.choice([-2.0, -1.0, 0.5, 1.0, 2.0, 3.0], (2, 2, 2))
        weights = {"w1": tuple(w1.ravel().tolist()), "w2": tuple(w2.ravel().tolist())}
        answer = collapse_layers(NonlinearitySettings.model_validate(weights).two_layers).weights[
            0
        ][0, 1]
        slips = {
            N_("A matrix product pairs a whole row with a whole column."): (w1 * w2)[0, 1],
            N_("The order matters: the row comes from W₁, and the column from W₂."): (w2 @ w1)[
                0, 1
            ],
            N_("That uses a row of W₂. Take its right-hand column."): w1[0] @ w2[1],
        }
        if len({answer, *slips.values()}) > len(slips):  # so that each slip can be told apart
            terms = (f"{factor(u)} × {factor(v)}" for u, v in zip(w1[0], w2[:, 1], strict=True))
            return Problem(
                weights, {}, float(answer), f"{' + '.join(terms)} = {short(answer)}", slips
            )


GOALS = {
    "best_line": lambda state: gap(state) < 1.5,
    "downhill": lambda state: state.settings.c < 0,
    "first_moved": lambda state: is_far_from_start(state, "w1"),
    "second_moved": lambda state: is_far_from_start(state, "w2"),
    "corner_at_one": lambda state: abs(state.settings.corners[0] - 1) < 0.15,
    "hill": lambda state: gap(state) < 0.4,
    "close": lambda state: gap(state) < 0.2,
}
PROBLEMS = {"merged_weight": merged_weight}
EXERCISES = {
    "collapse": Exercise(
        collapse,
        [
            tuple(map(np.array, ([[1, 2], [0, 1]], [1, 0], [[2, 1], [1, 3]], [0, 1]))),
            tuple(map(np.array, ([[0, -1], [3, 2]], [2, 1], [[1, 0], [4, 2]], [1, -1]))),
            tuple(map(np.array, ([[2, 0], [0, 2]], [0, 0], [[3, 0], [0, 3]], [0, 0]))),
        ],
        {
            "W1 @ W2": {
                "W1 * W2": N_("The sign * multiplies cell by cell. The matrix product is @."),
                "W2 @ W1": N_("The input meets W1 first, so W1 stands on the left."),
                "W1 + W2": N_("One layer after another multiplies, as with 2 × 2 × 2."),
            },
            "b1 @ W2": {
                "b1": N_("The first bias also passes through the second layer's weights."),
                "b1 @ W1": N_("The first bias is added after W1, so it only passes through W2."),
            },
        },
    )
}
