"""What the guide's questions ask for."""

import math

import numpy as np

from neuron_lab.draw.markup import short
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Exercise, Problem
from neuron_lab.textbook.activations import dimmer
from nncore.activations import sigmoid
from pages.activations.settings import Learner


def lamp(state: Learner) -> float:
    return float(state.settings.h.function(state.settings.weighted_sum))


def slope(state: Learner) -> float:
    return float(state.settings.h.derivative(state.settings.a))


def sigmoid_value(rng: np.random.Generator) -> Problem:
    a = int(rng.integers(4, 26) * rng.choice([-1, 1])) / 10
    y, power = float(sigmoid(a)), math.exp(-a)
    return Problem(
        {"a": a},
        {"a": a},
        y,
        f"y = 1 / (1 + exp({short(-a)})) = 1 / (1 + {short(power)}) = {short(y)}",
        {
            N_("The power is −a, so the sign of a turns round."): 1 - y,
            N_("That is the bottom of the fraction. Now divide 1 by it."): 1 + power,
            N_("Add 1 to the power of e before you divide."): 1 / power,
        },
        tolerance=0.0011,
    )


GOALS = {
    "lit": lambda state: lamp(state) == 1,
    "keen": lambda state: 0.7 < lamp(state) < 0.9,
    "small_power": lambda state: math.exp(state.settings.a) < 0.2,
    "steepest": lambda state: slope(state) > 0.248,
    "flat": lambda state: slope(state) == 0,
}
PROBLEMS = {"sigmoid_value": sigmoid_value}
EXERCISES = {
    "dimmer": Exercise(
        dimmer,
        [(x, 10, -6) for x in (0.8, 0.6, 0.3, 0, 1)],
        {
            "w * x + b": {
                "w * (x + b)": N_("The bias is added after the weight has multiplied the input."),
                "w * x": N_("The sum needs its bias."),
            },
            "np.exp(-a)": {
                "np.exp(a)": N_("Without the minus sign, more sunshine dims the lamp."),
                "-np.exp(a)": N_("The minus sign belongs to a, inside the brackets."),
            },
            "(1 + power)": {
                "1 + power": N_("Without brackets, Python divides first and adds afterwards."),
                "power": N_("Add 1 to the power of e before you divide."),
            },
        },
    )
}
