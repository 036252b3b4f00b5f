"""Each node's rule, in words and as Python. nncore.graph does the arithmetic."""

from typing import NamedTuple

from neuron_lab.lesson.language import N_


class Rule(NamedTuple):
    """In the templates, a and b are the node's inputs, y its value and s the slope that arrives."""

    sign: str
    written: str
    words: str
    forward: str
    backward: tuple[str, ...]


RULES = {
    "+": Rule(
        "+", "{a} + {b}", N_("+ passes the slope on unchanged."), "{a} + {b}", ("{s}", "{s}")
    ),
    "-": Rule(
        "−",
        "{a} − {b}",
        N_("− passes the slope on, with its sign changed for the lower input."),
        "{a} - {b}",
        ("{s}", "-{s}"),
    ),
    "*": Rule(
        "×",
        "{a} × {b}",
        N_("× multiplies the slope by the other input."),
        "{a} * {b}",
        ("{s} * {b}", "{s} * {a}"),
    ),
    "/": Rule(
        "÷",
        "{a} ÷ {b}",
        N_("a ÷ b multiplies the slope by 1/b for a, and by −a/b² for b."),
        "{a} / {b}",
        ("{s} / {b}", "-{s} * {y} / {b}"),
    ),
    "**": Rule(
        "^",
        "{a}^{b}",
        N_("aᵇ multiplies the slope by b·aᵇ⁻¹ for a, and by aᵇ·log(a) for b."),
        "{a} ** {b}",
        ("{s} * {b} * {a} ** ({b} - 1)", "{s} * {y} * np.log({a} or 1)"),
    ),
    "neg": Rule("−", "−{a}", N_("A minus sign changes the slope's sign."), "-{a}", ("-{s}",)),
    "exp": Rule(
        "exp",
        "exp({a})",
        N_("exp multiplies the slope by its own value."),
        "np.exp({a})",
        ("{s} * {y}",),
    ),
    "log": Rule(
        "log", "log({a})", N_("log divides the slope by its input."), "np.log({a})", ("{s} / {a}",)
    ),
    "relu": Rule(
        "ReLU",
        "ReLU({a})",
        N_("ReLU passes the slope on only if its input is above 0."),
        "relu({a})",
        ("{s} if {a} > 0 else 0",),
    ),
    "sigmoid": Rule(
        "σ",
        "sigmoid({a})",
        N_("The sigmoid σ multiplies the slope by y(1 − y), where y is its value."),
        "sigmoid({a})",
        ("{s} * {y} * (1 - {y})",),
    ),
    "tanh": Rule(
        "tanh",
        "tanh({a})",
        N_("tanh multiplies the slope by 1 − y², where y is its value."),
        "np.tanh({a})",
        ("{s} * (1 - {y} ** 2)",),
    ),
}
