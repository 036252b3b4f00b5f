"""A layer as a product, beside its wiring."""

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import (
    NOTHING,
    column,
    formula,
    note,
    short,
    sign_tone,
    subscript,
    toned,
)
from neuron_lab.draw.network import between, layer_places, neuron, plate, wires
from neuron_lab.draw.reveal import told
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.gestures import pointable
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook.arrays import dot
from nncore.floats import Array
from pages.arrays.grids import (
    cell_text,
    column_of,
    computed,
    crossing,
    editable,
    on_paper,
    row_of,
    written_terms,
)
from pages.arrays.maths import matrix_product
from pages.arrays.settings import Learner
from pages.arrays.story import INPUTS, OUTINGS, amount, headed


def layer(state: Learner) -> View:
    settings = state.settings
    x, w = settings.array("x")[0], settings.array("w")
    a = on_paper(matrix_product, x, w)
    j = settings.picked(a.shape)[1]
    inputs, outings = INPUTS[: len(x)], OUTINGS[: len(a)]
    grids = crossing(
        state,
        "x · W = a",
        headed(state, editable(state, "w", "W", column_of(j)), outings, inputs),
        headed(state, editable(state, "x", "x", row_of(0), x), inputs),
        headed(state, computed("a", a, (0, j)), outings),
    )
    sheet = column(grids, width=560, cls="sheet roomy" if sum(w.shape) <= 5 else "sheet")
    name, total = f"a{subscript(j + 1)}", toned(short(a[j]), "bold")
    terms = written_terms(x, w[:, j])
    symbols = " + ".join(
        f"w{subscript(f'{j + 1}{k}')}x{subscript(k)}" for k in range(1, len(x) + 1)
    )
    vectors = " · ".join(f"[{', '.join(map(short, v))}]" for v in (x, w[:, j]))
    working = [
        formula(f"{name} = {symbols} = {terms} = ", total),
        formula(f"{x.shape} · {w.shape} → {a.shape}"),
        note(_("W has a row for each input and a column for each neuron, so w₂₁ is W[0, 1].")),
    ]
    return View(
        picture=[
            sheet if state.shows("grids") else NOTHING,
            _wiring(state, x, w, a, j) if state.shows("wiring") else NOTHING,
        ],
        summary=_("Column {j} of W holds the weights into {name}.", j=j, name=name),
        working=[formula(f"{vectors} = {terms} = ", total)] if state.guided else working,
        controls=controls(state, "inputs", "neurons"),
        code=Call(dot, (x, w[:, j])),
    )


def _wiring(state: Learner, x: Array, w: Array, a: Array, picked: int) -> Markup:
    """In the story, sliders feed the inputs, and each neuron is named for its outing."""
    story = told(state, "story") and len(x) == len(INPUTS) and len(a) <= len(OUTINGS)
    width, height = (400, 306 if len(a) > 1 else 220) if story else (372, 360)
    box = (162, 12, 194, height - 12) if story else (64, 4, 240, 352)
    starts, ends = layer_places(w.shape, *box, gap=120)
    edges = [(start, end) for start in starts for end in ends]
    lit = edges[picked :: len(ends)]
    others = svg.group(wires(edges, w), cls="others" if story else "unlit")
    shapes = [others, wires(lit, w[:, picked])]
    for i, (start, weight) in enumerate(zip(starts, w[:, picked].tolist(), strict=True)):
        shapes += [
            plate(between(lit[i], 0.36), short(weight), f"bold {sign_tone(weight)}"),
            neuron(start, cell_text(x[i]), float(x[i]) / 10, 28 if story else 32),
            amount(i, float(x[i]), 16, start[1], 96)
            if story
            else svg.text(14, start[1], f"x{subscript(i + 1)}"),
        ]
    best = a.max() if story and len(a) > 1 and not state.settings.cover else None
    for j, (end, value) in enumerate(zip(ends, a.tolist(), strict=True)):
        name, words = _(OUTINGS[j]) if story else f"a{subscript(j + 1)}", cell_text(value)
        point = pointable("set", name, name="cell", value=j)
        shapes += [
            neuron(
                end,
                "",
                float(value == best),
                31 if story else 36,
                "focus" if j == picked else "",
                point,
            ),
            svg.text(*end, words, "result bold" if len(words) < 7 else "result small"),
            svg.text(end[0], end[1] - 45, name, "halo")
            if story
            else svg.text(end[0] + 54, end[1], name),
        ]
    return svg.panel(width, height, *shapes, label=_("The same layer as wiring"))
