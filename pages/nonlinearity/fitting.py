"""Fitting a curve by hand: every ReLU neuron adds one corner."""

from bisect import bisect
from functools import cache

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import (
    NOTHING,
    brief,
    factor,
    formula,
    note,
    short,
    sign_tone,
    subscript,
    toned,
)
from neuron_lab.draw.network import neuron, wires
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.reveal import html_part, part, told
from neuron_lab.lesson.controls import button, controls, group, undo_buttons
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook import basics
from neuron_lab.textbook.nonlinearity import bent_line
from nncore.floats import Array
from nncore.network import Network, Trace, forward
from pages.nonlinearity.grid import written
from pages.nonlinearity.maths import TARGET_CURVES, largest_difference
from pages.nonlinearity.settings import (
    CLOSEST,
    EDGE,
    MOST_UNITS,
    TALLEST,
    Learner,
    NonlinearitySettings,
    move_input,
)

XS = np.linspace(-EDGE, EDGE, 601)  # every place to which a corner can be dragged
ROW = 47  # pixels from one unit to the next


def outputs_and_targets(settings: NonlinearitySettings) -> tuple[Array, Array]:
    return forward(settings.hinges, XS[:, None]).y[:, 0], TARGET_CURVES[settings.curve](XS)


def _on_target(settings: NonlinearitySettings, x: float) -> float:
    return round(float(TARGET_CURVES[settings.curve](x)), 2)


@changes("corners", "heights")
def add_unit(state: Learner) -> None:
    """A new corner on the target, where the fit is worst and there is room."""
    settings = state.settings
    corners, heights = list(settings.corners), list(settings.heights)
    if len(corners) == MOST_UNITS:
        raise UserError(N_("There is room for {most} neurons."), most=MOST_UNITS)
    outputs, targets = outputs_and_targets(settings.model_copy(update={"linear": False}))
    free = np.abs(XS[:, None] - settings.knots).min(axis=1) > CLOSEST
    x = round(float(XS[free][np.abs(outputs - targets)[free].argmax()]), 2)
    place = bisect(corners, x)
    corners.insert(place, x)
    heights.insert(place, _on_target(settings, x))
    state.set(corners=corners, heights=heights, unit=place)


@changes("corners", "heights")
def remove_unit(state: Learner) -> None:
    corners, heights = list(state.settings.corners), list(state.settings.heights)
    if len(corners) > 1:
        place = _picked(state.settings)
        del corners[place], heights[place]
        state.set(corners=corners, heights=heights)


@changes("heights")
def snap(state: Learner) -> None:
    state.load(heights=[_on_target(state.settings, x) for x in state.settings.knots])


@changes(lambda settings, _args: ["heights"] if "corners" in settings.locked else [])
def move_corner(state: Learner, index: int, x: float, y: float, phase: str) -> None:
    knots, heights = list(state.settings.knots), list(state.settings.heights)
    if not 0 <= index < len(knots):
        return
    if phase == "move":
        heights[index] = round(y, 2)
        if index < len(knots) - 1:  # the end only moves up and down
            low, high = knots[index - 1] + CLOSEST if index else -EDGE, knots[index + 1] - CLOSEST
            knots[index] = round(min(max(x, low), high), 2) if low <= high else knots[index]
    state.set_unlocked(corners=knots[:-1], heights=heights, unit=index)


def _picked(settings: NonlinearitySettings) -> int:
    return min(settings.unit, len(settings.corners) - 1)


def fit(state: Learner) -> View:
    settings = state.settings
    network, count, picked = settings.hinges, len(settings.corners), _picked(settings)
    inputs = np.concatenate([[settings.x, -EDGE], settings.knots, XS])
    trace = forward(network, inputs[:, None])
    outputs, targets = trace.y[-len(XS) :, 0], TARGET_CURVES[settings.curve](XS)
    gap = short(largest_difference(outputs, targets), 3)
    v, z = network.weights[1][:, 0].tolist(), trace.values[1][0].tolist()
    awake = [(round(vj, 12), zj) for vj, zj in zip(v, z, strict=True) if zj]
    terms = "".join(f" + {factor(vj, 3)} × {factor(zj, 3)}" for vj, zj in awake)
    total = f"y = b + Σ vⱼzⱼ = {short(settings.heights[0])}{terms} ≈ "
    number, inside = subscript(picked + 1), _written_sum(-settings.corners[picked])
    gives = f"z{number} = {inside}" if settings.linear else f"z{number} = ReLU({inside})"
    h = getattr(basics, str(network.activation))
    unit = {"unit": picked + 1, "z": gives, "v": f"v{number} = {written(v[picked])}"}
    return View(
        picture=[
            _plot(state, network, trace, outputs - targets),
            _wiring(state, network, trace) if state.shows("network") else NOTHING,
        ],
        summary=_verdict(state, gap),
        working=[
            formula(total, toned(written(trace.y[0, 0], 2), "bold")),
            note(_("Neuron {unit} gives {z}. Weighted by {v}, it adds the violet line.", **unit)),
        ],
        toolbar=[
            html_part(
                state,
                "add",
                button(_("Add a neuron"), add_unit, cls="primary", disabled=count == MOST_UNITS),
            ),
            button(_("Remove neuron {unit}", unit=picked + 1), remove_unit, disabled=count == 1),
            group("", undo_buttons()),
        ],
        controls=[
            *controls(state, "curve"),
            button(_("Put the knobs on the target"), snap),
            *controls(state, "x", "linear"),
        ],
        code=Call(bent_line, (settings.x, np.array(settings.corners), v, settings.heights[0], h)),
    )


def _verdict(state: Learner, gap: str) -> str:
    if not state.settings.linear:
        count = len(state.settings.corners)
        return _("ReLU neurons: {count}. Largest gap from the target: {gap}.", count=count, gap=gap)
    if state.guided:
        return _("Largest gap from the target: {gap}.", gap=gap)
    return _("Without ReLU the neurons add up to one straight line. Largest gap: {gap}.", gap=gap)


@cache
def _target(plot: Plane, curve: str) -> tuple[Markup, str]:
    """The dashed curve, and its outline from right to left."""
    targets = TARGET_CURVES[curve](XS)
    outline = svg.trace(plot.x(XS[::-10]), plot.y(targets[::-10]))
    return plot.curve(XS[::5], targets[::5], "good thick dashed"), outline


def _plot(state: Learner, network: Network, trace: Trace, errors: Array) -> Markup:
    settings = state.settings
    width = 348 if state.narrow or told(state, "network") else 510
    plot = Plane(34, 26, width, width * TALLEST / EDGE, (-EDGE, EDGE), (-TALLEST, TALLEST))
    joints, picked = slice(1, len(settings.knots) + 2), _picked(settings)
    xs, ys = trace.values[0][joints, 0], trace.y[joints, 0]
    own = trace.values[1][joints, picked] * network.weights[1][picked, 0]
    target, outline = _target(plot, settings.curve)
    worst, bottom = int(np.abs(errors).argmax()), plot.top + plot.height
    y_worst = trace.y[worst - len(XS), 0]
    story = told(state, "story")
    track = Plane(plot.left, bottom + (58 if story else 39), width, 2, plot.xs, (-1, 1))
    knobs = (
        plot.handle(
            x,
            y,
            move_corner,
            _("Corner {number}", number=index + 1) if x < EDGE else _("The right-hand end"),
            axis="" if x < EDGE else "y",
            cls="focus" if index == picked or not state.shows("own") else "pos",
            nudge=0.05,
            index=index,
        )
        for index, (x, y) in enumerate(zip(settings.knots, settings.heights, strict=True))
    )
    output = svg.group(
        part(
            state,
            "target",
            svg.path(f"{outline}L{svg.trace(plot.x(xs), plot.y(ys))[1:]}Z", "shape bad wash"),
            plot.curve(XS[[worst, worst]], (y_worst, y_worst - errors[worst]), "bad"),
        ),
        part(state, "own", plot.curve(xs, own, "focus")),
        plot.curve(xs, ys, "pos thick"),
        part(
            state, "input", svg.circle(*plot.at(settings.x, trace.y[0, 0]), 6, "focus hollow thick")
        ),
        cls="result",
    )
    rail = (
        plot.curve((settings.x,) * 2, plot.ys, "focus thin faint"),
        svg.text(8, track.y(0), "x"),
        track.curve(plot.xs, (0, 0), "muted faint"),
        track.handle(settings.x, 0, move_input, _("Move the input"), axis="x", nudge=0.1),
    )
    ends = (
        svg.text(plot.left, bottom + 31, _("gloomy"), "start small muted"),
        svg.text(plot.left + width, bottom + 31, _("scorching"), "end small muted"),
    )
    across = _("Sunshine x") if story else "" if state.shows("input") else "x"
    return svg.panel(
        width + 52,
        track.top + 21 if state.shows("input") else bottom + 44,
        plot.axes(across, _("Keenness y") if story else "y", 1, 1),
        svg.group(*ends * story),
        part(state, "target", target),
        part(state, "input", *rail),
        plot.clip(output),
        svg.group(*knobs),
        label=_("The network's output, and the dashed target"),
    )


def _written_sum(bias: float) -> str:
    return f"x {'−' if bias < 0 else '+'} {short(abs(bias), 2)}"


def _wiring(state: Learner, network: Network, trace: Trace) -> Markup:
    settings, y = state.settings, float(trace.y[0, 0])
    count, picked = len(settings.corners), _picked(settings)
    rows = max(count, 2 if state.guided else 3)
    height = ROW * rows + 44 if state.narrow or state.guided else 420
    middle = height / 2 + 12
    top = middle - ROW * rows / 2 - 14
    source, sink = (26.0, middle), (346.0, middle)
    columns = network.biases[0], trace.values[1][0], network.weights[1][:, 0]
    leads, edges, shapes = "", [], []
    for index, (bias, z, v) in enumerate(np.column_stack(columns).tolist()):
        level = middle + (index - (count - 1) / 2) * ROW
        edges += [((180, level), (278, level)), ((278, level), sink)]
        leads += f"M{source[0]} {middle}L76 {level}H180"
        shapes += [
            svg.text(116, level - 11, _written_sum(bias)),
            svg.text(244, level - 11, written(v, 2), sign_tone(v)),
            neuron(
                (180, level), brief(z), z, 22, "focus result" if index == picked else "muted result"
            ),
        ]
    heads = ((116, _("sum a")), (180, "z"), (244, _("weight v")))
    return svg.panel(
        374,
        height,
        svg.path(leads, "line muted thin"),
        wires(edges, network.weights[1].repeat(2)),
        svg.group(*shapes),
        *(svg.text(x, top, words, "small muted") for x, words in heads),
        svg.text(372, top, f"b = {short(settings.heights[0], 2)}", "end"),
        svg.arrow(sink[0], top + 14, sink[0], middle - 26, "muted thin"),
        neuron(source, short(settings.x, 2), settings.x),
        neuron(sink, brief(y), y, cls="muted result"),
        svg.text(source[0] - 12, middle + 38, "x"),
        svg.text(sink[0] + 12, middle + 38, "y"),
        label=_("The network, with every weight and bias"),
    )
