"""The gradient check: one weight's numerical gradient, and how far it is from the chain rule's."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from neuron_lab.draw import svg
from neuron_lab.draw.markup import factor, formula, join, note, short, toned
from neuron_lab.draw.network import Part
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.powers import power_axis, power_of_ten
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import control, menu
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import View
from nncore.gradcheck import numerical_gradient
from pages.backprop.maths import loss_by_parameters
from pages.backprop.network import example_controls
from pages.backprop.settings import BackpropSettings, Example, Learner, both_passes
from pages.backprop.working import corner_remark

REACH = 3
ERRORS = Plane(60, 26, 342, 354, (-15, math.log10(REACH)), (-16, 0))  # both in powers of ten


def gradient_check(state: Learner) -> View:
    settings = state.settings
    example, index, h = settings.example, settings.checked, settings.nudge
    w, loss, name = example.weights[index], _loss(example, index), example.parts[index].name
    below, above = loss(w - h), loss(w + h)
    derived, measured = slopes(example, index, h)
    plane, curve = _loss_curve(example, index)
    ends = np.array([-REACH, REACH])
    chord = plane.curve(w + ends, (below + above) / 2 + measured * ends, "focus result")
    marks = plane.clip(chord) + svg.circle(*plane.at(w - h, below), 6, "focus")
    knob = plane.handle(w + h, above, drag_nudge, _("Small change ε"), axis="x")
    # The two losses agree in more and more figures as ε shrinks, and only the rest count.
    figures = min(8 - math.floor(math.log10(h)), 18)
    losses = " − ".join(short(value, figures, figures=figures) for value in (above, below))
    difference = f"({losses}) / {factor(2 * h, 8)}"
    hint = _("A large ε can miss the shape of the curve. A tiny ε drowns in rounding.")
    return View(
        picture=[
            svg.panel(420, 430, curve, marks, knob, label=_("The loss as one weight changes")),
            _error_panel(settings, abs(measured - derived)),
        ],
        summary=_(
            "With ε = {h}, the numerical gradient is off by {error}.",
            h=short(h),
            error=short(abs(measured - derived), 2),
        ),
        working=[
            formula(
                f"(L(w + ε) − L(w − ε)) / (2ε) = {difference} = ",
                toned(short(measured, 8, figures=6), "focus bold"),
            ),
            formula(
                _("The chain rule gives "),
                toned(f"∂L/∂{name} = {short(derived, 8, figures=6)}", "bad bold"),
            ),
            note(corner_remark(example) or hint),
        ],
        controls=[
            control(state, "nudge"),
            _choice(example.parts, index),
            *example_controls(state),
        ],
    )


def _loss(example: Example, index: int) -> Callable[[ArrayLike], float]:
    return loss_by_parameters(both_passes(example).network, [index], example.x, example.t)


def slopes(example: Example, index: int, h: float) -> tuple[float, float]:
    """∂L/∂w by the chain rule, and by numerical differentiation."""
    measured = numerical_gradient(_loss(example, index), [example.weights[index]], h)
    return float(both_passes(example).gradients.vector()[index]), float(measured[0])


@shared_cache()
def _choice(parts: tuple[Part, ...], index: int) -> Markup:
    names = {str(place): part.name for place, part in enumerate(parts)}
    return menu(names, str(index), _("Weight or bias"), gesture("input", "set", name="nudged"))


@shared_cache()
def _loss_curve(example: Example, index: int) -> tuple[Plane, Markup]:
    w, passes = example.weights[index], both_passes(example)
    ws = w + np.linspace(-REACH, REACH, 41)
    losses = np.array(list(map(_loss(example, index), ws)))
    margin = max(0.15 * np.ptp(losses), 1e-3 * max(passes.loss, 1))
    heights = float(losses.min() - margin), float(losses.max() + margin)
    plane = Plane(62, 26, 340, 362, (w - REACH, w + REACH), heights)
    tangent = passes.loss + passes.gradients.vector()[index] * (ws[[0, -1]] - w)
    no_numbers = 10 * heights[1] if heights[1] > 1e5 else 0  # they would not fit
    shapes = [
        plane.axes(example.parts[index].name, _("loss L"), y_step=no_numbers),
        plane.curve(ws, losses, "ink thick"),
        plane.clip(plane.curve(ws[[0, -1]], tangent, "bad dashed result")),
        svg.circle(*plane.at(w, passes.loss), 6, "bad"),
    ]
    return plane, join(shapes)


def _power(error: float) -> float:
    return min(math.log10(max(error, 1e-16)), 0)


@lru_cache(maxsize=128)
def _error_curve(example: Example, index: int) -> Markup:
    powers = [*range(-15, 1), ERRORS.xs[1]]
    pairs = (slopes(example, index, 10.0**power) for power in powers)
    return ERRORS.curve(powers, [_power(abs(a - b)) for a, b in pairs], "ink result")


@shared_cache()
def _error_axes(label: str) -> Markup:
    heights = {float(power): power_of_ten(power) for power in range(-15, 1, 3)}
    return power_axis(ERRORS, _("Small change ε"), label, heights)


def _error_panel(settings: BackpropSettings, error: float) -> Markup:
    label, curve = (
        _("error of the numerical gradient"),
        _error_curve(settings.example, settings.checked),
    )
    x, y = math.log10(settings.nudge), _power(0 if settings.cover else error)
    knob = ERRORS.handle(x, y, drag_power, _("Size of ε"), axis="x", nudge=0.5)
    return svg.panel(420, 430, _error_axes(label), curve, knob, label=label)


@changes("nudge")
def drag_nudge(state: Learner, x: float, phase: str) -> None:
    if phase == "move":
        w = state.settings.weights[state.settings.checked]
        state.set(nudge=min(max(round(abs(x - w), 2), 0.01), REACH))


@changes("nudge")
def drag_power(state: Learner, x: float, phase: str) -> None:
    if phase == "move":
        state.set(nudge=min(max(float(f"{10 ** min(x, 1):.1g}"), 1e-15), REACH))
