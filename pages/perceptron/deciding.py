"""The opening scene, and the one on XOR: a neuron, its table and its line, moving together."""

from collections.abc import Sequence
from functools import cache

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.boundary import Line
from neuron_lab.draw.markup import NOTHING, column, note, short, tag
from neuron_lab.draw.reveal import told
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import control, controls, menu, slider
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.own_code import yours
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook.perceptron import neuron, neuron_firing_on_tie
from nncore.perceptron import GATES
from nncore.separability import best_neuron
from pages.perceptron.figures import TABLE_HEIGHT, has_table, plane_panel, table_shapes, written_sum
from pages.perceptron.machine import GAUGE_HEIGHT, HEIGHT, gauge_shapes, machine_shapes
from pages.perceptron.settings import (
    BIAS,
    GATE_NAMES,
    PLANE,
    PRESETS,
    ROWS,
    RULES,
    Learner,
    PerceptronSettings,
    load_preset,
    rows_right,
    set_threshold,
)


def decide(state: Learner) -> View:
    settings = state.settings
    rows = zip(ROWS, settings.outputs, strict=True)
    ys = tuple(float(yours(state, "AND", tuple(x), y)) for x, y in rows)
    a, y = settings.sums[settings.row], int(ys[settings.row] > 0)
    picture = [plane_panel(state, settings.gate, ys) if state.shows("plane") else NOTHING]
    shapes, height = [], 0
    if state.shows("machine"):
        shapes = [machine_shapes(state, a, y), gauge_shapes(state)]
        height = HEIGHT + GAUGE_HEIGHT * told(state, "gauge")
    if state.shows("table"):
        shapes.append(table_shapes(state, settings.gate, ys, height + 9))
        height += 9 + TABLE_HEIGHT
    label = _("The neuron and its truth table")
    return View(
        picture=[*picture, svg.panel(430, height, *shapes, label=label) if shapes else NOTHING],
        summary=_score(state, settings.gate, ys) if state.shows("target") else _lamp_words(y),
        working=[
            written_sum(state, y),
            NOTHING if state.guided else _line_note(settings.line, settings.rule),
        ],
        controls=[
            control(state, "gate"),
            *weight_controls(state),
            control(state, "rule"),
            NOTHING if state.guided else _presets(settings),
        ],
        more=controls(state, "form"),
        code=as_code(settings),
    )


def as_code(settings: PerceptronSettings) -> Call:
    function = neuron_firing_on_tie if settings.rule == "ge" else neuron
    return Call(function, (*ROWS[settings.row], *settings.line))


def _lamp_words(y: int) -> str:
    return _("The lamp is lit.") if y else _("The lamp is dark.")


def why_not_xor(state: Learner) -> View:
    settings, ys = state.settings, state.settings.outputs
    middle = short(float(settings.neuron.weighted_sum([0.5, 0.5])), 3)
    reasons = (
        _("If both blue points fire, so does every point on the blue diagonal."),
        _("If both orange points stay silent, so does every point on the orange one."),
        _("The diagonals cross at (0.5, 0.5), where a = {a}. One point cannot do both.", a=middle),
    )
    table = table_shapes(state, "xor", ys, 0)
    beside = column(
        svg.panel(430, TABLE_HEIGHT, table, label=_("The truth table")),
        *(tag("p", reason, cls="result") for reason in reasons),
        width=430,
    )
    return View(
        picture=[
            plane_panel(state, "xor", ys, diagonals=True),
            beside if state.shows("reasons") else NOTHING,
        ],
        summary=_score(state, "xor", ys),
        working=[written_sum(state, int(ys[settings.row]))],
        controls=weight_controls(state),
    )


def weight_controls(state: Learner) -> list[Markup]:
    settings = state.settings
    offset = control(state, "b")
    if settings.form == "threshold":
        report = gesture("input", set_threshold)
        offset = tag("div", slider(BIAS, -settings.b, _("Threshold θ"), report), data_setting="b")
    return [*controls(state, "w1", "w2"), offset]


def _presets(settings: PerceptronSettings) -> Markup:
    """The examples that leave alone whatever the link fixes."""
    now = {name: getattr(settings, name) for name in PRESETS[0]}
    barred = settings.barred & now.keys()
    offered = (i for i, preset in enumerate(PRESETS) if all(preset[n] == now[n] for n in barred))
    # Under Cover, its name would tell which gate the neuron is.
    chosen = str(PRESETS.index(now)) if now in PRESETS and not settings.cover else ""
    return _preset_menu(tuple(offered) if barred else range(len(PRESETS)), chosen)


@shared_cache()
def _preset_menu(offered: Sequence[int], chosen: str) -> Markup:
    options = {"": _("Your own")} | {str(index): _preset_name(index) for index in offered}
    report = gesture("input", load_preset)
    return menu(options, chosen, _("Examples"), report) if offered else NOTHING


def _preset_name(index: int) -> str:
    gate, w1, w2, b, rule = PRESETS[index].values()
    return f"{_(GATE_NAMES[gate])} ({short(w1)}, {short(w2)}), θ = {short(-b)}, {RULES[rule][2]}"


def _score(state: Learner, gate: str, ys: Sequence[float]) -> str:
    right, name = rows_right(ys, gate), _(GATE_NAMES[gate])
    if not has_table(state):
        if right == 4:
            return _("All 4 points are right: this neuron is {gate}.", gate=name)
        return _("{right} of 4 points match {gate}.", right=right, gate=name)
    if right == 4:
        return _("All 4 rows are right: this neuron is {gate}.", gate=name)
    score = _("{right} of 4 rows match {gate}.", right=right, gate=name)
    if state.settings.guide or (best := _best_score(gate)) == 4:
        return score
    return _("{score} No line gets more than {best}: the diagonals cross.", score=score, best=best)


@cache
def _best_score(gate: str) -> int:
    return best_neuron(GATES[gate])[1]


@shared_cache(1024)
def _line_note(line: Line, rule: str) -> Markup:
    return note(_about_the_line(*line, rule))


def _about_the_line(w1: float, w2: float, b: float, rule: str) -> str:
    if w1 == w2 == 0:
        return _("There is no line: with both weights 0, every input gets the same answer.")
    if w2 == 0:
        equation = f"x₁ = {short(-b / w1, 2)}"
    else:
        slope = short(abs(w1 / w2), 2)
        term = f" {'−' if (w1 > 0) == (w2 > 0) else '+'} {'' if slope == '1' else slope}x₁"
        equation = f"x₂ = {short(-b / w2, 2)}{term if w1 else ''}"
    if not PLANE.crossings(w1, w2, b):
        return _("The line {equation} lies outside the picture.", equation=equation)
    if rule == "ge":
        return _("The line is {equation}. A point exactly on it fires (blue).", equation=equation)
    return _(
        "The line is {equation}. A point exactly on it stays silent (orange).", equation=equation
    )
