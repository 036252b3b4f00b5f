"""The network as a diagram: every neuron a small map, every edge as thick as its weight."""

from functools import lru_cache

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, attributes, fixed, subscript, superscript
from neuron_lab.draw.network import Part
from neuron_lab.draw.network.shapes import weighted_strokes
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.reveal import told
from neuron_lab.lesson.gestures import clickable, gesture
from neuron_lab.lesson.language import _
from nncore.floats import Array
from nncore.network import Network
from pages.playground.dataset import Dataset, dataset
from pages.playground.editing import (
    LEAVING,
    change_layers,
    change_neurons,
    number_of,
    part_in_view,
    plan_of,
    toggle_feature,
    touch_diagram,
)
from pages.playground.heatmaps import input_sprite, sprite
from pages.playground.render_cache import render_cache, rendered
from pages.playground.settings import FEATURE_NAMES, PICNIC_CLASSES
from pages.playground.wiring_plan import HEADER, Plan
from pages.playground.work import Learner


def diagram(state: Learner, *extras: Markup, values: list[Array] | None = None) -> Markup:
    """Under each neuron stands its bias, or its entry in `values`, where there is room."""
    if not state.shows("network"):
        return NOTHING
    settings, plan, network = state.settings, plan_of(state), render_cache(state).network
    barred = settings.barred if state.shows("layers") else settings.barred | {"hidden"}
    numbers = _numbers(plan, network.biases, "b ") if values is None else _numbers(plan, values, "")
    return svg.panel(
        plan.width,
        plan.height,
        svg.rect(0, 0, plan.width, plan.height, "reach", LEAVING),
        _surface(plan, state.narrow, settings.lang),
        _frame(plan, bool(dataset(state).classes), told(state, "story"), barred, settings.lang),
        svg.group(
            rendered(state, wires, plan),
            _maps(state, plan),
            rendered(state, bias_bars, plan) + numbers if state.shows("biases") else "",
            *extras,
            _highlight(plan, network, part_in_view(state), told(state, "story")),
            cls="inert",
        ),
        label=_("The network"),
    )


def _maps(state: Learner, plan: Plan) -> Markup:
    """A guide's question covers the neurons' maps, and leaves the inputs' as examples."""
    box = 0, 0, plan.width, plan.height
    maps = svg.image(*box, rendered(state, sprite, plan, int(state.guided)), "result")
    return svg.image(*box, rendered(state, input_sprite, plan)) + maps if state.guided else maps


def symbol(part: Part, sizes: tuple[int, ...], features: tuple[str, ...]) -> str:
    """The name of a neuron's value: a feature, z or y. Outputs are numbered as their classes."""
    if part.layer == 0:
        return FEATURE_NAMES[features[part.neuron]]
    if part.layer == len(sizes) - 1:
        return "y" + (subscript(part.neuron) if sizes[-1] > 1 else "")
    return indexed("z", part, sizes)


def indexed(letter: str, part: Part, sizes: tuple[int, ...]) -> str:
    """Such as w⁽²⁾₁₃, from neuron 3 to neuron 1 of layer 2."""
    places = [part.neuron + (part.layer < len(sizes) - 1 or sizes[-1] == 1)]
    places += [] if part.source is None else [part.source + 1]
    lower = ("," if max(places) > 9 else "").join(map(subscript, places))
    return f"{letter}{superscript(f'({part.layer})')}{lower}"


def wires(data: Dataset, network: Network, plan: Plan) -> Markup:
    return weighted_strokes(plan.strokes, network.parameters[: len(plan.edges)])


def bias_bars(data: Dataset, network: Network, plan: Plan) -> Markup:
    bars = {True: "", False: ""}
    for column, biases in zip(plan.columns[1:], network.biases, strict=True):
        lengths = np.copysign(1, biases) + np.tanh(biases) * (column.size / 2 - 1)
        thickness = 4 if column.pitch - column.size > 4 else 2
        for top, length in zip(column.tops, lengths.tolist(), strict=True):
            y = top + column.size + 1
            bars[length > 0] += f"M{column.middle} {y}h{length:.1f}v{thickness}H{column.middle}z"
    return svg.group(svg.path(bars[True], "shape pos"), svg.path(bars[False], "shape neg"))


def _numbers(plan: Plan, layers: list[Array], prefix: str) -> Markup:
    prefix = prefix if plan.spacing > 70 else ""
    texts = [
        svg.text(column.middle, top + column.size + 13, prefix + brief(value), "small halo")
        for column, values in zip(plan.columns[1:], layers, strict=True)
        if column.has_room_for_numbers
        for top, value in zip(column.tops, values.tolist(), strict=True)
    ]
    return svg.group(*texts, cls="muted" if prefix else "")


def brief(value: float) -> str:
    size = abs(value)
    return (
        fixed(value, 2 if size < 10 else 0)
        if size < 1e4
        else f"{value:.0e}".replace("-", "−").replace("+", "")
    )


def _highlight(plan: Plan, network: Network, part: Part | None, story: bool) -> Markup:
    if part is None:
        return svg.group()
    column = plan.columns[part.layer]
    if part.source is None:
        top, size = column.tops[part.neuron], column.size + 4
        shapes = [svg.rect(column.left - 2, top - 2, size, size, "outline focus thick")]
        if part.layer and not column.has_room_for_numbers:
            words = f"b = {brief(number_of(network, part))}"
            shapes.append(svg.text(column.middle, top + size + 8, words, "small halo focus bold"))
        return svg.group(*shapes)
    x0, y0, x1, y1 = plan.edges[plan.edge_index(part.layer, part.neuron, part.source)]
    words = (
        f"{'w' if story else indexed('w', part, plan.sizes)} = {brief(number_of(network, part))}"
    )
    return svg.group(
        svg.line(x0, y0, x1, y1, "focus thick"),
        svg.text((x0 + x1) / 2, (y0 + y1) / 2 - 14, words, "halo focus bold"),
    )


@lru_cache(maxsize=128)
def _surface(plan: Plan, narrow: bool, language: str) -> Markup:
    left = plan.menu.left + plan.menu.size
    top = plan.menu.tops[0]
    plane = Plane(
        left, top, plan.width - left, plan.height - top, (left, plan.width), (plan.height, top)
    )
    label = _("Neurons and weights. Move with the arrow keys, and pick one with Enter.")
    if narrow:
        return plane.surface(touch_diagram, label, hover=True)
    return plane.surface(touch_diagram, label, attrs=gesture("hover", touch_diagram))


@lru_cache(maxsize=256)
def _frame(plan: Plan, classes: bool, story: bool, barred: frozenset[str], language: str) -> Markup:
    """What training does not change: names, outlines and buttons."""
    last, middle = plan.columns[-1], (plan.menu.middle + plan.columns[-1].middle) / 2
    shapes = [svg.text(middle, 13, _("Hidden layers: {count}", count=len(plan.sizes) - 2), "small")]
    if "hidden" not in barred:
        shapes.append(
            _button(middle - 74, 13, -1, clickable(change_layers, _("Remove a layer"), by=-1))
        )
        shapes.append(_button(middle + 74, 13, 1, clickable(change_layers, _("Add a layer"), by=1)))
    for name, top in zip(plan.offered, plan.menu.tops, strict=True):
        shapes.append(_feature(plan, name, top, "features" in barred or not plan.whole))
    for layer, column in enumerate(plan.columns[1:-1] if "hidden" not in barred else [], start=1):
        reach = 23 if plan.spacing > 85 else min(14, plan.spacing / 4)
        if plan.spacing > 85:
            shapes.append(svg.text(column.middle, HEADER - 19, len(column.tops), "small"))
        for by, label in (
            (-1, _("Remove a neuron from layer {layer}", layer=layer)),
            (1, _("Add a neuron to layer {layer}", layer=layer)),
        ):
            report = clickable(change_neurons, label, layer=layer, by=by)
            shapes.append(_button(column.middle + by * reach, HEADER - 19, by, report))
    outlines = "".join(
        f"M{c.left} {top}h{c.size}v{c.size}h-{c.size}z" for c in plan.columns for top in c.tops
    )
    heading = _("Features") if plan.whole else _("Inputs")
    shapes += [
        svg.path(outlines, "line thin ink inert"),
        svg.text(plan.menu.left + plan.menu.size, 13, heading, "small muted end"),
        svg.text(last.middle + 6, 13, _("Output"), "small muted"),
    ]
    for neuron, top in enumerate(last.tops):
        name = symbol(Part(len(plan.sizes) - 1, neuron), plan.sizes, plan.features)
        tone = f"c{neuron}" if classes else ""
        x, y, cls = last.left + last.size + 4, top + last.size / 2, "start"
        if story and neuron < len(PICNIC_CLASSES):
            x, y, cls = last.middle, top + last.size + 13, "small halo"
            name = _(PICNIC_CLASSES[neuron])
        shapes.append(svg.text(x, y, name, f"{cls} bold {tone}"))
    return svg.group(*shapes)


def _feature(plan: Plan, name: str, top: int, barred: bool) -> Markup:
    menu, used = plan.menu, name in plan.features
    label, size = FEATURE_NAMES[name], menu.size
    part = Part(0, plan.features.index(name)) if used else ""
    pointing = gesture("point", "set", name="pointed", value=str(part))
    report = clickable(toggle_feature, _("Feature {name}", name=label), feature=name)
    return svg.group(
        svg.rect(0, top, menu.left + size, size, "reach"),
        svg.rect(menu.left, top, size, size, "outline thin faint muted", corner=0),
        svg.text(menu.left - 6, top + size / 2, label, "end bold" if used else "end small muted"),
        attrs=pointing + ("" if barred else report + attributes(aria_pressed=str(used).lower())),
    )


def _button(x: float, y: float, by: int, report: Markup) -> Markup:
    return svg.group(
        svg.rect(x - 14, y - 15, 28, 30, "reach"),
        svg.circle(x, y, 10, "hollow thin"),
        svg.path(f"M{x - 5:.1f} {y}h10" + ("m-5 -5v10" if by > 0 else ""), "line"),
        cls="focus off-slide",
        attrs=report,
    )
