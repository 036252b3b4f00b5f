"""Lesson 14. Who is to blame for the error?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene
from nncore.gradcheck import numerical_gradient
from nncore.losses import output_delta
from nncore.network import backward
from pages.backprop.chain import drag_weight, passes_of, small_network, update_chain
from pages.backprop.check import drag_nudge, drag_power, gradient_check, slopes
from pages.backprop.network import backpropagation, drag_target, load_preset, take_step, touch
from pages.backprop.questions import EXERCISES, GOALS, PROBLEMS
from pages.backprop.scores import drag_score, softmax_and_loss
from pages.backprop.scripts import script
from pages.backprop.settings import BackpropSettings, Learner, both_passes, move, run, tick
from pages.backprop.table import STYLE


def paths_cancel(state: Learner) -> bool:
    passes = passes_of(state.settings)
    return (
        state.settings.w1 > 0 and passes.loss > 0.1 and abs(passes.gradients.deltas[0].item()) < 1
    )


def has_learnt(state: Learner) -> bool:
    example = state.settings.example
    return example.t == (1, 0) and both_passes(example).loss < 0.001


def agrees_closely(state: Learner) -> bool:
    derived, measured = slopes(state.settings.example, state.settings.checked, state.settings.nudge)
    return abs(derived) > 1e-8 and abs(derived - measured) < 1e-9


LESSON = Lesson(
    "backprop",
    BackpropSettings,
    scenes=[
        Scene(
            "chain",
            N_("A chain"),
            N_(
                "Drag a weight. Values flow right, and the error flows back along the red arrows to each weight."
            ),
            small_network,
            ("clues", "relu", "update"),
        ),
        Scene(
            "paths",
            N_("Two paths"),
            N_("People need drinks too. Drag a weight, and watch the two returning slopes add up."),
            small_network,
            ("clues", "relu", "update"),
        ),
        Scene(
            "backward",
            N_("A whole network"),
            N_(
                "Press Play to send the error back along the red arrows. Point at a neuron or a weight for its chain rule."
            ),
            backpropagation,
            ("network", "table", "cost"),
        ),
        Scene(
            "nudge",
            N_("The gradient check"),
            N_(
                "Move one weight by ε each way and measure the slope. Shrink ε until the violet line meets the red tangent."
            ),
            gradient_check,
        ),
        Scene(
            "softmax",
            N_("Softmax"),
            N_(
                "Drag a score. What comes back to it through cross-entropy and softmax is just y − t."
            ),
            softmax_and_loss,
        ),
    ],
    actions=[
        *(move, run, tick, drag_weight, update_chain, drag_score),
        *(touch, drag_target, take_step, load_preset, drag_nudge, drag_power),
    ],
    challenges=[
        Challenge(
            "cancel",
            "paths",
            N_(
                "Make the two paths cancel: ReLU is on and the loss is above 0.1, yet their sum is between −1 and 1."
            ),
            N_("Have too many sandwiches and too few drinks. Lower w₂ a little at a time."),
            paths_cancel,
            by=("w1", "w2", "w3"),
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
    source=[backward, output_delta, numerical_gradient],
    script=script,
    goals=GOALS,
    problems=PROBLEMS,
    exercises=EXERCISES,
    style=STYLE,
)
