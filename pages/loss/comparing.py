"""The opening scene: a prediction against its target, and both losses term by term."""

from markupsafe import Markup

from neuron_lab.draw.markup import NOTHING, formula, note, short, tag, toned
from neuron_lab.draw.reveal import told
from neuron_lab.lesson.controls import controls
from neuron_lab.lesson.language import _
from neuron_lab.lesson.own_code import yours
from neuron_lab.lesson.parts import Call, View
from neuron_lab.textbook.loss import cross_entropy_error, exact_cross_entropy
from nncore.losses import cross_entropy, half_squared_error, mean_squared_error
from pages.loss.curves import count_panel, log_panel, losses_panel
from pages.loss.settings import Learner, LossSettings
from pages.loss.table import table_panel


def compare(state: Learner) -> View:
    settings = state.settings
    y, t = settings.prediction, settings.t
    squared, entropy = half_squared_error(y, t), cross_entropy(y, t, settings.added)
    entropy = float(yours(state, "cross_entropy", (y, t), entropy))
    share = short(y[settings.target], 8, figures=6)
    inside = f"({share} + 10⁻⁷)" if settings.guard else f" {share}"
    written_log = formula(f"−Σ t log y = −log{inside} = ", tag("b", short(entropy, 5), cls="bad"))
    return View(
        picture=[
            table_panel(state, y, t) if state.shows("table") else NOTHING,
            count_panel(settings) if told(state, "count") else NOTHING,
            log_panel(settings, entropy) if told(state, "logarithm") else NOTHING,
            losses_panel(state, squared, entropy) if state.shows("curves") else NOTHING,
        ],
        summary=_summary(state, share, squared, entropy),
        working=[
            _written_squares(state, squared) if state.shows("squares") else NOTHING,
            written_log if state.shows("logs") else NOTHING,
            NOTHING if state.guided else note(_remark(settings, float(y[settings.target]))),
        ],
        controls=[
            *controls(state, "target"),
            note(_("The target t is one-hot: 1 for the true digit and 0 for the other nine.")),
            *controls(state, "guard"),
        ],
        more=controls(state, "y"),
        code=as_code(settings),
    )


def as_code(settings: LossSettings) -> Call:
    if settings.guard:
        return Call(cross_entropy_error, (settings.prediction, settings.t))
    return Call(exact_cross_entropy, (settings.prediction, settings.target))


def _summary(state: Learner, share: str, squared: float, entropy: float) -> str:
    settings = state.settings
    if told(state, "logarithm"):
        if share == "0":
            return _("No number of divisions reaches 0, so −log 0 is infinite.")
        power, size = short(-entropy, 2), short(entropy, 2)
        return _("exp({power}) ≈ {y}, so −log {y} ≈ {size}", power=power, y=share, size=size)
    given = _(
        "The true digit {digit} gets probability {share}.", digit=settings.target, share=share
    )
    if not state.shows("logs"):
        return _("{given} The reader answers {answer}.", given=given, answer=settings.answer)
    return _(
        "{given} Squared error: {squared}. Cross-entropy: {entropy}.",
        given=given,
        squared=short(squared, 5),
        entropy=short(entropy, 5),
    )


def _written_squares(state: Learner, squared: float) -> Markup:
    total = short(2 * squared, 5)
    mean = short(mean_squared_error(state.settings.prediction, state.settings.t), 5)
    aside = _("(The mean square is {sum} ÷ 10 = {mean}.)", sum=total, mean=mean)
    return formula(
        f"½ Σ (y − t)² = ½ × {total} = ",
        tag("b", short(squared, 5)),
        "" if state.guided else toned(aside, "muted whole"),
    )


def _remark(settings: LossSettings, share: float) -> str:
    if not settings.sums_to_one:
        return _(
            "Your numbers add up to {sum}, so each is divided by that.",
            sum=short(sum(settings.y), 9),
        )
    if share == 0 and settings.guard:
        return _("With 10⁻⁷ added, the loss can never pass −log 10⁻⁷ = 16.118.")
    if share == 0:
        return _("The true digit was called impossible, and −log 0 is infinite. Try adding 10⁻⁷.")
    return _("Squared error counts every row. Cross-entropy counts only the true digit's.")
