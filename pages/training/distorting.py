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
from pages.training.layout import example_leads, is_cramped, scene_view
from pages.training.settings import Learner

ORIGINALS = Gallery(7, 26, columns=10, rows=1, side=41, gap=0)
SIDE, TOP = 66, 104
STRENGTHS = (0, 0.5, 1, 1.5, 2)


def distorting(state: Learner, shown: Shown) -> View:
    sample, strength = state.settings.sample, state.settings.distortion
    label, testid = _("Distortion"), attributes(data_testid="distortion")
    epochs = 2 if is_cramped(state) else 4
    track = _track(epochs)
    left, height = track.x(strength) - SIDE / 2, epochs * SIDE
    # On a phone, a finger on the table must scroll the page.
    foot, reach = track.top + track.height, track.height + height * (not state.narrow)
    grips = (
        svg.rect(
            track.left - SIDE / 2, foot, track.width + SIDE, -reach, "reach", track.grip(bend)
        ),
        track.handle(strength, 0, bend, label, axis="x", nudge=0.1, attrs=testid),
    )
    panel = svg.panel(
        424,
        foot + 28,
        svg.text(212, 12, _("Pick a training image")),
        _originals(),
        ORIGINALS.plane.surface(pick_sample, _("Pick a training image")),
        ORIGINALS.frame(sample),
        svg.text(212, TOP - 15, _("It is bent anew in every epoch")),
        _table(sample, epochs),
        _column(sample, strength, epochs),
        svg.rect(left, TOP, SIDE, height, "outline thick focus"),
        *(() if "distortion" in state.settings.hidden_names else grips),
        label=label,
    )
    knob = svg.panel(424, 54, timeline(shown, top=2), label=_("The point in training"))
    curves = curves_panel(state, shown, 370)
    picture = [panel, column(curves, knob, width=420) if state.shows("knob") else curves]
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


def _track(epochs: int) -> Plane:
    return Plane(104, TOP + epochs * SIDE + 6, 280, 30, (0, 2), (-1, 1))


@lru_cache(maxsize=1)
def _originals() -> Markup:
    return ORIGINALS.digits(training_samples().images[: ORIGINALS.capacity])


@shared_cache(4 * ORIGINALS.capacity)
def _table(sample: int, epochs: int) -> Markup:
    """Epochs downwards, and ever stronger distortion along the knob's track."""
    track = _track(epochs)
    names = (
        svg.text(2, TOP + (row + 0.5) * SIDE, _("Epoch {number}", number=row + 1), "small start")
        for row in range(epochs)
    )
    return svg.group(
        svg.group(*(_column(sample, strength, epochs) for strength in STRENGTHS), cls="faint"),
        *names,
        track.curve(track.xs, [0, 0], "muted"),
        svg.text(2, track.y(0), _("Distortion"), "small start"),
        *(
            svg.text(track.x(mark), track.top + 44, short(mark), "small muted")
            for mark in STRENGTHS
        ),
    )


@lru_cache(maxsize=256)
def _column(sample: int, strength: float, epochs: int) -> Markup:
    copies = np.tile(training_samples().images[sample] / np.float32(255), (epochs, 1))
    url = grey_image(distort(copies, np.random.default_rng(sample), strength).reshape(-1, 28))
    return svg.image(_track(epochs).x(strength) - SIDE / 2, TOP, SIDE, epochs * SIDE, url)
