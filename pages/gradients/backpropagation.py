"""Backpropagation through the network of lesson 7, beside the numerical gradient."""

from functools import lru_cache
from typing import Literal

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import (
    NOTHING,
    brief,
    column,
    note,
    row,
    short,
    sign_tone,
    tag,
    with_indices,
)
from neuron_lab.draw.network import Part, symbol, value_letter
from neuron_lab.draw.network.numbered import layer_tabs, numbered_layout, pointing
from neuron_lab.lesson.controls import button, control, controls
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import View
from nncore.gradcheck import numerical_gradient
from pages.gradients.chain import chain_rule, corner_remark, delta_known, gradient_known
from pages.gradients.maths import loss_by_parameters
from pages.gradients.settings import (
    BOOK,
    LIMIT,
    PARTS,
    Example,
    GradientsSettings,
    Learner,
    both_passes,
    move,
    run,
    stages,
    tick,
)

LAYOUTS = {narrow: numbered_layout(BOOK.sizes, narrow, -1, 38) for narrow in (False, True)}
STYLE = """
.live .checks { align-self: start; }
.live .checks table { table-layout: fixed; }
.live .checks :is(th, td) { padding: 0.15em 0.2em; text-align: end; }
.live .checks :is(th, td):nth-child(-n + 2) { width: 20%; }
.live .checks button.task { width: 100%; white-space: nowrap; }
.live .checks th:first-child { text-align: start; }
"""


def backpropagation(state: Learner) -> View:
    settings = state.settings
    untouched = settings.weights == tuple(BOOK.parameters)
    buttons = row(
        button(_("Update the weights"), take_step, cls="primary"),
        button(_("Start again"), restart, disabled=untouched),
    )
    network, checks = _network(state), _checks(settings)
    return View(
        picture=[network] if state.narrow else [network, checks],
        summary=_summary(settings),
        working=chain_rule(settings),
        toolbar=stages(state).toolbar(state, run, move),
        controls=[
            control(state, "network_rate"),
            NOTHING if "weights" in settings.hidden_names else buttons,
            checks if state.narrow else NOTHING,
            *controls(state, "x", "t", "activation"),
        ],
        repeat=stages(state).repeat(state, tick),
    )


def _network(state: Learner) -> Markup:
    settings, layout = state.settings, LAYOUTS[state.narrow]
    _network, trace, _loss, gradients = both_passes(settings.example)
    stage, slopes = settings.stage, gradients.vector().tolist()
    lit = [part for part in layout.edges if _feeds(part, settings.shown)]
    words = [
        (brief(slope, 4), "bad result")
        if gradient_known(part, stage)
        else (short(w, 2), sign_tone(w))
        for part, w, slope in zip(layout.edges, settings.weights, slopes, strict=False)
    ]
    shapes = [
        layout.wiring(settings.weights, words, settings.shown, lit, 7),
        layout.pulses(
            3 - stage // 2 if settings.glide and stage % 2 else 0, 1 - settings.glide, "bad"
        ),
        *(layout.input(index, x) for index, x in enumerate(settings.x)),
    ]
    for part, bias, delta in list(zip(PARTS, settings.weights, slopes, strict=True))[len(words) :]:
        z = float(trace.values[part.layer][part.neuron])
        lines = [
            (f"{value_letter(BOOK.sizes, part.layer)} {brief(z, 3)}", "ink"),
            (f"δ {brief(delta, 4) if delta_known(part, stage) else '?'}", "bad"),
        ]
        shapes.append(layout.neuron(part, bias, lines, 0))
    for index, (t, (x, y)) in enumerate(zip(settings.t, layout.places[-1], strict=True)):
        name = symbol("t", 0, index)
        at = (x + 120 * index - 60, y + 90) if state.narrow else (x + 92, y - 30)
        shapes += [
            svg.text(*at, f"{name} = {short(t, 2)}", "good"),
            layout.track(index, t, (-1, 2), drag_target, _("Target {name}", name=name), "good"),
        ]
    return layout.panel(
        touch, *shapes, label=_("The network, with the gradient of each weight in red")
    )


def _feeds(edge: Part, shown: Part) -> bool:
    """Going backwards, a neuron's δ comes in along the edges that leave it."""
    if shown.source is not None:
        return edge == shown
    return (edge.layer, edge.source) == (shown.layer + 1, shown.neuron)


def _checks(settings: GradientsSettings) -> Markup:
    layer = PARTS[settings.pick].layer
    heads = _("Name"), _("Value"), _("Chain rule"), _("Numerical")
    head = tag("tr", *(tag("th", words, scope="col") for words in heads))
    rows = _rows(settings.example, layer, settings.stage, settings.shown)
    table = with_indices(tag("table", tag("thead", head), tag("tbody", rows)))
    return column(
        layer_tabs(BOOK.sizes, layer),
        table,
        _remark(settings),
        width=320,
        cls="checks",
    )


def _remark(settings: GradientsSettings) -> Markup:
    words = corner_remark(settings.example)
    if not both_passes(settings.example).gradients.deltas[0].any() and settings.stage == 6:
        words += " " + _(
            "No gradient reaches layer 1: a factor on the way is 0, so it cannot learn."
        )
    if words and not settings.cover:
        return note(words)
    return note(_("The numerical gradient is a check: it nudges a weight and measures the loss."))


@lru_cache(maxsize=128)
def _rows(example: Example, layer: int, stage: int, shown: Part) -> Markup:
    slopes, rows = both_passes(example).gradients.vector(), ""
    for index, measured in measured_slopes(example, layer).items():
        part, weight = PARTS[index], example.weights[index]
        derived = brief(slopes[index], 6) if gradient_known(part, stage) else "?"
        rows += (
            f'<tr class="{"lit" * (part == shown)}"><td>{_name_button(index)}</td>'
            f'<td>{short(weight, 3)}</td><td class="bad result">{derived}</td>'
            f'<td class="result">{brief(measured, 6)}</td></tr>'
        )
    return Markup(rows)


@lru_cache(maxsize=len(PARTS))
def _name_button(index: int) -> Markup:
    report = pointing(index) + gesture("click", "set", name="pick", value=index)
    return tag("button", PARTS[index].name, cls="task", type="button", attrs=report)


@lru_cache(maxsize=256)
def measured_slopes(example: Example, layer: int) -> dict[int, float]:
    """The numerical gradient of one layer, by each parameter's place in the network."""
    chosen = [index for index, part in enumerate(PARTS) if part.layer == layer]
    network = both_passes(example).network
    loss = loss_by_parameters(network, chosen, np.array([example.x]), np.array([example.t]))
    slopes = numerical_gradient(loss, network.parameters[chosen])
    return dict(zip(chosen, slopes.tolist(), strict=True))


def _summary(settings: GradientsSettings) -> str:
    stage, loss = settings.stage, both_passes(settings.example).loss
    layer = 4 - (stage + 1) // 2
    if stage == 0:
        return _(
            "The forward pass is done: the loss is L = ½ Σ (y − t)² = {loss}.", loss=short(loss)
        )
    if stage % 2:
        return _("Layer {n} finds δ = ∂L/∂a: how fast the loss changes with each sum.", n=layer)
    if stage < 6:
        return _(
            "Each weight of layer {n} gets its gradient: δ times the signal it carried.", n=layer
        )
    after = both_passes(settings.next_example).loss
    values = {"loss": short(loss), "after": short(after)}
    if after > loss + 1e-12:
        return _("L = {loss}. This rate overshoots: an update would raise it to {after}.", **values)
    return _("L = {loss}. One update of all the weights will bring it to {after}.", **values)


def touch(state: Learner, x: float, y: float, phase: str = "") -> None:
    LAYOUTS[state.narrow].choose(state, x, y, phase)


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
    state.set_unlocked(stage=6, playing=False, glide=0)


@changes("weights")
def restart(state: Learner) -> None:
    state.set(weights=BOOK.parameters.tolist())
