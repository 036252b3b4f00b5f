"""The settings of all four scenes."""

from typing import Annotated

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.settings import Choice, Number, Settings
from neuron_lab.lesson.state import State
from neuron_lab.lesson.work import Work
from neuron_lab.reader.scoring import TEST_IMAGES

MOST_ROWS = 12
USUAL_BATCH = 333
FIRST_FINISH = -1.0
DIGITS = {str(digit): str(digit) for digit in range(10)}
ORDERS = {"all": N_("All, in order"), "mistakes": N_("Surest mistakes"), "unsure": N_("Least sure")}


class BatchesSettings(Settings):
    # 49 is the cell of the 4s that were read as 9, and −1 that of the commonest mistake.
    cell: Annotated[int, Number("", -1, 99)] = -1
    # The picked image's place in the gallery on show, counted over all its pages.
    place: Annotated[int, Number("", 0, TEST_IMAGES - 1)] = 0
    show: Annotated[str, Choice(N_("Show"), ORDERS)] = "all"
    digit: Annotated[str, Choice(N_("True digit"), {"any": N_("Any")} | DIGITS, menu=True)] = "any"
    rows: Annotated[int, Number(N_("Images in the batch, N"), 1, MOST_ROWS)] = 8
    axis: Annotated[str, Choice(N_("Take argmax along"), {"1": "axis=1", "0": "axis=0"})] = "1"
    row: Annotated[int, Number("", 0, MOST_ROWS - 1, transient=True)] = 0
    layer: Annotated[int, Number("", 1, 9, transient=True)] = 1
    batch: Annotated[int, Number(N_("Your batch size"), 1, TEST_IMAGES, log=True)] = USUAL_BATCH
    # The moment of the race on show, as a share of the slowest size's time.
    clock: Annotated[float, Number("", FIRST_FINISH, 1, transient=True)] = FIRST_FINISH


Learner = State[BatchesSettings, Work]
