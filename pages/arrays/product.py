"""The matrix product, cell by cell."""

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, column, formula, note, short, sign_tone, tag, toned
from neuron_lab.draw.reveal import told
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, controls, group
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook.arrays import product_cell
from nncore.floats import Array
from pages.arrays.grids import (
    column_of,
    computed,
    crossing,
    editable,
    on_paper,
    row_of,
    written_terms,
)
from pages.arrays.maths import matrix_product, product_terms
from pages.arrays.settings import SHAPES, SIDE, Learner, load_shapes
from pages.arrays.story import DAYS, INPUTS, OUTINGS, headed


def product(state: Learner) -> View:
    settings = state.settings
    a, b = settings.array("a"), settings.array("b")
    i, j = settings.picked((len(a), b.shape[1]))
    left, right, name = "XWa" if told(state, "story") else "ABC"
    try:
        c = on_paper(matrix_product, a, b)
    except ValueError:
        result = tag("span", f"{a.shape[1]} ≠ {len(b)}", cls="bad bold result")
        terms, shape = [], _("no product")
        summary = _(
            "The shapes do not fit: a row of A has length {n}, but a column of B has length {m}.",
            n=a.shape[1],
            m=len(b),
        )
        first = formula(
            _("Give A as many columns as B has rows, so that every number has a partner.")
        )
    else:
        result, terms = computed(name, c, (i, j)), product_terms(a, b, i, j).tolist()
        shape = str(c.shape)
        summary = _("Row {i} of A and column {j} of B give {c}.", i=i, j=j, c=short(c[i, j]))
        first = formula(
            f"{name}[{i}, {j}] = {written_terms(a[i], b[:, j])} = ", toned(short(c[i, j]), "bold")
        )
    top = editable(state, "b", right, column_of(j))
    beside = editable(state, "a", left, row_of(i))
    grids = crossing(
        state,
        "A · B = C",
        headed(state, top, OUTINGS[: b.shape[1]], INPUTS[: len(b)]),
        headed(state, beside, INPUTS[: a.shape[1]], DAYS[: len(a)]),
        headed(state, result, OUTINGS[: b.shape[1]]),
    )
    roomy = max(len(a) + len(b), a.shape[1] + b.shape[1]) <= 5
    tone = "bold good" if terms else "bold bad"
    return View(
        picture=[
            column(grids, width=580, cls="sheet roomy" if roomy else "sheet"),
            _pairs(a[i], b[:, j], terms, (i, j), state.narrow) if state.shows("pairs") else NOTHING,
        ],
        summary=summary,
        working=[
            first,
            formula(
                f"({len(a)}, ",
                toned(a.shape[1], tone),
                ") · (",
                toned(len(b), tone),
                f", {b.shape[1]}) → {shape}",
            )
            if state.shows("shapes")
            else NOTHING,
            NOTHING
            if state.guided
            else note(
                _("A shape is (rows, columns). Rows and columns are counted from 0, as in Python.")
            ),
        ],
        controls=[
            *controls(state, "a_rows", "a_columns", "b_rows", "b_columns"),
            _examples(),
        ],
        code=Call(product_cell, (a, b, i, j)) if terms else None,
    )


def _pairs(
    row: Array, col: Array, terms: list[float], place: tuple[int, int], narrow: bool
) -> Markup:
    """The row stood on end beside the column. A number with no partner is red."""
    count, gap = max(len(row), len(col)), 42 if narrow else 62
    top = 44 if narrow else 44 + gap * (SIDE - count) / 2
    bottom = top + gap * count
    shapes = [
        svg.text(44, top - 20, _("row {i}", i=place[0]), "small muted"),
        svg.text(150, top - 20, _("column {j}", j=place[1]), "small muted"),
    ]
    for k in range(count):
        y, paired = top + gap * (k + 0.5), k < min(len(row), len(col))
        for x, numbers in ((44, row), (150, col)):
            words = short(numbers[k]) if k < len(numbers) else "?"
            shapes += [
                svg.rect(x - 38, y - 18, 76, 36, "focus wash" if paired else "bad wash", corner=6),
                svg.text(x, y, words, ("" if paired else "bad ") + "small" * (len(words) > 7)),
            ]
        shapes.append(svg.text(97, y, "×", "muted"))
    found = []
    for k, term in enumerate(terms):
        y = top + gap * (k + 0.5)
        found += [
            svg.text(204, y, "=", "muted"),
            svg.text(324, y, short(term), f"end {sign_tone(term)}"),
        ]
    if terms:
        total = short(float(on_paper(matrix_product, row, col)))
        found += [
            svg.line(216, bottom + 2, 328, bottom + 2, "ink"),
            svg.text(188, bottom + 26, _("added up"), "end muted"),
            svg.text(324, bottom + 26, total, "end large bold focus"),
        ]
    height = bottom + (48 if terms else 4) if narrow else 350
    return svg.panel(
        330,
        height,
        *shapes,
        svg.group(*found, cls="result"),
        label=_("The row and the column, pair by pair"),
    )


@shared_cache()
def _examples() -> Markup:
    names = ["({}, {}) · ({}, {})".format(*sizes) for sizes in SHAPES]
    return group(
        _("Shapes to try"), *(button(n, load_shapes, index=k) for k, n in enumerate(names))
    )
