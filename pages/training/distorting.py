"""Distortion as a cure for learning by heart."""

from functools import lru_cache

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.gallery import Gallery
from neuron_lab.draw.images import grey_image
from neuron_lab.draw.markup import attributes, column, short
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import View
from neuron_lab.mnist import training_samples
from nncore.augment import distort
from pages.training.actions import train_distorted
from pages.training.checkpoint import Place, Shown, timeline
from pages.training.curves import curves_panel
from pages.training.layout import example_leads, scene_view
from pages.training.settings import Learner

ORIGINALS = Gallery(7, 26, columns=10, rows=1, side=41, gap=0)
EPOCHS, SIDE, TOP = 4, 66, 104
STRENGTHS = (0, 0.5, 1, 1.5, 2)
TRACK = Plane(104, TOP + EPOCHS * SIDE + 6, 280, 30, (0, 2), (-1, 1))


def distorting(state: Learner, shown: Shown) -> View:
    sample, strength = state.settings.sample, state.settings.distortion
    label, testid = _("Distortion"), attributes(data_testid="distortion")
    left, height = TRACK.x(strength) - SIDE / 2, EPOCHS * SIDE
    # On a phone, a finger on the table must scroll the page.
    foot, reach = TRACK.top + TRACK.height, TRACK.height + height * (not state.narrow)
    grips = (
        svg.rect(
            TRACK.left - SIDE / 2, foot, TRACK.width + SIDE, -reach, "reach", TRACK.grip(bend)
        ),
        TRACK.handle(strength, 0, bend, label, axis="x", nudge=0.1, attrs=testid),
    )
    panel = svg.panel(
        424,
        432,
        svg.text(212, 12, _("Pick a training image")),
        _originals(),
        ORIGINALS.plane.surface(pick_sample, _("Pick a training image")),
        ORIGINALS.frame(sample),
        svg.text(212, TOP - 15, _("It is bent anew in every epoch")),
        _table(sample),
        _column(sample, strength),
        svg.rect(left, TOP, SIDE, height, "outline thick focus"),
        *(() if "distortion" in state.settings.hidden_names else grips),
        label=label,
    )
    knob = svg.panel(424, 54, timeline(shown, top=2), label=_("The point in training"))
    picture = [panel, column(curves_panel(state, shown, 370), knob, width=420)]
    remark = _("Only training is distorted. Both curves are measured on the images as they are.")
    tools = [
        button(_("Train on 300 images"), train_distorted, cls="primary" * example_leads(state))
    ]
    first = "distortion", "images", "epochs"
    return scene_view(state, shown, picture, [remark], first, tools)


@changes("sample")
def pick_sample(state: Learner, x: Place, y: Place) -> None:
    state.set(sample=ORIGINALS.place_at(x, y))


@changes("distortion")
def bend(state: Learner, x: Place) -> None:
    state.set(distortion=round(min(max(x, 0), 2), 1))


@lru_cache(maxsize=1)
def _originals() -> Markup:
    return ORIGINALS.digits(training_samples().images[: ORIGINALS.capacity])


@shared_cache(2 * ORIGINALS.capacity)
def _table(sample: int) -> Markup:
    """Epochs downwards, and ever stronger distortion along the knob's track."""
    names = (
        svg.text(2, TOP + (row + 0.5) * SIDE, _("Epoch {number}", number=row + 1), "small start")
        for row in range(EPOCHS)
    )
    return svg.group(
        svg.group(*(_column(sample, strength) for strength in STRENGTHS), cls="faint"),
        *names,
        TRACK.curve(TRACK.xs, [0, 0], "muted"),
        svg.text(2, TRACK.y(0), _("Distortion"), "small start"),
        *(svg.text(TRACK.x(mark), 418, short(mark), "small muted") for mark in STRENGTHS),
    )


@lru_cache(maxsize=256)
def _column(sample: int, strength: float) -> Markup:
    copies = np.tile(training_samples().images[sample] / np.float32(255), (EPOCHS, 1))
    url = grey_image(distort(copies, np.random.default_rng(sample), strength).reshape(-1, 28))
    return svg.image(TRACK.x(strength) - SIDE / 2, TOP, SIDE, EPOCHS * SIDE, url)
