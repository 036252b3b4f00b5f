"""The opening scene: write, and watch every layer answer."""

from markupsafe import Markup

from neuron_lab.draw.markup import formula, note, toned
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from neuron_lab.reader import Reading
from pages.digits.inside import arithmetic, neuron_summary
from pages.digits.layers import layers_panel, outputs_panel
from pages.digits.maths import pixel_weights
from pages.digits.own import network_controls, while_training
from pages.digits.pad import pad_controls, pad_panel, pad_toolbar
from pages.digits.photos import photo_stages
from pages.digits.reading import chosen_network, picked_neuron, read_pad, source_of, verdict
from pages.digits.settings import Learner


def write(state: Learner) -> View:
    network, reading = chosen_network(state), read_pad(state, example=state.work.untouched)
    neuron = votes = None
    if state.settings.pointing and reading.digit is not None:
        neuron = picked_neuron(state, reading)
        weights = pixel_weights(network, reading.trace, neuron.layer, neuron.number)
        votes = weights * reading.image.ravel()
        legend = _("In the input, blue speaks for it and orange against.")
        working = [
            note(neuron_summary(reading, neuron), " ", legend),
            arithmetic(network, reading, neuron)[0],
        ]
    else:
        working = _about_the_layers(state, reading)
    layers = layers_panel(state, reading, neuron, votes)
    outputs = outputs_panel(state, reading, neuron, answering=not state.work.untouched)
    after = [outputs, photo_stages(state), layers] if state.narrow else [layers, outputs]
    return View(
        picture=[pad_panel(state, reading), *after],
        summary=verdict(state, reading),
        working=working,
        toolbar=pad_toolbar(),
        controls=[*pad_controls(state), *network_controls(state, reading)],
        repeat=while_training(state),
    )


def _about_the_layers(state: Learner, reading: Reading) -> list[Markup]:
    network = chosen_network(state)
    legend = _("Each small square is a neuron: the stronger its colour, the more it sends on.")
    count = format(len(network.parameters), ",")
    size = toned(_("({count} weights and biases)", count=count), "note aside")
    return [
        note(source_of(state) or legend),
        formula(" → ".join(map(str, network.sizes)), " ", size),
    ]
