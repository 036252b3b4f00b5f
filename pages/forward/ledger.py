"""One layer as matrices, stacked like a sum on paper, so that each column is one neuron."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from neuron_lab.draw.markup import brief, column, matrix, short, sign_tone, tag, toned
from neuron_lab.draw.network import Part, network_parts, symbol, value_letter
from neuron_lab.draw.network.numbered import layer_tabs, pointing
from neuron_lab.lesson.controls import text_field
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.typed_numbers import write_number
from nncore.network import Trace
from pages.forward.settings import ForwardSettings, edit

STYLE = """
.live .ledger { gap: 0.4em; align-self: start; }
.live.guided .ledger { align-self: center; }
.live.guided.narrow .ledger.ledger.ledger { max-width: 19em; gap: 0.2em; }
.live.covered .given .result { visibility: visible; }
.live .ledger.crowded { font-size: 0.88em; }
.live .ledger .entry { display: grid; grid-template-columns: 3.7em minmax(0, 1fr); gap: 0; margin: 0; align-items: center; }
.live .ledger small { display: block; color: var(--muted); line-height: 1.1; }
.live .ledger .matrix { justify-content: start; }
.live .ledger .cells { grid-template-columns: repeat(var(--columns), minmax(0, 4.3em)); gap: 2px; }
.live .ledger .cells > span { padding: 0; }
.live .ledger input[type="text"].cell { width: 100%; color: inherit; }
.live .ledger input[type="text"].lit { border-color: var(--focus); box-shadow: inset 0 0 0 1px var(--focus); }
"""


def ledger(settings: ForwardSettings, trace: Trace, stage: int, with_tabs: bool) -> Markup:
    sizes, layer, shown = settings.sizes, settings.picked.layer, settings.shown
    before, after = value_letter(sizes, layer - 1), value_letter(sizes, layer)
    lit = shown.neuron if shown.layer == layer else -1
    weights = tuple(settings.network.parameters.tolist())
    hidden = "weights" in settings.hidden_names
    return column(
        layer_tabs(sizes, layer) if with_tabs else "",
        _vector(
            symbol(before, layer - 1), trace.values[layer - 1].tolist(), stage >= 2 * layer - 2
        ),
        _editable(sizes, weights, layer, shown, hidden),
        _vector(
            f"= {symbol('a', layer)}", trace.sums[layer - 1].tolist(), stage >= 2 * layer - 1, lit
        ),
        _vector(f"→ {symbol(after, layer)}", trace.values[layer].tolist(), stage >= 2 * layer, lit),
        width=320,
        cls="ledger crowded" if max(sizes) > 3 else "ledger",
    )


def _entry(name: str, shape: tuple[int, ...], cells: Markup) -> Markup:
    return tag("div", tag("span", name, tag("small", str(shape))), cells, cls="entry")


def _vector(name: str, values: Sequence[float], known: bool, lit: int = -1) -> Markup:
    places = 4 if len(values) < 4 else 2
    texts = (brief(value, places) if known else "?" for value in values)
    cells = [toned(text, "lit" * (index == lit)) for index, text in enumerate(texts)]
    return _entry(name, (len(values),), matrix([cells], cls="" if name == "x" else "result"))


@lru_cache(maxsize=128)
def _editable(
    sizes: tuple[int, ...], weights: tuple[float, ...], layer: int, shown: Part, hidden: bool
) -> Markup:
    fields = [
        _field(index, part, weights[index], shown.lights(part), hidden)
        for index, part in enumerate(network_parts(sizes))
        if part.layer == layer
    ]
    n, m = sizes[layer - 1 : layer + 1]
    *rows, biases = (fields[start : start + m] for start in range(0, len(fields), m))
    return _entry(f"× {symbol('W', layer)}", (n, m), matrix(rows)) + _entry(
        f"+ {symbol('b', layer)}", (m,), matrix([biases])
    )


@lru_cache(maxsize=2048)
def _field(index: int, part: Part, value: float, lit: bool, hidden: bool) -> Markup:
    if hidden:
        return tag("span", short(value), cls=sign_tone(value) + " lit" * lit, attrs=pointing(index))
    report = gesture("input", edit, index=index) + pointing(index)
    field = text_field(write_number(value), part.name, report, "cell lit" if lit else "cell")
    return tag("span", field, cls=sign_tone(value))
