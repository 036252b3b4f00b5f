"""What the learner is asked to try."""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge
from pages.playground.dataset import dataset
from pages.playground.presets import PRESETS
from pages.playground.render_cache import rendered, scores
from pages.playground.runs import current_run
from pages.playground.work import Learner


def _passes(state: Learner, share: float) -> bool:
    return dataset(state).testing >= 20 and rendered(state, scores)[1].accuracy >= share


def _xor_without_layers(state: Learner) -> bool:
    return state.settings.data == "xor" and not state.settings.hidden and _passes(state, 0.95)


def _small_spiral(state: Learner) -> bool:
    settings = state.settings
    return settings.data == "spiral" and sum(settings.hidden) <= 12 and _passes(state, 0.95)


def _three_painted_classes(state: Learner) -> bool:
    data = dataset(state)
    painted = state.settings.data == "own" and not data.from_table
    return painted and int((data.t.sum(axis=0) >= 10).sum()) >= 3 and _passes(state, 0.9)


def _overfitting_tamed(state: Learner) -> bool:
    setup, names = PRESETS["overfit"].setup, ("data", "points", "noise", "test")
    same = all(getattr(state.settings, name) == setup[name] for name in names)
    return same and current_run(state).epoch >= 500 and rendered(state, scores)[1].loss < 0.6


CHALLENGES = [
    Challenge(
        "feature",
        "train",
        N_("Get 95% of the XOR test points right with no hidden layer."),
        N_("One of the features is positive in two opposite corners, and negative in the others."),
        _xor_without_layers,
        by=("features",),
    ),
    Challenge(
        "spiral",
        "train",
        N_("Solve the spiral (95% of the test points) with at most 12 hidden neurons."),
        N_("Add both sines. Then try two layers of 6, Adam with η = 0.01, and full speed."),
        _small_spiral,
        by=("features", "hidden", "activation", "optimiser", "rate"),
    ),
    Challenge(
        "paint",
        "data",
        N_("Paint three classes, and train until 90% of the test points are right."),
        N_("Clear all, paint a good patch with each of three brushes, and press Play."),
        _three_painted_classes,
        by=("paint",),
    ),
    Challenge(
        "tame",
        "test",
        N_("In the example “Overfitting”, have a test loss below 0.6 after 500 epochs."),
        N_("Set the L2 penalty to about 0.03. Small weights make a smooth boundary."),
        _overfitting_tamed,
        by=("l1", "l2", "hidden", "features", "activation", "optimiser", "rate", "batch"),
    ),
]
