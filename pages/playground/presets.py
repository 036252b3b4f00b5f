"""Set-ups that each make one point."""

from typing import Any, NamedTuple

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.settings import defaults
from pages.playground.runs import start_new_run
from pages.playground.settings import PlaygroundSettings
from pages.playground.work import Learner

SETUP = (
    "data",
    "classes",
    "points",
    "noise",
    "test",
    "features",
    "hidden",
    "activation",
    "optimiser",
    "rate",
    "batch",
    "l1",
    "l2",
)


class Preset(NamedTuple):
    title: str
    point: str
    changes: dict[str, Any]
    speed: str = "normal"
    fails: bool = False  # its point is that training gets nowhere

    @property
    def setup(self) -> dict[str, Any]:
        return {name: defaults(PlaygroundSettings)[name] for name in SETUP} | self.changes


PRESETS = {
    "circle": Preset(
        N_("A first network"),
        N_(
            "Each neuron of the first layer learns one soft line. The later ones combine them into a ring."
        ),
        {},
    ),
    "xor": Preset(
        N_("XOR with two neurons"),
        N_(
            "Two lines cut out a band, and nobody has to place them. With some seeds it gets stuck."
        ),
        {"data": "xor", "hidden": (2,), "rate": 0.1},
    ),
    "linear": Preset(
        N_("A linear network fails"),
        N_(
            "With the identity as activation, any number of layers draws one straight line. Switch to tanh."
        ),
        {"hidden": (6, 6), "activation": "identity", "rate": 0.01},
        fails=True,
    ),
    "features": Preset(
        N_("Features instead of depth"),
        N_(
            "Given x₁² and x₂², the circle needs no hidden layer. But somebody had to think of them."
        ),
        {"features": ("x1x1", "x2x2"), "hidden": ()},
    ),
    "overfit": Preset(
        N_("Overfitting"),
        N_(
            "A large network learns a few noisy points by heart: the training loss falls, and the test loss rises."
        ),
        {
            "points": 200,
            "test": 70,
            "noise": 1.2,
            "hidden": (12, 12),
            "optimiser": "adam",
            "rate": 0.01,
        },
    ),
    "rate": Preset(
        N_("A rate too high"),
        N_("Each step jumps across the valley, so the loss never settles. Lower η while it runs."),
        {"data": "blobs", "noise": 2.0, "hidden": (), "rate": 3.0},
        fails=True,
    ),
    "spiral": Preset(
        N_("The spiral, solved"),
        N_("Three hidden layers learn the spiral end to end, from x₁ and x₂ alone."),
        {
            "data": "spiral",
            "points": 1000,
            "test": 30,
            "hidden": (8, 8, 8),
            "l2": 0.0001,
            "optimiser": "adam",
            "rate": 0.005,
            "batch": 25,
        },
        speed="max",
    ),
    "classes": Preset(
        N_("Five classes"),
        N_("There is one output for each class, and softmax turns them into probabilities."),
        {"data": "spiral", "classes": 5, "hidden": (8, 8), "optimiser": "adam", "rate": 0.01},
    ),
    "hills": Preset(
        N_("Predicting a number"),
        N_("In regression the output is a number, and the loss is half the squared error."),
        {"data": "hills", "hidden": (8, 6), "optimiser": "adam", "rate": 0.01},
    ),
}
_SETUPS = {tuple(preset.setup.values()): key for key, preset in PRESETS.items()}


def preset_in_use(settings: PlaygroundSettings) -> str:
    return _SETUPS.get(tuple(getattr(settings, name) for name in SETUP), "")


@changes(*SETUP)
def load_preset(state: Learner, value: str) -> None:
    if preset := PRESETS.get(value):
        state.load(**preset.setup)
        state.set_unlocked(seed=0, speed=preset.speed, stop_epoch=0, stop_loss=0.0)
        state.set(picked="", pointed="")
        start_new_run(state)
