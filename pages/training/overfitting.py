"""Learning images by heart, and distortion as a cure."""

from functools import lru_cache

import numpy as np
from markupsafe import Markup

from nncore.distortion import distort
from nncore.network import predict
from pages.training.actions import Place
from pages.training.curves import curves_panel
from pages.training.desk import examples, scene_view
from pages.training.moment import Moment, moment_of, timeline
from pages.training.samples import training_samples
from pages.training.settings import Learner
from ui.draw import svg
from ui.draw.gallery import Gallery
from ui.draw.plane import Plane
from ui.language import _
from ui.lesson import View
from ui.markup import attributes, fixed, join, note
from ui.mnist import load_mnist

SEEN = Gallery(7, 26, columns=10, rows=2, side=41, gap=20)
UNSEEN = Gallery(7, 188, columns=10, rows=3, side=41, gap=20)
ORIGINALS = Gallery(7, 28, columns=10, rows=1, side=41, gap=0)
VARIANTS = Gallery(7, 112, columns=5, rows=2, side=82, gap=3)
SCALE = Gallery(5, 330, columns=9, rows=1, side=46, gap=0)
STRENGTH = Plane(28, 380, 368, 30, (0, 2), (-1, 1))


def by_heart(state: Learner) -> View:
    moment = moment_of(state)
    answers = moment.drawn(state, ("answers", state.settings.lang), lambda: _answers(moment))
    shapes = _images(), answers, timeline(moment, 5, 380, 414)
    panel = svg.panel(424, 432, *shapes, label=_("The network's answers"))
    remark = _("Under each image is the network's answer.")
    if moment.run and moment.recipe and moment.points > 1:
        best = min(moment.run.scores, key=lambda score: score.test_loss)
        if moment.run.scores[-1].test_loss > 1.05 * best.test_loss:
            remark = _(
                "The test loss was lowest at epoch {epoch}. It has risen since, from {best} to {now}.",
                epoch=fixed(moment.run.epochs(best.step), 1),
                best=fixed(best.test_loss, 3),
                now=fixed(moment.run.scores[-1].test_loss, 3),
            )
    picture = [curves_panel(state, moment), panel]
    own = [examples("overfit", "reader")]
    return scene_view(state, moment, picture, note(remark), ["images", "epochs"], own)


@lru_cache(maxsize=1)
def _images() -> Markup:
    seen, unseen = training_samples().images, load_mnist("test").images
    return SEEN.digits(seen[: SEEN.capacity]) + UNSEEN.digits(unseen[: UNSEEN.capacity])


def _answers(moment: Moment) -> Markup:
    network, shapes = moment.network(), []
    for gallery, (images, labels), title in (
        (SEEN, training_samples(), _("Training images: {right} of these {count} right")),
        (UNSEEN, load_mnist("test"), _("Test images: {right} of these {count} right")),
    ):
        count = gallery.capacity
        answers = predict(network, images[:count] / np.float32(255))
        right = answers == labels[:count]
        captions = [
            (str(answer), "good") if ok else (f"✗ {answer}", "bad bold")
            for answer, ok in zip(answers, right, strict=True)
        ]
        words = title.format(right=right.sum(), count=count)
        shapes += [svg.text(212, gallery.top - 14, words), gallery.captions(captions)]
    return svg.group(*shapes, cls="result")


def distorting(state: Learner) -> View:
    moment, settings = moment_of(state), state.settings
    label, testid = _("Distortion"), attributes(data_testid="distortion")
    shapes = [
        svg.text(212, 12, _("Pick a training image")),
        _originals(),
        ORIGINALS.plane.surface(pick_sample, _("Pick a training image")),
        ORIGINALS.frame(settings.sample),
        svg.text(212, 96, _("How it might look in {count} epochs", count=VARIANTS.capacity)),
        _variants(settings.sample, settings.distortion),
        svg.text(212, 314, _("Choose how much to distort it")),
        _scale(settings.sample),
        svg.rect(SCALE.left, SCALE.top, 414, 80, "reach", STRENGTH.grip(bend)),
        STRENGTH.curve([0, 2], [0, 0], "muted"),
        svg.text(5, 423, _("unchanged"), "small muted start"),
        svg.text(419, 423, _("much distorted"), "small muted end"),
        STRENGTH.handle(settings.distortion, 0, bend, label, axis="x", nudge=0.1, attrs=testid),
    ]
    picture = [svg.panel(424, 432, join(shapes), label=label), curves_panel(state, moment)]
    remark = note(
        _("Only training is distorted. Both curves are measured on the images as they are.")
    )
    first = "distortion", "images", "epochs"
    return scene_view(state, moment, picture, remark, first, [examples("overfit")])


def pick_sample(state: Learner, x: Place, y: Place) -> None:
    state.set(sample=ORIGINALS.place_at(x, y))


def bend(state: Learner, x: Place) -> None:
    state.set(distortion=round(min(max(x, 0), 2), 1))


@lru_cache(maxsize=1)
def _originals() -> Markup:
    return ORIGINALS.digits(training_samples().images[: ORIGINALS.capacity])


@lru_cache(maxsize=ORIGINALS.capacity)
def _scale(sample: int) -> Markup:
    """One and the same distortion, ever stronger along the knob's track."""
    image = training_samples().images[sample : sample + 1] / np.float32(255)
    strengths = np.linspace(*STRENGTH.xs, SCALE.capacity)
    return SCALE.digits(np.vstack([distort(image, np.random.default_rng(3), s) for s in strengths]))


@lru_cache(maxsize=256)
def _variants(sample: int, strength: float) -> Markup:
    copies = np.tile(training_samples().images[sample] / np.float32(255), (VARIANTS.capacity, 1))
    return VARIANTS.digits(distort(copies, np.random.default_rng(sample), strength))
