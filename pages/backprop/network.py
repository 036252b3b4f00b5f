"""Backpropagation through the network of lesson 7, or through Zhou's."""

from functools import lru_cache
from typing import Literal

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, brief, short, sign_tone
from neuron_lab.draw.network import Layout, Part, layer_places, neuron, plate, symbol, value_letter
from neuron_lab.draw.network.numbered import NumberedLayout, numbered_layout
from neuron_lab.lesson.controls import button, control, controls, group
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook.backprop import backprop, zhou
from pages.backprop.arrows import slope_arrow
from pages.backprop.settings import (
    LIMIT,
    PRESETS,
    ZHOU,
    BackpropSettings,
    Example,
    Learner,
    both_passes,
    move,
    run,
    stage_layer,
    stages,
    tick,
)
from pages.backprop.table import checks
from pages.backprop.working import chain_rule, delta_known, gradient_known, zhou_letter

PRESET_NAMES = {"saitoh": N_("Lesson 7's"), "zhou": N_("Zhou's")}


def backpropagation(state: Learner) -> View:
    settings, example = state.settings, state.settings.example
    presets = (
        button(_(name), load_preset, pressed=PRESETS[book] is example.preset, book=book)
        for book, name in PRESET_NAMES.items()
    )
    own = [
        button(_("Update the weights"), take_step, cls="primary"),
        group(_("Start again with a network"), *presets),
    ]
    table = checks(state) if state.shows("table") or state.shows("cost") else NOTHING
    aside = state.narrow and not state.guided
    draw = _small_network if state.guided and (state.narrow or state.shows("table")) else _network
    return View(
        picture=[draw(state) if state.shows("network") else NOTHING, NOTHING if aside else table],
        summary=_summary(settings),
        working=chain_rule(settings),
        toolbar=stages(state).toolbar(state, run, move),
        controls=[
            control(state, "network_rate"),
            *(NOTHING if "weights" in settings.hidden_names else item for item in own),
            table if aside else NOTHING,
            *example_controls(state),
        ],
        repeat=stages(state).repeat(state, tick),
        code=_as_code(example),
        stepper=stages(state).stepper if state.shows("network") else None,
    )


def example_controls(state: Learner) -> list[Markup]:
    """Zhou's neurons are all sigmoids."""
    fixed = state.settings.example.preset is ZHOU
    return [*controls(state, "x", "t"), NOTHING if fixed else control(state, "activation")]


def _as_code(example: Example) -> Call:
    network, x, t = both_passes(example).network, np.array(example.x), np.array(example.t)
    weights, biases = list(network.weights), list(network.biases)
    if example.preset is ZHOU:
        return Call(zhou, (x, t, weights[0], -biases[0], weights[1], -biases[1]))
    return Call(backprop, (x, t, weights, biases, network.h.function, network.h.derivative))


def _layout(state: Learner) -> NumberedLayout:
    return numbered_layout(state.settings.example.preset.sizes, state.narrow, -1, 38)


def _network(state: Learner) -> Markup:
    settings, example, layout = state.settings, state.settings.example, _layout(state)
    _network, trace, _loss, gradients = both_passes(example)
    shown, slopes = settings.shown, gradients.vector().tolist()
    lit = [part for part in layout.edges if _feeds(part, shown)]
    words = [(short(w, 2), sign_tone(w)) for w in example.weights[: len(layout.edges)]]
    moving = settings.glide and settings.stage % 2 == 0 and settings.stage
    shapes = [
        _way_back(settings, layout),
        layout.wiring(example.weights, words, shown, lit),
        layout.pulses(
            stage_layer(example, settings.stage) if moving else 0, 1 - settings.glide, "bad"
        ),
        *(layout.input(index, x) for index, x in enumerate(settings.x)),
    ]
    for part, bias, delta in list(zip(example.parts, example.weights, slopes, strict=True))[
        len(words) :
    ]:
        z = float(trace.values[part.layer][part.neuron])
        name, value = (zhou_letter(part), -delta) if example.preset is ZHOU else ("δ", delta)
        known = delta_known(part, settings.stage, example.depth)
        lines = [
            (f"{value_letter(layout.sizes, part.layer)} {brief(z, 3)}", "ink"),
            (f"{name} {brief(value, 3) if known else '?'}", "bad bold"),
        ]
        shapes.append(layout.neuron(part, bias, lines, 0))
    for index, (t, (x, y)) in enumerate(zip(settings.t, layout.places[-1], strict=True)):
        name = symbol("t", 0, index)
        at = (x + 120 * index - 60, y + 90) if state.narrow else (x + 92, y - 30)
        shapes += [
            svg.text(*at, f"{name} = {short(t, 2)}", "good"),
            layout.track(index, t, (-1, 2), drag_target, _("Target {name}", name=name), "good"),
        ]
    known = gradient_known(shown, settings.stage, example.depth)
    slope = f"∂L/∂{shown.name} = {short(slopes[example.parts.index(shown)]) if known else '?'}"
    if not (state.narrow or state.guided):
        shapes.append(svg.text(layout.size[0], layout.size[1] - 20, slope, "end bad bold result"))
    return layout.panel(touch, *shapes, label=_("The network, with the error's way back in red"))


@lru_cache
def _small_layout(sizes: tuple[int, ...]) -> Layout:
    return Layout(layer_places(sizes, 30, 0, 336, 290, 130), 24)


def _small_network(state: Learner) -> Markup:
    """Only the values and each δ, which is what fits a guide on a phone, or beside the table."""
    example, stage = state.settings.example, state.settings.stage
    network, trace, _loss, gradients = both_passes(example)
    layout = _small_layout(network.sizes)
    arrows = NOTHING if state.shows("table") else _way_back(state.settings, layout)
    lit = [edge for edge in layout.edges if edge == state.settings.shown and state.shows("table")]
    shapes = [arrows, layout.wires(example.weights, lit)]
    for layer, places in enumerate(layout.places):
        for index, (x, y) in enumerate(places):
            shapes.append(neuron((x, y), brief(trace.values[layer][index])))
            if layer and delta_known(Part(layer, index), stage, example.depth):
                delta = brief(gradients.deltas[layer - 1][0, index], 3)
                shapes.append(svg.group(plate((x, y + 37), f"δ {delta}", "bad bold"), cls="result"))
    for index, (t, (x, y)) in enumerate(zip(example.t, layout.places[-1], strict=True)):
        shapes.append(plate((x, y - 37), f"{symbol('t', 0, index)} = {short(t, 2)}", "good"))
    return svg.panel(400, 295, *shapes, label=_("The network, with the error's way back in red"))


def _way_back(settings: BackpropSettings, layout: Layout) -> Markup:
    """An arrow beside each edge by which a δ has come back, thicker the more that it carried."""
    example = settings.example
    deltas, arrows = both_passes(example).gradients.deltas, []
    for (part, edge), w in zip(layout.edges.items(), example.weights, strict=False):
        if part.layer > 1 and delta_known(
            part._replace(layer=part.layer - 1), settings.stage, example.depth
        ):
            carried = abs(w * deltas[part.layer - 1][0, part.neuron])
            width = round(1 + 3 * float(np.tanh(5 * carried)), 1)
            arrows.append(slope_arrow(*edge, layout.radii[0] + 3, layout.radii[0] + 3, width))
    return svg.group(*arrows, cls="result inert")


def _feeds(edge: Part, shown: Part) -> bool:
    """Going backwards, a neuron's δ comes in along the edges that leave it."""
    if shown.source is not None:
        return edge == shown
    return (edge.layer, edge.source) == (shown.layer + 1, shown.neuron)


def _summary(settings: BackpropSettings) -> str:
    stage, loss = (
        min(settings.stage, 2 * settings.example.depth),
        both_passes(settings.example).loss,
    )
    layer = stage_layer(settings.example, stage)
    if stage == 0:
        return _(
            "The forward pass is done: the loss is L = ½ Σ (y − t)² = {loss}.", loss=short(loss)
        )
    if stage == 1:
        return _("The output layer finds δ = ∂L/∂a: how fast the loss changes with each sum.")
    if stage == 2:
        return _("Each weight into an output gets its gradient: δ times the signal it carried.")
    if stage % 2:
        return _("Layer {n} finds δ = ∂L/∂a: how fast the loss changes with each sum.", n=layer)
    if stage < 2 * settings.example.depth:
        return _(
            "Each weight of layer {n} gets its gradient: δ times the signal it carried.", n=layer
        )
    after = both_passes(settings.next_example).loss
    values = {"loss": short(loss), "after": short(after)}
    if after > loss + 1e-12:
        return _("L = {loss}. This rate overshoots: an update would raise it to {after}.", **values)
    return _("L = {loss}. One update of all the weights will bring it to {after}.", **values)


def touch(state: Learner, x: float, y: float, phase: str = "") -> None:
    _layout(state).choose(state, x, y, phase)


@changes("t")
def drag_target(state: Learner, index: Literal[0, 1], x: float, y: float, phase: str) -> None:
    if phase == "move":
        targets = list(state.settings.t)
        targets[index] = round(x + y, 1)
        state.set(t=targets)


@changes("weights")
def take_step(state: Learner) -> None:
    weights = state.settings.next_example.weights
    if max(map(abs, weights)) > LIMIT:
        raise UserError(
            N_(
                "The rate is too large: this update would throw a weight past ±{limit}, so it was not made. Lower the rate."
            ),
            limit=LIMIT,
        )
    state.set(weights=weights)
    state.set_unlocked(stage=stages(state).last, playing=False, glide=0)


def _preset_values(book: str) -> dict[str, object]:
    weights = tuple(PRESETS[book].parameters.tolist())
    return {"weights": weights} | ({"activation": "sigmoid"} if book == "zhou" else {})


@changes(lambda _settings, args: _preset_values(args["book"]))
def load_preset(state: Learner, book: Literal["saitoh", "zhou"]) -> None:
    state.load(**_preset_values(book))
    state.set_unlocked(stage=stages(state).last, playing=False, glide=0)
