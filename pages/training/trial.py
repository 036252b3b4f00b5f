"""The exercise's picture: one epoch of a small network, which belongs to no run."""

from functools import cache

import numpy as np

from neuron_lab.draw import svg
from neuron_lab.draw.gallery import Gallery
from neuron_lab.draw.markup import percent
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.language import _
from neuron_lab.lesson.own_code import LARGEST, yours
from neuron_lab.lesson.parts import View
from neuron_lab.mnist import training_samples
from neuron_lab.textbook.basics import forward, relu, train_epoch
from nncore.floats import Array
from pages.training.settings import Learner
from pages.training.weights import weight_tiles

SEEN, UNSEEN = slice(200), slice(200, 700)
SIDE, HIDDEN = 7, 16
TILES = Gallery(7, 28, columns=8, rows=2, side=51.25, gap=0)
READ = Gallery(7, 172, columns=10, rows=2, side=41, gap=18)


@cache
def _start() -> tuple[Array, list[Array]]:
    """The inputs and the first parameters. They travel as text, so they are few and rounded."""
    middles = training_samples().images[: UNSEEN.stop].reshape(-1, 28, 28)[:, 4:25, 4:25]
    x = middles.reshape(-1, SIDE, 3, SIDE, 3).mean(axis=(2, 4)).reshape(-1, SIDE**2) / 255
    rng = np.random.RandomState(0)
    w1, w2 = (rng.normal(0, 0.2, shape).round(2) for shape in ((SIDE**2, HIDDEN), (HIDDEN, 10)))
    return (x - x[SEEN].mean(axis=0)).round(1), [w1, np.zeros(HIDDEN), w2, np.zeros(10)]


def _answers(params: list[Array]) -> Array:
    return forward(_start()[0][UNSEEN], params[::2], params[1::2], relu).argmax(axis=1)


def trial_epoch(state: Learner) -> View:
    (x, start), (images, labels) = _start(), training_samples()
    given = (
        x[SEEN],
        np.eye(10, dtype=int)[labels[SEEN]],
        start,
        state.settings.rate,
        state.settings.batch,
    )
    with np.errstate(all="ignore"):  # a high rate overflows
        ours = np.concatenate(train_epoch(*given), axis=None)
    flat = yours(state, "train_epoch", given, np.nan_to_num(ours).clip(-LARGEST, LARGEST))
    pieces = np.split(flat, np.cumsum([p.size for p in start[:-1]]))
    params = [piece.reshape(p.shape) for piece, p in zip(pieces, start, strict=True)]
    answers, truth = _answers(params), labels[UNSEEN]
    captions = [
        (str(answer), "good") if answer == label else (f"✗ {answer}", "bad bold")
        for answer, label in zip(answers[: READ.capacity], truth, strict=False)
    ]
    change = (params[0] - start[0]).T.reshape(HIDDEN, SIDE, SIDE)
    title = _("What the epoch changed in each hidden neuron's weights")
    shapes = (
        svg.text(212, 12, title),
        weight_tiles(TILES, change.repeat(4, axis=1).repeat(4, axis=2)),
        svg.text(212, 158, _("Its answers for images that it has not seen")),
        READ.digits(images[UNSEEN][: READ.capacity]),
        svg.group(READ.captions(captions), cls="result"),
    )
    old, new = (percent(float(np.mean(read == truth))) for read in (_answers(start), answers))
    return View(
        picture=[svg.panel(424, 296, *shapes, label=title)],
        summary=_(
            "One epoch on {count} shrunken images takes the accuracy on unseen ones from {old} to {new}.",
            count=SEEN.stop,
            old=old,
            new=new,
        ),
        controls=controls(state, "rate", "batch"),
    )
