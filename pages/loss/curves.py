"""Measures of wrongness against the true digit's probability, with the others kept in proportion."""

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import fixed, short, superscript
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.language import _
from neuron_lab.lesson.own_code import uses_own, yours
from pages.loss.maths import cross_entropy_terms, squared_error_terms, with_probability
from pages.loss.settings import Learner, LossSettings
from pages.loss.table import drag_probability

CURVES = Plane(40, 30, 364, 346, (0, 1), (0, 5.4))
COUNT = Plane(40, 30, 364, 300, (0, 1), (-0.25, 1.25))
SHARES = np.linspace(0, 1, 21)


def _panel(
    settings: LossSettings, plane: Plane, name: str, height: float, *shapes: object
) -> Markup:
    """With a knob at `height`."""
    digit, label = settings.target, _("Slide along the curve")
    share, height = float(settings.prediction[digit]), 0 if settings.cover else height
    return svg.panel(
        420,
        plane.height + 78,
        plane.axes(_("Probability y of the true digit, {k}", k=digit), name, y_step=1),
        *shapes,
        svg.line(*plane.at(share, plane.ys[0]), *plane.at(share, height), "focus thin"),
        plane.handle(share, height, drag_probability, label, nudge=0.01, digit=digit),
        label=name,
    )


def count_panel(settings: LossSettings) -> Markup:
    rival = with_probability(settings.prediction, settings.target, 0).max()
    tie = rival / (1 + rival)  # where the true digit draws level with its strongest rival
    stair = svg.group(
        COUNT.curve((0, tie), (1, 1), "bad thick"),
        COUNT.curve((tie, tie), (1, 0), "muted dashed thin"),
        COUNT.curve((tie, 1), (0, 0), "good thick"),
        svg.text(*COUNT.at(tie / 2, 1.12), _("wrong"), "bad"),
        svg.text(*COUNT.at((1 + tie) / 2, 0.12), _("right"), "good"),
        cls="result",
    )
    return _panel(settings, COUNT, _("Mistakes"), settings.answer != settings.target, stair)


def log_panel(settings: LossSettings, entropy: float) -> Markup:
    marks = []
    for power in 1, 2, 3:
        share = float(np.exp(-power))
        x, y = CURVES.at(share, power)
        words = f"1 ÷ e{superscript(power) * (power > 1)} ≈ {fixed(share)}"
        marks += [svg.circle(x, y, 5, "ink"), svg.text(x + 16, y - 12, words, "start halo")]
    return _panel(settings, CURVES, "−log y", min(entropy, 5), _log_curve(), *marks)


def losses_panel(state: Learner, squared: float, entropy: float) -> Markup:
    settings = state.settings
    y, digit = settings.prediction, settings.target
    halves = squared_error_terms(with_probability(y, digit, SHARES), settings.t).sum(axis=1) / 2
    share, height = float(y[digit]), min(max(entropy, 0), 5)
    words, leftwards = short(entropy, 5) + " ↑" * (entropy > 5) + " ↓" * (entropy < 0), share > 0.75
    x, top = CURVES.x(share) + (8 if leftwards else 20), max(CURVES.y(height) - 26, 44)
    return _panel(
        settings,
        CURVES,
        _("Loss L"),
        height,
        _own_curve(state) if uses_own(state, "cross_entropy") else _log_curve(),
        _legend(),
        CURVES.curve(SHARES, halves, "ink dashed result"),
        svg.circle(*CURVES.at(share, squared), 6, "hollow ink result"),
        svg.text(x, top, words, f"bad bold halo result {'end' if leftwards else 'start'}"),
    )


def _own_curve(state: Learner) -> Markup:
    """A call for each point, over a faint copy of the true curve."""
    settings, shares = state.settings, np.geomspace(np.exp(-CURVES.ys[1]), 1, 30)
    rows = with_probability(settings.prediction, settings.target, shares).round(6)
    losses = [yours(state, "cross_entropy", (y, settings.t), 0) for y in rows]
    return svg.group(
        CURVES.curve(shares, -np.log(shares), "muted faint thick"),
        CURVES.clip(CURVES.curve(shares, np.clip(losses, -50, 50), "bad thick result")),
    )


@shared_cache()
def _log_curve() -> Markup:
    shares = np.geomspace(np.exp(-CURVES.ys[1]), 1, 48)
    return CURVES.curve(shares, cross_entropy_terms(shares, 1), "bad thick result")


@shared_cache()
def _legend() -> Markup:
    return svg.group(
        svg.line(210, 70, 240, 70, "bad thick"),
        svg.text(250, 70, _("Cross-entropy"), "bad start"),
        svg.line(210, 96, 240, 96, "ink dashed"),
        svg.text(250, 96, _("Squared error"), "start"),
    )
