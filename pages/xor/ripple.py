"""Four full adders in a row, beside the table of all 256 sums that they work out."""

from functools import cache

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, formula, join, note
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, controls
from neuron_lab.lesson.gestures import pointable
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook.xor import add
from nncore.floats import Array
from pages.xor import figures
from pages.xor.adders import Signals
from pages.xor.figures import lamp, switch
from pages.xor.maths import FULL_ADDER, ripple_add
from pages.xor.settings import Learner, XorSettings, all_of, differing

GRID = Plane(34, 46, 384, 384, (-0.5, 15.5), (15.5, -0.5))


@changes(all_of("first", "second"))
def pick_sum(state: Learner, x: float, y: float) -> None:
    state.set_unlocked(first=min(max(round(y), 0), 15), second=min(max(round(x), 0), 15))


@cache
def _all_sums() -> tuple[Array, list[dict[str, Array]]]:
    return ripple_add(*np.indices((16, 16)))


def adder_columns(first: int, second: int) -> list[Signals]:
    columns = _all_sums()[1]
    return [{name: int(bits[first, second]) for name, bits in each.items()} for each in columns]


def four_bits(state: Learner) -> View:
    settings = state.settings
    first, second, sums = settings.first, settings.second, _all_sums()[0]
    columns, total = adder_columns(first, second), int(sums[first, second])
    shown = columns[settings.place]
    arithmetic = _(
        "The {worth}s column: {A} + {B} + carry {C} = {carry}{sum} in binary. Write {sum}, carry {carry}.",
        worth=2**settings.place,
        **shown,
    )
    right = int((sums == np.indices((16, 16)).sum(axis=0)).sum())
    x, y = GRID.at(second, first)
    grid = _grid(), svg.rect(x - 13, y - 13, 26, 26, "focus outline thick inert", corner=6)
    binary = f"{first:04b} + {second:04b} = {total:05b}"
    check = _(
        "These {count} perceptrons filled in the table: {right} of 256 sums are right.",
        count=len(columns) * len(FULL_ADDER),
        right=right,
    )
    return View(
        picture=[
            svg.panel(440, 440, _ripple(state, columns), label=_("The 4-bit adder")),
            svg.panel(430, 440, *grid, label=_("All 256 sums")) if state.shows("grid") else NOTHING,
        ],
        summary=_(
            "{first} + {second} = {total}, or in binary {binary}.",
            first=first,
            second=second,
            total=total,
            binary=binary,
        ),
        working=[formula(arithmetic), note(check)],
        controls=[
            *controls(state, "first", "second"),
            button(_("Look inside the {worth}s column", worth=2**settings.place), look_inside),
            note(
                _(
                    "Each box is a full adder, and each dot a perceptron. It passes its carry to the left, as you do on paper."
                )
            ),
            note(_("The shaded sums need the fifth lamp, which is worth 16.")),
        ],
        code=Call(add, (first, second)),
    )


def _inside(settings: XorSettings) -> dict[str, object]:
    signals = adder_columns(settings.first, settings.second)[settings.place]
    bits = {f"bit_{name.lower()}": signals[name] for name in "ABC"}
    return {"scene": "adder", "adder": "full", **bits}


@changes(lambda settings, _args: differing(settings, _inside(settings)))
def look_inside(state: Learner) -> None:
    state.set(**_inside(state.settings))


def _ripple(state: Learner, columns: list[Signals]) -> Markup:
    settings, overflow = state.settings, columns[3]["carry"]
    shapes = [
        svg.text(2, 54, f"A = {settings.first}", "start"),
        svg.text(2, 104, f"B = {settings.second}", "start"),
        svg.text(30, 196, _("carry"), "small muted"),
        figures.lit_wires([("M62 236H30V384", overflow)]),
        lamp((30, 384), overflow),
        svg.text(30, 422, 16, "small muted"),
    ]
    for place, signals in enumerate(columns):
        middle, bits = 396 - 98 * place, tuple(signals.items())
        shapes.append(
            _column(middle, place, bits, place == settings.place and state.shows("working"))
        )
        for name, letter, x, y in ("first", "A", 14, 54), ("second", "B", -14, 104):
            label = _("Switch {name}, worth {worth}", name=letter, worth=2**place)
            then = getattr(settings, name) ^ (1 << place)
            shapes.append(switch(settings, (middle + x, y), signals[letter], label, name, then))
    return join(shapes)


@shared_cache()
def _column(middle: int, place: int, bits: tuple[tuple[str, int], ...], chosen: bool) -> Markup:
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
    point = pointable("set", _("The {worth}s column", worth=2**place), name="place", value=place)
    tone = "pos thick" if signals["carry"] else "muted"
    return svg.group(
        figures.lit_wires(runs),
        svg.rect(
            middle - 33, 156, 66, 160, f"hollow {'focus thick' if chosen else 'muted'}", point, 10
        ),
        svg.group(svg.arrow(middle - 35, 236, middle - 64, 236, tone, 12), cls="result"),
        svg.group(*inside, cls="inert"),
        lamp((middle, 384), signals["sum"]),
        svg.text(middle + 14, 16, 2**place, "small muted"),
        svg.text(middle, 422, 2**place, "small muted"),
    )


@shared_cache()
def _grid() -> Markup:
    sums, columns = _all_sums()
    fifth_bit = "".join(
        "M{:g} {:g}h24v24h-24z".format(*GRID.at(second - 0.5, first - 0.5))
        for first, second in np.argwhere(columns[3]["carry"])
    )
    numbers = (svg.text(*GRID.at(j, i), total, "small") for (i, j), total in np.ndenumerate(sums))
    return svg.group(
        svg.text(226, 11, "B", "bold"),
        svg.text(20, 30, "A", "bold"),
        *(svg.text(GRID.x(n), 33, n, "small muted") for n in range(16)),
        *(svg.text(20, GRID.y(n), n, "small muted") for n in range(16)),
        figures.small_frame(GRID),
        svg.group(svg.path(fifth_bit, "shape pos wash"), *numbers, cls="result"),
        GRID.surface(pick_sum, _("Choose a sum")),
    )
