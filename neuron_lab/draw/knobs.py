"""A perceptron's line that one action both moves and turns, and its sum in words."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.boundary import Line, moved, normal_tip, pivot, turned
from neuron_lab.draw.markup import factor, short
from neuron_lab.draw.plane import Plane, Point
from neuron_lab.lesson.cache import Slot
from neuron_lab.lesson.parts import Action, AnyState
from neuron_lab.lesson.settings import Numbers
from nncore.perceptron import Perceptron

Knob = Literal["move", "turn"]
WEIGHT_LIMIT = 100
PLACES = 6  # a written sum shows a typed weight in full, or a near tie would look like a tie

_gripped = Slot[tuple[Line, Point]]()


def line_setting(label: str) -> Numbers:
    """The declaration of a setting that holds w₁, w₂ and b."""
    return Numbers(label, -WEIGHT_LIMIT, WEIGHT_LIMIT, 3, 3)


def line_knobs(
    plane: Plane,
    line: Line,
    near: Sequence[float],
    action: Action,
    name: str,
    labels: tuple[str, str],
    length: float = 0.15,
    attrs: str = "",
    turns: bool = True,
    **args: Any,
) -> Markup:
    """An arrow towards the firing side, with a knob at each end. The action also gets `knob`.

    `labels` names the knob that moves the line and the one that turns it. The arrow's `length` is
    a share of the plane's width, and `attrs` go on the knob that moves. Unless it `turns`, that
    knob stands alone.
    """
    if line[0] == line[1] == 0:
        return svg.group()
    start = pivot(plane, line, near)
    arrow_end, tip, caption = (
        normal_tip(plane, line, start, length + more) for more in (-0.027, 0, 0.077)
    )
    arrow = svg.arrow(*plane.at(*start), *plane.at(*arrow_end), "focus", 12)
    label = svg.text(*plane.at(*caption), name, "focus bold halo")
    turner = plane.handle(*tip, action, labels[1], knob="turn", **args)
    return svg.group(
        svg.group(plane.clip(arrow, label) if turns else "", cls="inert"),
        turner if turns else svg.group(),
        plane.handle(*start, action, labels[0], attrs=attrs, knob="move", **args),
    )


def dragged_line(
    state: AnyState,
    plane: Plane,
    line: Line,
    near: Sequence[float],
    knob: Knob,
    to: Point,
    phase: str,
) -> tuple[Line, Point]:
    """The line after a drag of one of its knobs, and where its pivot now is."""
    # Work from the line as it was gripped, so that rounding cannot pile up.
    line, about = _gripped.at_start(state, phase, (line, pivot(plane, line, near)))
    line, (x, y) = (moved(line, *to), to) if knob == "move" else (turned(line, about, *to), about)
    w1, w2, b = (min(max(value, -WEIGHT_LIMIT), WEIGHT_LIMIT) for value in line)
    return (w1, w2, b), (round(x, 4), round(y, 4))


def line_of(neuron: Perceptron) -> Line:
    w1, w2 = np.asarray(neuron.weights, float).tolist()
    return w1, w2, neuron.bias


def written_neuron(line: Line, inputs: Sequence[float], fires_on_tie: bool = False) -> str:
    """A neuron's sum in numbers, up to its test against 0: "1 × 0 + 1 × 1 + (−2) = −1 ≤ 0"."""
    (w1, w2, b), (x1, x2) = line, inputs
    a = float(Perceptron((w1, w2), b).weighted_sum(inputs))
    sign = ("≥" if a >= 0 else "<") if fires_on_tie else (">" if a > 0 else "≤")
    first, second, bias = short(w1, PLACES), factor(w2, PLACES), factor(b, PLACES)
    return (
        f"{first} × {factor(x1)} + {second} × {factor(x2)} + {bias} = {short(a, PLACES)} {sign} 0"
    )
