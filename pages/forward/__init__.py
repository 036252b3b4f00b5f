"""Lesson 7. How does a signal cross a network?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene
from nncore.network import forward, textbook_network
from pages.forward.crossing import crossing
from pages.forward.inside import drag_term, inside
from pages.forward.ledger import STYLE
from pages.forward.questions import EXERCISES, GOALS, PROBLEMS, first_output_leads
from pages.forward.script import script
from pages.forward.settings import (
    ForwardSettings,
    Learner,
    drag_input,
    edit,
    load_example,
    resize,
    run,
    step,
    tick,
    touch,
)


def only_biases_are_left(state: Learner) -> bool:
    network = state.settings.network
    products = state.settings.trace.sums[0] - network.biases[0]
    return bool(network.weights[0].any() and abs(products).max() < 1e-12)


def relu_is_silent(state: Learner) -> bool:
    settings = state.settings
    layer, to = settings.picked[:2]
    is_relu = settings.activation == "relu" and layer < len(settings.sizes) - 1
    return is_relu and bool(state.settings.trace.values[layer][to] == 0)


LESSON = Lesson(
    "forward",
    ForwardSettings,
    scenes=[
        Scene(
            "layers",
            N_("Layer by layer"),
            N_(
                "Drag the violet inputs, or press Play. Point at a neuron or an edge for its arithmetic, and click to edit it."
            ),
            crossing,
            (
                "network",
                "story",
                "layer1",
                "layer2",
                "layer3",
                "indices",
                "legend",
                "given",
                "ledger",
                "picked",
                "loop",
            ),
        ),
        Scene(
            "neuron",
            N_("Inside a neuron"),
            N_(
                "Click a neuron. Its terms, laid end to end, make the sum a. Drag the end of a term to change its weight."
            ),
            inside,
        ),
    ],
    actions=[step, run, tick, touch, drag_input, drag_term, edit, resize, load_example],
    challenges=[
        Challenge(
            "biases",
            "layers",
            N_("Find inputs that make each sum of layer 1 equal to its bias."),
            N_("Each product of a weight and an input must vanish."),
            only_biases_are_left,
            by=("x",),
        ),
        Challenge(
            "overtake",
            "layers",
            N_("In the 2-3-2-2 network, make y₁ larger than y₂."),
            N_("Click an edge that ends at y₁ and raise its weight. One edge is enough."),
            first_output_leads,
        ),
        Challenge(
            "silence",
            "neuron",
            N_("Silence a hidden neuron: with ReLU, make its z exactly 0."),
            N_("Choose ReLU, then drag the bias until the terms end to the left of 0."),
            relu_is_silent,
            by=("weights", "x", "activation"),
        ),
    ],
    source=[forward, textbook_network],
    script=script,
    goals=GOALS,
    problems=PROBLEMS,
    exercises=EXERCISES,
    style=STYLE,
)
