"""Lesson 12. Which way is downhill?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene
from nncore.gradcheck import numerical_gradient
from nncore.network import backward
from nncore.optimisers import Optimiser, adam_step, momentum_step, sgd_step
from pages.gradients.backpropagation import (
    STYLE,
    backpropagation,
    drag_target,
    restart,
    take_step,
    touch,
)
from pages.gradients.maths import descend
from pages.gradients.nudge import drag_nudge, drag_power, gradient_check, slopes
from pages.gradients.rolling import choose_surface, descent, race
from pages.gradients.scripts import script
from pages.gradients.settings import (
    STEPS,
    GradientsSettings,
    Learner,
    both_passes,
    move,
    run,
    tick,
)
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


def has_learnt(state: Learner) -> bool:
    example = state.settings.example
    return example.t == (1, 0) and both_passes(example).loss < 0.001


def agrees_closely(state: Learner) -> bool:
    derived, measured = slopes(state.settings.example, state.settings.nudged, state.settings.nudge)
    return abs(derived) > 1e-8 and abs(derived - measured) < 1e-9


LESSON = Lesson(
    "gradients",
    GradientsSettings,
    scenes=[
        Scene(
            "descent",
            N_("Downhill"),
            N_(
                "Drop the ball on this map of two weights. Redder is more loss. The gradient ∇L points uphill: step against it."
            ),
            descent,
        ),
        Scene(
            "race",
            N_("Momentum and Adam"),
            N_(
                "Three rules turn the same gradient into different steps. Drag their start, then press Play."
            ),
            race,
        ),
        Scene(
            "backward",
            N_("Backpropagation"),
            N_(
                "Press Play to send the error back. Each edge gets its gradient ∂L/∂w, in red: point at one for the chain rule."
            ),
            backpropagation,
        ),
        Scene(
            "nudge",
            N_("The numerical gradient"),
            N_(
                "Nudge one weight by ε each way and measure the slope. Shrink ε until the violet line meets the red tangent."
            ),
            gradient_check,
        ),
    ],
    actions=[
        *(move, run, tick, choose_surface, drop_ball, scrub),
        *(touch, drag_target, take_step, restart, drag_nudge, drag_power),
    ],
    challenges=[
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
        Challenge(
            "learn",
            "backward",
            N_("Train the network until its loss for t = (1, 0) is below 0.001."),
            N_("Update the weights several times. With a better rate it takes fewer."),
            has_learnt,
            by=("take_step",),
        ),
        Challenge(
            "agree",
            "nudge",
            N_("Make the numerical gradient agree with the chain rule to within 10⁻⁹."),
            N_("The smallest ε is not the best. Look for the bottom of the V."),
            agrees_closely,
            by=("nudge", "nudged"),
        ),
    ],
    source=[descend, Optimiser, sgd_step, momentum_step, adam_step, backward, numerical_gradient],
    script=script,
    style=STYLE,
)
