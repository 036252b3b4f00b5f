"""Lesson 11. How wrong is it?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene
from nncore.activations import log_softmax
from nncore.losses import (
    cross_entropy,
    half_squared_error,
    mean_squared_error,
    one_hot,
    softmax_cross_entropy,
)
from pages.loss.comparing import compare
from pages.loss.draws import DRAWS
from pages.loss.guarding import drag_score, guard, losses_at
from pages.loss.maths import example_losses, running_means, shuffled_rows, standard_error
from pages.loss.questions import EXERCISES, GOALS, PROBLEMS, clearly_right
from pages.loss.sampling import (
    drag_batch,
    draw_back,
    draw_next,
    error_at,
    estimate,
    play_draws,
    prepare_draws,
)
from pages.loss.scripts import script
from pages.loss.settings import Learner, LossSettings
from pages.loss.table import drag_probability

STYLE = """
.lesson-loss.live path.line.dots { stroke-width: 5; }
.lesson-loss.live path.line.pen { stroke-width: 8; }
.lesson-loss.live.covered .given .result { visibility: visible; }
@media (prefers-reduced-motion: no-preference) {
  .lesson-loss .playing .latest { transition: cx 0.1s linear, cy 0.1s linear; }
}
.lesson-loss.live .bar-knobs .knob { r: 8px; }
.lesson-loss.live .bar-knobs .handle:not(:hover, :focus) > .reach { fill-opacity: 0; }
.lesson-loss .steady { gap: 1.5em; }
.lesson-loss .steady table { table-layout: fixed; }
.lesson-loss .whole { display: inline-block; margin-left: 0.6em; }
"""


def right_but_costly(state: Learner) -> bool:
    return clearly_right(state) and cross_entropy(state.settings.prediction, state.settings.t) > 1.8


def only_squares_rose(state: Learner) -> bool:
    y, digit = state.settings.prediction, state.settings.target
    return bool(abs(y[digit] - 0.6) < 1e-5) and half_squared_error(y, state.settings.t) > 0.13


def found_where_the_curves_part(state: Learner) -> bool:
    exact, guarded, _squared = losses_at(state.settings.score)
    return 0.5 <= exact - guarded <= 2


def halved_the_error(state: Learner) -> bool:
    if (draws := DRAWS.result) is None:
        return False
    return 0.46 <= error_at(draws, state.settings.batch) / error_at(draws, 100) <= 0.54


LESSON = Lesson(
    "loss",
    LossSettings,
    scenes=[
        Scene(
            "compare",
            N_("Two losses"),
            N_(
                "A loss says in one number how far the prediction y is from the target t. Drag a bar, and compare two losses."
            ),
            compare,
            ("table", "story", "count", "t", "squares", "logarithm", "logs", "given", "curves"),
        ),
        Scene(
            "guard",
            N_("Very wrong"),
            N_(
                "There are two classes. The true one scores 0: drag the wrong one's score up. Which loss keeps growing?"
            ),
            guard,
            ("tables",),
        ),
        Scene(
            "estimate",
            N_("Mini-batches"),
            N_(
                "A mini-batch is a random handful of images. How near is its loss to the whole set's? Play, then drag the knob."
            ),
            estimate,
            ("plot", "images", "draw"),
        ),
    ],
    actions=[
        *(drag_probability, drag_score),
        *(prepare_draws, drag_batch, draw_next, draw_back, play_draws),
    ],
    challenges=[
        Challenge(
            "costly",
            "compare",
            N_("Keep the true digit's bar the longest, yet push cross-entropy above 1.8."),
            N_("It needs y = 0.16 or less. Shorten that bar, then give the empty bars a share."),
            right_but_costly,
            by=("y",),
        ),
        Challenge(
            "squares",
            "compare",
            N_("Raise the squared error above 0.13, with cross-entropy still at 0.51083."),
            N_("Give one wrong digit a long bar, then bring the true digit back to 0.60."),
            only_squares_rose,
            by=("y",),
        ),
        Challenge(
            "bite",
            "guard",
            N_("Find a score where adding 10⁻⁷ lowers the loss by between 0.5 and 2."),
            N_(
                "It starts to matter when y₀ is itself as small as 10⁻⁷. Look where the curves part."
            ),
            found_where_the_curves_part,
        ),
        Challenge(
            "halve",
            "estimate",
            N_("Find a batch size with half the standard error of batches of 100."),
            N_("Twice the size is not enough: the standard error falls as 1 / √N."),
            halved_the_error,
            by=("batch",),
        ),
    ],
    source=[
        *(one_hot, half_squared_error, mean_squared_error, cross_entropy),
        *(log_softmax, softmax_cross_entropy),
        *(example_losses, shuffled_rows, running_means, standard_error),
    ],
    script=script,
    goals=GOALS,
    problems=PROBLEMS,
    exercises=EXERCISES,
    style=STYLE,
)
