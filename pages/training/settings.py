"""What the link holds, and what the browser remembers of the learner's networks."""

from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import AfterValidator, Field

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.settings import Choice, Name, Number, Numbers, Settings, Toggle
from neuron_lab.lesson.state import State
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES, OPTIMISER_NAMES
from neuron_lab.lesson.work import Items, Work
from neuron_lab.runs.reader import MAX_HIDDEN_LAYERS, MAX_NEURONS, ReaderConfig
from neuron_lab.runs.run import MAX_CHECKPOINTS
from neuron_lab.runs.trainer import Goal

USUAL = ReaderConfig()
USUAL_EPOCHS = 4
FEWEST_IMAGES = 30
FEW_IMAGES = 5000  # or fewer, and a network soon knows them by heart
MAX_STEPS = 10**8
NEWEST = MAX_CHECKPOINTS
# Links call the decay "halving".
CONFIG_SETTINGS = tuple(name.replace("decay", "halving") for name in ReaderConfig._fields)
LAST_CORNER = 22  # of a box of the rule, which must stay inside the image
METHODS = {
    "rule": N_("A rule by hand"),
    "features": N_("Hand-made features"),
    "pixels": N_("Raw pixels"),
}
# Two scenes share a network that learns from many images, and the last two another.
Pair = Literal["many", "few"]
PAIRS = get_args(Pair)


class TrainingSettings(Settings):
    first_visit: ClassVar = {"scene": "five"}

    method: Annotated[str, Choice(N_("Method"), METHODS)] = "rule"
    ink: Annotated[tuple[int, ...], Numbers(N_("Ink box: left, top"), 0, LAST_CORNER, 2, 2)] = 11, 5
    blank: Annotated[tuple[int, ...], Numbers(N_("Blank box: left, top"), 0, LAST_CORNER, 2, 2)] = (
        20,
        21,
    )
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
    started: Annotated[bool, Toggle("")] = False  # the run of a guide's step
    # Whose run is on show, and which of its checkpoints. They hold in the scene `chosen_in` only.
    example: Annotated[bool, Toggle("", transient=True)] = False
    point: Annotated[int, Number("", 0, NEWEST, transient=True)] = NEWEST
    chosen_in: Annotated[str, Name("", transient=True)] = ""
    neuron: Annotated[int, Number("", 1, MAX_NEURONS)] = 1
    change: Annotated[bool, Toggle(N_("Show only what training changed"))] = False
    sample: Annotated[int, Number("", 0, 9)] = 0

    @property
    def pair(self) -> Pair:
        return "few" if self.scene in ("overfit", "distort") else "many"

    @property
    def config(self) -> ReaderConfig:
        return ReaderConfig(*(getattr(self, name) for name in CONFIG_SETTINGS))

    @property
    def for_training(self) -> dict[str, Any]:
        return as_settings(self.config, self.epochs)


def as_settings(config: ReaderConfig, epochs: int) -> dict[str, Any]:
    return dict(zip(CONFIG_SETTINGS, config, strict=True), epochs=epochs)


def _within_bounds(config: ReaderConfig) -> ReaderConfig:
    return TrainingSettings(**as_settings(config, 1)).config


class OwnRun(Work):
    """Enough to train the same network again, or else the server's name for a loaded file."""

    config: Annotated[ReaderConfig, AfterValidator(_within_bounds)] | None = None
    epochs: Annotated[int, Field(ge=1, le=1000)] = USUAL_EPOCHS
    goal: Annotated[int, Field(ge=0, le=MAX_STEPS)] = 0
    stopped: bool = False
    file: Annotated[str, Field(max_length=32)] = ""

    @property
    def key(self) -> Goal | str:
        return Goal(self.config, self.goal) if self.config else self.file

    @property
    def can_go_on(self) -> bool:
        return bool(self.config) and not self.stopped


class TrainingWork(Work):
    runs: dict[Pair, OwnRun] = Field(default_factory=dict)

    @classmethod
    def migration(cls, stored: Items) -> Items:
        """Version 0.1.0 kept one run, as three items."""
        old: Items = {name: None for name in ("recipe", "goal", "loaded") if name in stored}
        if config := stored.get("recipe"):
            return old | {"runs/many": {"config": config, "goal": stored.get("goal") or 0}}
        return old | ({"runs/many": {"file": "lost"}} if stored.get("loaded") else {})


Learner = State[TrainingSettings, TrainingWork]
