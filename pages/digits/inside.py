"""One neuron under the glass: what it responds to, and its arithmetic."""

from weakref import WeakKeyDictionary

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.images import grey_image, tiled
from neuron_lab.draw.markup import (
    NOTHING,
    factor,
    fixed,
    formula,
    note,
    short,
    sign_tone,
    subscript,
    toned,
)
from neuron_lab.draw.reveal import part
from neuron_lab.lesson.controls import control
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from neuron_lab.mnist import load_mnist
from neuron_lab.reader import Reading
from nncore.floats import Array
from nncore.network import Network, forward
from pages.digits.layers import layers_panel, vote_image
from pages.digits.maths import favourite_inputs, pixel_weights
from pages.digits.outputs import outputs_panel
from pages.digits.own import network_controls, while_training
from pages.digits.pad import HEIGHT, samples
from pages.digits.reading import Neuron, chance, chosen_network, picked_neuron, read_pad, source_of
from pages.digits.settings import Learner

CANDIDATES = 300
FAVOURITES = 6
TILE = 150
FUNCTIONS = {"relu": "ReLU", "leaky_relu": "LeakyReLU"}

_favourites: WeakKeyDictionary[Network, list[Array]] = WeakKeyDictionary()


def inside(state: Learner) -> View:
    network, reading = chosen_network(state), read_pad(state, example=True)
    neuron = picked_neuron(state, reading)
    glass = _glass(state, network, reading, neuron) if state.shows("weights") else NOTHING
    layers = layers_panel(state, reading, neuron) if state.shows("layers") else NOTHING
    apart = state.shows("outputs") and (state.narrow or not layers)
    outputs = outputs_panel(state, reading, neuron) if apart else NOTHING
    return View(
        picture=[outputs, glass, layers] if state.narrow else [layers, outputs, glass],
        summary=neuron_summary(reading, neuron),
        working=[
            *arithmetic(network, reading, neuron),
            note(source_of(state, example=True)),
        ],
        controls=[
            samples(),
            control(state, "term"),
            _one_term(network, reading, neuron, state.settings.term),
            *network_controls(state, reading),
        ],
        repeat=while_training(state),
    )


def neuron_summary(reading: Reading, neuron: Neuron) -> str:
    a = short(reading.trace.sums[neuron.layer - 1][neuron.number], 2)
    z = reading.trace.values[neuron.layer][neuron.number]
    if neuron.is_output:
        values = {"name": neuron.name, "a": a, "share": chance(z)}
        return _("{name} has the sum {a}, and probability {share}.", **values)
    return _("{name} has the sum {a} and sends on {z}.", name=neuron.name, a=a, z=short(z, 2))


def _incoming(network: Network, reading: Reading, neuron: Neuron) -> tuple[Array, Array]:
    layer = neuron.layer - 1
    return reading.trace.values[layer], network.weights[layer][:, neuron.number]


def arithmetic(network: Network, reading: Reading, neuron: Neuron) -> list[Markup]:
    """The weighted sum with its two largest terms written out, and what follows it."""
    z, w = _incoming(network, reading, neuron)
    terms, sums = z * w, reading.trace.sums[neuron.layer - 1]
    largest = np.argsort(-np.abs(terms))[:2]
    a, b = float(sums[neuron.number]), network.biases[neuron.layer - 1][neuron.number]
    parts: list[object] = ["a = "]
    for i in largest:
        parts += [toned(f"{factor(z[i], 2)} × {factor(w[i], 3)}", sign_tone(terms[i])), " + "]
    if others := len(terms) - len(largest):
        rest = factor(terms.sum() - terms[largest].sum(), 2)
        parts += [rest, _aside(_("{count} more terms", count=others)), " + "]
    parts += [factor(b, 3), _aside(_("bias")), f" = {short(a, 2)}"]
    value = reading.trace.values[neuron.layer][neuron.number]
    if neuron.is_output:
        then = f"y{subscript(neuron.number)} = exp({short(a, 2)}) / Σ exp(aₖ) = {short(value)}"
    else:
        name = FUNCTIONS.get(network.activation, network.activation)
        then = f"z = {name}({short(a, 2)}) = {short(value, 2)}"
    return [formula(*parts), formula(then)]


def _aside(words: str) -> Markup:
    return toned(f" [{words}]", "note aside")


def _one_term(network: Network, reading: Reading, neuron: Neuron, term: int) -> Markup:
    z, w = _incoming(network, reading, neuron)
    if (i := term - 1) >= len(z):
        return note(_("This sum ends at term {count}.", count=len(z)))
    product = f"{factor(z[i], 3)} × {factor(w[i], 3)} = {short(z[i] * w[i], 3)}"
    words = _("Term {number} of {count}: {product}", number=term, count=len(z), product=product)
    return note(toned(words, "result"))


def _glass(state: Learner, network: Network, reading: Reading, neuron: Neuron) -> Markup:
    weights = pixel_weights(network, reading.trace, neuron.layer, neuron.number)
    votes = weights * reading.image.ravel()
    left = 44 if state.narrow else 4
    right, middle = left + TILE + 12, left + TILE + 6
    first = _("Its 784 weights") if neuron.layer == 1 else _("Each pixel's saliency")
    backing, opposing = fixed(votes[votes > 0].sum(), 1), fixed(votes[votes < 0].sum(), 1)
    shapes = [
        svg.text(middle, 20, neuron.name, "focus bold"),
        *(svg.rect(x, 60, TILE, TILE, "muted outline thin", corner=0) for x in (left, right)),
        svg.text(left + TILE / 2, 46, first, "small muted"),
        svg.image(left, 60, TILE, TILE, vote_image(weights), "pixels"),
        svg.text(right + TILE / 2, 46, _("× the ink"), "small muted"),
        svg.image(right, 60, TILE, TILE, vote_image(votes), "pixels"),
        svg.text(left + TILE / 2, 224, _("Blue raises the sum"), "small pos"),
        svg.text(left + TILE / 2, 244, _("Orange lowers it"), "small neg"),
        svg.text(right + TILE / 2, 224, _("For: +{total}", total=backing), "small pos result"),
        svg.text(right + TILE / 2, 244, _("Against: {total}", total=opposing), "small neg result"),
    ]
    height = 256
    if state.shows("favourites"):
        title = _("Its top digits in a sample of {n}", n=CANDIDATES)
        strip = svg.image(left, 300, 2 * TILE + 12, 52, _favourites_image(network, neuron))
        shapes.append(part(state, "favourites", svg.text(middle, 284, title, "small muted"), strip))
        height = 360 if state.narrow else HEIGHT
    # An output's name and pictures would give the answer away.
    glass = svg.group(*shapes, cls="result" * neuron.is_output)
    return svg.panel(2 * middle, height, glass, label=_("The chosen neuron"))


def _favourites_image(network: Network, neuron: Neuron) -> str:
    images = load_mnist("test").images
    if network not in _favourites:
        trace = forward(network, images[:CANDIDATES] / np.float32(255))
        _favourites[network] = favourite_inputs(trace, FAVOURITES)
    best = images[_favourites[network][neuron.layer - 1][:, neuron.number]]
    return grey_image(tiled(best.reshape(-1, 28, 28), FAVOURITES, gap=0))
