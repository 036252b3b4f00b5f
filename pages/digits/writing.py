"""The opening scene: write, and watch every layer answer."""

from markupsafe import Markup

from nncore.evidence import pixel_weights
from pages.digits.inside import arithmetic, neuron_summary
from pages.digits.layers import layers_panel, outputs_panel
from pages.digits.own import network_controls, while_training
from pages.digits.pad import pad_controls, pad_panel, pad_toolbar
from pages.digits.reading import chosen_network, picked_neuron, read_pad, source_of, verdict
from pages.digits.settings import Learner
from ui.language import _
from ui.lesson import View
from ui.markup import formula, note
from ui.reader import Reading


def write(state: Learner) -> View:
    network, reading = chosen_network(state), read_pad(state)
    neuron = votes = None
    if state.settings.pointing and reading.digit is not None:
        neuron = picked_neuron(state, reading)
        weights = pixel_weights(network, reading.trace, neuron.layer, neuron.number)
        votes = weights * reading.image.ravel()
        legend = _("In the input, blue ink speaks for it and orange against.")
        working = [
            note(neuron_summary(reading, neuron), " ", legend),
            arithmetic(network, reading, neuron)[0],
        ]
    else:
        working = _about_the_layers(state, reading)
    layers = layers_panel(state, reading, neuron, votes)
    outputs = outputs_panel(state, reading, neuron)
    return View(
        picture=[pad_panel(state), *([outputs, layers] if state.narrow else [layers, outputs])],
        summary=verdict(reading),
        working=working,
        toolbar=pad_toolbar(state),
        controls=[*pad_controls(state), *network_controls(state, reading)],
        repeat=while_training(state),
    )


def _about_the_layers(state: Learner, reading: Reading) -> list[Markup]:
    network = chosen_network(state)
    legend = _("Each small square is a neuron: the stronger its colour, the more it sends on.")
    count = _("{count} weights and biases", count=f"{len(network.parameters):,}")
    return [
        note(source_of(state) or legend),
        formula(" → ".join(map(str, network.sizes)), " · ", count),
    ]
