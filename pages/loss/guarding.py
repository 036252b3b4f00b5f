"""Very wrong scores: where the loss with 10⁻⁷ added goes flat, and log-softmax keeps climbing."""

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import NOTHING, brief, column, formula, note, short, table, tag, toned
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook.loss import loss_from_scores
from nncore.activations import softmax
from nncore.losses import cross_entropy, half_squared_error, softmax_cross_entropy
from pages.loss.settings import GUARD, Learner

PLOT = Plane(44, 30, 372, 341, (-20, 100), (-10, 100))
WAYS = (
    (N_("Cross-entropy"), "bad"),
    (N_("With 10⁻⁷ added"), "muted"),
    (N_("Squared error"), "ink"),
)


def losses_at(score: float) -> tuple[float, float, float]:
    """The loss of scores [0, score] with class 0 true, in each of the three ways."""
    a = [0.0, score]
    y = softmax(a)
    return softmax_cross_entropy(a, 0), cross_entropy(y, 0, GUARD), half_squared_error(y, 0)


@changes("score")
def drag_score(state: Learner, x: float, phase: str) -> None:
    if phase == "move":
        state.set(score=round(2 * min(max(x, -20), 100)) / 2)


def guard(state: Learner) -> View:
    score = state.settings.score
    now, further, y = losses_at(score), losses_at(score + 1), softmax([0.0, score])
    exact, guarded, squared = now
    height = 0 if state.settings.cover else exact
    plot = svg.panel(
        436,
        424,
        _curves(),
        svg.line(*PLOT.at(score, 0), *PLOT.at(score, height), "focus thin"),
        svg.circle(*PLOT.at(score, guarded), 6, "hollow muted result"),
        svg.circle(*PLOT.at(score, squared), 6, "hollow ink result"),
        PLOT.handle(score, height, drag_score, _("The wrong class's score a₁"), nudge=0.5),
        label=_("The loss against the wrong class's score"),
    )
    classes = table(
        ["", _("Class 0 (true)"), _("Class 1")],
        [
            [_("Score a"), 0, short(score)],
            ["y = softmax(a)", *(toned(short(share), "result") for share in y)],
            [_("Target t"), 1, 0],
        ],
    )
    losses = table(
        ["", _("Loss L"), _("Rise if a₁ grows by 1")],
        [
            [
                toned(_(name), tone),
                *(toned(n, "result") for n in (short(loss, 3), brief(then - loss, 3))),
            ]
            for (name, tone), loss, then in zip(WAYS, now, further, strict=True)
        ],
    )
    summary = _("Here, adding 10⁻⁷ makes almost no difference.")
    if exact - guarded > 0.01:
        summary = _(
            "The true loss is {exact}. With 10⁻⁷ added, it can never show more than {most}.",
            exact=short(exact, 3),
            most=short(-np.log(GUARD), 3),
        )
    tables = column(classes, losses, width=400, cls="steady")
    power = tag("sup", short(score))
    return View(
        picture=[plot, tables if state.shows("tables") else NOTHING],
        summary=summary,
        working=[
            formula(
                _("Log-softmax: "),
                Markup("−log y₀ = log(e<sup>0</sup> + e{}) − 0 = ").format(power),
                tag("b", short(exact, 3), cls="bad"),
            ),
            formula(
                _("With 10⁻⁷ added: "),
                f"−log({short(y[0], 10, figures=4)} + 10⁻⁷) = ",
                tag("b", short(guarded, 3), cls="muted"),
            ),
        ],
        controls=[
            *controls(state, "score"),
            note(_("Some books add 10⁻⁷ to y, so that log never meets 0.")),
            note(_("Log-softmax finds log y straight from the scores, so nothing need be added.")),
            note(_("A flat loss cannot tell a network which way is better.")),
        ],
        code=Call(loss_from_scores, (np.array([0.0, score]), 0)),
    )


@shared_cache()
def _curves() -> Markup:
    scores = [-20, *range(-4, 5), *range(12, 21), 100]  # elsewhere all three run straight
    exact, guarded, squared = np.transpose([losses_at(score) for score in scores])
    return PLOT.axes(_("The wrong class's score a₁"), _("Loss L")) + svg.group(
        PLOT.curve(scores, squared, "ink dashed"),
        PLOT.curve(scores, guarded, "muted thick"),
        PLOT.curve(scores, exact, "bad thick"),
        svg.text(*PLOT.at(66, 76), _("Cross-entropy"), "bad end halo"),
        svg.text(*PLOT.at(98, 21), _("With 10⁻⁷ added"), "muted end halo"),
        svg.text(*PLOT.at(98, 6), _("Squared error"), "end halo"),
        cls="result",
    )
