"""Lesson 12. Which way is downhill?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene
from nncore.gradcheck import numerical_gradient
from nncore.optimisers import Optimiser, adam_step, momentum_step, sgd_step
from pages.gradients.layer import update_layer, whole_layer
from pages.gradients.maths import descend
from pages.gradients.questions import EXERCISES, GOALS, PROBLEMS
from pages.gradients.rolling import choose_surface, descent, race
from pages.gradients.scripts import script
from pages.gradients.settings import STEPS, GradientsSettings, Learner, move, moved, run, tick
from pages.gradients.slope import drag_weight, measured_slope, one_weight, step_downhill
from pages.gradients.staircase import drag_threshold, staircase
from pages.gradients.terrain import drop_ball, scrub, track


def lands_in_one_step(state: Learner) -> bool:
    path = track(state.settings.drop, "sgd")
    return state.settings.surface == "bowl" and path.loss(1) < 0.001 * path.loss(0)


def momentum_escapes(state: Learner) -> bool:
    drop = state.settings.drop
    plain, heavy = track(drop, "sgd"), track(drop, "momentum")
    # The ridge between the dips is at w₁ = 0.5, and the shallow dip's floor is at L = 3.
    stuck = plain.places[-1, 0] > 0.5 and plain.loss(STEPS) < 3.5
    return drop.surface == "dips" and stuck and heavy.loss(STEPS) < 3


LESSON = Lesson(
    "gradients",
    GradientsSettings,
    scenes=[
        Scene(
            "slope",
            N_("One weight"),
            N_(
                "Drag the weight along its loss. The red line through the two blue points has the slope that you measure."
            ),
            one_weight,
            ("picnic", "graph", "heights", "line", "downhill", "update"),
        ),
        Scene(
            "accuracy",
            N_("Why not accuracy"),
            N_(
                "Drag the threshold past eight days. The accuracy moves in jumps, and the loss moves smoothly."
            ),
            staircase,
            ("curves",),
        ),
        Scene(
            "descent",
            N_("Downhill"),
            N_(
                "Drop the ball on this map of two weights. Redder is more loss. The gradient ∇L points uphill: step against it."
            ),
            descent,
            ("partials", "arrow", "field", "path", "losses", "rates"),
        ),
        Scene(
            "layer",
            N_("A whole layer"),
            N_(
                "This day ended in a picnic. Click a weight in W to measure its slope, then step downhill."
            ),
            whole_layer,
        ),
        Scene(
            "race",
            N_("Momentum and Adam"),
            N_(
                "Three rules turn the same gradient into different steps. Drag their start, then press Play."
            ),
            race,
        ),
    ],
    actions=[
        *(drag_weight, step_downhill, drag_threshold, update_layer),
        *(move, run, tick, choose_surface, drop_ball, scrub),
    ],
    challenges=[
        Challenge(
            "steep",
            "slope",
            N_("Find the number of sandwiches per person at which the slope is 6."),
            N_("The slope is positive where there are too many."),
            lambda state: abs(measured_slope(state.settings) - 6) < 0.01,
            by=("weight",),
        ),
        Challenge(
            "one",
            "descent",
            N_("Reach the bottom of the bowl in a single step."),
            N_("The bowl's gradient is 2w. Which η makes w − η × 2w zero?"),
            lands_in_one_step,
            by=("rate",),
        ),
        Challenge(
            "escape",
            "race",
            N_("On two dips, let momentum roll into the deep dip while SGD sticks in the other."),
            N_("Start at the far right edge, with a rate near 0.05."),
            momentum_escapes,
            by=("race_start", "race_rate"),
        ),
    ],
    source=[numerical_gradient, descend, Optimiser, sgd_step, momentum_step, adam_step],
    script=script,
    goals=GOALS,
    problems=PROBLEMS,
    exercises=EXERCISES,
    moved=moved,
    default_scene="descent",
)
