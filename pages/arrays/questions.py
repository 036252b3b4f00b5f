"""What the guide's questions ask for."""

import numpy as np

from neuron_lab.draw.markup import short
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Exercise, Problem
from neuron_lab.textbook.arrays import layer
from pages.arrays.grids import written_terms
from pages.arrays.maths import add_bias, matrix_product
from pages.arrays.settings import SIDE, Learner

PICNIC, CINEMA, HOME = range(3)


def wins(state: Learner, day: int, outing: int, biased: bool = False) -> bool:
    x, w, b = map(state.settings.array, ("x", "w", "bias"))
    a = add_bias(matrix_product(x, w), b if biased else 0)
    sums = a[min(day, len(a) - 1)]
    return np.flatnonzero(sums > sums.max() - 1e-9).tolist() == [outing]  # a tie is no win


def cinema_sum(rng: np.random.Generator) -> Problem:
    x = np.array([rng.choice([0.2, 0.4, 0.6, 0.8]), rng.choice([0.3, 0.5, 0.7, 0.9])])
    w = np.array([[3.0, -1, -2], [2, 4, -1]])
    a = matrix_product(x, w)
    cells = {
        name: np.pad(array, [(0, SIDE - size) for size in array.shape]).ravel().tolist()
        for name, array in (("x", x[np.newaxis]), ("w", w))
    }
    return Problem(
        cells,
        {"day": x.tolist()},
        float(a[CINEMA]),
        f"{written_terms(x, w[:, CINEMA])} = {short(a[CINEMA])}",
        {
            N_("That is the picnic's sum. Use the cinema's column."): float(a[PICNIC]),
            N_("The weight for sunshine is negative, so it lowers the sum."): float(
                x @ abs(w[:, CINEMA])
            ),
            N_("Sunshine goes with the upper weight, and friends with the lower."): float(
                x[::-1] @ w[:, CINEMA]
            ),
        },
    )


GOALS = {
    "today": lambda state: state.settings.x[:2] == (1, 0.5),
    "cinema_wins": lambda state: wins(state, 0, CINEMA),
    "tuesday_at_home": lambda state: wins(state, 0, PICNIC, True) and wins(state, 1, HOME, True),
}
PROBLEMS = {"cinema_sum": cinema_sum}
EXERCISES = {
    "layer": Exercise(
        layer,
        [
            (np.array([[1, 2]]), np.array([[1, 3], [2, 4]]), np.array([10, 20])),
            (np.array([[1, 0], [0, 2]]), np.array([[3, -1, -2], [2, 4, -1]]), np.array([0, 1, 2])),
        ],
        {
            "X @ W": {
                "X * W": N_("The star multiplies cell by cell, and adds nothing up."),
                "W @ X": N_("Order matters: the rows of X must meet the columns of W."),
            },
            "sums + b": {
                "sums * b": N_("A bias is added, not multiplied."),
                "sums + np.sum(b)": N_("Each neuron adds only its own bias."),
            },
        },
    )
}
