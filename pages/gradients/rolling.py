"""The two scenes on a surface: plain descent, and its race with momentum and Adam."""

import math
from collections.abc import Callable
from typing import Literal

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, formula, note, short, tag, toned
from neuron_lab.draw.network import plate
from neuron_lab.draw.reveal import html_part, part, told
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, control, controls, group, lesson_link
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.own_code import uses_own, yours
from neuron_lab.lesson.parts import Call, View
from neuron_lab.lesson.vocabulary import OPTIMISER_NAMES
from neuron_lab.textbook.basics import bowl, numerical_gradient
from nncore.floats import Array
from nncore.optimisers import Optimiser
from pages.gradients.contours import MAP, arrow_field
from pages.gradients.maths import LANDSCAPES, descend
from pages.gradients.settings import EDGE, STEPS, Drop, Learner, move, run, stages, tick
from pages.gradients.terrain import FLAT, KINDS, Track, loss_panel, map_panel, track

FORMULAS = {
    "bowl": "L = w₁² + w₂²",
    "valley": "L = w₁² / 20 + w₂²",
    "dips": "L = (w₁ + 3)² (3w₁² − 20w₁ + 39) / 72 + w₂²",
}
RATE_NAMES = N_("Too small"), N_("Right"), N_("Too large")
RATES = {"bowl": (0.01, 0.1, 1.05), "valley": (0.01, 0.9, 1.05), "dips": (0.01, 0.1, 1.05)}
STARTS = {"bowl": (-3, 4), "valley": (-4.5, 1.5), "dips": (1.2, 4)}
RULE_MEANINGS = {
    "sgd": N_("is plain descent: it steps against the gradient where it stands."),
    "momentum": N_("adds 0.9 of its last step, so it gathers speed and can overshoot."),
    "adam": N_("divides by each slope's usual size, so flat and steep directions move alike."),
}


def descent(state: Learner) -> View:
    settings = state.settings
    path = track(settings.drop, "sgd")
    landscape = LANDSCAPES[settings.surface]
    step = min(settings.step, len(path.places) - 2) if path.ran_away else settings.step
    here, there = descend(landscape, path.places[step], Optimiser("sgd", settings.rate), 1).tolist()
    gradient, rolls = landscape.gradient(*here), state.shows("path")
    words = N_("; its gradient here is {g}")
    if settings.surface == "bowl" and uses_own(state, "numerical_gradient"):
        first, second = yours(state, "numerical_gradient", (bowl, np.array(here)), gradient)
        gradient, words = (first, second), N_("; your function gives {g}")
    slopes = f"∇L = (∂L/∂w₁, ∂L/∂w₂) = {_pair(*gradient)}"
    update = f"{_pair(*here)} − {short(settings.rate)} × {_pair(*gradient)} = {_pair(*there)}"
    field = part(state, "field", arrow_field(settings.surface))
    at_rest = not settings.glide and max(map(abs, here)) <= EDGE
    arrows = _arrows(state, here, gradient) if at_rest else NOTHING
    return View(
        picture=[
            map_panel(state, {"sgd": path} if rolls else {}, [field], arrows),
            loss_panel(state, {"sgd": path}, {"sgd": _("The ball")})
            if state.shows("losses")
            else NOTHING,
        ],
        summary=verdict(settings.drop, path)
        if rolls
        else _("At w = {w} the loss is {loss}.", w=_pair(*here), loss=short(path.loss(step))),
        working=[
            formula(FORMULAS[settings.surface], _(words, g=slopes)),
            formula(_("Step {n}: ", n=step + 1), f"w ← w − η ∇L = {update}") if rolls else NOTHING,
        ],
        toolbar=stages(state).toolbar(state, run, move),
        controls=[
            control(state, "rate"),
            html_part(state, "rates", _rates(state)),
            control(state, "surface", choose_surface),
            control(state, "start"),
            NOTHING if state.guided else _long_run(settings.drop),
            _network_link(state),
        ],
        repeat=stages(state).repeat(state, tick),
        code=Call(numerical_gradient, (_loss_function(settings.surface), np.array(here))),
        stepper=None if state.guided else stages(state).stepper,
    )


def _loss_function(surface: str) -> Callable[[Array], float]:
    def loss(w: Array) -> float:
        return float(LANDSCAPES[surface].loss(*w))

    return loss


@shared_cache()
def _long_run(drop: Drop) -> Markup:
    """Where the book's 100 steps end."""
    path = descend(LANDSCAPES[drop.surface], drop.start, Optimiser("sgd", drop.rate), 100)
    end = ", ".join(short(w, 8, figures=9) for w in path[-1])
    words = _("After 100 steps, w = ({end}).", end=end) if len(path) > 100 else ""
    return tag("p", words, cls="note result")


def _network_link(state: Learner) -> Markup:
    settings = state.settings
    if not settings.network_link or "scene" in settings.barred:
        return NOTHING
    query = f"scene=backward&{settings.network_link}&lock={settings.lock}&hide={settings.hide}"
    words = _("Open your network in the backpropagation lesson")
    return note(lesson_link("backprop", words, query=query))


def choose_surface(state: Learner, value: Literal["bowl", "valley", "dips"]) -> None:
    """Start where the surface shows its point, and keep to the same kind of rate."""
    settings = state.settings
    rates = dict(zip(RATES[settings.surface], RATES[value], strict=True))
    state.set(surface=value)
    rate = rates.get(settings.rate, settings.rate)
    state.set_unlocked(start=STARTS[value], rate=rate, step=0, glide=0, playing=False)


def race(state: Learner) -> View:
    tracks = {rule: track(state.settings.drop, rule) for rule in KINDS}
    names = {rule: _(OPTIMISER_NAMES[rule]) for rule in KINDS}
    return View(
        picture=[map_panel(state, tracks), loss_panel(state, tracks, names)],
        summary=_result(tracks, names),
        working=[
            note(toned(names[rule], f"bold c{kind}"), " ", _(RULE_MEANINGS[rule]))
            for rule, kind in KINDS.items()
        ],
        toolbar=stages(state).toolbar(state, run, move),
        controls=controls(state, "race_rate", "race_surface", "race_start"),
        repeat=stages(state).repeat(state, tick),
        stepper=stages(state).stepper,
    )


def _pair(first: float, second: float) -> str:
    return f"({short(first, 3)}, {short(second, 3)})"


def _arrows(state: Learner, place: list[float], gradient: tuple[float, float]) -> Markup:
    """The slope along each axis, and the step against both, longer where the ground is steeper."""
    slope = math.hypot(*gradient)
    (x, y), length = MAP.at(*place), 22 + 60 * math.tanh(slope / 8)
    across, down = -gradient[0] / (slope or 1), gradient[1] / (slope or 1)
    dx, dy = length * across, length * down
    if told(state, "partials"):
        # The labels lie towards the middle of the map, where there is room.
        side, rise = (1 if place[0] < 0 else -1), (1 if place[1] > 0 else -1)
        first, second = (f"∂L/∂w{n} = {short(g, 2)}" for n, g in zip("₁₂", gradient, strict=True))
        return part(
            state,
            "partials",
            svg.line(x - 60, y, x + 60, y, "ink thick"),
            svg.line(x, y - 60, x, y + 60, "ink thick"),
            plate((x + 124 * side, y), first, "ink bold"),
            plate((x + 20 * side, y + 76 * rise), second, "ink bold"),
        )
    if slope < 0.3:
        return NOTHING
    label = plate((x + dx + 40 * down, y + dy - 26 * across), " −∇L ", "ink bold")
    arrow = svg.arrow(x, y, x + dx, y + dy, "ink thick", 15)
    return part(state, "arrow", arrow, label)


def _rates(state: Learner) -> Markup:
    settings = state.settings
    chosen = None if settings.cover else settings.rate  # its name would give the result away
    buttons = (
        button(_(name), "set", pressed=rate == chosen, name="rate", value=rate)
        for name, rate in zip(RATE_NAMES, RATES[settings.surface], strict=True)
    )
    return group("", *buttons)


def _diverges(path: Track) -> bool:
    """It has run away, or one weight lands further out on the other side at every step."""
    before, after = path.places[:-1], path.places[1:]
    outwards = (np.sign(before) == -np.sign(after)) & (np.abs(after) > np.abs(before))
    return path.ran_away or bool(outwards.all(axis=0).any())


def _overshoots(drop: Drop, path: Track) -> bool:
    """In the last steps, the loss has risen or a weight has jumped across its lowest point."""
    slopes = np.array(LANDSCAPES[drop.surface].gradient(*path.places[-12:].T))
    crossings = slopes[:, 1:] * slopes[:, :-1] < -((FLAT / 2) ** 2)
    return bool(crossings.any() or np.diff(path.losses[-12:]).max() > 1e-9)


def verdict(drop: Drop, path: Track) -> str:
    loss = short(path.loss(STEPS))
    if _diverges(path):
        return _("The rate is too large: steps overshoot the bottom and land higher. It diverges.")
    if path.settled == 0:
        return _("The ball starts on level ground, where there is almost no gradient to follow.")
    if path.settled is None and _overshoots(drop, path):
        return _("The rate is too large: the ball overshoots, and still jumps from side to side.")
    if path.settled is None:
        words = _("The steps are too small: after {n} of them the loss is still {loss}.")
        return words.format(n=STEPS, loss=loss)
    if path.loss(STEPS) > 1:
        return _(
            "The ball stops on level ground at L = {loss}, but a deeper dip exists.", loss=loss
        )
    return _("The ball reaches the bottom at step {n}.", n=path.settled)


def _result(tracks: dict[str, Track], names: dict[str, str]) -> str:
    if lost := [names[rule] for rule, path in tracks.items() if _far(path)]:
        return _(
            "The rate is too large for {names}: the steps overshoot, and the loss ends above its start.",
            names=_(", ").join(lost),
        )
    ends = (f"{names[rule]} {short(path.loss(STEPS))}" for rule, path in tracks.items())
    return _("The loss after {n} steps: {ends}.", n=STEPS, ends=_(", ").join(ends))


def _far(path: Track) -> bool:
    """Momentum and Adam may end a little above their start, in mid-swing, and be sound."""
    return path.ran_away or path.loss(STEPS) > 2 * path.loss(0) + 1
