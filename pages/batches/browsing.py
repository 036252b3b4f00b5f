"""Leafing through the test set: in order, by the surest mistakes, or by the closest calls."""

from functools import lru_cache
from typing import Literal

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.gallery import Gallery
from neuron_lab.draw.markup import NOTHING, note, percent
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.reveal import part, told
from neuron_lab.draw.time_track import time_track
from neuron_lab.lesson.controls import control
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.own_code import yours
from neuron_lab.lesson.parts import View
from neuron_lab.reader.scoring import SCORING, Scored
from nncore.floats import Array
from nncore.metrics import surest_mistakes
from pages.batches import images
from pages.batches.settings import Learner

GALLERY = Gallery(4, 4, 8, 5, 50, gap=20)
TRACK = Plane(18, 366, 372, 30, (0, 1), (-1, 1))
GAUGE = Plane(436, 56, 34, 290, (0, 1), (0, 1))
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


@changes("place")
def leaf_through(state: Learner, x: float) -> None:
    """Where mistakes are marked, one on the page that is reached is picked."""
    scored, size = SCORING.so_far, GALLERY.capacity
    rows = rows_on_show(state, scored)
    place = round(max(len(rows) - 1, 0) * min(max(x, 0), 1))
    near = [p for p in mistaken_places(scored, rows).tolist() if p // size == place // size]
    if near and state.shows("mistakes") and not state.settings.cover:
        place = min(near, key=lambda other: abs(other - place))
    state.set(place=place)


def mistaken_places(scored: Scored, rows: Array) -> Array:
    return np.flatnonzero((scored.labels != scored.answers)[rows])


def choose_images(state: Learner, name: Literal["show", "digit"], value: str) -> None:
    state.set(**{name: value})
    state.set_unlocked(place=0)


def browse(state: Learner) -> View:
    scored = SCORING.so_far
    rows = rows_on_show(state, scored)
    place = images.picked_place(state, rows)
    sheet = _sheet(state, scored, rows, place) if state.shows("sheet") else NOTHING
    detail = _detail(scored, rows, place) if state.shows("detail") else NOTHING
    summary = _(SUMMARIES[state.settings.show], count=len(rows))
    return View(
        picture=[sheet, detail],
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
        code=images.accuracy_code(scored),
    )


def _sheet(state: Learner, scored: Scored, rows: Array, place: int) -> Markup:
    last = max(len(rows) - 1, 1)
    wrong = mistaken_places(scored, rows) / last
    ticks = "".join(f"M{x:.1f} {TRACK.y(0) - 9}v18" for x in TRACK.x(wrong).tolist())
    # Ticks and captions answer no question of the guide's, so only a teacher's Cover hides them.
    marks = svg.path(ticks, "line bad" + " result" * state.settings.cover)
    now = _("{place:,} of {count:,}", place=min(place + 1, len(rows)), count=len(rows))
    gauged = told(state, "gauge")
    return svg.panel(
        540 if gauged else 408,
        424,
        images.gallery_page(
            scored, GALLERY, rows, place, state.shows("mistakes"), state.settings.cover
        ),
        GALLERY.plane.surface(pick_image, _("Choose an image"), hover=True),
        part(state, "mistakes", marks),
        time_track(
            TRACK,
            place / last,
            leaf_through,
            _("Leaf through the images"),
            (_("first"), now, _("last")),
            style="result" * state.settings.cover,
            nudge=min(GALLERY.capacity / last, 1),
        ),
        _gauge(state, scored, rows, place) if gauged and len(rows) else NOTHING,
        label=_("A page of test images"),
    )


def _gauge(state: Learner, scored: Scored, rows: Array, place: int) -> Markup:
    """The accuracy on this page alone: the whole set is too large to send to a learner's code."""
    page = rows[place - place % GALLERY.capacity :][: GALLERY.capacity]
    y, labels = scored.probabilities[page].astype(float).round(6), scored.labels[page]
    right = int((scored.answers[page] == labels).sum())
    share = float(yours(state, "accuracy", (y, labels), right / len(page)))
    left, width, mark = GAUGE.left, GAUGE.width, GAUGE.y(right / len(page))
    return svg.group(
        svg.text(left, 14, _("Accuracy"), "bold start"),
        svg.text(left, 38, percent(share), "pos bold start result"),
        svg.rect(left, GAUGE.top, width, GAUGE.height, "muted wash"),
        svg.rect(left, GAUGE.y(0), width, -GAUGE.height * min(max(share, 0), 1), "pos result"),
        svg.line(left - 5, mark, left + width + 5, mark, "ink thick"),
        svg.text(left + width + 10, mark, f"{right}/{len(page)}", "start"),
    )


def _detail(scored: Scored, rows: Array, place: int) -> Markup:
    shapes = NOTHING
    if len(rows):
        shapes = images.large_digit(scored, rows[place], 64, 4, 252)
        shapes += images.probability_bars(scored, rows[place], 10, 290, 360)
    return svg.panel(380, 424, shapes, label=_("The chosen image"))
