"""Mini-batches drawn at random, and their mean losses around the whole set's."""

import math
from functools import lru_cache

import numpy as np
from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.gallery import Gallery
from neuron_lab.draw.markup import NOTHING, brief, formula, note, short, tag
from neuron_lab.draw.plane import Plane
from neuron_lab.draw.powers import power_axis
from neuron_lab.draw.reveal import html_part
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, controls, play_button
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.parts import Call, Repeat, View
from neuron_lab.runs.background import POLL_MILLISECONDS
from neuron_lab.textbook.loss import mean_loss
from nncore.floats import Array
from pages.loss.draws import DRAWS, Draws
from pages.loss.maths import standard_error
from pages.loss.settings import MOST_DRAWS, WHOLE_SET, Learner, LossSettings

CEILING = 2.5  # larger losses are drawn at this height
PLOT = Plane(56, 30, 352, 340, (0, 4), (0, CEILING))
GALLERY = Gallery(10, 54, 5, 4, 64, gap=22)
OTHER_SIZES = np.array([1, 3, 10, 30, 100, 300, 1000, 3000, WHOLE_SET])
# Each draw's dot stands a little to one side, so that dots can be told apart.
SIDESTEPS = np.random.default_rng(0).uniform(-0.08, 0.08, MOST_DRAWS)


def prepare_draws(state: Learner) -> None:
    DRAWS.start()


@changes("batch")
def drag_batch(state: Learner, x: float, phase: str) -> None:
    if phase == "move":
        state.set(batch=round(10 ** min(max(x, 0), 4)))


@changes("draws")
def draw_next(state: Learner) -> None:
    draws = min(state.settings.draws + 1, MOST_DRAWS)
    state.set(draws=draws, playing=state.settings.playing and draws < MOST_DRAWS)


@changes("draws")
def draw_back(state: Learner) -> None:
    state.set(draws=max(state.settings.draws - 1, 1), playing=False)


@changes("draws")
def play_draws(state: Learner) -> None:
    draws = state.settings.draws
    state.set(draws=draws if draws < MOST_DRAWS else 1, playing=not state.settings.playing)


@lru_cache(maxsize=1024)
def error_at(draws: Draws, size: int) -> float:
    return standard_error(draws.losses, size)


def estimate(state: Learner) -> View:
    settings, draws = state.settings, DRAWS.result
    size, count, side = settings.batch, settings.draws, controls(state, "batch", "draws")
    toolbar = [
        play_button(state, play_draws),
        button(_("Step back"), draw_back, disabled=count == 1),
        html_part(
            state, "draw", button(_("Pick another batch"), draw_next, disabled=count == MOST_DRAWS)
        ),
    ]
    if draws is None:
        waiting = _("Finding the loss of each of 10,000 images…")
        return View(
            [svg.panel(440, 424, _axes() if state.shows("plot") else NOTHING, label=waiting)],
            waiting,
            toolbar,
            [*side, tag("progress", aria_label=waiting)],
            repeat=Repeat(prepare_draws, POLL_MILLISECONDS),
        )
    means, rows = draws.means[:count, size - 1], draws.orders[count - 1, :size]
    return View(
        picture=[
            _plot(draws, settings, means) if state.shows("plot") else NOTHING,
            _batch(draws, count, size, state.shows("plot")) if state.shows("images") else NOTHING,
        ],
        summary=_(
            "This batch's loss is {mean}. The whole set's is {whole}.",
            mean=brief(means[-1], 3),
            whole=brief(draws.whole, 3),
        ),
        working=[
            _written_mean(draws.losses[rows[:3]], size, means[-1]),
            NOTHING
            if state.guided
            else note(
                _(
                    "Standard error (the typical distance) at this size: {error}. Mean of the batches drawn: {average}.",
                    error=brief(error_at(draws, size), 3),
                    average=brief(means.mean(), 3),
                )
            ),
        ],
        toolbar=toolbar,
        controls=[
            *side,
            note(_("Each dot is one batch. Grey dots are batches of other sizes.")),
            note(
                _(
                    "This network has only begun to learn. The whole set is 10,000 of MNIST's training images."
                )
            ),
        ],
        repeat=Repeat(draw_next, 600 if state.reduced_motion else 100)
        if settings.playing
        else None,
        code=Call(mean_loss, (draws.y[rows], draws.labels[rows])),
    )


def _dots(xs: Array, losses: Array, cls: str) -> Markup:
    """Lines of no length, whose round ends make the dots: a few bytes each."""
    pixels = np.column_stack([PLOT.x(xs).ravel(), PLOT.y(losses.clip(0, CEILING)).ravel()])
    return svg.path("M%d %dh0" * len(pixels) % tuple(pixels.round().ravel().tolist()), cls)


@shared_cache()
def _axes() -> Markup:
    heights = {height: short(height) for height in np.arange(0, CEILING, 0.5).tolist()}
    heights[CEILING] = f"≥{CEILING}"
    return power_axis(PLOT, _("Batch size N"), _("A batch's mean loss"), heights)


@shared_cache(2)
def _funnel(draws: Draws) -> Markup:
    """The whole set's loss, with a band one standard error wide on either side."""
    sizes = np.unique(np.geomspace(1, WHOLE_SET, 40).round().astype(int))
    xs, errors = np.log10(sizes), np.array([error_at(draws, size) for size in sizes.tolist()])
    edge = np.concatenate([draws.whole + errors, draws.whole - errors[::-1]]).clip(0, CEILING)
    return svg.group(
        svg.path(svg.trace(PLOT.x(np.append(xs, xs[::-1])), PLOT.y(edge)), "shape good wash"),
        PLOT.curve(PLOT.xs, [draws.whole] * 2, "good"),
        svg.circle(270, 98, 8, "outline thick bad"),
        svg.text(290, 98, _("the latest batch"), "bad start halo"),
        svg.line(258, 124, 282, 124, "good"),
        svg.text(290, 124, _("the whole set"), "good start halo"),
        svg.rect(258, 142, 24, 16, "good wash"),
        svg.text(290, 150, _("± standard error"), "good start halo"),
    )


@lru_cache(maxsize=MOST_DRAWS)
def _other_sizes(draws: Draws, count: int) -> Markup:
    xs = np.log10(OTHER_SIZES) + SIDESTEPS[:count, None]
    return _dots(xs, draws.means[:count, OTHER_SIZES - 1], "line dots muted faint")


def _plot(draws: Draws, settings: LossSettings, means: Array) -> Markup:
    x = math.log10(settings.batch)
    xs = x + SIDESTEPS[: len(means)]
    return svg.panel(
        440,
        424,
        _axes(),
        svg.rect(PLOT.x(x) - 12, PLOT.top, 24, PLOT.height, "focus wash", PLOT.grip(drag_batch)),
        svg.group(
            _funnel(draws),
            _other_sizes(draws, len(means)),
            _dots(xs, means, "line dots focus"),
            svg.circle(*PLOT.at(xs[-1], min(means[-1], CEILING)), 8, "outline thick bad latest"),
            cls="result inert" + " playing" * settings.playing,
        ),
        PLOT.handle(x, 0, drag_batch, _("Batch size N"), axis="x", nudge=0.2),
        label=_("Mean losses of mini-batches"),
    )


@lru_cache(maxsize=2 * MOST_DRAWS)
def _tiles(draws: Draws, number: int, shown: int) -> Markup:
    rows = draws.orders[number - 1, :shown]
    misread = draws.y[rows].argmax(axis=1) != draws.labels[rows]
    marked = zip(draws.losses[rows].tolist(), misread.tolist(), strict=True)
    captions = [(brief(loss, 3), "result" + " bad bold" * wrong) for loss, wrong in marked]
    return GALLERY.digits(draws.images[rows]) + GALLERY.captions(captions)


def _batch(draws: Draws, number: int, size: int, beside_plot: bool) -> Markup:
    shown = min(size, GALLERY.capacity)
    filled = GALLERY.plane.y(math.ceil(shown / GALLERY.columns))
    rest = _("and {rest:,} more", rest=size - shown) if size > shown else ""
    return svg.panel(
        340,
        424 if beside_plot or rest else filled,
        svg.text(10, 14, _("Batch {draw}, N = {size:,}", draw=number, size=size), "bold start"),
        svg.text(10, 39, _("Each image's loss, in red if it was misread"), "small muted start"),
        _tiles(draws, number, shown),
        svg.text(170, 410, rest, "muted"),
        label=_("The images in this batch"),
    )


def _written_mean(first: Array, size: int, mean: float) -> Markup:
    terms = " + ".join([short(loss, 3) for loss in first] + ["…"] * (size > len(first)))
    return formula(
        f"L = ({terms}) ÷ {size:,} = {short(mean * size, 3)} ÷ {size:,} = ",
        tag("b", short(mean, 3), cls="bad"),
    )
