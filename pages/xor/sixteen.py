"""All 16 gates with two inputs. A search finds which of them one neuron can be."""

from functools import cache

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.boundary import Line, regions
from neuron_lab.draw.knobs import line_of
from neuron_lab.draw.markup import factor, formula, join, note, short
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.gestures import clickable
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.parts import View
from nncore.perceptron import GATE_INPUTS
from nncore.separability import best_neuron
from pages.xor import figures
from pages.xor.figures import PLANE, ROWS, SPAN
from pages.xor.maths import XOR_LAYERS
from pages.xor.settings import Learner, XorSettings

# Gate n answers the four binary digits of n to the inputs 00, 01, 10 and 11.
NAMES = (
    N_("always 0"),
    N_("AND"),
    "x₁ > x₂",
    "x₁",
    "x₁ < x₂",
    "x₂",
    N_("XOR"),
    N_("OR"),
    N_("NOR"),
    N_("XNOR"),
    N_("NOT x₂"),
    "x₁ ≥ x₂",
    N_("NOT x₁"),
    "x₁ ≤ x₂",
    N_("NAND"),
    N_("always 1"),
)


def truth_table(number: int) -> tuple[int, ...]:
    return tuple(map(int, f"{number:04b}"))


@cache
def solution(number: int) -> tuple[Line, ...]:
    """One neuron if the search finds one, or else two hidden neurons and an output."""
    neuron, right = best_neuron(truth_table(number))
    if right == 4:
        return (line_of(neuron),)
    output, _right = best_neuron(truth_table(number), XOR_LAYERS.hidden(GATE_INPUTS))
    return tuple(map(line_of, XOR_LAYERS._replace(output=output)))


def sixteen(state: Learner) -> View:
    number, settings = state.settings.table, state.settings
    lines, name = solution(number), _(NAMES[number])
    single = sum(len(solution(each)) == 1 for each in range(16))
    if len(lines) == 1:
        verdict = _(
            "“{gate}” takes one neuron, as {count} of the 16 gates do.", gate=name, count=single
        )
        working = [_rule("y", lines[0], "x")]
        if lines[0][:2] == (0, 0):
            working.append(note(_("It needs no line: both weights are 0, and the bias decides.")))
    else:
        verdict = _(
            "“{gate}” needs a hidden layer. Only {count} of the 16 gates do.",
            gate=name,
            count=16 - single,
        )
        working = list(map(_rule, figures.NEURON_NAMES, lines, "xxs", strict=True))
    counting = _("There are 4 inputs and 2 answers for each, so there are 2⁴ = 16 gates.")
    searching = _(
        "The search tries every way in which a line can split the corners. A cross means that none fits."
    )
    return View(
        picture=[_large(settings), _gallery(number, "table" in settings.hidden_names)],
        summary=verdict,
        working=working,
        controls=[note(counting), note(searching)],
    )


def _rule(name: str, line: Line, reads: str) -> Markup:
    w1, w2, b = line
    total = f"{short(w1)} {reads}₁ + {factor(w2)} {reads}₂ + {factor(b)}"
    return formula(_("{name} = 1 when {sum} > 0", name=name, sum=total))


def _large(settings: XorSettings) -> Markup:
    number, lines = settings.table, solution(settings.table)
    if len(lines) == 1:
        found = regions(PLANE, lines[0])
    else:
        edges = (PLANE.boundary(*line, "muted thick") for line in lines[:2])
        found = figures.network_regions(PLANE, lines, "gate") + join(edges)
    shapes = [PLANE.axes("x₁", "x₂", 1, 1), svg.group(found, cls="result")]
    shapes.append(svg.text(232, 11, _(NAMES[number]), "bold"))
    for row, ((x1, x2), bit) in enumerate(zip(ROWS, truth_table(number), strict=True)):
        label = _("Flip the answer for ({x1}, {x2})", x1=x1, x2=x2)
        flip = figures.setter(settings, label, "table", number ^ (8 >> row))
        shapes += [
            PLANE.points((x1, x2), bit, 16),
            svg.text(*PLANE.at(x1, x2), bit, "paper bold"),
            svg.circle(
                *PLANE.at(x1, x2), 26, "reach" if "table" in settings.barred else "focus wash", flip
            ),
        ]
    return svg.panel(430, 440, *shapes, label=_("The chosen gate"))


@shared_cache()
def _gallery(chosen: int, hidden: bool) -> Markup:
    shapes = []
    for number, name in enumerate(NAMES):
        left, top = 3 + 107 * (number % 4), 2 + 109 * (number // 4)
        plane, lines = Plane(left + 13, top + 6, 76, 76, SPAN, SPAN), solution(number)
        if len(lines) == 1:
            found = regions(plane, lines[0])
        else:
            found = svg.text(*plane.at(0.5, 0.5), "✗", "bad large")
            found += svg.rect(plane.left, plane.top, 76, 76, "outline bad")
        pick = "" if hidden else clickable("set", _(name), name="table", value=number)
        shapes += [
            figures.small_frame(plane),
            svg.group(found, cls="result slim"),
            figures.corner_dots(plane, truth_table(number), 6),
            svg.text(left + 51, top + 94, _(name), "small"),
            svg.rect(
                left, top, 102, 106, "focus outline" if number == chosen else "reach", pick, 8
            ),
        ]
    return svg.panel(430, 440, *shapes, label=_("All 16 gates"))
