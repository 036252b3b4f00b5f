"""Configurations that make a point. Each pair of scenes opens on one as its worked example."""

from typing import Literal, NamedTuple

from neuron_lab.lesson.language import N_
from neuron_lab.runs.reader import ReaderConfig
from neuron_lab.runs.trainer import Goal
from pages.training.settings import USUAL, USUAL_EPOCHS

ExampleName = Literal["reader", "overfit", "linear"]


class Example(NamedTuple):
    title: str
    config: ReaderConfig
    epochs: int
    feature: str = ""  # completes "This example, with …"

    @property
    def goal(self) -> Goal:
        return Goal(self.config, self.epochs * self.config.steps_per_epoch)


EXAMPLES = {
    "reader": Example(N_("A good reader"), USUAL, USUAL_EPOCHS),
    "overfit": Example(
        N_("Overfit 300 images"),
        ReaderConfig(rate=0.1, decay=0, images=300),
        100,
        N_("300 undistorted images"),
    ),
    "linear": Example(
        N_("No hidden layer"),
        ReaderConfig(hidden=(), rate=0.05),
        USUAL_EPOCHS,
        N_("no hidden layer"),
    ),
}
WORKED = {"many": EXAMPLES["linear"], "few": EXAMPLES["overfit"]}
