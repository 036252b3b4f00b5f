"""The numbers, names and controls that the scenes share."""

import math

import numpy as np
from markupsafe import Markup

from neuron_lab.draw.markup import fixed, formula, fraction, scientific, short, subscript, toned
from neuron_lab.draw.reveal import html_part
from neuron_lab.lesson.controls import button, control, group
from neuron_lab.lesson.language import N_, _
from nncore.floats import Array
from pages.softmax.maths import naive_softmax, subtract_largest
from pages.softmax.settings import MOST_CLASSES, Learner, SoftmaxSettings, change_classes

PLANS = N_("Stay home"), N_("Cinema"), N_("Picnic")


def class_names(settings: SoftmaxSettings) -> list[str]:
    """Three classes are the plans for the day. Any other outputs only have numbers."""
    quantities = settings.scene == "outputs" and settings.task == "regression"
    return [_(plan) for plan in PLANS] if len(settings.scores) == 3 and not quantities else []


def number(value: float) -> str:
    """At most ten characters, however large or small."""
    if value and math.isfinite(value) and not 1e-3 <= abs(value) < 1e5:
        return scientific(value)
    if 1 < value < 1.0001:  # or the working would read 1 / 1 = 0.99995460
        return short(value, 8)
    return short(value, 4 if abs(value) < 100 else 2)


def probability(y: float, places: int = 4) -> str:
    """In steady decimals, except where they would round it to 0 or 1."""
    if 0 < y < 10 ** (-places / 2 - 1):
        return scientific(y)
    return fixed(y, max(places, 6) if 0.9999 < y < 1 else places)


def exponents(state: Learner) -> tuple[Array, str]:
    """What goes into exp, and its name. The largest is taken off only where exp would fail."""
    settings = state.settings
    a, name = np.divide(settings.scores, settings.temperature), "a"
    if settings.temperature != 1:
        name = "a/T"
    return (subtract_largest(a), f"{name} − max") if abs(a.max()) > 700 else (a, name)


def written_fraction(state: Learner, y: Array) -> Markup:
    k, (a, _name) = state.settings.picked, exponents(state)
    exponentials, total, _y = naive_softmax(a)
    terms = [f"exp({short(value)})" for value in a.tolist()]
    fits = len(" + ".join(terms)) <= (36 if state.narrow else 60)
    shown = terms if fits or len(terms) == 2 else [terms[0], "…", terms[-1]]
    return formula(
        f"y{subscript(k + 1)} = ",
        fraction(terms[k], " + ".join(shown)),
        " = ",
        fraction(number(exponentials[k]), number(total[0])),
        " =\N{NO-BREAK SPACE}",
        toned(probability(y[k], 4 if state.guided else 8), "bold"),
    )


def winners(settings: SoftmaxSettings) -> list[str]:
    """The classes that share the largest score."""
    names, scores = class_names(settings), settings.scores
    best = [k for k, score in enumerate(scores) if score == max(scores)]
    return [names[k] if names else _("Class {k}", k=k + 1) for k in best]


def score_controls(state: Learner) -> list[Markup]:
    count = len(state.settings.scores)
    remove = button(_("Remove a class"), change_classes, disabled=count == 2, name="scores", by=-1)
    add = button(
        _("Add a class"), change_classes, disabled=count == MOST_CLASSES, name="scores", by=1
    )
    classes = group(_("Classes: {count}", count=count), remove, add)
    return [control(state, "scores"), html_part(state, "classes", classes)]
