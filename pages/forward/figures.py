"""The network with its signal, and the arithmetic of the part that is pointed at."""

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import brief, factor, formula, note, short, sign_tone
from neuron_lab.draw.network import Part, symbol, value_letter
from neuron_lab.draw.network.numbered import NumberedLayout
from neuron_lab.draw.reveal import told
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.language import N_, _
from nncore.network import Trace
from pages.forward.settings import ForwardSettings, Learner, drag_input, layout_of, touch
from pages.forward.story import StoryLayout

FROM_INPUT = N_(
    "{name} runs to neuron {to} of layer {layer}, from input {source}. NumPy counts from 0, so there it is {stored}."
)
FROM_NEURON = N_(
    "{name} runs to neuron {to} of layer {layer}, from neuron {source} of the layer before. NumPy stores it as {stored}."
)


def network_panel(state: Learner, trace: Trace, stage: int, glide: float = 0) -> Markup:
    """Numbers that the signal has not reached by `stage` are left open."""
    settings = state.settings
    layout, network = layout_of(state), settings.network
    weights = tuple(network.parameters.tolist())
    shapes = [
        _wiring(layout, weights, settings.shown),
        layout.pulses(stage // 2 + 1 if glide and stage % 2 == 0 else 0, glide, "focus"),
    ]
    for layer, places in enumerate(layout.places[1:], start=1):
        letter = value_letter(settings.sizes, layer)
        numbers = trace.sums[layer - 1], trace.values[layer], network.biases[layer - 1]
        summed, done = stage >= 2 * layer - 1, stage >= 2 * layer
        rows = (row[: len(places)].tolist() for row in numbers)
        # A question about layer 2 covers the results, but cannot be answered without layer 1's.
        given = layer == 1 and told(state, "given") and not settings.cover
        for to, (a, z, b) in enumerate(zip(*rows, strict=True)):
            lines = [
                (f"a {brief(a) if summed else '?'}", "ink" if summed else "muted"),
                (f"{letter} {brief(z) if done else '?'}", "ink bold" if done else "muted"),
            ]
            disc = layout.neuron(Part(layer, to), b, lines, z * done)
            shapes.append(svg.group(disc, cls="given") if given else disc)
    for index, x in enumerate(settings.x):
        label = _("Input {name}", name=symbol("x", 0, index))
        shapes += [layout.input(index, x), layout.track(index, x, (-2, 2), drag_input, label)]
    if isinstance(layout, StoryLayout) and layout.legend:
        shapes.append(layout.name_in_words(settings.shown))
    return layout.panel(touch, *shapes, label=_("The network"))


@shared_cache()
def _wiring(layout: NumberedLayout, weights: tuple[float, ...], shown: Part) -> Markup:
    lit = [part for part in layout.edges if shown.lights(part)]
    return layout.wiring(weights, [(short(w, 2), sign_tone(w)) for w in weights], shown, lit)


def arithmetic(state: Learner, trace: Trace, stage: int) -> list[Markup]:
    """Letters go without their indices until a guide has explained them."""
    settings, indexed = state.settings, state.shows("indices")
    layer, to, source = settings.shown
    if source is not None and indexed:
        return _about_weight(settings, trace, settings.shown, source, stage)
    network, name = settings.network, symbol("a", layer, to) if indexed else "a"
    if stage < 2 * layer - 2:
        waiting = _("This neuron is waiting for layer {n}.", n=layer - 1)
        return [formula(f"{name} = ?"), formula(waiting)]
    pairs = zip(network.weights[layer - 1][:, to], trace.values[layer - 1], strict=True)
    terms = " + ".join(f"{factor(w)} × {factor(z)}" for w, z in pairs)
    a = short(trace.sums[layer - 1][to]) if stage >= 2 * layer - 1 else "?"
    z = short(trace.values[layer][to]) if stage >= 2 * layer else "?"
    size = abs(trace.values[layer - 1]) @ abs(network.weights[layer - 1][:, to])
    is_rounding = a != "?" and bool(0 < abs(trace.sums[layer - 1][to]) < 1e-14 * size)
    letter = value_letter(settings.sizes, layer)
    output = symbol(letter, layer, to) if indexed else letter
    if layer < len(settings.sizes) - 1:
        rule = f"h({name}) = {settings.activation}({a})"
    elif settings.output == "softmax":
        scores = [short(score) if a != "?" else a for score in trace.sums[-1]]
        rule = f"exp({a}) / ({' + '.join(f'exp({score})' for score in scores)})"
    else:
        rule = name
    return [
        formula(f"{name} = {terms} + {factor(network.biases[layer - 1][to])} = {a}"),
        formula(f"{output} = {rule} = {z}"),
        *([note(_("On paper this sum is 0. The rest is the computer's rounding."))] * is_rounding),
    ]


def _about_weight(
    settings: ForwardSettings, trace: Trace, part: Part, source: int, stage: int
) -> list[Markup]:
    layer, to = part.layer, part.neuron
    w, z = settings.network.weights[layer - 1][source, to], trace.values[layer - 1][source]
    carried = symbol(value_letter(settings.sizes, layer - 1), layer - 1, source)
    product = f"{short(w)} × {factor(z)} = {short(w * z)}" if stage >= 2 * layer - 2 else "?"
    stored = f"W{layer}[{source}, {to}]"
    meaning = _(
        FROM_INPUT if layer == 1 else FROM_NEURON,
        name=part.name,
        to=to + 1,
        layer=layer,
        source=source + 1,
        stored=stored,
    )
    return [formula(f"{part.name} × {carried} = {product}"), note(meaning)]
