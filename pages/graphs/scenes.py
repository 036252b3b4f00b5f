"""The view that every scene shares: a graph, the stage's arithmetic, and the check of a slope."""

import math
from collections.abc import Callable

import numpy as np
from markupsafe import Markup

from neuron_lab.draw.markup import NOTHING, factor, formula, note, short, tag, toned
from neuron_lab.lesson.controls import control, menu, slider, text_field
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import UserError, _
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook import graphs as textbook
from pages.graphs.expression import read_expression
from pages.graphs.layout import lay_out
from pages.graphs.passes import Passes, by_own_rule, difference, stages_of
from pages.graphs.picture import graph_panel, in_focus
from pages.graphs.rules import RULES
from pages.graphs.settings import (
    EXAMPLES,
    STORIES,
    VALUE,
    GraphSettings,
    Learner,
    load_example,
    play_passes,
    set_value,
    stages,
    step,
    tick,
    write_expression,
)

FUNCTIONS: dict[str, Callable[..., object]] = {
    "apples": textbook.apples,
    "oranges": textbook.fruit,
    "voucher": textbook.with_voucher,
    "fork": textbook.for_guests,
}


def graph_scene(state: Learner) -> View:
    settings = state.settings
    now, is_own = stages(settings), settings.scene not in STORIES
    is_cut = lay_out(settings.graph, state.narrow).resumed
    passes = by_own_rule(state, settings.graph, settings.passes)
    return View(
        picture=[graph_panel(state, passes)],
        summary=_summary(state),
        working=[
            _rule(settings) if state.shows("rule") else NOTHING,
            _check(settings, passes) if state.shows("check") else NOTHING,
            note(_("An edge that ends at a letter goes on from the same letter below."))
            if is_cut
            else NOTHING,
        ],
        toolbar=[_field(settings) if is_own else NOTHING, *now.toolbar(state, play_passes, step)],
        controls=[
            _examples(settings) if is_own else NOTHING,
            *_input_controls(state),
            _checked_menu(settings),
            control(state, "change"),
            control(state, "under"),
        ],
        repeat=now.repeat(state, tick),
        stepper=now.stepper,
        code=None if is_own else Call(FUNCTIONS[settings.scene], settings.inputs),
    )


def _summary(state: Learner) -> str:
    settings = state.settings
    passes, kinds = settings.passes, [stage.kind for stage in stages_of(settings.graph)]
    if passes.fault:
        return str(passes.fault)
    if len(settings.reached) < kinds.index("turn"):
        return _("Values flow to the right, one node at a time.")
    value = short(passes.result)
    total = (
        _("The total is {value}.", value=value)
        if settings.scene in STORIES
        else _("The result is {value}.", value=value)
    )
    if not state.shows("slopes") or len(settings.reached) < len(kinds):
        return total
    pairs = zip(settings.variables, passes.gradient, strict=True)
    slopes = (_("{slope} for {name}", slope=short(s), name=v.name) for v, s in pairs)
    return _("{total} Its slopes: {slopes}.", total=total, slopes=_(", ").join(slopes))


@np.errstate(all="ignore")
def _rule(settings: GraphSettings) -> Markup:
    graph, passes, (kind, place) = settings.graph, settings.passes, in_focus(settings)
    if kind == "inputs":
        return formula(_("At first, only the inputs are known."))
    if kind != "forward" and passes.fault:
        return formula(_("Change an input or the expression, and the slopes will come back."))
    if kind == "turn":
        return formula(_("The way back starts with 1: the last value moves as much as itself."))
    if kind == "fork":
        paths = " + ".join(factor(passes.slopes[use]) for use in graph.uses(place))
        total = toned(f"{paths} = {short(passes.gradient[place])}", "bad")
        return formula(_("At a fork, the slopes add."), " ", total)
    term, node = graph.terms[place], passes.nodes[place]
    rule = RULES[term.operation]
    if kind == "forward":
        if math.isnan(node.value):
            return formula(_("This node has no value."))
        write = short if rule.written.endswith(")") else factor
        a, b = write(node.inputs[0].value), write(node.inputs[-1].value)
        return formula(f"{rule.written.format(a=a, b=b)} = {short(node.value)}")
    products = [
        f"{short(passes.slopes[place])} × {factor(local)}\xa0=\xa0{short(passes.slopes[operand])}"
        for operand, local in zip(term.operands, node.local_slopes(), strict=True)
        if graph.varies(operand)
    ]
    return formula(_(rule.words), " ", toned(_(", ").join(products), "bad"))


def _check(settings: GraphSettings, passes: Passes) -> Markup:
    after, input = settings.raised, settings.checked_input
    if passes.fault or len(settings.reached) < len(stages_of(settings.graph)):
        return NOTHING
    slope, change = passes.gradient[input], settings.change
    names = {"name": settings.variables[input].name, "change": short(change)}
    if math.isnan(after.result):
        return formula(_("{name} cannot rise by {change}. {why}", **names, why=after.fault))
    real = difference(after.result, passes.result)
    new, old = short(after.result, within=abs(real)), factor(passes.result, within=abs(real))
    return formula(
        _("If {name} rises by {change}, the slope predicts", **names),
        " ",
        toned(f"{short(slope)} × {short(change)}\xa0=\xa0{short(slope * change)}", "bad"),
        _(". The real change is"),
        " ",
        toned(f"{new}\xa0−\xa0{old}\xa0=\xa0{short(real)}", "focus"),
    )


def _field(settings: GraphSettings) -> Markup:
    if "expression" in settings.hidden_names:
        return NOTHING
    label, refusal = _("Expression"), ""
    try:
        read_expression(settings.draft or settings.expression)
    except UserError as error:
        refusal = _("{why} The picture still shows {old}", why=error, old=settings.expression)
    report = gesture("input", write_expression)
    field = text_field(settings.draft or settings.expression, label, report, "wide")
    return tag(
        "div",
        tag("label", tag("span", label), field, cls="line typed"),
        tag("p", refusal, cls="note bad", role="alert"),
        cls="expression",
        data_setting="expression",
    )


def _examples(settings: GraphSettings) -> Markup:
    if settings.barred & {"expression", "values"}:
        return NOTHING
    options = {"": _("Your own")} | {text: text for text in EXAMPLES}
    chosen = settings.expression if settings.expression in EXAMPLES else ""
    return menu(options, chosen, _("Examples"), gesture("input", load_example))


def _input_controls(state: Learner) -> list[Markup]:
    settings = state.settings
    if settings.scene in STORIES:
        return [control(state, name) for name in settings.graph.inputs]
    sliders = (
        slider(VALUE, value, variable.name, gesture("input", set_value, index=index))
        for index, (variable, value) in enumerate(
            zip(settings.variables, settings.inputs, strict=True)
        )
    )
    hidden = "values" in settings.hidden_names
    return [] if hidden else [tag("div", item, data_setting="values") for item in sliders]


def _checked_menu(settings: GraphSettings) -> Markup:
    if "checked" in settings.hidden_names:
        return NOTHING
    options = {str(index): variable.name for index, variable in enumerate(settings.variables)}
    report = gesture("input", "set", name="checked")
    choice = menu(options, str(settings.checked_input), _("Check the slope for"), report)
    return tag("div", choice, data_setting="checked")
