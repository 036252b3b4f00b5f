"""A neuron opened up into its sum and its activation, and that activation written out."""

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import factor, formula, short, toned
from neuron_lab.draw.network import neuron
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.language import _
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES
from nncore.activations import LEAK, sigmoid
from pages.activations.curves import BOUNDED, graph

# Each h with a blank for the sum, which is filled once with a letter and once with a number.
RULES = {
    "sigmoid": "1 / (1 + exp(−{a}))",
    "relu": "max({a}, 0)",
    "tanh": "tanh {a}",
    "leaky_relu": f"max({{a}}, {LEAK} × {{a}})",
}


def opened_neuron(name: str, a: float, y: float, top: float) -> Markup:
    """Fills 320 × 150, from `top` down."""
    return svg.group(
        _body(name, top),
        neuron((50, top + 86), _brief(a), a, radius=32),
        neuron((270, top + 86), _brief(y), y, radius=32, cls="muted result"),
    )


def _brief(value: float) -> str:
    return short(value, 3 if 0.01 <= abs(value) < 100 else 1)


@shared_cache()
def _body(name: str, top: float) -> Markup:
    icon = Plane(128, top + 60, 64, 52, (-4, 4), BOUNDED.get(name, (-4, 4)))
    return svg.group(
        svg.rect(4, top + 12, 312, 124, "card", corner=30),
        svg.arrow(82, top + 86, 120, top + 86, "muted"),
        svg.arrow(198, top + 86, 236, top + 86, "muted"),
        svg.rect(122, top + 54, 76, 64, "muted hollow", corner=8),
        graph(icon, name, "pos"),
        svg.text(50, top + 34, _("sum a"), "small"),
        svg.text(160, top + 34, _(ACTIVATION_NAMES[name]), "small"),
        svg.text(270, top + 34, _("output y"), "small"),
    )


def written_value(name: str, a: float, y: float) -> Markup:
    result = toned(short(y), "bold")
    if name == "step":
        return formula(f"a = {short(a)} {'>' if y else '≤'} 0", _(", so "), "y = h(a) = ", result)
    blanks = ("a", short(a) if name == "relu" else factor(a))
    steps = ["a"] if name == "identity" else [RULES[name].format(a=blank) for blank in blanks]
    return formula("y = h(a) = ", " = ".join(steps), " = ", result)


def written_slope(name: str, a: float, y: float, slope: float) -> Markup:
    result = toned(short(slope), "bold focus")
    # Near 1, y is rounded too coarsely to give 1 − y, so that is written as a number of its own.
    if name == "sigmoid":
        rest = f"(1 − {short(y)})" if y < 0.99 else factor(float(sigmoid(-a)))
        return formula(f"h′(a) = y × (1 − y) = {factor(y)} × {rest} = ", result)
    if name == "tanh":
        apart = "(1 − y) × (1 + y) = " + " × ".join(map(factor, 2 * sigmoid([-2 * a, 2 * a])))
        terms = f"1 − {factor(y)}²" if abs(y) < 0.99 else apart
        return formula(f"h′(a) = 1 − y² = {terms} = ", result)
    side = f"a {'>' if a > 0 else '≤'} 0" + _(", so ") if "relu" in name else ""
    return formula(side, "h′(a) = ", result)
