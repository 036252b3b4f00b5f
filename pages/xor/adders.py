"""Adders made only of perceptrons: for one binary digit, and for four."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from markupsafe import Markup

from nncore.circuits import FULL_ADDER, HALF_ADDER, Wiring, ripple_add, run_circuit
from nncore.floats import Array
from nncore.perceptron import GATE_NEURONS
from pages.xor import figures
from pages.xor.figures import curve, lamp, switch
from pages.xor.settings import GATE_NAMES, Learner, XorSettings
from ui.controls import button, controls
from ui.draw import svg
from ui.draw.knobs import line_of
from ui.draw.plane import Plane, Point
from ui.draw.wiring import neuron
from ui.gestures import pointable
from ui.language import N_, _
from ui.lesson import View
from ui.markup import formula, join, note

Signals = Mapping[str, int]
Places = Mapping[str, Point]

# Each signal's place: how far along the flow, and how far across it, from 0 to 1.
HALF_PLACES = {
    "A": (0, 0.16),
    "B": (0, 0.62),
    "not_both": (0.36, 0.1),
    "either": (0.36, 0.42),
    "sum": (0.68, 0.26),
    "carry": (0.36, 0.9),
}
FULL_PLACES = {
    "A": (0, 0.1),
    "B": (0, 0.42),
    "C": (0, 0.72),
    "not_both": (0.21, 0.08),
    "either": (0.21, 0.36),
    "odd": (0.39, 0.22),
    "both": (0.21, 0.98),
    "not_both_2": (0.63, 0.08),
    "either_2": (0.63, 0.36),
    "sum": (0.82, 0.22),
    "both_2": (0.63, 0.72),
    "carry": (0.82, 0.9),
}
CIRCUITS = {"half": (HALF_ADDER, HALF_PLACES), "full": (FULL_ADDER, FULL_PLACES)}
XOR_GROUPS = (
    (("not_both", "either", "sum"),),
    (("not_both", "either", "odd"), ("not_both_2", "either_2", "sum")),
)
OUTPUTS = {"sum": N_("sum"), "carry": N_("carry")}
GRID = Plane(34, 46, 384, 384, (-0.5, 15.5), (15.5, -0.5))


def switches(settings: XorSettings) -> dict[str, int]:
    bits = {"A": int(settings.bit_a), "B": int(settings.bit_b)}
    return bits | ({"C": int(settings.bit_c)} if settings.adder == "full" else {})


def adder(state: Learner) -> View:
    settings = state.settings
    wiring, inputs = CIRCUITS[settings.adder][0], switches(settings)
    signals = {name: int(bit) for name, bit in run_circuit(wiring, **inputs).items()}
    part = settings.part if settings.part in wiring else "sum"
    gate, left, right = wiring[part]
    line, reads = line_of(GATE_NEURONS[gate]), (signals[left], signals[right])
    if settings.adder == "half":
        remark = _("A half adder adds two bits. Its sum bit is XOR, and its carry is AND.")
    else:
        remark = _(
            "A full adder also adds the carry C from the digit before: two half adders and an OR."
        )
    return View(
        picture=[_adder_panel(settings.adder, signals, part, state.narrow)],
        summary=_(
            "{terms} = {carry}{sum} in binary: write {sum}, carry {carry}.",
            terms=" + ".join(map(str, inputs.values())),
            carry=signals["carry"],
            sum=signals["sum"],
        ),
        working=[figures.neuron_sum(_(GATE_NAMES[gate]), line, reads)],
        controls=[
            *controls(state, "adder", *(f"bit_{name.lower()}" for name in inputs)),
            note(remark),
        ],
    )


def _runs(wiring: Wiring, places: Places, signals: Signals, down: bool) -> list[tuple[str, int]]:
    runs = []
    for name, (_gate, *sources) in wiring.items():
        for source in sources:
            start = bend = places[source]
            if source == "C":  # it runs straight past the first half adder
                bend = (start[0], places["odd"][1]) if down else (places["odd"][0], start[1])
            lead = "M{:.0f} {:.0f}L{:.0f} {:.0f}".format(*start, *bend)
            runs.append((lead + curve(bend, places[name], down), signals[source]))
    return runs


def _adder_panel(kind: str, signals: Signals, part: str, narrow: bool) -> Markup:
    def at(along: float, across: float) -> Point:
        return (
            (34 + 330 * across, 56 + 500 * along)
            if narrow
            else (60 + 720 * along, 50 + 330 * across)
        )

    wiring, layout = CIRCUITS[kind]
    places = {name: at(*place) for name, place in layout.items()}
    lamps = {name: at(1, layout[name][1]) for name in OUTPUTS}
    shapes = []
    for group in XOR_GROUPS[kind == "full"]:
        corners = np.array([places[name] for name in group])
        (x0, y0), (x1, y1) = corners.min(axis=0) - 44, corners.max(axis=0) + 44
        title = (x1 - 8, y1 - 16) if narrow else (x1 - 10, y0 + 18)
        shapes += [
            svg.rect(x0, y0, x1 - x0, y1 - y0, "card", corner=16),
            svg.text(*title, _("XOR"), "muted bold end small"),
        ]
    runs = _runs(wiring, places, signals, narrow)
    runs += [(curve(places[name], end), signals[name]) for name, end in lamps.items()]
    shapes.append(figures.wires(runs))
    for name, (x, y) in places.items():
        bit = signals[name]
        if name in wiring:
            words = _(GATE_NAMES[wiring[name][0]])
            point = pointable("set", words, name="part", value=name)
            shapes += [
                neuron((x, y), "", 0, 33, "focus" if name == part else "", point),
                svg.group(svg.circle(x, y, 32, "pos wash" if bit else "reach"), cls="inert result"),
                svg.text(x, y - 8, words, "small bold"),
                svg.text(x, y + 13, bit, f"bold result c{bit}"),
            ]
        else:
            label = _("Switch {name}", name=name)
            shapes.append(switch((x, y), bit, label, f"bit_{name.lower()}", 1 - bit, 24))
            shapes.append(svg.text(*((x, y - 40) if narrow else (x - 42, y)), name, "bold"))
    for name, (x, y) in lamps.items():
        shapes += [lamp((x, y), signals[name], 24), svg.text(x, y + 42, _(OUTPUTS[name]))]
    return svg.panel(*((400, 615) if narrow else (830, 425)), *shapes, label=_("The adder"))


def pick_sum(state: Learner, x: float, y: float) -> None:
    state.set(first=min(max(round(y), 0), 15), second=min(max(round(x), 0), 15))


@cache
def _all_sums() -> tuple[Array, list[dict[str, Array]]]:
    first, second = np.indices((16, 16))
    return ripple_add(first, second)


def adder_columns(first: int, second: int) -> list[Signals]:
    return [
        {name: int(bits[first, second]) for name, bits in each.items()} for each in _all_sums()[1]
    ]


def four_bits(state: Learner) -> View:
    settings = state.settings
    first, second, sums = settings.first, settings.second, _all_sums()[0]
    columns, total = adder_columns(first, second), int(sums[first, second])
    shown = columns[settings.place]
    arithmetic = _(
        "Column {worth}: {A} + {B} + carry {C} = {carry}{sum} in binary. Write {sum}, carry {carry}.",
        worth=2**settings.place,
        **shown,
    )
    right = int((sums == np.indices((16, 16)).sum(axis=0)).sum())
    x, y = GRID.at(second, first)
    grid = (
        _grid(settings.lang),
        svg.rect(x - 13, y - 13, 26, 26, "focus outline thick inert", corner=6),
    )
    neurons = len(columns) * len(FULL_ADDER)
    return View(
        picture=[
            svg.panel(440, 440, _ripple(settings, columns), label=_("The 4-bit adder")),
            svg.panel(430, 440, *grid, label=_("All 256 sums")),
        ],
        summary=_(
            "{first} + {second} = {total}, or in binary {binary}.",
            first=first,
            second=second,
            total=total,
            binary=f"{first:04b} + {second:04b} = {total:05b}",
        ),
        working=[
            formula(arithmetic),
            note(
                _(
                    "These {count} perceptrons filled in the table: {right} of 256 sums are right.",
                    count=neurons,
                    right=right,
                )
            ),
        ],
        controls=[
            *controls(state, "first", "second"),
            button(_("Look inside column {worth}", worth=2**settings.place), look_inside),
            note(
                _(
                    "Each box is a full adder, and each dot a perceptron. It passes its carry to the left, as you do on paper."
                )
            ),
        ],
    )


def look_inside(state: Learner) -> None:
    settings = state.settings
    signals = adder_columns(settings.first, settings.second)[settings.place]
    state.set(
        scene="adder", adder="full", bit_a=signals["A"], bit_b=signals["B"], bit_c=signals["C"]
    )


def _ripple(settings: XorSettings, columns: list[Signals]) -> Markup:
    overflow = columns[3]["carry"]
    shapes = [
        svg.text(2, 54, f"A = {settings.first}", "start"),
        svg.text(2, 104, f"B = {settings.second}", "start"),
        svg.text(30, 196, _("carry"), "small muted"),
        figures.wires([("M62 236H30V384", overflow)]),
        lamp((30, 384), overflow),
        svg.text(30, 422, 16, "small muted"),
    ]
    for place, signals in enumerate(columns):
        middle, bits = 396 - 98 * place, tuple(signals.items())
        shapes.append(_column(middle, place, bits, place == settings.place, settings.lang))
        for name, letter, x, y in (
            ("first", "A", middle + 14, 54),
            ("second", "B", middle - 14, 104),
        ):
            label = _("Switch {name}", name=f"{letter} {2**place}")
            then = getattr(settings, name) ^ (1 << place)
            shapes.append(switch((x, y), signals[letter], label, name, then))
    return join(shapes)


@cache
def _column(
    middle: int, place: int, bits: tuple[tuple[str, int], ...], chosen: bool, language: str
) -> Markup:
    """A full adder as a box, with a dot for each of its perceptrons."""
    signals = dict(bits)
    runs = [
        (f"M{middle + 14} 54V156", signals["A"]),
        (f"M{middle - 14} 104V156", signals["B"]),
        (f"M{middle} 316V384", signals["sum"]),
    ]
    inside = [
        svg.text(middle, 180, "{A}+{B}+{C}".format(**signals), "result"),
        svg.text(middle, 292, "= {carry}{sum}".format(**signals), "bold result"),
        svg.text(middle - 48, 216, signals["carry"], "bold result"),
    ]
    for index, name in enumerate(FULL_ADDER):
        x, y = middle + 19 * (index % 3 - 1), 217 + 19 * (index // 3)
        inside.append(svg.circle(x, y, 7, "hollow muted thin"))
        inside.append(svg.circle(x, y, 7, "pos result" if signals[name] else "reach"))
    point = pointable("set", _("Column {worth}", worth=2**place), name="place", value=place)
    tone = "pos thick" if signals["carry"] else "muted"
    return svg.group(
        figures.wires(runs),
        svg.rect(
            middle - 33, 156, 66, 160, f"hollow {'focus thick' if chosen else 'muted'}", point, 10
        ),
        svg.group(svg.arrow(middle - 35, 236, middle - 64, 236, tone, 12), cls="result"),
        svg.group(*inside, cls="inert"),
        lamp((middle, 384), signals["sum"]),
        svg.text(middle + 14, 16, 2**place, "small muted"),
        svg.text(middle, 422, 2**place, "small muted"),
    )


@cache
def _grid(language: str) -> Markup:
    sums, columns = _all_sums()
    fifth_bit = "".join(
        "M{:g} {:g}h24v24h-24z".format(*GRID.at(second - 0.5, first - 0.5))
        for first, second in np.argwhere(columns[3]["carry"])
    )
    numbers = (svg.text(*GRID.at(j, i), total, "small") for (i, j), total in np.ndenumerate(sums))
    return svg.group(
        svg.text(226, 11, "B", "bold"),
        svg.text(20, 30, "A", "bold"),
        *(
            svg.text(GRID.x(n), 33, n, "small muted") + svg.text(20, GRID.y(n), n, "small muted")
            for n in range(16)
        ),
        figures.small_frame(GRID),
        svg.group(svg.path(fifth_bit, "shape pos wash"), *numbers, cls="result"),
        GRID.surface(pick_sum, _("Choose a sum")),
    )
