"""What the guide's questions ask for."""

import numpy as np

from neuron_lab.draw.markup import short
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Exercise, Problem
from neuron_lab.textbook.loss import cross_entropy_error
from nncore.losses import cross_entropy, half_squared_error, one_hot
from pages.loss.draws import DRAWS
from pages.loss.settings import Learner


def clearly_right(state: Learner) -> bool:
    y, digit = state.settings.prediction, state.settings.target
    return bool(y[digit] > np.delete(y, digit).max())


def barely_right(state: Learner) -> bool:
    return clearly_right(state) and bool(state.settings.prediction.max() < 0.3)


def batches_agree(state: Learner) -> bool:
    if (draws := DRAWS.result) is None:
        return False
    means = draws.means[: state.settings.draws, state.settings.batch - 1]
    return bool(np.abs(means - draws.whole).max() < 0.1)


def misread_digit(rng: np.random.Generator) -> Problem:
    digits, y = rng.choice(10, 3, replace=False), np.zeros(10)
    true = int(rng.integers(5, 36))
    y[digits] = np.array([true, 90 - true, 10]) / 100
    label, share = int(digits[0]), true / 100
    loss = cross_entropy(y, label)
    return Problem(
        {"y": tuple(y.tolist()), "target": label},
        {"digit": label},
        loss,
        f"L = −log {short(share)} = {short(loss, 2)}",
        {
            N_("That is the logarithm to base 10. Use the key marked ln."): -np.log10(share),
            N_("Use the true digit's probability, not the largest one."): -np.log(y.max()),
            N_("Only the row where t is 1 counts."): -np.log(y[digits]).sum(),
        },
    )


GOALS = {
    "right": clearly_right,
    "barely_right": barely_right,
    "large_squares": lambda s: half_squared_error(s.settings.prediction, s.settings.t) > 0.9,
    "large_log": lambda s: cross_entropy(s.settings.prediction, s.settings.t) > 3,
    "parted": lambda s: s.settings.score >= 40,
    "agree": batches_agree,
}
PROBLEMS = {"misread": misread_digit}
EXERCISES = {
    "cross_entropy": Exercise(
        cross_entropy_error,
        [
            (np.array([0.1, 0.6, 0.3]), one_hot(1, 3)),
            (np.array([0.0, 0.2, 0.8]), one_hot(1, 3)),
            (np.array([0.9, 0.1]), one_hot(0, 2)),
        ],
        {
            "np.log(y + 1e-7)": {
                "np.log(y)": N_("One probability is 0, and log 0 is not a finite number."),
                "np.exp(y)": N_("We need log, which undoes exp."),
            },
            "t * logs": {
                "y * logs": N_("It is t that picks out the true class."),
                "t + logs": N_("Multiply by t, so that the other classes count for 0."),
            },
            "-np.sum(terms)": {
                "np.sum(terms)": N_("The log of a probability is negative, so change its sign."),
                "-np.mean(terms)": N_("Add the terms up, without dividing."),
            },
        },
    )
}
