"""The playground's set-up: all that a link carries."""

from typing import Annotated

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.settings import Choice, Choices, Name, Number, Numbers, Settings, Toggle
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES, OPTIMISER_NAMES

MAX_LAYERS, MAX_NEURONS = 6, 16
LARGEST_VALUE = 1e100

DATA_NAMES = {
    "circle": N_("Circle"),
    "xor": N_("XOR"),
    "blobs": N_("Blobs"),
    "spiral": N_("Spiral"),
    "slope": N_("Slope (regression)"),
    "hills": N_("Hills (regression)"),
    "own": N_("Your own points"),
}
PICNIC_CLASSES = N_("Stay home"), N_("Picnic")
REGRESSIONS = ("slope", "hills")
MANY_CLASSES = ("blobs", "spiral")
FEATURE_NAMES = {
    "x1": "x₁",
    "x2": "x₂",
    "x1x1": "x₁²",
    "x2x2": "x₂²",
    "x1x2": "x₁x₂",
    "sin1": "sin x₁",
    "sin2": "sin x₂",
}
SPEED_NAMES = {
    "batch": N_("Batch by batch"),
    "slow": N_("Slow"),
    "normal": N_("Normal"),
    "fast": N_("Fast"),
    "max": N_("Full speed"),
}


class PlaygroundSettings(Settings):
    data: Annotated[str, Choice(N_("Data"), DATA_NAMES)] = "circle"
    classes: Annotated[int, Number(N_("Classes"), 2, 8)] = 2
    points: Annotated[int, Number(N_("Points"), 20, 5000, 10, slider=(20, 1000))] = 500
    noise: Annotated[float, Number(N_("Noise"), 0, 2, 0.05)] = 0.0
    test: Annotated[int, Number(N_("Kept for testing, %"), 0, 90, 5)] = 50
    seed: Annotated[int, Number(N_("Random seed"), 0, 999_999, slider=(0, 100))] = 0

    features: Annotated[tuple[str, ...], Choices(N_("Input features"), FEATURE_NAMES, 1)] = (
        "x1",
        "x2",
    )
    hidden: Annotated[
        tuple[int, ...], Numbers(N_("Hidden layers"), 1, MAX_NEURONS, 0, MAX_LAYERS)
    ] = (4, 2)
    activation: Annotated[str, Choice(N_("Activation"), ACTIVATION_NAMES, menu=True)] = "tanh"

    optimiser: Annotated[str, Choice(N_("Optimiser"), OPTIMISER_NAMES, menu=True)] = "sgd"
    rate: Annotated[float, Number(N_("Learning rate η"), 1e-5, 10, log=True)] = 0.03
    batch: Annotated[int, Number(N_("Batch size"), 1, 5000, slider=(1, 100))] = 10
    l1: Annotated[float, Number(N_("L1 penalty"), 0, 10, 0.0005, slider=(0, 0.05))] = 0.0
    l2: Annotated[float, Number(N_("L2 penalty"), 0, 10, 0.001, slider=(0, 0.1))] = 0.0

    speed: Annotated[str, Choice(N_("Speed"), SPEED_NAMES, menu=True)] = "normal"
    stop_epoch: Annotated[
        int, Number(N_("Stop at epoch (0: never)"), 0, 10**7, 10, slider=(0, 2000))
    ] = 0
    stop_loss: Annotated[
        float, Number(N_("Stop at training loss (0: never)"), 0, 10, 0.005, slider=(0, 0.5))
    ] = 0.0

    show_test: Annotated[bool, Toggle(N_("Show the test points"))] = False
    sharp: Annotated[bool, Toggle(N_("Colour by the answer alone"))] = False
    log: Annotated[bool, Toggle(N_("Logarithmic loss axis"))] = False
    probe_x: Annotated[float, Number("", -LARGEST_VALUE, LARGEST_VALUE)] = 2.0
    probe_y: Annotated[float, Number("", -LARGEST_VALUE, LARGEST_VALUE)] = 1.0
    probed: Annotated[str, Name("")] = ""  # the data for which a point off the map was typed
    # Which of the learner's data sets and runs are on show.
    sheet: Annotated[str, Name("", private=True)] = ""
    run: Annotated[str, Name("", private=True)] = ""
    armed: Annotated[
        bool,
        Toggle(
            N_("Paint with a finger (a swipe then paints, and does not scroll)"), transient=True
        ),
    ] = False
    # "2-1" is neuron 1 of layer 2, and "2-1-3" the edge that reaches it from neuron 3.
    picked: Annotated[str, Name("", transient=True)] = ""
    pointed: Annotated[str, Name("", transient=True)] = ""
    brush: Annotated[int, Number("", -1, 7, transient=True)] = 1  # a class, or −1 to erase
    cell: Annotated[int, Number("", -1, 63, transient=True)] = -1  # of the confusion matrix

    @property
    def tuning(self) -> tuple[float, float, float]:
        """What may change in mid-run."""
        return self.rate, self.l1, self.l2
