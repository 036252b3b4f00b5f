"""Which network reads, what it is given, and its answer in words."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from neuron_lab.draw.markup import percent
from neuron_lab.draw.reveal import told
from neuron_lab.lesson.cache import Cache
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import Call
from neuron_lab.mnist import load_mnist
from neuron_lab.reader import Reading, read_digit, shipped_network
from neuron_lab.reader.doubts import DOUBT_MESSAGES, LEVEL
from neuron_lab.runs.run import Run
from neuron_lab.runs.trainer import run_of
from neuron_lab.textbook.digits import read
from nncore.floats import Array
from nncore.network import Network
from pages.digits.drawing import unpack_ink
from pages.digits.own_code import by_own_code, training_words
from pages.digits.settings import STRONGEST, Drawing, Learner


def _arc(x: float, y: float, across: float, down: float, start: int, end: int) -> Array:
    angles = np.radians(np.linspace(start, end, 16))
    return np.column_stack([x + across * np.cos(angles), y + down * np.sin(angles)]).round(3)


# A 3, which stands in until the learner has written something.
EXAMPLE = np.vstack([_arc(0.5, 0.3, 0.15, 0.13, -155, 100), _arc(0.5, 0.58, 0.18, 0.15, -98, 150)])
_NETWORK, _STROKES, _READING = Cache[Network](), Cache[list[Array]](), Cache[Reading]()


def own_run(state: Learner) -> Run | None:
    return run_of(state.token) if state.settings.network == "own" else None


def chosen_network(state: Learner) -> Network:
    run, point = own_run(state), state.settings.point
    key = run and (run.checkpoints, point)
    return _NETWORK.get(state, key, lambda: run.network_at(point) if run else shipped_network())


def read_pad(
    state: Learner,
    *,
    example: bool = False,
    centring: bool | None = None,
    alter: Callable[[Array], Array] | None = None,
) -> Reading:
    """With `example`, an empty pad is read as if it held the example.

    So it is in a guide's step that shows no pad. A step whose words depend on the digit names the
    part `example`, which reads that whatever the pad holds.
    """
    work, network = Drawing() if told(state, "example") else state.work, chosen_network(state)
    example = example or not state.shows("pad")
    centre = state.settings.centring if centring is None else centring

    def reading() -> Reading:
        lines = _STROKES.get(state, work.strokes, lambda: [np.array(s) for s in work.strokes])
        strokes = [EXAMPLE] if example and work.empty else [*lines, np.array(work.current_stroke)]
        ink = unpack_ink(work.ink)
        return read_digit(strokes, ink, network=network, centring=centre, alter=alter)

    key = work.current_stroke, work.strokes, work.ink, network, centre, example
    return reading() if alter else by_own_code(state, _READING.get(state, key, reading))


def as_code(state: Learner, reading: Reading) -> Call:
    network = chosen_network(state)
    return Call(read, (reading.image, network.weights, network.biases, network.h.function))


def answer_of(reading: Reading) -> int | None:
    """There is none for ink that is not shaped like a digit, or for ten nearly equal bars."""
    stands_out = reading.probabilities.max() >= LEVEL
    return reading.digit if stands_out and reading.doubt in (None, "unsure") else None


def chance(probability: float, places: int = 1) -> str:
    """Softmax reaches neither 0 nor 1, though float32 may round it there."""
    return percent(min(max(float(probability), 1e-9), 1 - 1e-9), places)


def verdict(state: Learner, reading: Reading) -> str:
    return f"{training_words(state)} {_verdict(state, reading)}".strip()


def _verdict(state: Learner, reading: Reading) -> str:
    if state.work.untouched and state.shows("pad"):
        return _("The dashed 3 is only an example. Write your own digit to get an answer.")
    if reading.digit is None and (refusal := state.work.picture_doubt):
        return _("{doubt} Undo brings back what was on the pad.", doubt=_(DOUBT_MESSAGES[refusal]))
    if reading.digit is None:
        return _("The pad is empty, so there is nothing to read.")
    return answer_in_words(reading)


def answer_in_words(reading: Reading) -> str:
    doubt = _(DOUBT_MESSAGES[reading.doubt]) if reading.doubt else ""
    values = {"doubt": doubt, "digit": reading.digit, "share": chance(reading.probabilities.max())}
    if answer_of(reading) is None:
        return doubt
    if doubt:
        return _("{doubt} Its best guess is {digit}, with probability {share}.", **values)
    return _("The network reads {digit}, with probability {share}.", **values)


def source_of(state: Learner, example: bool = False) -> str:
    """What is unusual about the input: that the learner did not draw it, or it is not centred."""
    remarks = []
    if example and state.work.empty:
        remarks = [_("Your pad is empty, so this 3 stands in. Write your own in the first scene.")]
    elif (index := state.work.sample) is not None:
        label = load_mnist("test").labels[index]
        remarks = [
            _("From test image {index} of MNIST, labelled {label}.", index=index, label=label)
        ]
    if not state.settings.centring:
        remarks.append(_("Centring is off, so the pad is merely shrunk."))
    return " ".join(remarks)


class Neuron(NamedTuple):
    layer: int  # from 1
    number: int  # from 0
    is_output: bool

    @property
    def name(self) -> str:
        if self.is_output:
            return _("The output for {digit}", digit=self.number)
        return _("Neuron {number} of layer {layer}", number=self.number + 1, layer=self.layer)


def picked_neuron(state: Learner, reading: Reading) -> Neuron:
    """The neuron pointed at, or the strongest of its layer if this network has no such one."""
    sums = reading.trace.sums
    layer, number = min(state.settings.layer, len(sums)), state.settings.neuron
    if number == STRONGEST or number >= len(sums[layer - 1]):
        number = int(sums[layer - 1].argmax())
    return Neuron(layer, number, layer == len(sums))
