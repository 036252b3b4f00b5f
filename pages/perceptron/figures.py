"""A neuron's truth table, its line on the plane, and its sum in numbers."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.boundary import Line, regions
from neuron_lab.draw.knobs import PLACES, line_knobs, line_of, written_neuron
from neuron_lab.draw.markup import (
    NOTHING,
    attributes,
    factor,
    formula,
    join,
    short,
    toned,
)
from neuron_lab.draw.reveal import part, told
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.gestures import clickable
from neuron_lab.lesson.language import _
from nncore.perceptron import GATES, Perceptron
from pages.perceptron.machine import STORY
from pages.perceptron.settings import PLANE, ROWS, Learner, move_line

TABLE_HEIGHT = 190
TESTID = attributes(data_testid="boundary-handle")


def send_row(row: int) -> Markup:
    label = _("Send x₁ = {x1}, x₂ = {x2} through the neuron", x1=ROWS[row][0], x2=ROWS[row][1])
    return clickable("set", label, name="row", value=row)


def has_table(state: Learner) -> bool:
    return state.shows("reasons" if state.settings.scene == "xor" else "table")


def table_shapes(state: Learner, gate: str, ys: Sequence[float], top: int) -> Markup:
    """Fills 430 × TABLE_HEIGHT, from `top` down."""
    settings, by_threshold = state.settings, state.settings.form == "threshold"
    columns = (40, 95, 175, 255, 325, 390) if state.shows("target") else (60, 165, 270, 365)
    has_sums = state.shows("weights") or settings.scene == "xor"
    sum_name = "" if not has_sums else _("sum") if by_threshold else _("sum a")
    shapes = [_table(columns, top, sum_name, told(state, "story"), gate, tuple(ys), settings.row)]
    for row, a in enumerate(settings.sums if has_sums else ()):
        total = short(a - settings.b * by_threshold, 3)
        shapes.append(svg.text(columns[2], _middle(top, row), total, "result"))
    return part(state, "table", *shapes)


def _middle(top: int, row: int) -> int:
    return top + 50 + 37 * row


@shared_cache(256)
def _table(
    columns: Sequence[int],
    top: int,
    sum_name: str,
    story: bool,
    gate: str,
    ys: Sequence[float],
    picked: int,
) -> Markup:
    """All but the sums, which change with every move of the line."""
    inputs = map(_, STORY) if story and len(columns) == 4 else ("x₁", "x₂")
    heads = *inputs, sum_name, _("Picnic!") if story else "y", _("target")
    shapes = [svg.text(x, top + 14, head, "muted") for x, head in zip(columns, heads, strict=False)]
    for row, ((x1, x2), y, target) in enumerate(zip(ROWS, ys, GATES[gate], strict=True)):
        middle, mark = _middle(top, row), ("✓", "good") if y == target else ("✗", "bad")
        cells = [
            (x1, ""),
            (x2, ""),
            ("", ""),
            (short(y), f"bold result c{int(y > 0)}"),
            (target, f"bold c{target}"),
            (mark[0], f"bold result {mark[1]}"),
        ]
        band = "focus wash" if row == picked else "card"
        shapes.append(svg.rect(10, middle - 17, 404, 34, band, send_row(row), corner=6))
        shapes += [svg.text(x, middle, *cell) for x, cell in zip(columns, cells, strict=False)]
    return join(shapes)


def plane_panel(state: Learner, gate: str, ys: Sequence[float], diagonals: bool = False) -> Markup:
    settings, line = state.settings, state.settings.line
    across, up = "x₁", "x₂"
    if told(state, "story"):
        across, up = f"x₁  {_(STORY[0])}", f"x₂  {_(STORY[1])}"
    shapes = [PLANE.axes(across, up, 0.5, 0.5), _sides(line, settings.rule == "ge", diagonals)]
    alone = not state.shows("machine") and not has_table(state)
    if alone and state.shows("arrow"):
        weights = f"w = ({short(line[0], 2)}, {short(line[1], 2)})"
        shapes.append(svg.text(PLANE.left + PLANE.width, PLANE.top - 12, weights, "end focus bold"))
    shapes.append(_corners(gate, tuple(ys), -1 if alone else settings.row, told(state, "flight")))
    labels = _("Move the line"), _("Turn the line")
    knobs = line_knobs(
        PLANE, line, settings.knob, move_line, "w", labels, 0.2, TESTID, state.shows("arrow")
    )
    return svg.panel(430, 440, *shapes, knobs, label=_("The input plane"))


@lru_cache(maxsize=1024)  # a drag rounds its line, so a class meets the same ones again and again
def _sides(line: Line, fires_on_tie: bool, diagonals: bool) -> Markup:
    shapes = [regions(PLANE, line, fires_on_tie)]
    if diagonals:
        shapes += [PLANE.curve((0, 1), (0, 1), "neg"), PLANE.curve((0, 1), (1, 0), "pos")]
        shapes.append(svg.circle(*PLANE.at(0.5, 0.5), 7, "ink hollow"))
    return join([*shapes, PLANE.boundary(*line, "reach", PLANE.grip(move_line))])


@shared_cache(256)
def _corners(gate: str, ys: Sequence[float], picked: int, flying: bool) -> Markup:
    shapes = []
    for row, (point, target) in enumerate(zip(ROWS, GATES[gate], strict=True)):
        x, y = PLANE.at(*point)
        # From its row of the table, which stands to the right.
        flight = f' style="--from:{500 - x:.0f}px {285 + 37 * row - y:.0f}px"'
        marker = PLANE.points(point, target, 11), svg.text(x, y, target, "paper small bold")
        shapes += [
            svg.group(*marker, cls="flies" * flying, attrs=flight),
            svg.text(x + 24, y - 20, "✗" if ys[row] != target else "", "bad large halo result"),
            svg.circle(x, y, 18, "focus outline" if row == picked else "reach", send_row(row)),
        ]
    return join(shapes)


def written_sum(state: Learner, y: int) -> Markup:
    if not state.shows("working"):
        return NOTHING
    settings, wording = state.settings, (state.shows("offset"), told(state, "story"))
    return _written_sum(settings.neuron, settings.row, settings.form, y, *wording)


@shared_cache(1024)
def _written_sum(
    neuron: Perceptron, row: int, form: str, y: int, offset: bool, story: bool
) -> Markup:
    x, on_tie, (w1, w2, b) = ROWS[row], neuron.fires_on_tie, line_of(neuron)
    test = f"a = w₁x₁ + w₂x₂ + b = {written_neuron((w1, w2, b), x, on_tie)}"
    if form == "threshold":
        terms = f"{short(w1, PLACES)} × {x[0]} + {factor(w2, PLACES)} × {x[1]}"
        total, sign = float(Perceptron((w1, w2), 0).weighted_sum(x)), ("≤>", "<≥")[on_tie][y]
        test = f"w₁x₁ + w₂x₂ = {terms} = {short(total, PLACES)}"
        if not offset:
            return formula(test)
        test += f" {sign} θ = {short(-b, PLACES)}"
    if story:
        return formula(test)
    return formula(test, _(", so "), toned(f"y = {y}", f"bold c{y}"))
