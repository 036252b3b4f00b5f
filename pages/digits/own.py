"""Reading with the network that the learner trained, at any saved point of its training."""

from typing import Annotated
from weakref import WeakKeyDictionary

import numpy as np
from markupsafe import Markup
from pydantic import Field

from neuron_lab.draw import svg
from neuron_lab.draw.images import signed_image
from neuron_lab.draw.markup import NOTHING, attributes, note, percent, tag
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import Cache, Slot
from neuron_lab.lesson.controls import button, control
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import Repeat
from neuron_lab.reader import Reading
from neuron_lab.runs.run import MAX_CHECKPOINTS, Checkpoint, Run
from neuron_lab.runs.trainer import is_training, keep_training, run_of
from nncore.floats import Array
from nncore.network import forward
from pages.digits.drawing import PEN_AT
from pages.digits.reading import own_run
from pages.digits.settings import Learner

ROW = 13
_ANSWERS = Cache[WeakKeyDictionary[Checkpoint, Array]]()
_INPUT, _HISTORY = Slot[Reading](), Cache[str]()


def go_training(state: Learner) -> None:
    state.destination = "training", ""


def follow(state: Learner) -> None:
    """The view that follows shows the newest network."""
    keep_training()


def while_training(state: Learner) -> Repeat | None:
    return Repeat(follow, 400) if own_run(state) and is_training(state.token) else None


def scrub(state: Learner, x: Annotated[float, Field(ge=-1e6, le=1e6)]) -> None:
    if run := own_run(state):
        state.set(
            point=max(round(x), 0) if round(x) < len(run.checkpoints) - 1 else MAX_CHECKPOINTS
        )


def network_controls(state: Learner, reading: Reading) -> list[Markup]:
    run, wanted = run_of(state.token), state.settings.network == "own"
    if not wanted:
        return [control(state, "network") if run else NOTHING]
    if run is None:
        words = _(
            "This tab has no network of yours, so the course's is reading. Each tab keeps its own, until the server restarts."
        )
        again = tag("div", button(_("Train it again in lesson 16"), go_training))
        return [control(state, "network"), note(words), again]
    return [control(state, "network"), *_history(state, run, reading)]


def _answers_image(state: Learner, run: Run, reading: Reading) -> str:
    # A dozen forward passes are too dear for each move of the pen, so they wait until it lifts.
    reading = (PEN_AT.get(state) and _INPUT.get(state)) or reading
    _INPUT.set(state, reading)
    x = reading.image.ravel()

    def paint() -> str:
        known = _ANSWERS.get(state, x.tobytes(), WeakKeyDictionary)
        for index, checkpoint in enumerate(run.checkpoints):
            if checkpoint not in known:
                known[checkpoint] = forward(run.network_at(index), x).y
        columns = [known[checkpoint] for checkpoint in run.checkpoints]
        return signed_image(np.transpose(columns) * (reading.digit is not None))

    return _HISTORY.get(state, (run.checkpoints, x.tobytes()), paint)


def _history(state: Learner, run: Run, reading: Reading) -> list[Markup]:
    """A column of ten probabilities for each saved point, and a knob that picks one."""
    count = len(run.checkpoints)
    if not count:
        return []
    point = min(state.settings.point, count - 1)
    score = run.checkpoints[point].score
    share = percent(score.test_accuracy)
    if run.task:
        words = _("After {steps} steps: {share} on test images.", steps=score.step, share=share)
    else:
        words = _("Loaded from a file: {share} on test images.", share=share)
    if count == 1:
        return [note(words)]

    plane = Plane(20, 2, 270, 10 * ROW, xs=(-0.5, count - 0.5), ys=(9.5, -0.5))
    track = Plane(20, 10 * ROW + 6, 270, 24, plane.xs, ys=(-1, 1))
    label = _("The point in training")
    shapes = [
        *(svg.text(8, plane.y(digit), digit, "small muted") for digit in range(10)),
        svg.rect(20, 2, 270, 10 * ROW, "muted wash", plane.grip(scrub), corner=0),
        plane.image(_answers_image(state, run, reading), "pixels inert result"),
        svg.rect(plane.x(point - 0.5), 2, 270 / count, 10 * ROW, "focus outline inert"),
        track.curve([0, count - 1], [0, 0], "muted"),
        track.handle(
            point, 0, scrub, label, axis="x", nudge=1, attrs=attributes(data_testid="saved-point")
        ),
    ]
    title = _("Your digit, as read during training")
    return [svg.panel(296, 10 * ROW + 36, *shapes, label=title, title=title), note(words)]
