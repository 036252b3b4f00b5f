"""A few images with the network's answer under each."""

from functools import lru_cache
from typing import Literal

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.gallery import Gallery
from neuron_lab.lesson.language import N_, _
from neuron_lab.mnist import Digits, load_mnist, training_samples
from nncore.network import Network, predict

Side = Literal["training", "test"]
TITLES = {"training": N_("Training images"), "test": N_("Test images")}


def answers(network: Network, gallery: Gallery, side: Side) -> Markup:
    images, labels = _first(side, gallery.capacity)
    given = predict(network, images / np.float32(255))
    captions = [
        (str(answer), "good") if answer == label else (f"✗ {answer}", "bad bold")
        for answer, label in zip(given, labels, strict=True)
    ]
    words = _("{right} of these {count} right", right=np.sum(given == labels), count=len(labels))
    title = svg.text(gallery.plane.x(0), gallery.top - 14, _(TITLES[side]), "start")
    tally = svg.text(gallery.plane.x(gallery.columns), gallery.top - 14, words, "end")
    marks = svg.group(tally, gallery.captions(captions), cls="result")
    return _images(gallery, side) + title + marks


def _first(side: Side, count: int) -> Digits:
    images, labels = training_samples() if side == "training" else load_mnist("test")
    return Digits(images[:count], labels[:count])


@lru_cache
def _images(gallery: Gallery, side: Side) -> Markup:
    return gallery.digits(_first(side, gallery.capacity).images)
