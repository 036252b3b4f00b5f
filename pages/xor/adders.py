"""Adders made only of perceptrons: the half adder and the full adder."""

from collections.abc import Mapping

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.knobs import line_of
from neuron_lab.draw.markup import note
from neuron_lab.draw.network import neuron
from neuron_lab.draw.plane import Point
from neuron_lab.lesson.controls import control
from neuron_lab.lesson.gestures import pointable
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook.xor import full_adder, half_adder
from nncore.perceptron import GATE_NEURONS
from pages.xor import figures
from pages.xor.figures import curve, lamp, switch
from pages.xor.maths import FULL_ADDER, HALF_ADDER, Wiring, run_circuit
from pages.xor.settings import GATE_NAMES, Learner, XorSettings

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
XOR_GROUPS = {
    "half": [("not_both", "either", "sum")],
    "full": [("not_both", "either", "odd"), ("not_both_2", "either_2", "sum")],
}
OUTPUTS = {"sum": N_("digit"), "carry": N_("carry")}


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
        remark = _(
            "A half adder adds two bits. The digit to write, or sum bit, is XOR, and its carry is AND."
        )
    else:
        remark = _(
            "A full adder also adds the carry C from the digit before: two half adders and an OR."
        )
    return View(
        picture=[_adder_panel(settings, signals, part * state.shows("working"), state.narrow)],
        summary=_(
            "{terms} = {carry}{sum} in binary: write {sum}, carry {carry}.",
            terms=" + ".join(map(str, inputs.values())),
            carry=signals["carry"],
            sum=signals["sum"],
        ),
        working=[figures.neuron_sum(_(GATE_NAMES[gate]), line, reads)],
        controls=[control(state, "adder"), note(remark)],
        code=Call(full_adder if "C" in inputs else half_adder, (*inputs.values(),)),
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


def _adder_panel(settings: XorSettings, signals: Signals, part: str, narrow: bool) -> Markup:
    down = narrow and settings.adder == "full"  # only the half adder fits across a phone
    size = (400, 615) if down else (430, 320) if narrow else (830, 425)

    def at(along: float, across: float) -> Point:
        if down:
            return 34 + 330 * across, 56 + 500 * along
        if narrow:
            return 54 + 344 * along, 22 + 250 * across
        return 60 + 720 * along, 50 + 330 * across

    wiring, layout = CIRCUITS[settings.adder]
    places = {name: at(*place) for name, place in layout.items()}
    lamps = {name: at(1, layout[name][1]) for name in OUTPUTS}
    shapes = []
    for group in XOR_GROUPS[settings.adder]:
        corners = np.array([places[name] for name in group])
        (x0, y0), (x1, y1) = corners.min(axis=0) - 44, corners.max(axis=0) + 44
        title = (x1 - 8, y1 - 16) if down else (x1 - 10, y0 + 18)
        shapes += [
            svg.rect(x0, y0, x1 - x0, y1 - y0, "card", corner=16),
            svg.text(*title, _("XOR"), "muted bold end small"),
        ]
    runs = _runs(wiring, places, signals, down)
    runs += [(curve(places[name], end), signals[name]) for name, end in lamps.items()]
    shapes.append(figures.lit_wires(runs))
    for name, (x, y) in places.items():
        bit = signals[name]
        if name in wiring:
            words = _(GATE_NAMES[wiring[name][0]])
            point = pointable("set", words, name="part", value=name)
            shapes += [
                svg.circle(x, y, 38, "focus outline thick" if name == part else "reach"),
                neuron((x, y), "", 0, 33, attrs=point),
                svg.group(svg.circle(x, y, 32, "pos wash" if bit else "reach"), cls="inert result"),
                svg.text(x, y - 8, words, "small bold"),
                svg.text(x, y + 13, bit, f"bold result c{bit}"),
            ]
        else:
            label = _("Switch {name}", name=name)
            shapes.append(switch(settings, (x, y), bit, label, f"bit_{name.lower()}", 1 - bit, 24))
            shapes.append(svg.text(*((x, y - 40) if down else (x - 42, y)), name, "bold"))
    for name, (x, y) in lamps.items():
        shapes += [lamp((x, y), signals[name], 24), svg.text(x, y + 42, _(OUTPUTS[name]))]
    return svg.panel(*size, *shapes, label=_("The adder"))
