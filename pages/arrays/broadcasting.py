"""Many examples at once, with one bias stretched over them all."""

import numpy as np
from markupsafe import Markup

from neuron_lab.draw.markup import (
    NOTHING,
    column,
    factor,
    formula,
    matrix,
    note,
    row,
    short,
    tag,
    toned,
)
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.language import _
from neuron_lab.lesson.own_code import yours
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook.arrays import layer
from nncore.floats import Array
from pages.arrays.grids import (
    Place,
    after,
    cell_field,
    column_of,
    computed,
    editable,
    named,
    on_paper,
    plain_rows,
    row_of,
    written_terms,
)
from pages.arrays.maths import add_bias, matrix_product
from pages.arrays.settings import Learner
from pages.arrays.story import DAYS, OUTINGS, headed


def broadcast(state: Learner) -> View:
    settings = state.settings
    x, w, b = map(settings.array, ("x", "w", "bias"))
    xw = on_paper(matrix_product, x, w)
    i, j = settings.picked(xw.shape)
    try:
        a = on_paper(add_bias, xw, b)
    except ValueError:
        result = tag("span", f"{xw.shape[1]} ≠ {len(b)}", cls="bad bold result sign")
        bias, shape, code = editable(state, "bias", "b"), _("no sum"), None
        summary = _(
            "The shapes do not fit: a row of X · W has length {n}, but b has length {m}.",
            n=xw.shape[1],
            m=len(b),
        )
        working = formula(_("Give b one number for each neuron, or just one for them all."))
    else:
        a = yours(state, "layer", (x, w, b), a)
        place, code = settings.picked(a.shape), Call(layer, (x, w, b))
        result, bias = computed("a", a, place), _stretched(state, a.shape, place)
        shape, summary = str(a.shape), _verdict(xw, b, a)
        terms = f"{written_terms(x[i], w[:, j])} + {factor(b[place[1] % len(b)])}"
        working = formula(f"a[{i}, {place[1]}] = {terms} = ", toned(short(a[place]), "bold"))
    product = matrix(plain_rows(xw, (i, j), "result"), named("X · W", xw))
    factors = (
        editable(state, "x", "X", row_of(i)),
        after("·", editable(state, "w", "W", column_of(j))),
    )
    first = [row(*factors), row("↓")] if state.narrow else [row(*factors, after("=", product))]
    outings, days = OUTINGS[: w.shape[1]], DAYS[: len(x)]
    second = row(
        headed(state, product, outings, days),
        after("+", headed(state, bias, outings)),
        after("=", headed(state, result, outings, days if state.narrow else ())),
    )
    sheet = column(*first if state.shows("factors") else (), second, width=900, cls="sheet")
    rule = _("This stretching is broadcasting. The last sizes must be equal, or one must be 1.")
    return View(
        picture=[sheet if state.shows("sums") else NOTHING],
        summary=summary,
        working=[
            working,
            formula(f"{xw.shape} + {b.shape} → {shape}"),
            NOTHING if state.guided else note(rule),
        ],
        code=code,
        controls=controls(state, "examples", "neurons", "biases"),
    )


def _verdict(xw: Array, b: Array, a: Array) -> str:
    if a.shape != xw.shape:
        return _("A trap: X · W has one column, so NumPy stretches that too, and reports no error.")
    if a.size == b.size:
        return _("There is one number of b for each sum, so no copies are needed.")
    return _(
        "b {small} is stretched to {large}. The dashed cells are its copies.",
        small=b.shape,
        large=a.shape,
    )


def _stretched(state: Learner, shape: tuple[int, ...], picked: Place) -> Markup:
    """b itself, to type in, among the copies that NumPy acts as if it had made."""
    b = state.settings.array("bias")
    cells = plain_rows(np.broadcast_to(b, shape), picked, "copy")
    cells[0][: len(b)] = [
        cell_field(state, "bias", k, f"b[{k}]", k == picked[1] % len(b)) for k in range(len(b))
    ]
    return matrix(cells, named("b", b))
