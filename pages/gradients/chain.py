"""The chain rule for one neuron or one weight, written out in numbers."""

from markupsafe import Markup

from neuron_lab.draw.markup import factor, formula, short, toned
from neuron_lab.draw.network import Part, symbol, value_letter
from neuron_lab.lesson.language import _
from nncore.activations import ACTIVATIONS
from pages.gradients.settings import BOOK, PARTS, Example, GradientsSettings, both_passes

LAST = len(BOOK.sizes) - 1
CORNERED = "step", "relu", "leaky_relu"


def delta_known(part: Part, stage: int) -> bool:
    return stage > 2 * (LAST - part.layer)


def gradient_known(part: Part, stage: int) -> bool:
    """A bias's gradient is δ itself. A weight's comes a stage later."""
    return delta_known(part, stage - (part.source is not None))


def corner_remark(example: Example) -> str:
    """Why the two gradients differ, if a hidden sum is so near 0 that a nudge crosses it."""
    hidden = both_passes(example).trace.sums[:-1] if example.activation in CORNERED else []
    for layer, sums in enumerate(hidden, start=1):
        if abs(sums).min() < 1e-4:
            return _(
                "The sum {name} sits on the corner of h at 0, where there is no single slope. So the two gradients can differ.",
                name=symbol("a", layer, int(abs(sums).argmin())),
            )
    return ""


def chain_rule(settings: GradientsSettings) -> list[Markup]:
    part = settings.shown
    layer, to, source = part
    _network, trace, _loss, gradients = both_passes(settings.example)
    if not gradient_known(part, settings.stage):
        waiting = _("The backward pass has not come this far yet.")
        return [formula(f"∂L/∂{part.name} = ?"), formula(waiting)]
    index, delta = PARTS.index(part), symbol("δ", layer, to)
    slope, w = float(gradients.vector()[index]), settings.weights[index]
    if source is None:
        rule = f"∂L/∂{part.name} = {delta} = {_delta_rule(settings, layer, to)}"
    else:
        signal = symbol(value_letter(BOOK.sizes, layer - 1), layer - 1, source)
        numbers = gradients.deltas[layer - 1][0, to], trace.values[layer - 1][source]
        product = " × ".join(factor(number, 5) for number in numbers)
        rule = f"∂L/∂{part.name} = ∂L/∂a × ∂a/∂w = {delta} × {signal} = {product}"
    after = settings.next_example.weights[index]
    update = f"{short(w, 5)} − {short(settings.network_rate)} × {factor(slope, 5)}"
    return [
        formula(f"{rule} = ", toned(short(slope, 5), "bad bold")),
        formula(_("Update: "), f"{part.name} ← {update} = {short(after, 5)}"),
    ]


def _delta_rule(settings: GradientsSettings, layer: int, to: int) -> str:
    network, trace, _loss, gradients = both_passes(settings.example)
    if layer == LAST:
        names = f"{symbol('y', layer, to)} − {symbol('t', layer, to)}"
        return f"{names} = {short(trace.y[to], 5)} − {factor(settings.t[to])}"
    pairs = zip(network.weights[layer][to], gradients.deltas[layer][0], strict=True)
    returned = " + ".join(f"{factor(w)} × {factor(delta, 5)}" for w, delta in pairs)
    slope = float(ACTIVATIONS[settings.activation].derivative(trace.sums[layer - 1][to]))
    return f"(Σ w δ) × h′(a) = ({returned}) × {factor(slope)}"
