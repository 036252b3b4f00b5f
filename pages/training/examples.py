"""Recipes that make a point, and the worked examples that the scenes open on."""

from dataclasses import replace
from typing import NamedTuple

from neuron_lab.lesson.language import N_
from neuron_lab.runs.background import Background
from neuron_lab.runs.reader import ReaderConfig
from neuron_lab.runs.run import Run, new_run
from neuron_lab.runs.trainer import after_slice
from pages.training.settings import USUAL, USUAL_EPOCHS, Learner

FEW_IMAGES = 5000  # or fewer, and a network soon knows them by heart


class Example(NamedTuple):
    title: str
    recipe: ReaderConfig
    epochs: int


EXAMPLES = {
    "reader": Example(N_("A good reader"), USUAL, USUAL_EPOCHS),
    "overfit": Example(N_("Overfit 300 images"), ReaderConfig(rate=0.1, decay=0, images=300), 100),
    "linear": Example(N_("No hidden layer"), ReaderConfig(hidden=(), rate=0.05), USUAL_EPOCHS),
}


class WorkedExample(Background[Run]):
    """Trained once for everyone, as a learner's network is. Read `so_far` at any time."""

    def __init__(self, example: Example, name: str) -> None:
        super().__init__(self._train)
        self.name, self.recipe = name, example.recipe
        goal = example.epochs * self.recipe.steps_per_epoch
        self.so_far = replace(new_run(self.recipe), goal=goal)

    async def _train(self) -> Run:
        while self.so_far.busy:
            run = await after_slice(self.so_far)
            if run.trouble:
                raise RuntimeError(f"The worked example {run.trouble}")
            self.so_far = run
        return self.so_far


LINEAR = WorkedExample(EXAMPLES["linear"], N_("no hidden layer"))
BY_HEART = WorkedExample(EXAMPLES["overfit"], N_("300 undistorted images"))


def worked_example(state: Learner) -> WorkedExample:
    return BY_HEART if state.settings.scene in ("overfit", "distort") else LINEAR
