"""The smallest networks: invitations make people, and people need sandwiches, and then drinks too."""

from functools import lru_cache
from typing import Annotated, Literal

from markupsafe import Markup
from pydantic import Field

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, brief, factor, formula, note, short, subscript, toned
from neuron_lab.draw.network import neuron
from neuron_lab.draw.plane import Plane, Point
from neuron_lab.draw.reveal import html_part, part, told
from neuron_lab.lesson.controls import button, control, controls
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook.backprop import chain_slopes, fork_slopes
from nncore.network import Network, backward, forward, network_loss
from pages.backprop.arrows import slope_arrow, value_arrow
from pages.backprop.own_code import slopes_of
from pages.backprop.settings import BackpropSettings, Learner, Passes, move, run, stages, tick

INVITED, DRUNK, RATE = 2, 12, 0.01
SPAN = (-1, 5)
BIG, SMALL = 26, 13  # the radii of a value's disc and of a × node
# The `reach` at which each arrow is drawn.
ERROR, LAST_WEIGHT, RETURNED, HIDDEN, FIRST_WEIGHT = range(1, 6)


def weights_of(settings: BackpropSettings) -> tuple[float, ...]:
    return (settings.w1, settings.w2, settings.w3)[: 2 + (settings.scene == "paths")]


def targets_of(settings: BackpropSettings) -> tuple[float, ...]:
    return (settings.eaten, DRUNK)[: 1 + (settings.scene == "paths")]


@lru_cache(maxsize=256)
def small_passes(weights: tuple[float, ...], targets: tuple[float, ...]) -> Passes:
    """One ReLU neuron, an output for each target, and no biases."""
    network = Network([[weights[:1]], [weights[1:]]], [[0.0], [0.0] * len(targets)], "relu")
    trace = forward(network, [INVITED])
    return Passes(
        network, trace, network_loss(network, trace, targets), backward(network, trace, targets)
    )


def passes_of(settings: BackpropSettings) -> Passes:
    return small_passes(weights_of(settings), targets_of(settings))


def small_network(state: Learner) -> View:
    settings = state.settings
    weights, targets = weights_of(settings), targets_of(settings)
    update = button(_("Update the weights"), update_chain, cls="primary")
    return View(
        picture=[_picture(state)],
        summary=_summary(settings),
        working=_working(settings),
        toolbar=stages(state).toolbar(state, run, move),
        controls=[
            html_part(state, "update", update),
            *controls(state, *("w1", "w2", "w3")[: len(weights)]),
            control(state, "eaten"),
        ],
        repeat=stages(state).repeat(state, tick),
        code=Call(fork_slopes if len(targets) > 1 else chain_slopes, (INVITED, *weights, *targets)),
        stepper=None if state.guided else stages(state).stepper,
    )


def _label(value: float) -> str:
    """Short enough for a disc or an edge, however small the error has become."""
    return brief(value, 3) if 0 < abs(value) < 0.1 else short(value, 2 - (abs(value) >= 10))


def _picture(state: Learner) -> Markup:
    settings = state.settings
    weights, targets = weights_of(settings), targets_of(settings)
    network, trace, loss, _gradients = passes = passes_of(settings)
    slopes, hidden_slope, errors = slopes_of(state, passes)
    forks, width = len(targets) > 1, 450 if state.narrow else 660
    middle = 205 if forks else 150
    xs = [40 + (width - 72) * share for share in (0, 0.19, 0.385, 0.585, 0.78, 1)]
    start, first, hidden, end = ((xs[n], middle) for n in (0, 1, 2, 5))
    # A guide's question may take the arrows so far as given.
    covers = "" if told(state, "clues") and not settings.cover else "result"

    def back(reach: int, *shapes: Markup) -> Markup:
        return svg.group(*(shapes if settings.reach >= reach else ()))

    def edge(a: Point, b: Point, radii: tuple[int, int], reach: int, slope: float) -> Markup:
        lean = (b[1] - a[1]) * 0.24  # beside a sloping edge, the number moves out of its way
        at = (a[0] + b[0] + radii[0] - radii[1]) / 2 - lean, (a[1] + b[1]) / 2 + 31
        number = svg.text(*at, _label(slope), f"bad bold halo {covers}")
        return value_arrow(a, b, *radii) + back(reach, slope_arrow(a, b, *radii), number)

    def weight(index: int, node: Point, up: int, reach: int) -> Markup:
        """It enters its × node from a rail, and its slope goes back the same way."""
        (x, y), name = node, "w" + subscript(index + 1)
        rail = Plane(x - 48, y - 64 * up, 96, 1, SPAN, (0, 1))
        words = f"∂L/∂{name} = {_label(slopes[index])}"
        return svg.group(
            svg.line(rail.left, rail.top, rail.left + 96, rail.top, "muted faint", 5),
            svg.arrow(x, y - 50 * up, x, y - (SMALL + 2) * up, "ink", 9),
            svg.text(x, y - 91 * up, f"{name} = {short(weights[index], 2)}", "focus bold"),
            back(
                reach,
                svg.arrow(x + 12, y - 19 * up, x + 12, y - 47 * up, "bad", 10),
                svg.text(x, y - 115 * up, words, f"bad bold {covers}"),
            ),
            neuron(node, "", 0, SMALL),
            svg.text(x, y, "×", "large"),
            rail.handle(weights[index], 1, drag_weight, name, axis="x", nudge=0.1, index=index),
        )

    def disc(place: Point, name: str, letter: str, value: float, up: int = 1) -> Markup:
        (x, y), number = place, _label(value)
        return svg.group(
            neuron(place, "", 0, BIG),
            svg.text(x, y - 13, letter, "small muted"),
            svg.text(x, y + 6, number, "bold"),
            svg.text(x, y - (BIG + 14) * up, name, "small" * state.narrow),
        )

    shapes = [
        value_arrow(start, first, BIG, SMALL),
        edge(first, hidden, (SMALL, BIG), HIDDEN, hidden_slope),
        weight(0, first, 1, FIRST_WEIGHT),
        disc(start, _("Invitations"), "x", INVITED),
        disc(hidden, _("People"), "z", trace.values[1].item()),
        part(
            state,
            "relu",
            svg.text(hidden[0] - 12 * forks, middle + BIG + 12 + 10 * forks, "ReLU", "small"),
            svg.text(hidden[0] - BIG - 18, middle - 14, "a", "small muted"),
        ),
        disc(end, _("Loss"), "L", loss),
    ]
    for n, (t, delta) in enumerate(zip(targets, errors, strict=True)):
        up = 1 - 2 * n
        row, index = middle - 72 * up * forks, subscript(n + 1) * forks
        times, output = (xs[3], row), (xs[4], row)
        shapes += [
            edge(hidden, times, (BIG, SMALL), RETURNED, network.weights[1][0, n] * delta),
            edge(times, output, (SMALL, BIG), ERROR, delta),
            edge(output, end, (BIG, BIG), ERROR, delta),
            weight(n + 1, times, up, LAST_WEIGHT),
            disc(output, (_("Sandwiches"), _("Drinks"))[n], f"y{index}", trace.y[n], up),
            svg.text(
                xs[4] + 28 * forks,
                row + (-62 * up if forks else 56),
                _("needed: t{n} = {t}", n=index, t=short(t)),
                "good" + " small" * state.narrow,
            ),
        ]
    label = _("A small network, with values flowing right and slopes flowing left")
    return svg.panel(width, 410 if forks else 225, *shapes, label=label)


def _next_weights(settings: BackpropSettings) -> tuple[float, ...]:
    pairs = zip(weights_of(settings), passes_of(settings).gradients.vector().tolist(), strict=False)
    return tuple(round(w - RATE * slope, 6) for w, slope in pairs)


def _summary(settings: BackpropSettings) -> str:
    loss = short(passes_of(settings).loss)
    if settings.reach < FIRST_WEIGHT:
        return _("The forward pass is done: the loss is L = ½ Σ (y − t)² = {loss}.", loss=loss)
    if settings.w1 <= 0:
        return _("ReLU is off, so no slope passes it and w₁ cannot learn.")
    after = short(small_passes(_next_weights(settings), targets_of(settings)).loss)
    return _(
        "L = {loss}. An update with η = {rate} will make it {after}.",
        loss=loss,
        rate=RATE,
        after=after,
    )


def _working(settings: BackpropSettings) -> list[Markup]:
    """The rules of the latest arrows."""
    weights, targets = weights_of(settings), targets_of(settings)
    _network, trace, _loss, gradients = passes_of(settings)
    errors, slopes, z = gradients.deltas[1][0], gradients.vector(), trace.values[1].item()
    hidden, y = gradients.deltas[0].item(), "y" + "₁" * (len(targets) > 1)
    paths = list(zip(errors, weights[1:], strict=True))
    returned = " + ".join(f"{factor(error)} × {factor(w)}" for error, w in paths)
    at_z = sum(error * w for error, w in paths)
    relu_slope = _("ReLU's slope")
    rules = [
        (f"{y} = w₂ × z = {factor(weights[1])} × {factor(z)}", trace.y[0]),
        (f"∂L/∂{y} = {y} − t{y[1:]} = {short(trace.y[0])} − {short(targets[0])}", errors[0]),
        (f"∂L/∂w₂ = ∂L/∂{y} × z = {factor(errors[0])} × {factor(z)}", slopes[1]),
        (f"∂L/∂z = {returned}", at_z),
        (f"∂L/∂a = ∂L/∂z × {relu_slope} = {factor(at_z)} × {int(z > 0)}", hidden),
        (f"∂L/∂w₁ = ∂L/∂a × x = {factor(hidden)} × {INVITED}", slopes[0]),
    ]
    lines = [
        formula(f"{rule} = ", toned(short(value), "bad bold" if n else "bold"))
        for n, (rule, value) in enumerate(rules)
    ]
    corner = _("The sum a = w₁x sits on ReLU's corner at 0. We take the slope there to be 0.")
    recent = lines[max(settings.reach - 2, 0) : settings.reach + 1]
    return [*recent, note(corner) if settings.w1 == 0 else NOTHING]


@changes(lambda _settings, args: [f"w{args['index'] + 1}"])
def drag_weight(state: Learner, index: Literal[0, 1, 2], x: float, phase: str) -> None:
    if phase == "move":
        state.set(**{f"w{index + 1}": min(max(round(x, 1), SPAN[0]), SPAN[1])})


@changes(lambda settings, _args: ("w1", "w2", "w3")[: len(weights_of(settings))])
def update_chain(state: Learner, times: Annotated[int, Field(ge=1, le=10)] = 1) -> None:
    for _update in range(times):
        weights = _next_weights(state.settings)
        if not SPAN[0] <= min(weights) <= max(weights) <= SPAN[1]:
            raise UserError(N_("This update would move a weight off its rail, so it was not made."))
        state.set(**{f"w{n}": w for n, w in enumerate(weights, start=1)})
