"""A neuron opened up into its sum and its activation, and that activation written out."""

from functools import cache

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import factor, formula, join, short, toned
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.wiring import neuron
from neuron_lab.lesson.language import _
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES
from nncore.activations import LEAK, sigmoid
from pages.activations.curves import BOUNDED, graph

# h and h′, with blanks for the sum and the output: filled once with letters and once with numbers.
RULES = {
    "sigmoid": ("1 / (1 + exp(−{a}))", "{y} × (1 − {y})"),
    "relu": ("max({a}, 0)", ""),
    "identity": ("{a}", ""),
    "tanh": ("tanh {a}", "1 − {y}²"),
    "leaky_relu": (f"max({{a}}, {LEAK} × {{a}})", ""),
}


def opened_neuron(name: str, a: float, y: float, top: float) -> Markup:
    """Fills 320 × 150, from `top` down."""
    return join(
        [
            _body(name, top),
            svg.text(160, top + 34, _(ACTIVATION_NAMES[name]), "small"),
            svg.text(50, top + 34, _("sum a"), "small"),
            svg.text(270, top + 34, _("output y"), "small"),
            neuron((50, top + 86), _brief(a), a, radius=32),
            neuron((270, top + 86), _brief(y), y, radius=32, cls="muted result"),
        ]
    )


def _brief(value: float) -> str:
    return short(value, 3 if 0.01 <= abs(value) < 100 else 1)


@cache
def _body(name: str, top: float) -> Markup:
    icon = Plane(128, top + 60, 64, 52, (-4, 4), BOUNDED.get(name, (-4, 4)))
    return svg.group(
        svg.rect(4, top + 12, 312, 124, "card", corner=30),
        svg.arrow(82, top + 86, 120, top + 86, "muted"),
        svg.arrow(198, top + 86, 236, top + 86, "muted"),
        svg.rect(122, top + 54, 76, 64, "muted hollow", corner=8),
        graph(icon, name, "pos"),
    )


def written_value(name: str, a: float, y: float) -> Markup:
    result = toned(short(y), "bold")
    if name == "step":
        return formula(f"a = {short(a)} {'>' if y else '≤'} 0", _(", so "), "y = h(a) = ", result)
    rule = RULES[name][0]
    steps = rule.format(a="a"), rule.format(a=short(a) if name == "relu" else factor(a))
    return formula(
        "y = h(a) = ", " = ".join(steps[: 1 if name == "identity" else 2]), " = ", result
    )


def written_slope(name: str, a: float, y: float, slope: float) -> Markup:
    result = toned(short(slope), "bold focus")
    # Near 1, y is rounded too coarsely to give 1 − y, so that is written as a number of its own.
    if name == "sigmoid" and y > 0.99:
        return formula(
            f"h′(a) = y × (1 − y) = {short(y)} × {factor(float(sigmoid(-a)))} = ", result
        )
    if name == "tanh" and abs(y) > 0.99:
        terms = " × ".join(map(factor, (2 * sigmoid([-2 * a, 2 * a])).tolist()))
        return formula(f"h′(a) = 1 − y² = (1 − y) × (1 + y) = {terms} = ", result)
    if rule := RULES.get(name, ("", ""))[1]:
        return formula(f"h′(a) = {rule.format(y='y')} = {rule.format(y=factor(y))} = ", result)
    if name in ("relu", "leaky_relu"):
        return formula(f"a {'>' if a > 0 else '≤'} 0", _(", so "), "h′(a) = ", result)
    return formula("h′(a) = ", result)
