"""The three faces of one neuron: its diagram, its truth table and its line on the plane."""

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.boundary import regions
from neuron_lab.draw.knobs import PLACES, line_knobs, written_neuron
from neuron_lab.draw.markup import (
    attributes,
    factor,
    formula,
    join,
    short,
    sign_tone,
    subscript,
    toned,
)
from neuron_lab.draw.network import between, neuron, wires
from neuron_lab.lesson.gestures import clickable
from neuron_lab.lesson.language import _
from nncore.floats import Array
from nncore.perceptron import GATE_INPUTS, GATES, Perceptron
from pages.perceptron.settings import PLANE, PerceptronSettings, move_line

ROWS: list[list[int]] = GATE_INPUTS.tolist()


def send_row(row: int) -> Markup:
    label = _("Send x₁ = {x1}, x₂ = {x2} through the neuron", x1=ROWS[row][0], x2=ROWS[row][1])
    return clickable("set", label, name="row", value=row)


def neuron_shapes(settings: PerceptronSettings, a: float, y: int) -> Markup:
    """Fills 420 × 220."""
    body, output, weights = (255.0, 120.0), (385.0, 120.0), settings.line[:2]
    edges = [((58.0, height), body) for height in (62.0, 178.0)]
    shapes = [wires(edges, weights)]
    for index, (edge, weight, x) in enumerate(zip(edges, weights, ROWS[settings.row], strict=True)):
        (across, height), number = between(edge, 0.47), subscript(index + 1)
        name, tone = f"w{number} = {short(weight)}", f"halo {sign_tone(weight)}"
        shapes += [
            svg.text(across, height - 24 + 48 * index, name, tone),
            neuron(edge[0], str(x), x),
            svg.text(16, edge[0][1], f"x{number}"),
        ]
    by_threshold = settings.form == "threshold"
    offset = f"θ = {short(-settings.b)}" if by_threshold else f"b = {short(settings.b)}"
    inside = "Σ wx" if by_threshold else "a"
    return join(
        [
            *shapes,
            svg.text(body[0], 30, offset, "ink" if by_threshold else sign_tone(settings.b)),
            svg.arrow(body[0], 44, body[0], 74, "muted"),
            svg.arrow(body[0], body[1], output[0] - 26, output[1], "muted"),
            neuron(body, "", radius=44),
            svg.text(body[0], body[1] - 16, inside, "muted"),
            svg.text(body[0], body[1] + 10, short(a - settings.b * by_threshold, 3), "bold result"),
            neuron(output, str(y), 1 if y else -1, cls="muted result"),
            svg.text(output[0], output[1] - 40, "y"),
        ]
    )


def table_shapes(
    settings: PerceptronSettings, gate: str, sums: Array, ys: Array, top: int
) -> Markup:
    """Fills 420 × 185, from `top` down."""
    columns = (40, 95, 175, 255, 325, 390)
    heads = ("x₁", "x₂", _("sum a"), "y", _("target"))
    shapes = [svg.text(x, top + 14, head, "muted") for x, head in zip(columns, heads, strict=False)]
    for row, ((x1, x2), target) in enumerate(zip(ROWS, GATES[gate], strict=True)):
        y, middle = int(ys[row]), top + 50 + 37 * row
        mark = ("✓", "good") if y == target else ("✗", "bad")
        cells = [
            (x1, ""),
            (x2, ""),
            (short(sums[row], 3), "result"),
            (y, f"bold result c{y}"),
            (target, f"bold c{target}"),
            (mark[0], f"bold result {mark[1]}"),
        ]
        band = "focus wash" if row == settings.row else "card"
        shapes.append(svg.rect(10, middle - 17, 404, 34, band, send_row(row), corner=6))
        shapes += [svg.text(x, middle, *cell) for x, cell in zip(columns, cells, strict=True)]
    return join(shapes)


def plane_panel(settings: PerceptronSettings, gate: str, ys: Array) -> Markup:
    line = settings.line
    shapes = [PLANE.axes("x₁", "x₂", 0.5, 0.5), regions(PLANE, line, settings.rule == "ge")]
    if gate == "xor":
        shapes += [PLANE.curve((0, 1), (0, 1), "neg"), PLANE.curve((0, 1), (1, 0), "pos")]
    shapes.append(PLANE.boundary(*line, "reach", PLANE.grip(move_line)))
    for row, (point, target) in enumerate(zip(ROWS, GATES[gate], strict=True)):
        x, y = PLANE.at(*point)
        ring = "focus outline" if row == settings.row else "reach"
        shapes += [
            PLANE.points(point, target, 11),
            svg.text(x, y, target, "paper small bold"),
            svg.text(x + 24, y - 20, "✗" if ys[row] != target else "", "bad large halo result"),
            svg.circle(x, y, 18, ring, send_row(row)),
        ]
    labels = _("Move the line"), _("Turn the line")
    testid = attributes(data_testid="boundary-handle")
    knobs = line_knobs(PLANE, line, settings.knob, move_line, "w", labels, 0.2, testid)
    return svg.panel(430, 440, *shapes, knobs, label=_("The input plane"))


def written_sum(settings: PerceptronSettings, y: int) -> Markup:
    x, on_tie = ROWS[settings.row], settings.rule == "ge"
    test = f"a = w₁x₁ + w₂x₂ + b = {written_neuron(settings.line, x, on_tie)}"
    if settings.form == "threshold":
        w1, w2, b = settings.line
        terms = f"{short(w1, PLACES)} × {x[0]} + {factor(w2, PLACES)} × {x[1]}"
        total, sign = float(Perceptron((w1, w2), 0).weighted_sum(x)), ("≤>", "<≥")[on_tie][y]
        test = f"w₁x₁ + w₂x₂ = {terms} = {short(total, PLACES)} {sign} θ = {short(-b, PLACES)}"
    return formula(test, _(", so "), toned(f"y = {y}", f"bold c{y}"))
