"""What the guide's questions ask for."""

import numpy as np

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Exercise, Problem
from neuron_lab.textbook.basics import train_epoch
from pages.training.checkpoint import on_show
from pages.training.fives import rule_accuracy, rule_samples
from pages.training.settings import Learner


def fair_rule(state: Learner) -> bool:
    return rule_accuracy(rule_samples(), state.settings.ink, state.settings.blank) >= 0.7


def trained(state: Learner, at_least: float = 0) -> bool:
    """Whether the step's run is on show at its end, and reads that share of its training images."""
    shown = on_show(state)
    at_end = state.settings.started and not (shown.training.busy or shown.rewound)
    return bool(at_end and shown.score and shown.score.train_accuracy >= at_least)


def count_steps(rng: np.random.Generator) -> Problem:
    batch, epochs = int(rng.choice([50, 100, 200, 500])), int(rng.integers(3, 7))
    per_epoch = int(rng.choice([20, 30, 40, 60]))
    return Problem(
        {"images": batch * per_epoch, "batch": batch, "epochs": epochs},
        {"images": batch * per_epoch, "size": batch, "passes": epochs},
        per_epoch * epochs,
        f"{batch * per_epoch} ÷ {batch} × {epochs} = {per_epoch} × {epochs} = {per_epoch * epochs}",
        {
            N_("That is one epoch. Multiply by the number of epochs."): per_epoch,
            N_("The weights move once for each mini-batch, and not for each image."): (
                batch * per_epoch * epochs
            ),
            N_("The weights move after every mini-batch, so many times in an epoch."): epochs,
        },
    )


def _case(size: int) -> tuple[object, ...]:
    """Four examples, and a network small enough for its weights to be read in a reply."""
    params = [np.array(p) for p in ([[1.0]], [0.5], [[0.5, -0.5]], [0.0, 0.0])]
    return np.array([[1.0], [2], [0], [3]]), np.eye(2)[[0, 1, 0, 1]], params, 0.5, size


GOALS = {
    "fair_rule": fair_rule,
    "trained": trained,
    "good_rate": lambda state: trained(state, 0.9),
    "augmented": lambda state: 0.8 <= state.settings.distortion <= 1.2 and trained(state),
}
PROBLEMS = {"count_steps": count_steps}
EXERCISES = {
    "train_epoch": Exercise(
        train_epoch,
        [_case(size) for size in (2, 3, 1)],
        {
            "0, len(X), size": {
                "0, len(X)": N_("Each mini-batch starts where the one before it ended."),
                "0, size": N_("An epoch goes through all the rows of X."),
            },
            "x, t, params": {
                "X, T, params": N_("A step uses only its own mini-batch, x and t."),
                "t, x, params": N_("The images come first, and then their labels."),
            },
            "return params": {
                "return g": N_("What was learnt is in the weights, and not in the last gradients."),
            },
        },
    )
}
