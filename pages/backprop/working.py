"""The chain rule for one neuron or one weight, written out in numbers."""

from markupsafe import Markup

from neuron_lab.draw.markup import NOTHING, factor, formula, short, subscript, toned
from neuron_lab.draw.network import Part, symbol, value_letter
from neuron_lab.lesson.language import _
from pages.backprop.settings import ZHOU, BackpropSettings, Example, both_passes

CORNERED = "step", "relu", "leaky_relu"


def delta_known(part: Part, stage: int, depth: int) -> bool:
    return stage > 2 * (depth - part.layer)


def gradient_known(part: Part, stage: int, depth: int) -> bool:
    """A bias's gradient is δ itself. A weight's comes a stage later."""
    return delta_known(part, stage - (part.source is not None), depth)


def corner_remark(example: Example) -> str:
    """Why the two gradients differ, if a hidden sum is so near 0 that a small change crosses it."""
    hidden = both_passes(example).trace.sums[:-1] if example.activation in CORNERED else []
    for layer, sums in enumerate(hidden, start=1):
        if abs(sums).min() < 1e-4:
            return _(
                "The sum {name} sits on the corner of h at 0, where there is no single slope. So the two gradients can differ.",
                name=symbol("a", layer, int(abs(sums).argmin())),
            )
    return ""


def chain_rule(settings: BackpropSettings) -> list[Markup]:
    part = settings.shown
    layer, to, source = part
    network, trace, _loss, gradients = both_passes(settings.example)
    if not gradient_known(part, settings.stage, settings.example.depth):
        waiting = _("The backward pass has not come this far yet.")
        return [formula(f"∂L/∂{part.name} = ?"), formula(waiting)]
    index, delta = settings.example.parts.index(part), symbol("δ", layer, to)
    slope, w = float(gradients.vector()[index]), settings.weights[index]
    if source is None:
        rule = f"∂L/∂{part.name} = {delta} = {_delta_rule(settings, layer, to)}"
    else:
        signal = symbol(value_letter(network.sizes, layer - 1), layer - 1, source)
        numbers = gradients.deltas[layer - 1][0, to], trace.values[layer - 1][source]
        product = " × ".join(factor(number, 5) for number in numbers)
        rule = f"∂L/∂{part.name} = ∂L/∂a × ∂a/∂w = {delta} × {signal} = {product}"
    after = settings.next_example.weights[index]
    update = f"{short(w, 5)} − {short(settings.network_rate)} × {factor(slope, 5)}"
    return [
        formula(f"{rule} = ", toned(short(slope, 5), "bad bold")),
        formula(_("Update: "), f"{part.name} ← {update} = {short(after, 5)}"),
        _in_zhous_letters(settings.example, part) if settings.example.preset is ZHOU else NOTHING,
    ]


def _delta_rule(settings: BackpropSettings, layer: int, to: int) -> str:
    network, trace, _loss, gradients = both_passes(settings.example)
    if layer == settings.example.depth:
        names = f"{symbol('y', layer, to)} − {symbol('t', layer, to)}"
        y = trace.y[to]
        error = f"{short(y, 5)} − {factor(settings.t[to])}"
        if network.output == "sigmoid":
            return f"({names}) × y (1 − y) = ({error}) × {factor(y * (1 - y), 5)}"
        return f"{names} = {error}"
    pairs = zip(network.weights[layer][to], gradients.deltas[layer][0], strict=True)
    returned = " + ".join(f"{factor(w)} × {factor(delta, 5)}" for w, delta in pairs)
    slope = float(network.h.derivative(trace.sums[layer - 1][to]))
    return f"(Σ w δ) × h′(a) = ({returned}) × {factor(slope)}"


def zhou_letter(part: Part) -> str:
    return "eg"[part.layer - 1] + subscript(part.neuron + 1)


def _in_zhous_letters(example: Example, part: Part) -> Markup:
    """His ŷ is the output, y the target and b a hidden output. His g and e are our −δ."""
    n, value = subscript(part.neuron + 1), -both_passes(example).gradients.deltas[part.layer - 1]
    rule = f"b{n} (1 − b{n}) Σ w g" if part.layer == 1 else f"ŷ{n} (1 − ŷ{n}) (y{n} − ŷ{n})"
    number = short(value[0, part.neuron], 5)
    return formula(_("In Zhou's letters: "), f"{zhou_letter(part)} = {rule} = −δ = {number}")
