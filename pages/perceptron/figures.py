"""A neuron's truth table, its line on the plane, and its sum in numbers."""

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.boundary import regions
from neuron_lab.draw.knobs import PLACES, line_knobs, written_neuron
from neuron_lab.draw.markup import (
    attributes,
    factor,
    formula,
    short,
    toned,
)
from neuron_lab.draw.reveal import part, told
from neuron_lab.lesson.gestures import clickable
from neuron_lab.lesson.language import _
from nncore.floats import Array
from nncore.perceptron import GATES, Perceptron
from pages.perceptron.machine import STORY
from pages.perceptron.settings import PLANE, ROWS, Learner, move_line

TABLE_HEIGHT = 190


def send_row(row: int) -> Markup:
    label = _("Send x₁ = {x1}, x₂ = {x2} through the neuron", x1=ROWS[row][0], x2=ROWS[row][1])
    return clickable("set", label, name="row", value=row)


def has_table(state: Learner) -> bool:
    return state.shows("reasons" if state.settings.scene == "xor" else "table")


def table_shapes(state: Learner, gate: str, sums: Array, ys: Array, top: int) -> Markup:
    """Fills 430 × TABLE_HEIGHT, from `top` down."""
    settings, by_threshold = state.settings, state.settings.form == "threshold"
    columns = (40, 95, 175, 255, 325, 390) if state.shows("target") else (60, 165, 270, 365)
    heads = "x₁", "x₂", _("sum") if by_threshold else _("sum a"), "y", _("target")
    if told(state, "story") and not state.shows("target"):
        heads = _(STORY[0]), _(STORY[1]), heads[2], _("Picnic!"), ""
    elif told(state, "story"):
        heads = (*heads[:3], _("Picnic!"), heads[4])
    if not (has_sums := state.shows("weights") or settings.scene == "xor"):
        heads = (*heads[:2], "", *heads[3:])
    shapes = [svg.text(x, top + 14, head, "muted") for x, head in zip(columns, heads, strict=False)]
    for row, ((x1, x2), target) in enumerate(zip(ROWS, GATES[gate], strict=True)):
        y, middle = float(ys[row]), top + 50 + 37 * row
        mark = ("✓", "good") if y == target else ("✗", "bad")
        cells = [
            (x1, ""),
            (x2, ""),
            (short(sums[row] - settings.b * by_threshold, 3) if has_sums else "", "result"),
            (short(y), f"bold result c{int(y > 0)}"),
            (target, f"bold c{target}"),
            (mark[0], f"bold result {mark[1]}"),
        ]
        band = "focus wash" if row == settings.row else "card"
        shapes.append(svg.rect(10, middle - 17, 404, 34, band, send_row(row), corner=6))
        shapes += [svg.text(x, middle, *cell) for x, cell in zip(columns, cells, strict=False)]
    return part(state, "table", *shapes)


def plane_panel(state: Learner, gate: str, ys: Array, diagonals: bool = False) -> Markup:
    settings, line = state.settings, state.settings.line
    across, up = "x₁", "x₂"
    if told(state, "story"):
        across, up = f"x₁  {_(STORY[0])}", f"x₂  {_(STORY[1])}"
    shapes = [PLANE.axes(across, up, 0.5, 0.5), regions(PLANE, line, settings.rule == "ge")]
    if diagonals:
        shapes += [PLANE.curve((0, 1), (0, 1), "neg"), PLANE.curve((0, 1), (1, 0), "pos")]
        shapes.append(svg.circle(*PLANE.at(0.5, 0.5), 7, "ink hollow"))
    shapes.append(PLANE.boundary(*line, "reach", PLANE.grip(move_line)))
    alone = not state.shows("machine") and not has_table(state)
    if alone and state.shows("arrow"):
        weights = f"w = ({short(line[0], 2)}, {short(line[1], 2)})"
        shapes.append(svg.text(PLANE.left + PLANE.width, PLANE.top - 12, weights, "end focus bold"))
    for row, (point, target) in enumerate(zip(ROWS, GATES[gate], strict=True)):
        x, y = PLANE.at(*point)
        ring = "focus outline" if row == settings.row and not alone else "reach"
        # From its row of the table, which stands to the right.
        flight = f' style="--from:{500 - x:.0f}px {285 + 37 * row - y:.0f}px"'
        shapes += [
            svg.group(
                PLANE.points(point, target, 11),
                svg.text(x, y, target, "paper small bold"),
                cls="flies" * told(state, "flight"),
                attrs=flight,
            ),
            svg.text(x + 24, y - 20, "✗" if ys[row] != target else "", "bad large halo result"),
            svg.circle(x, y, 18, ring, send_row(row)),
        ]
    labels = _("Move the line"), _("Turn the line")
    testid = attributes(data_testid="boundary-handle")
    knobs = line_knobs(
        PLANE, line, settings.knob, move_line, "w", labels, 0.2, testid, state.shows("arrow")
    )
    return svg.panel(430, 440, *shapes, knobs, label=_("The input plane"))


def written_sum(state: Learner, y: int) -> Markup:
    settings = state.settings
    x, on_tie = ROWS[settings.row], settings.rule == "ge"
    test = f"a = w₁x₁ + w₂x₂ + b = {written_neuron(settings.line, x, on_tie)}"
    if settings.form == "threshold":
        w1, w2, b = settings.line
        terms = f"{short(w1, PLACES)} × {x[0]} + {factor(w2, PLACES)} × {x[1]}"
        total, sign = float(Perceptron((w1, w2), 0).weighted_sum(x)), ("≤>", "<≥")[on_tie][y]
        test = f"w₁x₁ + w₂x₂ = {terms} = {short(total, PLACES)}"
        if not state.shows("offset"):
            return formula(test)
        test += f" {sign} θ = {short(-b, PLACES)}"
    if told(state, "story"):
        return formula(test)
    return formula(test, _(", so "), toned(f"y = {y}", f"bold c{y}"))
