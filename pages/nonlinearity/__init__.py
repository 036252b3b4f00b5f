"""Lesson 6. Why not just stack linear layers?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene
from nncore.network import forward
from pages.nonlinearity import chain, fitting, grid, maths
from pages.nonlinearity.grid import GRID, ROUNDING
from pages.nonlinearity.maths import largest_difference
from pages.nonlinearity.questions import EXERCISES, GOALS, PROBLEMS, gap
from pages.nonlinearity.script import script
from pages.nonlinearity.settings import Learner, NonlinearitySettings, move_input


def undoes(state: Learner) -> bool:
    """Layer 1 must do something, or there is nothing to undo."""
    x, z, y = forward(state.settings.two_layers, GRID).values
    return largest_difference(y, x) < 0.2 <= largest_difference(z, x)


def relu_is_idle(state: Learner) -> bool:
    """Weights that flatten the grid leave no grid to get through."""
    settings, (w11, w12, w21, w22) = state.settings, state.settings.w1
    if settings.activation != "relu" or abs(w11 * w22 - w12 * w21) < ROUNDING:
        return False
    return bool(forward(settings.two_layers, GRID).sums[0].min() > -ROUNDING)


def multiplies_by_minus_eight(state: Learner) -> bool:
    settings = state.settings
    return not settings.squash and (settings.c, settings.depth) == (-2, 3)


def fits(state: Learner) -> bool:
    settings = state.settings
    return gap(state) < 0.15 and settings.curve == "wave" and len(settings.corners) <= 5


LESSON = Lesson(
    "nonlinearity",
    NonlinearitySettings,
    scenes=[
        Scene(
            "grid",
            N_("Bend the grid"),
            N_(
                "Drag the weights (arrows) and biases (violet) of two layers. Can you bend the grid of inputs? Then change h."
            ),
            grid.grid,
            ("inputs", "first", "second", "arrows", "point", "twin", "product", "story", "square"),
        ),
        Scene(
            "chain",
            N_("c, three times"),
            N_(
                "Each layer does h(x) = cx. Drag x and c: evenly spaced inputs stay evenly spaced, however many layers there are."
            ),
            chain.chain,
            ("rulers", "marks", "graph", "twin"),
        ),
        Scene(
            "fit",
            N_("Fit a curve"),
            N_(
                "Each ReLU neuron makes one corner. Add neurons and drag their corners to follow the dashed target."
            ),
            fitting.fit,
            ("target", "story", "own", "input", "network", "add"),
        ),
    ],
    actions=[
        *(grid.move_point, grid.move_bias, grid.move_weights, move_input, chain.tilt),
        *(fitting.add_unit, fitting.remove_unit, fitting.snap, fitting.move_corner),
    ],
    challenges=[
        Challenge(
            "undo",
            "grid",
            N_("Make layer 2 undo layer 1, so that the grid ends where it began."),
            N_(
                "Keep the identity. If layer 1 only doubles the grid, layer 2 only has to halve it."
            ),
            undoes,
            by=("w1", "b1", "w2", "b2"),
        ),
        Challenge(
            "idle",
            "grid",
            N_("Choose ReLU, and get the grid through it unchanged."),
            N_("ReLU leaves positive sums alone. Drag the biases of layer 1 up and to the right."),
            relu_is_idle,
            by=("w1", "b1"),
        ),
        Challenge(
            "eight",
            "chain",
            N_("Make three layers multiply by −8."),
            N_("Which number, cubed, is −8?"),
            multiplies_by_minus_eight,
            by=("c",),
        ),
        Challenge(
            "wave",
            "fit",
            N_("Fit the wave to within 0.15, with five neurons at most."),
            N_(
                "Spend two corners on the trough and two on the crest, each a little outside the curve."
            ),
            fits,
            by=("move_corner",),
        ),
    ],
    source=[maths.collapse_layers, largest_difference, maths.hinge_network, forward],
    script=script,
    goals=GOALS,
    problems=PROBLEMS,
    exercises=EXERCISES,
    style=".live path.line.underlay { stroke-width: 9; opacity: 0.28; }",
)
