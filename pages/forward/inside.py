"""Inside one neuron: its terms laid end to end make a, and the curve below turns a into z."""

import math
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import factor, join, short, sign_tone
from neuron_lab.draw.network import Part, symbol, value_letter
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import Slot
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import View
from nncore.activations import ACTIVATIONS
from nncore.network import OUTPUTS, Trace
from pages.forward.crossing import network_controls
from pages.forward.figures import arithmetic, network_panel
from pages.forward.script import neuron_code
from pages.forward.settings import LIMIT, ForwardSettings, Index, Learner, edit, stages

LEFT, WIDTH, TERMS_HEIGHT = 48, 258, 216
# The scale stays as it was gripped, or the axis would slide away under the pointer.
GRIPPED_REACH = Slot[float]()


class Term(NamedTuple):
    """A weight times the signal that it carries. A bias carries 1."""

    part: Part
    weight: float
    signal: float


def inside(state: Learner) -> View:
    settings, last = state.settings, stages(state).last
    trace = settings.trace
    layer, to = settings.picked[:2]
    terms = _terms(settings, trace, settings.picked)
    ends = [0.0, *accumulate(term.weight * term.signal for term in terms)]
    reach = GRIPPED_REACH.get(state) or _reach(ends)
    a, z = float(trace.sums[layer - 1][to]), float(trace.values[layer][to])
    name = symbol(value_letter(settings.sizes, layer), layer, to)
    shapes = _curve(settings, trace, reach, name), _bars(settings, terms, ends, reach)
    return View(
        picture=[
            network_panel(state, trace, last),
            svg.panel(320, 420, *shapes, label=_("Inside the chosen neuron")),
        ],
        summary=_(
            "Neuron {n} of layer {layer} adds up to a = {a} and passes on {name} = {z}.",
            n=to + 1,
            layer=layer,
            a=short(a),
            name=name,
            z=short(z),
        ),
        working=arithmetic(state, trace, last),
        controls=network_controls(state),
        code=neuron_code(state),
    )


def _terms(settings: ForwardSettings, trace: Trace, picked: Part) -> list[Term]:
    signals, neuron = [*trace.values[picked.layer - 1].tolist(), 1.0], Part(*picked[:2])
    pairs = zip(settings.parts, settings.network.parameters.tolist(), strict=True)
    own = [(part, weight) for part, weight in pairs if neuron.lights(part)]
    return [Term(*pair, signal) for pair, signal in zip(own, signals, strict=True)]


def _reach(ends: list[float]) -> float:
    """Half the width of the axis: a power of two that leaves room to drag."""
    return 2.0 ** math.ceil(math.log2(max(1.25 * max(map(abs, ends)), 2)))


def _bars(settings: ForwardSettings, terms: list[Term], ends: list[float], reach: float) -> Markup:
    plane = Plane(LEFT, 0, WIDTH, TERMS_HEIGHT, (-reach, reach), (len(terms), 0))
    xs = [plane.x(min(max(end, -reach), reach)) for end in ends]
    pitch = TERMS_HEIGHT / len(terms)
    shapes, knobs = [], []
    for n, term in enumerate(terms):
        top, y = plane.y(n), plane.y(n + 0.68)
        tone, index = sign_tone(term.weight * term.signal), settings.parts.index(term.part)
        # In a low row, the words go on the side that the knob leaves free.
        at, side = (6, "start") if pitch > 50 or ends[n + 1] >= 0 else (314, "end")
        size, words = "" if pitch > 60 else "small", _words(settings, term, pitch > 50)
        shapes += [
            svg.rect(0, top + 1, 320, pitch - 2, "card", corner=6),
            svg.line(plane.x(0), y - 10, plane.x(0), top + pitch, "axis"),
            svg.line(xs[n], y - 10, xs[n], y, "muted thin"),
            svg.line(xs[n + 1], y, xs[n + 1], top + pitch, "muted thin"),
            svg.rect(xs[n], y - 7, xs[n + 1] - xs[n], 14, tone, corner=0),
            svg.text(at, top + pitch / 4, words, f"{size} {side} ink"),
        ]
        label = _("Change {name}", name=term.part.name)
        knobs.append(plane.handle(ends[n + 1], n + 0.68, drag_term, label, axis="x", index=index))
    return svg.group(*shapes, *knobs, cls="result")


def _words(settings: ForwardSettings, term: Term, in_full: bool) -> str:
    (layer, _to, source), product = term.part, short(term.weight * term.signal, 2)
    if source is None:
        return f"{term.part.name} = {product}"
    names = f"{term.part.name} {symbol(value_letter(settings.sizes, layer - 1), layer - 1, source)}"
    numbers = f" = {short(term.weight, 2)} × {factor(term.signal, 2)}" if in_full else ""
    return f"{names}{numbers} = {product}"


def _curve(settings: ForwardSettings, trace: Trace, reach: float, name: str) -> Markup:
    layer, to = settings.picked[:2]
    a, z = float(trace.sums[layer - 1][to]), float(trace.values[layer][to])
    if layer < len(settings.sizes) - 1:
        plane, curve = _graph(settings.activation, reach, (), 0, name)
    else:
        plane, curve = _graph(settings.output, reach, tuple(trace.sums[-1].tolist()), to, name)
    x, y = plane.at(a, z)
    route = svg.path(f"M{x:.1f} {TERMS_HEIGHT}V{y:.1f}H{LEFT}", "line focus dashed")
    marks = svg.group(route, svg.circle(x, y, 6, "focus"), cls="result")
    return curve + (marks if abs(a) <= reach else svg.group())


@lru_cache(maxsize=128)
def _graph(
    function: str, reach: float, scores: tuple[float, ...], to: int, name: str
) -> tuple[Plane, Markup]:
    """An output's curve holds the other outputs' `scores` still, since softmax needs them all."""
    halves = np.linspace(-reach, 0, 24), np.linspace(reach * 1e-9, reach, 24)  # a step jumps at 0
    sums = np.concatenate(halves)
    if scores:
        rows = np.tile(scores, (len(sums), 1))
        rows[:, to] = sums
        values = OUTPUTS[function](rows)[:, to]
    else:
        values = ACTIVATIONS[function].function(sums)
    low, high = min(math.floor(values.min()), 0), max(math.ceil(values.max()), 1)
    plane = Plane(LEFT, TERMS_HEIGHT + 26, WIDTH, 134, (-reach, reach), (low, high))
    lines = (
        plane.curve(*half, "ink thick") for half in zip(halves, np.split(values, 2), strict=True)
    )
    if reach > 1000:  # numbers this long would run into each other
        return plane, join([plane.axes("a", name, 4 * reach, 4 * reach), *lines])
    return plane, join([plane.axes("a", name, reach / 2, max(high, -low) / 2), *lines])


@changes("weights")
def drag_term(state: Learner, index: Index, x: float, phase: str) -> None:
    """Move the end of a term, by changing its weight."""
    settings = state.settings
    part = settings.parts[index % len(settings.parts)]
    terms = _terms(settings, settings.trace, part)
    ends = [0.0, *accumulate(term.weight * term.signal for term in terms)]
    n = [term.part for term in terms].index(part)
    if phase == "end":
        return GRIPPED_REACH.set(state, None)
    if abs(terms[n].signal) < 1e-9:
        raise UserError(N_("This weight carries a signal of 0, so it adds 0 whatever its value."))
    GRIPPED_REACH.set(state, GRIPPED_REACH.get(state) or _reach(ends))
    if phase == "move":
        weight = round((x - ends[n]) / terms[n].signal, 2)
        edit(state, index, min(max(weight, -LIMIT), LIMIT))
    return None
