"""The opening scene: the signal crosses the network, with diagram and matrices in step."""

from markupsafe import Markup

from neuron_lab.draw.markup import NOTHING, code, fixed, short, tag
from neuron_lab.draw.network import symbol, value_letter
from neuron_lab.draw.reveal import html_part
from neuron_lab.lesson.controls import button, control, controls, group, slider
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.own_code import uses_own, yours
from neuron_lab.lesson.parts import View
from neuron_lab.textbook import basics
from nncore.network import OUTPUTS, Trace
from pages.forward.figures import arithmetic, network_panel
from pages.forward.ledger import ledger
from pages.forward.script import network_code
from pages.forward.settings import (
    EXAMPLES,
    VALUE,
    ForwardSettings,
    Learner,
    edit,
    load_example,
    resize,
    run,
    stages,
    step,
    tick,
)


def crossing(state: Learner) -> View:
    settings, progress = state.settings, stages(state)
    trace = _own_trace(state) if uses_own(state, "forward") else settings.trace
    at_end = progress.now == progress.last
    network, matrices = NOTHING, NOTHING
    if state.shows("network"):
        network = network_panel(state, trace, progress.now, settings.glide)
    if state.shows("ledger"):
        matrices = ledger(settings, trace, progress.now, with_tabs=not state.guided)
    # On a phone the arithmetic stays next to the network, and the matrices follow.
    later = state.narrow and not state.guided
    return View(
        picture=[network] if later else [network, matrices],
        summary=_outcome(settings, trace) if at_end else _under_way(settings, progress.now),
        working=arithmetic(state, trace, progress.now),
        toolbar=progress.toolbar(state, run, step),
        controls=[matrices if later else NOTHING, *network_controls(state)],
        below=[_in_full(settings, trace, progress.now)],
        repeat=progress.repeat(state, tick),
        code=network_code(state),
        stepper=progress.stepper,
    )


def _own_trace(state: Learner) -> Trace:
    """The learner's forward gives only its last sums, so it is run up to each layer in turn."""
    network, ours = state.settings.network, state.settings.trace
    x, h = ours.values[0], getattr(basics, network.activation)
    sums = [
        yours(state, "forward", (x, network.weights[:depth], network.biases[:depth], h), a)
        for depth, a in enumerate(ours.sums, start=1)
    ]
    return Trace(sums, [x, *map(network.h.function, sums[:-1]), OUTPUTS[network.output](sums[-1])])


def network_controls(state: Learner) -> list[Markup]:
    settings = state.settings
    examples = (
        button(name, load_example, pressed=sizes == settings.sizes, name=name)
        for name, (sizes, _output) in EXAMPLES.items()
    )
    return [
        html_part(state, "picked", _picked_slider(settings)),
        *controls(state, "x", "activation", "output"),
        control(state, "sizes", resize),
        NOTHING if "sizes" in settings.hidden_names else group(_("Examples"), *examples),
    ]


def _picked_slider(settings: ForwardSettings) -> Markup:
    part = settings.picked
    index = settings.parts.index(part)
    label = _("Bias {name}") if part.source is None else _("Weight {name}")
    value = float(settings.network.parameters[index])
    return slider(VALUE, value, label.format(name=part.name), gesture("input", edit, index=index))


def _outcome(settings: ForwardSettings, trace: Trace) -> str:
    y = f"({', '.join(short(value) for value in trace.y)})"
    if settings.output == "identity":
        return _("The signal has crossed the network: y = {y}.", y=y)
    if len(trace.y) == 1:
        return _("Softmax of a single output is always 1. Use one output for each class.")
    if (trace.y == trace.y.max()).sum() > 1:
        return _("The probabilities are y = {y}: a tie for first place.", y=y)
    best = symbol("y", 0, int(trace.y.argmax()))
    return _("The probabilities are y = {y}: the class of {best} wins.", y=y, best=best)


def _under_way(settings: ForwardSettings, stage: int) -> str:
    sizes, layer = settings.sizes, (stage + 1) // 2
    if stage == 0:
        return _("The inputs x wait at layer 0, with shape {shape}.", shape=(sizes[0],))
    a, before = symbol("a", layer), symbol(value_letter(sizes, layer - 1), layer - 1)
    if stage % 2 == 0:
        rule = f"{symbol('z', layer)} = h({a})"
        return _("Layer {n} applies its activation: {rule}.", n=layer, rule=rule)
    n, m = sizes[layer - 1 : layer + 1]
    rule = f"{a} = {before} {symbol('W', layer)} + {symbol('b', layer)}"
    shapes = f"({n},) · ({n}, {m}) → ({m},)"
    return _(
        "Layer {n} takes weighted sums: {rule}, with shapes {shapes}.",
        n=layer,
        rule=rule,
        shapes=shapes,
    )


def _in_full(settings: ForwardSettings, trace: Trace, stage: int) -> Markup:
    """The pass so far to eight decimals, as NumPy and the books print it."""
    rows = [("x", trace.values[0])]
    for layer, (a, z) in enumerate(zip(trace.sums, trace.values[1:], strict=True), start=1):
        rows += [(f"a{layer}", a), ("y" if z is trace.y else f"z{layer}", z)]
    lines = (
        f"{name:2} = [{', '.join(fixed(v, 8) for v in row.tolist()) if n <= stage else '?'}]"
        for n, (name, row) in enumerate(rows)
    )
    title = tag("summary", _("Every number to eight decimals"))
    return tag("details", title, tag("div", code("\n".join(lines)), cls="result"))
