"""Lesson 13. How does a change travel?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene
from nncore.graph import Node
from pages.graphs.questions import (
    EXERCISES,
    GOALS,
    PROBLEMS,
    counts_matter_equally,
    is_switched_off,
    paths_cancel,
    slope_is,
)
from pages.graphs.scenes import graph_scene
from pages.graphs.script import script
from pages.graphs.settings import (
    GraphSettings,
    load_example,
    move_input,
    play_passes,
    reconcile,
    set_value,
    step,
    tick,
    write_expression,
)

SCENES = {
    "apples": (
        N_("Buying apples"),
        N_("Drag an input. Values flow right in ink, and slopes flow left in red."),
    ),
    "oranges": (
        N_("And oranges"),
        N_("Press Play to follow both passes, or click a node to see its rule."),
    ),
    "voucher": (
        N_("ReLU is a switch"),
        N_("A voucher comes off the bill, but you never get money back. Drag it past the bill."),
    ),
    "fork": (
        N_("A fork adds"),
        N_("Each guest gets an apple and an orange. Drag a price, and watch the guests' slope."),
    ),
    "own": (
        N_("Your expression"),
        N_("Type an expression with + − × / ^, relu, sigmoid, tanh, exp or log, and press Enter."),
    ),
}
PARTS = "slopes", "changes", "rule", "check"
STYLE = """
.live .expression { flex: 1 0 100%; min-width: 0; overflow-wrap: anywhere; }
.live.guided .expression { width: min(26em, 88vw); }
.live .expression .note { color: var(--bad); }
.live.lesson-graphs:not(.guided, .presenting, .narrow) .panel {
  max-width: clamp(var(--w) * 0.85px, var(--stage-height) * var(--w) / var(--h), var(--w) * 1.6px);
}
"""

LESSON = Lesson(
    "graphs",
    GraphSettings,
    scenes=[Scene(id, *words, graph_scene, PARTS) for id, words in SCENES.items()],
    actions=[move_input, set_value, write_expression, load_example, step, play_passes, tick],
    challenges=[
        Challenge(
            "six",
            "apples",
            N_("Make the slope for the apple price exactly 6."),
            N_("The price itself cannot change that slope. Which two numbers does it meet?"),
            lambda state: slope_is(state, 0, 6),
            by=("count", "tax"),
        ),
        Challenge(
            "equal",
            "oranges",
            N_("Give the number of apples and the number of oranges the same slope, above 0."),
            N_("A × node gives each input a slope that depends on the other input."),
            counts_matter_equally,
            by=("price", "orange_price"),
        ),
        Challenge(
            "off",
            "voucher",
            N_("Switch the ReLU off, so that every input has the slope 0."),
            N_("ReLU lets a slope through only while its input is above 0."),
            is_switched_off,
            by=("bill", "voucher"),
        ),
        Challenge(
            "cancel",
            "own",
            N_("Make a fork whose paths cancel: their slopes are not 0, but their sum is."),
            N_("Try x*x − 2x, and drag x."),
            paths_cancel,
            by=("expression", "values"),
        ),
    ],
    source=[Node],
    script=script,
    goals=GOALS,
    problems=PROBLEMS,
    exercises=EXERCISES,
    reconcile=reconcile,
    style=STYLE,
)
