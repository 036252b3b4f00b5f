"""A layer as a product, beside its wiring; then many examples at once, with the bias broadcast."""

import numpy as np
from markupsafe import Markup

from nncore.floats import Array
from nncore.products import add_bias, matrix_product
from pages.arrays.grids import (
    after,
    cell_field,
    column_of,
    computed,
    editable,
    named,
    plain_cell,
    row_of,
    shown,
    written_terms,
)
from pages.arrays.settings import Learner
from ui.controls import controls
from ui.draw import svg
from ui.draw.wiring import edge_label, layer_places, neuron, weight_edge
from ui.gestures import pointable
from ui.language import _
from ui.lesson import View
from ui.markup import column, factor, formula, matrix, note, row, sign_tone, subscript, tag, toned


def layer(state: Learner) -> View:
    settings = state.settings
    x, w = settings.array("x")[0], settings.array("w")
    a = matrix_product(x, w)
    j = settings.picked(a.shape)[1]
    crossing = tag(
        "div",
        tag("span", "x · W = a", cls="muted"),
        editable(state, "w", "W", column_of(j)),
        editable(state, "x", "x", row_of(0), x),
        computed("a", a, (0, j)),
        cls="crossing",
    )
    name = f"a{subscript(j + 1)}"
    symbols = " + ".join(
        f"w{subscript(f'{j + 1}{k}')}x{subscript(k)}" for k in range(1, len(x) + 1)
    )
    return View(
        picture=[
            column(crossing, width=560, cls="sheet roomy" if sum(w.shape) <= 5 else "sheet"),
            _wiring(x, w, a, j),
        ],
        summary=_("Column {j} of W holds the weights into {name}.", j=j, name=name),
        working=[
            formula(
                f"{name} = {symbols} = {written_terms(x, w[:, j])} = ", toned(shown(a[j]), "bold")
            ),
            formula(f"{x.shape} · {w.shape} → {a.shape}"),
            note(_("W has a row for each input and a column for each neuron, so w₂₁ is W[0, 1].")),
        ],
        controls=controls(state, "inputs", "neurons"),
    )


def _wiring(x: Array, w: Array, a: Array, picked: int) -> Markup:
    starts, ends = layer_places(w.shape, 64, 4, 240, 352, gap=120)
    edges, labels, neurons = [], [], []
    for i, start in enumerate(starts):
        weights = w[i].tolist()
        for j, end in enumerate(ends):
            edges.append(weight_edge(start, end, weights[j], "" if j == picked else "unlit"))
        tone = f"bold {sign_tone(weights[picked])}"
        labels.append(edge_label(start, ends[picked], shown(weights[picked]), 0.36, tone))
        neurons += [
            neuron(start, shown(x[i]), float(x[i]) / 10, 32),
            svg.text(14, start[1], f"x{subscript(i + 1)}"),
        ]
    for j, (end, value) in enumerate(zip(ends, a.tolist(), strict=True)):
        name, words = f"a{subscript(j + 1)}", shown(value)
        point = pointable("set", name, name="cell", value=j)
        neurons += [
            neuron(end, "", 0, 36, "focus" if j == picked else "", point),
            svg.text(*end, words, "result bold" if len(words) < 7 else "result small"),
            svg.text(end[0] + 54, end[1], name),
        ]
    return svg.panel(372, 360, *edges, *labels, *neurons, label=_("The same layer as wiring"))


def broadcast(state: Learner) -> View:
    settings = state.settings
    x, w, b = (settings.array(name) for name in ("x", "w", "bias"))
    xw = matrix_product(x, w)
    i, j = settings.picked(xw.shape)
    try:
        a = add_bias(xw, b)
    except ValueError:
        result = tag("span", f"{xw.shape[1]} ≠ {len(b)}", cls="bad bold result sign")
        bias, shape = editable(state, "bias", "b"), _("no sum")
        summary = _(
            "The shapes do not fit: a row of X · W has length {n}, but b has length {m}.",
            n=xw.shape[1],
            m=len(b),
        )
        working = formula(_("Give b one number for each neuron, or just one for them all."))
    else:
        result, bias, shape = (
            computed("a", a, (i, j)),
            _stretched(state, a.shape, i, j),
            str(a.shape),
        )
        summary = _(
            "b {small} is stretched to {large}. The dashed cells are its copies.",
            small=b.shape,
            large=a.shape,
        )
        terms = f"{written_terms(x[i], w[:, j])} + {factor(b[j % len(b)])}"
        working = formula(f"a[{i}, {j}] = {terms} = ", toned(shown(a[i, j]), "bold"))
    sums = [
        [
            plain_cell(shown(value), "result lit" if (r, c) == (i, j) else "result")
            for c, value in enumerate(values)
        ]
        for r, values in enumerate(xw.tolist())
    ]
    product = matrix(sums, named("X · W", xw))
    lines = (
        row(
            editable(state, "x", "X", row_of(i)),
            after("·", editable(state, "w", "W", column_of(j))),
            after("=", product),
        ),
        row(product, after("+", bias), after("=", result)),
    )
    return View(
        picture=[column(*lines, width=900, cls="sheet")],
        summary=summary,
        working=[
            working,
            formula(f"{xw.shape} + {b.shape} → {shape}"),
            note(_("Broadcasting: the last sizes must be equal, or one of them must be 1.")),
        ],
        controls=controls(state, "examples", "neurons", "biases"),
    )


def _stretched(state: Learner, shape: tuple[int, ...], i: int, j: int) -> Markup:
    """b itself, to type in, among the copies that NumPy acts as if it had made."""
    b = state.settings.array("bias")
    cells = [
        [
            plain_cell(shown(value), "copy lit" if (r, c) == (i, j) else "copy")
            for c, value in enumerate(values)
        ]
        for r, values in enumerate(np.broadcast_to(b, shape).tolist())
    ]
    cells[0][: len(b)] = [
        cell_field(state, "bias", k, f"b[{k}]", k == j % len(b)) for k in range(len(b))
    ]
    return matrix(cells, named("b", b))
