"""Leafing through the test set: in order, by the surest mistakes, or by the closest calls."""

from functools import lru_cache
from typing import Literal

import numpy as np

from neuron_lab.draw import svg
from neuron_lab.draw.gallery import Gallery
from neuron_lab.draw.markup import NOTHING, note
from neuron_lab.lesson.controls import control
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.parts import View
from neuron_lab.reader.scoring import SCORING, Scored
from nncore.floats import Array
from nncore.metrics import surest_mistakes
from pages.batches import images
from pages.batches.settings import Learner

GALLERY = Gallery(4, 4, 8, 6, 50, gap=20)
SUMMARIES = {
    "all": N_("{count:,} test images, in MNIST's own order."),
    "mistakes": N_("Mistakes: {count:,}. Those that the network was surest of come first."),
    "unsure": N_("{count:,} test images. Those that the network was least sure of come first."),
}


def rows_on_show(state: Learner, scored: Scored) -> Array:
    return _rows(scored, state.settings.show, state.settings.digit)


@lru_cache(maxsize=40)
def _rows(scored: Scored, show: str, digit: str) -> Array:
    if digit != "any":
        rows = _rows(scored, show, "any")
        return rows[scored.labels[rows] == int(digit)]
    if show == "mistakes":
        return surest_mistakes(scored.probabilities, scored.labels)
    rows = np.arange(scored.count)
    return scored.probabilities[rows, scored.answers].argsort() if show == "unsure" else rows


def pick_image(state: Learner, x: float, y: float) -> None:
    images.pick_in(state, GALLERY, rows_on_show(state, SCORING.so_far), x, y)


def choose_images(state: Learner, name: Literal["show", "digit"], value: str) -> None:
    state.set(**{name: value})
    state.set_unlocked(place=0)


def browse(state: Learner) -> View:
    scored = SCORING.so_far
    rows = rows_on_show(state, scored)
    place = images.picked_place(state, rows)
    sheet = svg.panel(
        408,
        424,
        images.gallery_page(scored, GALLERY, rows, place),
        GALLERY.plane.surface(pick_image, _("Choose an image"), hover=True),
        label=_("A page of test images"),
    )
    detail = NOTHING
    if len(rows):
        detail = images.large_digit(scored, rows[place], 64, 4, 252)
        detail += images.probability_bars(scored, rows[place], 10, 290, 360)
    summary = _(SUMMARIES[state.settings.show], count=len(rows))
    return View(
        picture=[sheet, svg.panel(380, 424, detail, label=_("The chosen image"))],
        summary=summary if scored.complete else images.waiting(scored),
        working=[
            images.reading(scored, rows, place),
            note(_("Under each image is its label, the true digit. 4→9 marks a 4 read as a 9.")),
        ],
        toolbar=[images.page_buttons(GALLERY, len(rows), place)],
        controls=[
            control(state, "show", choose_images),
            control(state, "digit", choose_images),
            images.progress(scored),
        ],
        repeat=images.watch(scored),
    )
