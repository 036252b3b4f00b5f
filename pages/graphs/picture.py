"""The graph: values in ink above the edges, and slopes in red beneath them."""

import math

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, attributes, join, scientific, short
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.reveal import part
from neuron_lab.lesson.gestures import clickable
from neuron_lab.lesson.language import _
from pages.graphs.layout import RADIUS, Edge, Layout, lay_out
from pages.graphs.passes import Passes, Stage, difference, stages_of
from pages.graphs.rules import RULES
from pages.graphs.settings import STORIES, GraphSettings, Learner, move_input


def written(value: float) -> str:
    """A number short enough for an edge."""
    if not math.isfinite(value):
        return "?"
    if value and not 1e-3 <= abs(value) < 1e6:
        return scientific(value, 1)
    return short(value, 2 if abs(value) < 1e4 else 0, figures=3)


def in_focus(settings: GraphSettings) -> Stage:
    """The stage to explain: the latest one, or the latest at the node that was clicked."""
    reached = settings.reached
    clicked = [s for s in reached if s.kind in ("forward", "backward") and s.place == settings.node]
    return (clicked or reached)[-1]


def graph_panel(state: Learner, passes: Passes) -> Markup:
    settings = state.settings
    layout = lay_out(settings.graph, state.narrow)
    last = layout.edges[len(settings.graph.terms) - 1]
    under = _slopes if settings.under == "slopes" else _changes
    return svg.panel(
        layout.width,
        layout.height,
        _wires(settings, layout),
        _values(state, layout),
        part(
            state,
            settings.under,
            *under(state, layout, passes) if state.shows(settings.under) else (),
        ),
        _travellers(settings, layout),
        _nodes(state, layout),
        svg.text(last.label, last.y - 35, _("Total") if settings.scene in STORIES else _("Result")),
        *_inputs(state, layout),
        label=_("A computational graph"),
    )


def _wire(edge: Edge) -> Markup:
    left, right, y, _label, into = edge
    if into is None or into == y:
        return svg.arrow(left, y, right - (RADIUS if into else 0), y, "muted", 8)
    way = 1 if into > y else -1
    tip = into - way * RADIUS
    bend = min(abs(tip - y) - 7, 14)
    turn = f"M{left:g} {y:g}H{right - bend:g}q{bend:g} 0 {bend:g} {way * bend:g}"
    return svg.path(turn, "line muted") + svg.arrow(right, y + way * bend, right, tip, "muted", 8)


def _wires(settings: GraphSettings, layout: Layout) -> Markup:
    shapes = [_wire(edge) for edge in (*layout.edges.values(), *layout.resumed.values())]
    for input, (left, x, y, *_rest) in layout.trunks.items():
        ys = [y, *sorted(layout.edges[use].y for use in settings.graph.uses(input))]
        shapes.append(svg.path(f"M{left:g} {y:g}H{x:g}M{x:g} {ys[1]:g}V{ys[-1]:g}", "line muted"))
        shapes += [svg.circle(x, joint, 4, "muted") for joint in {y, *ys[2:-1]}]
    for number, (place, resumed) in enumerate(sorted(layout.resumed.items()), start=1):
        cut = layout.edges[place]
        for x, y in (cut.right + 11, cut.y), (resumed.left - 11, resumed.y):
            shapes.append(svg.rect(x - 10, y - 10, 20, 20, "muted"))
            shapes.append(svg.text(x, y, chr(ord("@") + number), "small bold paper"))
    return svg.group(*shapes)


def _number(layout: Layout, edge: Edge, down: float, words: str, cls: str) -> Markup:
    room = layout.room - 5
    size = "" if 9 * len(words) <= room else " small"
    squeezed = attributes(textLength=room, lengthAdjust="spacingAndGlyphs")
    fit = squeezed if 7 * len(words) > room else ""
    return svg.text(edge.label, edge.y + down, words, cls + size, fit)


def _edges_of(layout: Layout, place: int) -> list[Edge]:
    return [edges[place] for edges in (layout.edges, layout.resumed) if place in edges]


def _computed(settings: GraphSettings) -> list[int]:
    """The terms whose values are known by now."""
    done = {stage.place for stage in settings.reached if stage.kind == "forward"}
    return [p for p, term in enumerate(settings.graph.terms) if p in done or not term.operands]


def _covered(state: Learner) -> str:
    """A guide's questions ask for the inputs' slopes, so the learner must see all the rest."""
    return " result" if state.settings.cover or not state.guided else ""


def _values(state: Learner, layout: Layout) -> Markup:
    settings, shapes = state.settings, []
    terms, nodes = settings.graph.terms, settings.passes.nodes
    for place in _computed(settings):
        cls = "ink" + " bold" * (place == len(terms) - 1)
        cls += _covered(state) if terms[place].operands else ""
        words = written(nodes[place].value)
        shapes += [_number(layout, edge, -12, words, cls) for edge in _edges_of(layout, place)]
    for input, trunk in layout.trunks.items():
        shapes.append(_number(layout, trunk, -12, written(settings.inputs[input]), "ink"))
    return svg.group(*shapes)


def _senders(settings: GraphSettings, stage: Stage) -> list[int]:
    """The terms whose slopes the stage finds."""
    graph = settings.graph
    if stage.kind == "backward":
        return [place for place in graph.terms[stage.place].operands if graph.varies(place)]
    return [len(graph.terms) - 1] if stage.kind == "turn" else []


def _slopes(state: Learner, layout: Layout, passes: Passes) -> list[Markup]:
    settings, found = state.settings, list[tuple[Edge, float, str]]()
    half, shapes = min(layout.room / 2 - 5, 30), []
    for stage in settings.reached:
        if stage.kind == "fork":
            found.append((layout.trunks[stage.place], passes.gradient[stage.place], " bold result"))
        for place in _senders(settings, stage):
            input = settings.graph.terms[place].input
            is_whole = input >= 0 and input not in layout.trunks
            cls = " bold result" if is_whole else " result" if settings.mine else _covered(state)
            found += [(edge, passes.slopes[place], cls) for edge in _edges_of(layout, place)]
    for edge, slope, cls in found:
        shapes.append(
            svg.arrow(edge.label + half, edge.y + 9, edge.label - half, edge.y + 9, "bad", 8)
        )
        shapes.append(_number(layout, edge, 23, written(slope), "bad" + cls))
    return shapes


def _changes(state: Learner, layout: Layout, passes: Passes) -> list[Markup]:
    settings = state.settings
    before, after = passes.nodes, settings.raised.nodes
    found = [
        (edge, difference(after[place].value, before[place].value))
        for place in _computed(settings)
        for edge in _edges_of(layout, place)
    ]
    if trunk := layout.trunks.get(settings.checked_input):
        found.append((trunk, settings.change))
    return [
        _number(layout, edge, 14, "+" * (change > 0) + written(change), "focus bold result")
        for edge, change in found
        if change
    ]


def _travellers(settings: GraphSettings, layout: Layout) -> Markup:
    """While it plays, a dot runs along each edge that is about to be used."""
    coming = stages_of(settings.graph)[len(settings.reached) :]
    if not (settings.glide and coming):
        return svg.group()
    stage, share, down, cls = coming[0], 1 - settings.glide, 9, "bad"
    places = _senders(settings, stage)
    if stage.kind == "forward":
        places = list(settings.graph.terms[stage.place].operands)
        share, down, cls = settings.glide, 0, "ink"
    edges = [_edges_of(layout, place)[-1] for place in places]
    edges += [layout.trunks[stage.place]] if stage.kind == "fork" else []
    dots = [svg.circle(e.left + share * (e.right - e.left), e.y + down, 5, cls) for e in edges]
    return svg.group(*dots)


def _nodes(state: Learner, layout: Layout) -> Markup:
    settings, shapes = state.settings, []
    explains = state.shows("working") and state.shows("rule")
    focus = in_focus(settings)
    lit = focus.place if explains and focus.kind != "fork" else -1
    for place, (x, y) in layout.nodes.items():
        sign = RULES[settings.graph.terms[place].operation].sign
        tone = "bad" if place == settings.passes.faulty else "focus" if place == lit else "muted"
        label = _("The node {sign}", sign=sign)
        button = clickable("set", label, name="node", value=place) if explains else ""
        shapes += [
            svg.circle(x, y, RADIUS, f"hollow {tone}" + " thick" * (tone != "muted")),
            svg.text(x, y, sign, "ink small" if len(sign) > 1 else "ink large"),
            svg.circle(x, y, RADIUS, "reach", button) if button else NOTHING,
        ]
    return svg.group(*shapes)


def _inputs(state: Learner, layout: Layout) -> list[Markup]:
    settings, shapes = state.settings, []
    variables = settings.variables
    size = "small" if state.narrow and any(len(v.name) > 8 for v in variables) else ""
    for index, (name, kind, _setting) in enumerate(variables):
        y, value = layout.inputs[index], settings.inputs[index]
        track = Plane(12, y, layout.track - 24, 1, kind.slider or (kind.low, kind.high), (0, 1))
        grip, label = track.grip(move_input, index=index), f"{name}: {short(value)}"
        pieces = [
            svg.rect(2, y - 9, layout.track - 2, 18, "muted wash", grip, corner=9),
            svg.text(layout.track / 2, y - 27, name, size),
            track.handle(value, 1, move_input, label, axis="x", nudge=kind.step, index=index),
        ]
        shapes.append(join(pieces))
    return shapes
