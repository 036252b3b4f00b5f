"""The opening scene: write, and watch every layer answer."""

from markupsafe import Markup

from neuron_lab.draw.markup import NOTHING, formula, note, toned
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from neuron_lab.reader import Reading
from pages.digits.inside import arithmetic, neuron_summary
from pages.digits.layers import layers_panel
from pages.digits.maths import pixel_weights
from pages.digits.outputs import outputs_panel
from pages.digits.own import network_controls, while_training
from pages.digits.pad import pad_controls, pad_panel, pad_toolbar
from pages.digits.photos import photo_stages
from pages.digits.reading import (
    as_code,
    chosen_network,
    picked_neuron,
    read_pad,
    source_of,
    verdict,
)
from pages.digits.settings import Learner


def write(state: Learner) -> View:
    network, reading = chosen_network(state), read_pad(state, example=state.work.untouched)
    neuron = votes = None
    working = _about_the_layers(state, reading)
    if state.settings.pointing and reading.digit is not None and state.shows("wires"):
        neuron = picked_neuron(state, reading)
        legend = _("Blue wires and pixels raise a sum, and orange ones lower it.")
        working = [
            note(neuron_summary(reading, neuron), " ", legend),
            arithmetic(network, reading, neuron)[0],
        ]
    if neuron and not state.guided:
        votes = pixel_weights(network, reading.trace, *neuron[:2]) * reading.image.ravel()
    answering = not (state.work.untouched and state.shows("pad"))
    layers = outputs = NOTHING
    if state.shows("layers"):
        layers = layers_panel(state, reading, neuron, votes, answering)
    if state.shows("outputs") and (state.narrow or not layers):
        outputs = outputs_panel(state, reading, neuron, answering)
    stages = [photo_stages(state)] if state.narrow else []
    return View(
        picture=[pad_panel(state, reading), outputs, *stages, layers],
        summary=verdict(state, reading),
        working=working,
        toolbar=pad_toolbar(),
        controls=[*pad_controls(state), *network_controls(state, reading)],
        repeat=while_training(state),
        code=as_code(state, reading),
    )


def _about_the_layers(state: Learner, reading: Reading) -> list[Markup]:
    network = chosen_network(state)
    legend = _("Each dot is a neuron: the stronger its colour, the more it sends on.")
    count = format(len(network.parameters), ",")
    size = toned(_("({count} weights and biases)", count=count), "note aside")
    return [
        note(source_of(state) or legend),
        formula(" → ".join(map(str, network.sizes)), " ", size),
    ]
