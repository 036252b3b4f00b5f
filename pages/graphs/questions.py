"""What the guide's questions and the challenges ask for."""

import math

import numpy as np

from neuron_lab.draw.markup import short
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Exercise, Problem
from neuron_lab.textbook.graphs import apples
from pages.graphs.passes import run_passes
from pages.graphs.settings import STORIES, Learner


def slope_is(state: Learner, input: int, wanted: float) -> bool:
    return math.isclose(state.settings.passes.gradient[input], wanted)


def counts_matter_equally(state: Learner) -> bool:
    per_apple = state.settings.passes.gradient[1]
    return per_apple > 0 and slope_is(state, 3, per_apple)


def is_switched_off(state: Learner) -> bool:
    return state.settings.bill <= state.settings.voucher


def paths_cancel(state: Learner) -> bool:
    graph, passes = state.settings.graph, state.settings.passes
    return any(
        passes.gradient[input] == 0 and any(passes.slopes[use] for use in graph.uses(input))
        for input in graph.forks
    )


def orange_slope(rng: np.random.Generator) -> Problem:
    # The tax is never the story's 1.1, as the step says that the numbers have changed.
    price, tax = 10 * int(rng.integers(11, 20)), int(rng.integers(12, 16)) / 10
    oranges = int(rng.integers(3, 7))
    answer = run_passes(STORIES["oranges"], (100, 2, price, oranges, tax)).gradient[3]
    return Problem(
        {"orange_price": price, "oranges": oranges, "tax": tax},
        {},
        answer,
        f"{short(tax)} × {price} = {short(answer)}",
        {
            N_("That is the slope for the price. A × node uses its other input."): tax * oranges,
            N_("Multiply by the slope that arrives from the right as well."): price,
            N_("Along a path, slopes multiply. They are not added."): price + tax,
        },
    )


GOALS = {
    "steeper_price": lambda state: slope_is(state, 0, 5.5),
    "switched_off": is_switched_off,
    "has_fork": lambda state: bool(state.settings.graph.forks),
}
PROBLEMS = {"orange_slope": orange_slope}
EXERCISES = {
    "apples": Exercise(
        apples,
        [(100, 2, 1.1), (150, 3, 1.2), (80, 5, 1)],
        {
            "d_total * tax": {
                "d_total * cost": N_("A × node uses its other input, which here is the tax."),
                "d_total + tax": N_("Along a path, slopes multiply. They are not added."),
            },
            "d_cost * count": {
                "d_cost * price": N_("A × node uses its other input, which here is the count."),
                "count": N_("Multiply by the slope that arrives from the right as well."),
            },
        },
    )
}
