"""From a drawing to an answer: the one path that the page and the benchmarks share."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from neuron_lab import paths
from neuron_lab.reader.doubts import LEVEL, SURE, Doubt, shape_doubt
from nncore.activations import softmax
from nncore.floats import Array
from nncore.network import Network, Trace, forward
from nncore.preprocessing import Strokes, centre_drawing, pen_trail, shrink_drawing
from nncore.storage import load_network


class Reading(NamedTuple):
    """`image` is the (28, 28) input, from 0 to 1. A blank pad has a trace but no digit."""

    image: Array
    trace: Trace
    probabilities: Array
    digit: int | None
    doubt: Doubt | None


@cache
def shipped_network() -> Network:
    """The network of `scripts/train_reader.py`. All learners share it, so it is read-only."""
    network = load_network(paths.find_data("reader.npz"))
    for array in (network.parameters, *network.weights, *network.biases):
        array.flags.writeable = False
    return network


def read_digit(
    strokes: Strokes = (),
    ink: Array | None = None,
    *,
    network: Network | None = None,
    centring: bool = True,
    alter: Callable[[Array], Array] | None = None,
) -> Reading:
    """Read pen strokes, ink, or strokes drawn over ink.

    Strokes are lists of finite (x, y) on the unit pad. Ink is a square image that fills the pad,
    as bytes or from 0 to 1. `alter` changes the 28 × 28 input just before the network sees it.
    """
    network = network or shipped_network()
    if (network.sizes[0], network.sizes[-1]) != (784, 10):
        raise ValueError(f"a digit reader has 784 inputs and 10 outputs, unlike {network}")
    trail, ink = pen_trail(strokes), _usable_ink(ink)
    blank = ink is None and not len(trail)
    centred = centre_drawing(trail, ink)
    image = centred if centring else shrink_drawing(trail, ink)
    if alter and not blank:
        image = alter(image)
    trace = forward(network, image.ravel())
    probabilities = trace.y if network.output == "softmax" else softmax(trace.y)
    if blank:
        return Reading(image, trace, probabilities, None, None)
    digit = int(probabilities.argmax())
    doubt, top = shape_doubt(trail, ink, centred), probabilities[digit]
    if doubt is None and top < SURE:
        # Only the shipped network was taught to answer what is no digit with ten equal bars.
        doubt = "scribble" if top < LEVEL and network is shipped_network() else "unsure"
    return Reading(image, trace, probabilities, digit, doubt)


def _usable_ink(ink: Array | None) -> Array | None:
    """Ink from 0 to 1, or None if there is none to see."""
    if ink is None:
        return None
    if ink.ndim != 2 or ink.shape[0] != ink.shape[1]:
        raise ValueError(f"ink is a square image, not of shape {ink.shape}")
    ink = ink / np.float32(255) if ink.dtype == np.uint8 else ink.astype(np.float32)
    return ink if ink.max(initial=0) >= 1 / 255 else None
