"""What the guide's questions ask for."""

import numpy as np

from neuron_lab.draw.knobs import line_of
from neuron_lab.draw.markup import short
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Exercise, Problem
from neuron_lab.textbook.learning import update
from nncore.perceptron import Perceptron, rule_update
from pages.learning.downhill import before_and_after
from pages.learning.run import current
from pages.learning.settings import Learner


def has_converged(state: Learner) -> bool:
    run, step = current(state)
    return run.finished(step)


def all_right(state: Learner) -> bool:
    run, step = current(state)
    return not run.steps[step].wrong.any()


def is_mended(state: Learner) -> bool:
    settings = state.settings
    before, after = before_and_after(settings)
    return before != after and int(after.fire(settings.point)) == int(settings.target)


def new_weight(rng: np.random.Generator) -> Problem:
    w1, w2, x1, x2 = (rng.choice(np.arange(2, 10), 4, replace=False) / 10).tolist()
    rate, t = float(rng.choice([0.2, 0.5])), int(rng.integers(2))
    before, y = Perceptron((w1, w2), -2.0 if t else 0.5), 1 - t
    new = line_of(rule_update(before, (x1, x2), t, rate))[0]
    return Problem(
        {"weights": line_of(before), "point": (x1, x2), "target": str(t), "rate": rate},
        {"w1": w1, "x1": x1, "t": t, "y": y},
        new,
        f"{short(w1)} + {short(rate)} × ({t} − {y}) × {short(x1)} = {short(new)}",
        {
            N_("Multiply the change by η as well."): w1 + (t - y) * x1,
            N_("Multiply the change by the input x₁ as well."): w1 + rate * (t - y),
            N_("The weight went the wrong way. It is t − y, with the target first."): 2 * w1 - new,
            N_("That is only the change. Add it to the old weight."): new - w1,
        },
    )


GOALS = {
    "converged": has_converged,
    "mended": is_mended,
    "all_right": all_right,
    "three_cases": lambda state: state.settings.step >= 6,
}
PROBLEMS = {"new_weight": new_weight}
EXERCISES = {
    "update": Exercise(
        update,
        [(2, 2, -1.5, 0, 1, 0, 1, 1), (1, 1, -2.5, 1, 0, 1, 0, 0.5), (1, 1, -2.5, 1, 0, 0, 0, 1)],
        {
            "t - y": {
                "y - t": N_("An answer that is too low must raise the weights."),
                "t + y": N_("The error is the difference between target and answer."),
            },
            "error * x2": {
                "error * x1": N_("Each weight changes by its own input."),
                "error": N_("A weight whose input is 0 must not change."),
            },
            "b + eta * error": {
                "b + eta": N_("The bias must also know which way to go."),
                "b - eta * error": N_("The bias goes the same way as the weights."),
            },
        },
    )
}
