"""One point's way through the network, with every number."""

import math
from collections.abc import Iterator
from typing import Literal

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import (
    factor,
    formula,
    note,
    percent,
    short,
    subscript,
    tag,
)
from neuron_lab.draw.network import Part
from neuron_lab.lesson.controls import group, text_field
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.parts import View
from neuron_lab.lesson.typed_numbers import Typed, write_number
from nncore.floats import Array
from nncore.network import Network, Trace, forward
from pages.playground.dataset import Dataset, dataset, own_sheet
from pages.playground.diagram import diagram, indexed, symbol
from pages.playground.editing import part_in_view, picked_part, plan_of
from pages.playground.panels import scene_view
from pages.playground.plot import clipped, plane_of, plot
from pages.playground.render_cache import render_cache
from pages.playground.settings import FEATURE_NAMES
from pages.playground.training_scene import number_field
from pages.playground.work import Learner

FUNCTION_NAMES = {"relu": "ReLU", "leaky_relu": "LeakyReLU"}
REACH = 100  # widths of the map, beyond its edge, within which a point can be typed
MOST_WRITTEN_OUT = 80  # weights; a larger network shows its products one neuron at a time


def probe_point(state: Learner) -> Array:
    """A point left outside these axes by other data starts again from their middle."""
    settings, (low, high) = state.settings, np.reshape(dataset(state).box, (2, 2)).T
    point = np.array([settings.probe_x, settings.probe_y])
    margin = REACH * (high - low) * (settings.probed == _data_name(state))
    return np.where((low - margin <= point) & (point <= high + margin), point, (low + high) / 2)


def _data_name(state: Learner) -> str:
    return sheet.origin if (sheet := own_sheet(state)) and sheet.origin else state.settings.data


def move_probe(state: Learner, x: float, y: float) -> None:
    left, right, bottom, top = dataset(state).box
    state.set(probe_x=_rounded(x, left, right), probe_y=_rounded(y, bottom, top))


def _rounded(value: float, low: float, high: float) -> float:
    return min(max(round(value, 2 - math.floor(math.log10(high - low))), low), high)


def type_probe(state: Learner, axis: Literal[0, 1], value: Typed) -> None:
    low, high = dataset(state).box[2 * axis : 2 * axis + 2]
    low, high = low - REACH * (high - low), high + REACH * (high - low)
    if not low <= value <= high:
        raise UserError(
            N_("Enter a number from {low} to {high}."), low=short(low), high=short(high)
        )
    point = probe_point(state).tolist()
    point[axis] = value
    state.set(probe_x=point[0], probe_y=point[1], probed=_data_name(state))


def probe(state: Learner) -> View:
    data, network, point = dataset(state), render_cache(state).network, probe_point(state)
    trace, plane = forward(network, data.inputs(point[np.newaxis])[0]), plane_of(data)
    part = part_in_view(state)
    neuron = Part(part.layer, part.neuron) if part and part.layer else Part(1, 0)
    fields = [
        tag(
            "label",
            tag("span", clipped(name, 20)),
            text_field(write_number(value), name, gesture("input", type_probe, axis=axis)),
            cls="line",
        )
        for axis, (name, value) in enumerate(zip(data.names, point, strict=False))
    ]
    reach = svg.rect(
        plane.left, plane.top, plane.width, plane.height, "surface", plane.grip(move_probe)
    )
    on_map = plane.xs[0] <= point[0] <= plane.xs[1] and plane.ys[0] <= point[1] <= plane.ys[1]
    handle = plane.handle(point[0], point[1], move_probe, _("The input point"))
    return scene_view(
        state,
        picture=[
            *plot(state, reach, handle, neurons=True),
            diagram(
                state, _dots(state, point) if on_map else svg.path(""), values=trace.values[1:]
            ),
        ],
        summary=_answer(data, point, trace),
        working=[
            formula(_written_sum(data, network, trace, neuron)),
            formula(_activated(data, network, trace, neuron)),
            note("" if on_map else _("This point lies off the map, far from anything learnt.")),
        ],
        main=[*fields, _editor(state)],
        below=[
            tag("h2", _("The whole calculation")),
            tag("div", *_calculation(data, network, trace, point), cls="result"),
        ],
    )


def _dots(state: Learner, point: Array) -> Markup:
    """The point's place on each small map."""
    plane = plane_of(dataset(state))
    across, down = (
        (plane.x(point[0]) - plane.left) / plane.width,
        (plane.y(point[1]) - plane.top) / plane.height,
    )
    columns = plan_of(state).columns
    dots = "".join(
        f"M{c.left + across * c.size:.1f} {top + down * c.size:.1f}h0"
        for c in columns
        for top in c.tops
    )
    return svg.path(dots, "line ink", ' style="stroke-width:5"')


def _editor(state: Learner) -> Markup:
    part, sizes = picked_part(state), render_cache(state).network.sizes
    layer, neuron = part[:2] if part and part.layer else (1, 0)
    fields = (
        number_field(state, Part(layer, neuron, source))
        for source in [*range(sizes[layer - 1]), None]
    )
    name = symbol(Part(layer, neuron), sizes, state.settings.features)
    return tag("div", group(_("Weights and bias of {name}", name=name), *fields), cls="numbers")


def _answer(data: Dataset, point: Array, trace: Trace) -> str:
    widths = data.box[1] - data.box[0], data.box[3] - data.box[2]
    place = f"({short(point[0], within=widths[0])}, {short(point[1], within=widths[1])})"
    if not data.classes:
        value = short(
            float(data.target_scaling.undo(trace.y.astype(float)[0])),
            3,
            within=float(data.target_scaling.spread),
        )
        return _("At {place} the network predicts {value}.", place=place, value=value)
    best = int(trace.y.argmax())
    return _(
        "At {place} the answer is class {name}, with probability {share}.",
        place=place,
        name=data.classes[best],
        share=percent(float(trace.y[best])),
    )


def _written_sum(data: Dataset, network: Network, trace: Trace, part: Part) -> str:
    layer, neuron = part.layer - 1, part.neuron
    pairs = zip(
        network.weights[layer][:, neuron].tolist(), trace.values[layer].tolist(), strict=True
    )
    terms = [f"{factor(w, 3)} × {factor(z, 3)}" for w, z in pairs]
    terms.append(factor(float(network.biases[layer][neuron]), 3))
    return f"{indexed('a', part, network.sizes)} = {' + '.join(terms)} = {short(float(trace.sums[layer][neuron]), 3)}"


def _activated(data: Dataset, network: Network, trace: Trace, part: Part) -> str:
    name, sums = symbol(part, network.sizes, data.features), trace.sums[part.layer - 1].tolist()
    a, z = short(sums[part.neuron], 3), short(float(trace.values[part.layer][part.neuron]), 3)
    if part.layer < len(network.sizes) - 1:
        return f"{name} = {FUNCTION_NAMES.get(network.activation, network.activation)}({a}) = {z}"
    if not data.classes:
        return f"{name} = {a}"
    return f"{name} = exp({a}) / ({' + '.join(f'exp({short(other, 3)})' for other in sums)}) = {z}"


def _calculation(data: Dataset, network: Network, trace: Trace, point: Array) -> list[Markup]:
    inputs = zip(data.features, trace.values[0].tolist(), strict=True)
    features = ", ".join(f"{FEATURE_NAMES[name]} = {short(x, 3)}" for name, x in inputs)
    lines = [tag("p", line) for line in [*_scaled(data, point), features]]
    for layer in range(1, len(network.sizes)):
        lines.append(tag("p", _("Layer {layer}", layer=layer), cls="label"))
        lines += [formula(line, cls="long") for line in _layer(data, network, trace, layer)]
    if data.from_table and not data.classes:
        (mean, spread), y = map(float, data.target_scaling), float(trace.y[0])
        answer = short(y * spread + mean, 3, within=spread)
        undone = f"{short(y, 3)} × {factor(spread)} + {factor(mean, within=spread)} = {answer}"
        lines.append(tag("p", f"{data.names[2]} = {undone}"))
    return lines


def _scaled(data: Dataset, point: Array) -> Iterator[str]:
    if data.from_table and data.training:
        columns = zip(point, *data.scaling, data.scaling.apply(point), strict=True)
        for axis, (value, mean, spread, scaled) in enumerate(columns):
            difference = f"{short(value, within=spread)} − {factor(mean, within=spread)}"
            steps = f"({difference}) / {factor(spread, within=spread)} = {short(scaled, 3)}"
            yield f"{data.names[axis]}: x{subscript(axis + 1)} = {steps}"


def _layer(data: Dataset, network: Network, trace: Trace, layer: int) -> Iterator[str]:
    if sum(w.size for w in network.weights) <= MOST_WRITTEN_OUT:
        for neuron in range(network.sizes[layer]):
            given = data, network, trace, Part(layer, neuron)
            unbroken = _activated(*given).replace(" = ", "\xa0=\xa0")
            yield f"{_written_sum(*given)},\u2003{unbroken}"
    else:
        vectors = network.biases[layer - 1], trace.sums[layer - 1], trace.values[layer]
        letters = "baz" if layer < len(network.sizes) - 1 else "bay"
        for letter, vector in zip(letters, vectors, strict=True):
            yield f"{letter} = ({', '.join(short(v, 3) for v in vector.tolist())})"
