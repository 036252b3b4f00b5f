"""What the guide's questions ask for."""

import numpy as np

from neuron_lab.draw.markup import short
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Exercise, Problem
from neuron_lab.textbook.gradients import gradient_descent
from nncore.floats import Array
from nncore.gradcheck import numerical_gradient
from pages.gradients.maths import CURVES, EATEN, LANDSCAPES, PEOPLE
from pages.gradients.settings import Learner
from pages.gradients.terrain import track


def slope(rng: np.random.Generator) -> Problem:
    w, loss = int(rng.choice([*range(10, 24), *range(37, 51)])) / 10, CURVES["picnic"]
    below, above, answer = loss(w - 1), loss(w + 1), float(numerical_gradient(loss, [w], 1)[0])
    return Problem(
        {"weight": w, "epsilon": 1},
        {"w": w},
        answer,
        f"({short(above)} − {short(below)}) / 2 = {short(answer)}",
        {
            N_("That is the rise alone. Divide it by the distance between the points, 2ε."): above
            - below,
            N_("Take the left point's loss from the right point's."): -answer,
        },
    )


def bowl(w: Array) -> float:
    return float(LANDSCAPES["bowl"].loss(*w))


def arrives_soon(state: Learner) -> bool:
    path = track(state.settings.drop, "sgd")
    return path.loss(0) > 1 and path.settled is not None and path.settled <= 10


GOALS = {
    "enough": lambda state: abs(state.settings.weight * PEOPLE - EATEN) < 1e-9,
    "touching": lambda state: state.settings.epsilon <= 0.1,
    "low": lambda state: track(state.settings.drop, "sgd").loss(0) < 1,
    "arrives_soon": arrives_soon,
}
PROBLEMS = {"slope": slope}
EXERCISES = {
    "gradient_descent": Exercise(
        gradient_descent,
        [(bowl, np.array([-3.0, 4.0]), 0.1, 1), (bowl, np.array([-3.0, 4.0]), 0.1, 2)],
        {
            "w - rate": {
                "w + rate": N_("The gradient points uphill, so step against it."),
                "-rate": N_("A step begins from the present weights."),
            },
            "* grad": {
                "* f(w)": N_("The loss says how high you are, but not which way to go."),
                "/ grad": N_("A steeper slope should give a longer step."),
            },
        },
    )
}
