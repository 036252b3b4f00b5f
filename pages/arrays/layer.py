"""A layer as a product, beside its wiring."""

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import column, formula, note, short, sign_tone, subscript, tag, toned
from neuron_lab.draw.network import between, layer_places, neuron, plate, wires
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.gestures import pointable
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from nncore.floats import Array
from pages.arrays.grids import (
    cell_text,
    column_of,
    computed,
    editable,
    on_paper,
    row_of,
    written_terms,
)
from pages.arrays.maths import matrix_product
from pages.arrays.settings import Learner


def layer(state: Learner) -> View:
    settings = state.settings
    x, w = settings.array("x")[0], settings.array("w")
    a = on_paper(matrix_product, x, w)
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
                f"{name} = {symbols} = {written_terms(x, w[:, j])} = ", toned(short(a[j]), "bold")
            ),
            formula(
                f"{x.shape} · {w.shape} → {a.shape}",
                tag(
                    "span",
                    _("A vector is a plain list, so it has just one size."),
                    cls="note aside",
                ),
            ),
            note(_("W has a row for each input and a column for each neuron, so w₂₁ is W[0, 1].")),
        ],
        controls=controls(state, "inputs", "neurons"),
    )


def _wiring(x: Array, w: Array, a: Array, picked: int) -> Markup:
    starts, ends = layer_places(w.shape, 64, 4, 240, 352, gap=120)
    edges = [(start, end) for start in starts for end in ends]
    lit = edges[picked :: len(ends)]
    shapes = [svg.group(wires(edges, w), cls="unlit"), wires(lit, w[:, picked])]
    for i, (start, weight) in enumerate(zip(starts, w[:, picked].tolist(), strict=True)):
        shapes += [
            plate(between(lit[i], 0.36), short(weight), f"bold {sign_tone(weight)}"),
            neuron(start, cell_text(x[i]), float(x[i]) / 10, 32),
            svg.text(14, start[1], f"x{subscript(i + 1)}"),
        ]
    for j, (end, value) in enumerate(zip(ends, a.tolist(), strict=True)):
        name, words = f"a{subscript(j + 1)}", cell_text(value)
        point = pointable("set", name, name="cell", value=j)
        shapes += [
            neuron(end, "", 0, 36, "focus" if j == picked else "", point),
            svg.text(*end, words, "result bold" if len(words) < 7 else "result small"),
            svg.text(end[0] + 54, end[1], name),
        ]
    return svg.panel(372, 360, *shapes, label=_("The same layer as wiring"))
