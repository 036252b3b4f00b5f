"""Mini-batches drawn from the test set, and their mean losses around the whole set's."""

import asyncio
import math
from functools import lru_cache

import numpy as np
from markupsafe import Markup

from nncore.estimates import running_means, shuffled_rows, standard_error
from nncore.floats import Array
from pages.loss.settings import MOST_DRAWS, Learner
from ui.controls import button, controls, play_button
from ui.draw import svg
from ui.draw.gallery import Gallery
from ui.draw.plane import Plane
from ui.draw.powers import power_axis
from ui.language import _
from ui.lesson import Repeat, View
from ui.markup import fixed, formula, note, progress_bar, short, superscript, tag
from ui.scoring import POLL_MILLISECONDS, SCORING, TEST_IMAGES

FLOOR = -6  # smaller losses are drawn at 10 to this power
PLOT = Plane(62, 30, 346, 340, (0, 4), (FLOOR, 1))
GALLERY = Gallery(5, 56, 6, 4, 62, gap=23)
REFERENCE_SIZES = np.array([1, 3, 10, 30, 100, 300, 1000, 3000, 10_000])
SIDESTEPS = np.random.default_rng(0).uniform(
    -0.08, 0.08, MOST_DRAWS
)  # so that dots can be told apart

# Entry d holds the mean loss of draw d at every batch size. Empty until `prepare_draws` is done.
MEANS: list[Array] = []
_preparing = False


def _all_means(losses: Array) -> list[Array]:
    orders = (shuffled_rows(TEST_IMAGES, seed) for seed in range(MOST_DRAWS))
    return [running_means(losses[order]) for order in orders]


async def prepare_draws(state: Learner) -> None:
    global _preparing
    SCORING.start()
    if SCORING.so_far.complete and not MEANS and not _preparing:
        _preparing = True
        try:
            MEANS[:] = await asyncio.to_thread(_all_means, SCORING.so_far.losses)
        finally:
            _preparing = False


def drag_batch(state: Learner, x: float, phase: str) -> None:
    if phase == "move":
        state.set(batch=round(10 ** min(max(x, 0), 4)))


def draw_next(state: Learner) -> None:
    draws = min(state.settings.draws + 1, MOST_DRAWS)
    state.set(draws=draws, playing=state.settings.playing and draws < MOST_DRAWS)


def draw_back(state: Learner) -> None:
    state.set(draws=max(state.settings.draws - 1, 1), playing=False)


def play_draws(state: Learner) -> None:
    draws = state.settings.draws
    state.set(draws=draws if draws < MOST_DRAWS else 1, playing=not state.settings.playing)


@lru_cache(maxsize=1024)
def scatter_at(size: int) -> float:
    return standard_error(SCORING.so_far.losses, size)


def estimate(state: Learner) -> View:
    settings = state.settings
    size, draws, side = settings.batch, settings.draws, controls(state, "batch", "draws")
    toolbar = [
        play_button(state, play_draws),
        button(_("Back"), draw_back, disabled=draws == 1),
        button(_("Draw one"), draw_next, disabled=draws == MOST_DRAWS),
    ]
    if not MEANS:
        count = SCORING.so_far.count
        return View(
            [svg.panel(440, 424, _axes(settings.lang), label=_("Mean losses of mini-batches"))],
            _("Finding each test image's loss: {count:,} of 10,000 so far.", count=count),
            toolbar,
            [*side, progress_bar(count / TEST_IMAGES, _("Scoring the test set"))],
            repeat=Repeat(prepare_draws, POLL_MILLISECONDS),
        )
    means, whole = np.array([draw[size - 1] for draw in MEANS[:draws]]), float(MEANS[0][-1])
    rows = _worst_rows(draws - 1, size)
    return View(
        picture=[_scatter(state, means, whole), _batch(rows, draws, size)],
        summary=_(
            "This batch's loss is {mean}. The whole set's is {whole}.",
            mean=short(means[-1]),
            whole=short(whole),
        ),
        working=[
            _written_mean(SCORING.so_far.losses[list(rows[:3])], size, means[-1]),
            note(
                _(
                    "Scatter at this size (the standard error): {scatter}. Average of the batches drawn: {average}.",
                    scatter=short(scatter_at(size)),
                    average=short(means.mean()),
                )
            ),
        ],
        toolbar=toolbar,
        controls=[
            *side,
            note(_("Each dot is one batch. Grey dots are batches of other sizes.")),
            note(
                _(
                    "Most small batches fall below the line, and the few that hold a bad mistake land far above it."
                )
            ),
        ],
        repeat=Repeat(draw_next, 600 if state.calm else 100) if settings.playing else None,
    )


def _heights(losses: Array | float) -> Array:
    return np.log10(np.clip(losses, 10.0**FLOOR, 10))


def _dots(xs: Array, losses: Array, cls: str) -> Markup:
    """Lines of no length, whose round ends make the dots: a few bytes each."""
    pixels = np.column_stack([PLOT.x(xs).ravel(), PLOT.y(_heights(losses)).ravel()]).round()
    return svg.path("M%d %dh0" * len(pixels) % tuple(pixels.astype(int).ravel().tolist()), cls)


@lru_cache(maxsize=2)
def _axes(language: str) -> Markup:
    heights: dict[float, str] = {power: f"10{superscript(power)}" for power in range(FLOOR, -2)}
    heights |= {FLOOR: f"≤{heights[FLOOR]}", -2: "0.01", -1: "0.1", 0: "1", 1: "10"}
    return power_axis(PLOT, _("Batch size N"), _("A batch's mean loss"), heights)


@lru_cache(maxsize=MOST_DRAWS)
def _other_sizes(draws: int) -> Markup:
    means = np.array([draw[REFERENCE_SIZES - 1] for draw in MEANS[:draws]])
    return _dots(
        np.log10(REFERENCE_SIZES) + SIDESTEPS[:draws, None], means, "line dots muted faint"
    )


def _scatter(state: Learner, means: Array, whole: float) -> Markup:
    settings = state.settings
    x, level = math.log10(settings.batch), PLOT.y(_heights(whole))
    xs = x + SIDESTEPS[: len(means)]
    return svg.panel(
        440,
        424,
        _axes(settings.lang),
        svg.rect(PLOT.x(x) - 12, PLOT.top, 24, PLOT.height, "focus wash", PLOT.grip(drag_batch)),
        svg.group(
            _other_sizes(settings.draws),
            svg.line(PLOT.left, level, PLOT.x(4), level, "good"),
            _dots(xs, means, "line dots focus"),
            svg.circle(*PLOT.at(xs[-1], float(_heights(means[-1]))), 8, "outline thick bad"),
            cls="result inert",
        ),
        svg.text(PLOT.x(4) - 4, PLOT.y(-4.3), "— " + _("the whole set"), "good end halo"),
        svg.text(PLOT.x(4) - 4, PLOT.y(-4.8), "○ " + _("this batch"), "bad end halo"),
        PLOT.handle(x, 0.6, drag_batch, _("Batch size N"), axis="x", nudge=0.2),
        label=_("Mean losses of mini-batches"),
    )


@lru_cache(maxsize=MOST_DRAWS)
def _order(draw: int) -> Array:
    return shuffled_rows(TEST_IMAGES, draw).astype(np.int16)


def _worst_rows(draw: int, size: int) -> tuple[int, ...]:
    """As many of the batch's rows as the gallery holds, highest loss first."""
    rows, losses = _order(draw)[:size], SCORING.so_far.losses
    rows = rows[np.argpartition(-losses[rows], min(GALLERY.capacity, size) - 1)[: GALLERY.capacity]]
    return tuple(rows[np.argsort(-losses[rows])].tolist())


@lru_cache(maxsize=256)
def _tiles(rows: tuple[int, ...]) -> Markup:
    scored = SCORING.so_far
    losses = scored.losses[list(rows)].tolist()
    captions = [(fixed(n, 4), "result bad bold" if n >= 0.1 else "result") for n in losses]
    return GALLERY.digits(scored.images[list(rows)]) + GALLERY.captions(captions)


def _batch(rows: tuple[int, ...], draws: int, size: int) -> Markup:
    rest = size - len(rows)
    return svg.panel(
        382,
        424,
        svg.text(5, 14, _("Batch {draw}, N = {size:,}", draw=draws, size=size), "bold start"),
        svg.text(5, 39, _("Each image's loss −log y, highest first"), "small muted start"),
        _tiles(rows),
        svg.text(191, 410, _("and {rest:,} more, all lower", rest=rest) if rest else "", "muted"),
        label=_("The images in this batch"),
    )


def _written_mean(highest: Array, size: int, mean: float) -> Markup:
    terms = " + ".join([fixed(loss, 4) for loss in highest] + ["…"] * (size > len(highest)))
    return formula(
        f"L = ({terms}) ÷ {size:,} = {short(mean * size)} ÷ {size:,} = ",
        tag("b", short(mean), cls="bad"),
    )
