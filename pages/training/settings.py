"""What the link holds, and what the browser remembers of a run."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.settings import Choice, Name, Number, Numbers, Settings, Toggle
from neuron_lab.lesson.state import State
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES, OPTIMISER_NAMES
from neuron_lab.lesson.work import Work
from neuron_lab.runs.reader import ReaderConfig
from neuron_lab.runs.run import MAX_HIDDEN_LAYERS, MAX_NEURONS, MAX_SNAPSHOTS

USUAL = ReaderConfig()
USUAL_EPOCHS = 4
FEWEST_IMAGES = 30
MAX_STEPS = 10**8
NEWEST = MAX_SNAPSHOTS
# Links call the decay "halving".
CONFIG_SETTINGS = tuple(name.replace("decay", "halving") for name in ReaderConfig._fields)


class TrainingSettings(Settings):
    hidden: Annotated[
        tuple[int, ...], Numbers(N_("Hidden layers"), 1, MAX_NEURONS, 0, MAX_HIDDEN_LAYERS)
    ] = USUAL.hidden
    activation: Annotated[str, Choice(N_("Activation"), ACTIVATION_NAMES, menu=True)] = (
        USUAL.activation
    )
    optimiser: Annotated[str, Choice(N_("Optimiser"), OPTIMISER_NAMES, menu=True)] = USUAL.optimiser
    rate: Annotated[float, Number(N_("Learning rate η"), 1e-4, 100, log=True)] = USUAL.rate
    halving: Annotated[
        int, Number(N_("η halves by step (0: never)"), 0, 10**6, 100, slider=(0, 5000))
    ] = USUAL.decay
    batch: Annotated[int, Number(N_("Batch size"), 1, 1000, log=True)] = USUAL.batch
    images: Annotated[int, Number(N_("Training images"), FEWEST_IMAGES, 60_000, log=True)] = (
        USUAL.images
    )
    distortion: Annotated[float, Number(N_("Distortion"), 0, 2, 0.1)] = USUAL.distortion
    seed: Annotated[int, Number(N_("Random seed"), 0, 999_999, slider=(0, 100))] = USUAL.seed
    epochs: Annotated[int, Number(N_("Epochs"), 1, 1000, log=True)] = USUAL_EPOCHS
    # Whose run is on show, and which of its saved points. They hold in the scene `chosen_in` only.
    example: Annotated[bool, Toggle("", transient=True)] = False
    point: Annotated[int, Number("", 0, NEWEST, transient=True)] = NEWEST
    chosen_in: Annotated[str, Name("", transient=True)] = ""
    neuron: Annotated[int, Number("", 1, MAX_NEURONS)] = 1
    change: Annotated[bool, Toggle(N_("Show only what training changed"))] = False
    sample: Annotated[int, Number("", 0, 9)] = 0

    @property
    def recipe(self) -> ReaderConfig:
        return ReaderConfig(*(getattr(self, name) for name in CONFIG_SETTINGS))


def as_settings(recipe: ReaderConfig) -> dict[str, Any]:
    return dict(zip(CONFIG_SETTINGS, recipe, strict=True))


def _within_bounds(recipe: ReaderConfig) -> ReaderConfig:
    return TrainingSettings(**as_settings(recipe)).recipe


class LastRun(Work):
    """Enough to train the same network again, should the server lose it."""

    recipe: Annotated[ReaderConfig, AfterValidator(_within_bounds)] | None = None
    goal: Annotated[int, Field(ge=0, le=MAX_STEPS)] = 0
    loaded: bool = False  # it came from a file instead


Learner = State[TrainingSettings, LastRun]
