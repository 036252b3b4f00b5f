"""Lesson 4. What happens after the sum?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene
from nncore.activations import Activation, identity, leaky_relu, relu, sigmoid, step, tanh
from pages.activations import curves, layer, reading, sharpening
from pages.activations.questions import EXERCISES, GOALS, PROBLEMS
from pages.activations.script import script
from pages.activations.settings import ActivationSettings, Learner


def saturates(state: Learner) -> bool:
    settings = state.settings
    return settings.activation == "sigmoid" and bool(settings.h.derivative(settings.a) < 0.01)


def curves_meet(state: Learner) -> bool:
    a = state.settings.a
    return a > 0 and bool(abs(sigmoid(a) - relu(a)) < 0.02)  # far left they only come close


def switches_at_one(state: Learner) -> bool:
    settings = state.settings
    before, after = sigmoid([settings.w * x + settings.b for x in (0.8, 1.2)])
    return settings.activation == "sigmoid" and bool(before < 0.1 and after > 0.9)


def is_silent(state: Learner) -> bool:
    settings = state.settings
    return (
        settings.activation == "relu" and len(settings.sums) > 1 and not relu(settings.sums).any()
    )


LESSON = Lesson(
    "activations",
    ActivationSettings,
    scenes=[
        Scene(
            "probe",
            N_("One curve"),
            N_(
                "An activation function h turns a neuron's sum a into its output y. Drag the violet knob to change the sum."
            ),
            reading.one_curve,
            ("powers", "tangent", "zones", "slopes", "inside"),
        ),
        Scene(
            "compare",
            N_("Compare"),
            N_(
                "Choose which functions to lay over each other, and drag the knob to read them all at once."
            ),
            reading.compare,
            ("slopes", "table"),
        ),
        Scene(
            "sharpen",
            N_("Weight and bias"),
            N_(
                "Drag knob b to slide the curve. Drag knob w towards it, and sigmoid sharpens into the dashed step."
            ),
            sharpening.sharpen,
            ("picnic", "weights", "rule", "graph", "step", "value", "knobs"),
        ),
        Scene(
            "layer",
            N_("A layer"),
            N_(
                "Each neuron of a layer has its own sum. Drag one: it goes up to the curve, and only its own output moves."
            ),
            layer.layer,
            ("zones",),
        ),
    ],
    actions=[
        *(curves.move_along, layer.move_sum),
        *(curves.move_input, sharpening.shift, sharpening.steepen),
    ],
    challenges=[
        Challenge(
            "saturate",
            "probe",
            N_("Bring the slope of sigmoid below 0.01."),
            N_("Go deep into a grey stretch. Either side will do."),
            saturates,
            by=("a",),
        ),
        Challenge(
            "meet",
            "compare",
            N_("Find the sum for which sigmoid and ReLU give the same output."),
            N_("Their curves cross once, between 0 and 1."),
            curves_meet,
            by=("a",),
        ),
        Challenge(
            "switch",
            "sharpen",
            N_("Make sigmoid a switch: below 0.1 at x = 0.8, and above 0.9 at x = 1.2."),
            N_("Slide knob b to x = 1. Then bring knob w close to it from the right."),
            switches_at_one,
            by=("w", "b"),
        ),
        Challenge(
            "silence",
            "layer",
            N_("Silence a whole layer of ReLU neurons."),
            N_("Choose ReLU. Which sums does it turn into 0?"),
            is_silent,
            by=("sums",),
        ),
    ],
    source=[step, sigmoid, relu, identity, tanh, leaky_relu, Activation],
    script=script,
    goals=GOALS,
    problems=PROBLEMS,
    exercises=EXERCISES,
    style=".live .remark { min-height: 4.2em; padding-inline: 0.4em; }",
)
