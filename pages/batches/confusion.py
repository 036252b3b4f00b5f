"""Every test image in the cell of its true digit and the network's answer."""

from functools import lru_cache
from typing import Literal

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.gallery import Gallery
from neuron_lab.draw.markup import NOTHING, note, percent
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import menu
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import View
from neuron_lab.reader.scoring import SCORING, Scored
from nncore.floats import Array
from pages.batches import images
from pages.batches.settings import DIGITS, Learner

GRID = Plane(22, 48, 370, 370, (0, 10), (10, 0))
CELL = GRID.width / 10
GALLERY = Gallery(7, 30, 6, 2, 68)


def open_cell(state: Learner, scored: Scored) -> tuple[int, int]:
    """(true digit, answer). Until the learner chooses, it is the commonest mistake, if uncovered."""
    commonest = 0 if state.settings.cover else np.where(np.eye(10), -1, scored.confusion).argmax()
    return divmod(int(commonest) if state.settings.cell < 0 else state.settings.cell, 10)


@lru_cache(maxsize=128)
def cell_rows(scored: Scored, label: int, answer: int) -> Array:
    return np.flatnonzero((scored.labels == label) & (scored.answers == answer))


def shares_right(scored: Scored) -> Array:
    return scored.confusion.diagonal() / scored.confusion.sum(axis=1).clip(1)


@changes("cell")
def pick_cell(state: Learner, x: float, y: float) -> None:
    label, answer = (int(min(max(value, 0), 9)) for value in (y, x))
    state.set(cell=10 * label + answer)
    state.set_unlocked(place=0)


@changes("cell")
def choose_cell(state: Learner, part: Literal["label", "answer"], value: int) -> None:
    label, answer = open_cell(state, SCORING.so_far)
    pick_cell(state, *((answer, value) if part == "label" else (value, label)))


def pick_from_cell(state: Learner, x: float, y: float) -> None:
    scored = SCORING.so_far
    images.pick_in(state, GALLERY, cell_rows(scored, *open_cell(state, scored)), x, y)


def confusion(state: Learner) -> View:
    scored = SCORING.so_far
    label, answer = open_cell(state, scored)
    rows = cell_rows(scored, label, answer)
    place = images.picked_place(state, rows)
    matrix = svg.panel(
        446 if state.shows("shares") else 396,
        424,
        _matrix(scored, state.shows("shares")),
        GRID.surface(pick_cell, _("Choose a cell")),
        svg.rect(*GRID.at(answer, label), CELL, CELL, "outline thick focus inert"),
        label=_("The confusion matrix"),
    )
    contents = _contents(scored, label, answer, rows, place) if state.shows("contents") else NOTHING
    return View(
        picture=[matrix, contents],
        summary=_accuracy(scored) if scored.complete else images.waiting(scored),
        working=[
            images.reading(scored, rows, place),
            note(
                _(
                    "This confusion matrix counts images by label (the true digit) and answer. Mistakes lie off the diagonal."
                )
            ),
        ],
        controls=[
            menu(DIGITS, str(label), _("True digit"), gesture("input", choose_cell, part="label")),
            menu(DIGITS, str(answer), _("Read as"), gesture("input", choose_cell, part="answer")),
            images.page_buttons(GALLERY, len(rows), place),
            images.progress(scored),
        ],
        repeat=images.watch(scored),
        code=images.accuracy_code(scored),
    )


def _accuracy(scored: Scored) -> str:
    right = int(scored.confusion.trace())
    return _(
        "Accuracy = {right:,} right ÷ 10,000 images = {share}. That leaves {wrong} mistakes.",
        right=right,
        share=percent(right / scored.count, 2),
        wrong=scored.count - right,
    )


@shared_cache(8)
def _matrix(scored: Scored, shares: bool) -> Markup:
    worst = max(int(np.where(np.eye(10), 0, scored.confusion).max()), 1)
    cells = []
    for (label, answer), count in np.ndenumerate(scored.confusion):
        if count:
            right = label == answer
            strength = f' fill-opacity="{0.22 if right else 0.1 + 0.4 * count / worst:.2f}"'
            corner, tone = GRID.at(answer, label), "good" if right else "bad"
            cells.append(svg.rect(*corner, CELL, CELL, tone, strength, corner=0))
            cells.append(svg.text(*GRID.at(answer + 0.5, label + 0.5), count, "small" * right))
    for label, share in enumerate(shares_right(scored) if scored.count and shares else ()):
        cells.append(svg.text(444, GRID.y(label + 0.5), percent(share), "small good end"))
    rules = "".join(f"M{GRID.x(k):g} 48v370M22 {GRID.y(k):g}h370" for k in range(11))
    return svg.group(
        svg.path(rules, "line grid"),
        svg.text(4, 11, "↓ " + _("True digit"), "small muted start"),
        svg.text(GRID.x(5), 11, _("Read as") + " →", "small muted"),
        svg.text(444, 36, _("Right") * shares, "small muted end"),
        *(svg.text(GRID.x(k + 0.5), 35, k, "bold") for k in range(10)),
        *(svg.text(9, GRID.y(k + 0.5), k, "bold") for k in range(10)),
        svg.group(*cells, cls="result"),
    )


def _contents(scored: Scored, label: int, answer: int, rows: Array, place: int) -> Markup:
    title = _(
        "Label {label}, read as {answer}. Images: {count:,}",
        label=label,
        answer=answer,
        count=len(rows),
    )
    detail = NOTHING
    if len(rows):
        detail = images.large_digit(scored, rows[place], 7, 270, 148)
        detail += images.probability_bars(scored, rows[place], 164, 290, 252)
    return svg.panel(
        420,
        424,
        svg.text(7, 12, title, "focus bold start result"),
        images.gallery_page(scored, GALLERY, rows, place),
        GALLERY.plane.surface(pick_from_cell, _("Choose an image"), hover=True),
        detail,
        label=_("The images in the chosen cell"),
    )
