"""The formula as written beside the stable one, with a knob that pushes them out of range."""

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import (
    NOTHING,
    column,
    fixed,
    formula,
    fraction,
    join,
    matrix,
    note,
    row,
    short,
    subscript,
    tag,
)
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, controls, group
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook import softmax as textbook
from nncore.activations import softmax
from nncore.floats import Array
from pages.softmax.figures import number, probability
from pages.softmax.maths import SoftmaxSteps, exp_limits, naive_softmax, subtract_largest
from pages.softmax.settings import EXAMPLES, SHIFT_REACH, Learner, drag_shift, load_example

VERDICTS = {
    "": N_("Both formulas agree. Adding the same number to every score changes nothing."),
    "overflow": N_("Overflow: exp gave ∞, and ∞ / ∞ is NaN, “not a number”."),
    "sum": N_("Overflow: each exponential fits, but their sum is ∞, so every y becomes 0."),
    "underflow": N_("Underflow: every exp rounded to 0, and 0 / 0 is NaN, “not a number”."),
    "rounding": N_("The exponentials are so tiny that they lose digits, and the naive y drifts."),
}


def fault(scores: Array) -> str:
    """What goes wrong with the naive formula, if anything: a key of VERDICTS."""
    exponentials, total, y = naive_softmax(scores)
    if np.isinf(total[0]):
        return "overflow" if np.isinf(exponentials).any() else "sum"
    if total[0] == 0:
        return "underflow"
    agree = np.allclose(y, softmax(scores), rtol=1e-4, atol=np.finfo(y.dtype).tiny)
    return "" if agree else "rounding"


def breaking(state: Learner) -> View:
    settings, a = state.settings, state.settings.shifted
    lowered, problem, k = subtract_largest(a), fault(a), int(a.argmax())
    naive, stable = naive_softmax(a), naive_softmax(lowered)._replace(y=softmax(a))
    gap = min(36, max(27, 108 / len(a))) if state.narrow else min(70, 210 / len(a))
    tables = []
    if state.shows("naive"):
        tables.append(
            _table(_("Naive: the formula as written"), "a + c", a, naive, gap, bool(problem))
        )
    if state.shows("stable"):
        title = _("Stable: take off the largest")
        tables.append(_table(title, "a − max a", lowered, stable, gap, False))
    if state.narrow or len(tables) < 2:
        height = 96 + gap * len(a)
        picture = [svg.panel(400, height, table, label=_("The steps")) for table in tables]
        picture = [column(_number_line(state, 400), *picture, cls="single")]
    else:
        right = svg.group(tables[1], attrs=' transform="translate(480 0)"')
        both = svg.panel(880, 314, tables[0], right, label=_("The steps"))
        picture = [column(_number_line(state, 880), both, width=880, cls="breaking")]
    alone = not problem and not state.shows("stable")
    return View(
        picture=picture,
        summary=_("The probabilities are still right.") if alone else _(VERDICTS[problem]),
        working=[
            row(_division(_("naive"), naive, k), _division(_("stable"), stable, k), cls="pair"),
            note(
                _("float32 keeps only about 7 digits of a + c, so the last decimals of y wander.")
                if settings.precision == "float32" and not problem
                else _("The stable sum holds exp(0) = 1 and nothing larger, so it is never 0 or ∞.")
            ),
        ],
        controls=[
            *controls(state, "shift", "precision", "scores"),
            NOTHING if state.guided or "scores" in settings.hidden_names else _examples(),
        ],
        below=_batch(state),
        code=Call(textbook.naive_softmax, (a,)),
    )


def _division(name: str, steps: SoftmaxSteps, k: int) -> Markup:
    quotient = fraction(number(float(steps.exponentials[k])), number(float(steps.total[0])))
    return formula(f"{name} y{subscript(k + 1)} = ", quotient, f" = {fixed(float(steps.y[k]), 8)}")


def _batch(state: Learner) -> list[Markup]:
    """The scores before and after adding c, as two rows of one array."""
    settings = state.settings
    batch = np.array([settings.scores, settings.shifted], dtype=settings.precision)
    given = matrix([[short(a) for a in scores] for scores in batch.tolist()])
    found = matrix([[probability(y) for y in ys] for ys in softmax(batch).tolist()], cls="result")
    words = _(
        "A batch holds one example in each row: here a and a + c. Each row has its own maximum and its own sum."
    )
    return [
        note(words),
        tag("div", row("softmax", given, row("=", found)), cls="batch", tabindex=0),
    ]


@shared_cache()
def _examples() -> Markup:
    names = [", ".join(map(short, scores)) for scores in EXAMPLES]
    return group(_("Examples"), *(button(n, load_example, index=i) for i, n in enumerate(names)))


def _number_line(state: Learner, width: int) -> Markup:
    settings = state.settings
    plane = Plane(16, 30, width - 32, 44, (-SHIFT_REACH, SHIFT_REACH), (-1, 3))
    largest = max(settings.scores) + settings.shift
    x = min(max(plane.x(largest), 140), width - 140)
    words = _("c = {c}, largest score {a}", c=short(settings.shift), a=short(largest))
    label = _("Move all the scores together")
    return svg.panel(
        width,
        104,
        _zones(plane, settings.precision),
        svg.text(x, 14, words, "focus bold"),
        plane.handle(largest, 0, drag_shift, label, axis="x", nudge=10),
        label=_("The scores that exp can take"),
    )


@shared_cache()
def _zones(plane: Plane, precision: str) -> Markup:
    low, high = exp_limits(precision)
    left, start, end, right = (plane.x(v) for v in (plane.xs[0], low, high, plane.xs[1]))
    top, height, under = plane.top, plane.height, plane.top + plane.height + 14
    return join(
        [
            svg.rect(left, top, start - left, height, "bad wash"),
            svg.rect(start, top, end - start, height, "good wash"),
            svg.rect(end, top, right - end, height, "bad wash"),
            svg.path(f"M{start:.1f} {top}V{under - 10}M{end:.1f} {top}V{under - 10}", "line bad"),
            svg.line(left, plane.y(0), right, plane.y(0), "axis"),
            svg.text(start - 4, under, fixed(low), "end small muted"),
            svg.text(plane.x(0), under, "0", "small muted"),
            svg.text(end + 4, under, fixed(high), "start small muted"),
            svg.text(left + 3, top + 11, "exp = 0", "start small bad"),
            svg.text(right - 3, top + 11, "exp = ∞", "end small bad"),
        ]
    )


def _table(title: str, name: str, a: Array, steps: SoftmaxSteps, gap: float, wrong: bool) -> Markup:
    """Fills 400 across."""
    tone, bottom = "bad" if wrong else "good", 62 + gap * len(a)
    thickness = min(0.6 * gap, 32)
    heads = zip((84, 200, 350), (name, "exp", "y"), strict=True)
    given = [svg.text(200, 14, title, "bold"), *(svg.text(x, 46, h, "muted end") for x, h in heads)]
    found = [
        svg.text(386, 46, "✗" if wrong else "✓", f"bold {tone}"),
        svg.text(200, bottom + 20, number(float(steps.total[0])), "end bold"),
        svg.text(392, bottom + 20, fixed(float(steps.y.sum()), 4), f"end bold {tone}"),
    ]
    rows = zip(a.tolist(), steps.exponentials.tolist(), steps.y.tolist(), strict=True)
    for k, (score, exponential, y) in enumerate(rows):
        middle, words = 62 + gap * (k + 0.5), short(score)
        given.append(svg.text(84, middle, words, "end small" if len(words) > 8 else "end"))
        found += [
            svg.text(200, middle, number(exponential), "end"),
            svg.rect(218, middle - thickness / 2, 100 * y if y > 0 else 0, thickness, "pos"),
            svg.text(392, middle, probability(y), "end bold bad" if wrong else "end"),
        ]
    return join(
        [
            svg.rect(0, 60, 400, bottom - 56, "card", corner=6),
            svg.text(84, bottom + 20, _("sum"), "end muted"),
            *given,
            svg.group(*found, cls="result"),
        ]
    )
