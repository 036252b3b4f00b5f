"""Lesson 1. How does one neuron decide?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene
from nncore.perceptron import Perceptron, wrong_rows
from pages.perceptron.cell import cell
from pages.perceptron.deciding import decide, why_not_xor
from pages.perceptron.machine import flip, move_threshold
from pages.perceptron.questions import EXERCISES, GOALS, PROBLEMS
from pages.perceptron.script import script
from pages.perceptron.settings import (
    PerceptronSettings,
    load_preset,
    move_line,
    orbit,
    set_threshold,
)
from pages.perceptron.surface import surface
from pages.perceptron.wall import WALL

WEIGHTS = "w1", "w2", "b"


LESSON = Lesson(
    "perceptron",
    PerceptronSettings,
    scenes=[
        Scene(
            "decide",
            N_("One neuron"),
            N_(
                "Drag the line by its violet knobs. The neuron answers 1 on the blue side and 0 on the orange."
            ),
            decide,
            (
                "machine",
                "story",
                "weights",
                "offset",
                "gauge",
                "table",
                "target",
                "plane",
                "arrow",
                "flight",
            ),
        ),
        Scene(
            "xor",
            N_("Why not XOR"),
            N_(
                "XOR is 1 when exactly one input is 1. Try to get both blue points on the blue side, alone."
            ),
            why_not_xor,
            ("arrow", "reasons"),
        ),
        Scene(
            "surface",
            N_("In 3-D"),
            N_(
                "The sum a is a height above each input. Drag to look round, and slide b to lift the sheet."
            ),
            surface,
        ),
        Scene(
            "cell",
            N_("A nerve cell"),
            N_(
                "Click a signal to switch it on or off. Point at a name to find its twin in the model."
            ),
            cell,
        ),
    ],
    actions=[move_line, set_threshold, load_preset, orbit, flip, move_threshold],
    challenges=[
        Challenge(
            "or",
            "decide",
            N_("Turn AND into OR by moving the line."),
            N_("Choose the target OR. Only (0, 0) may stay on the orange side."),
            GOALS["or"],
            by=WEIGHTS,
        ),
        Challenge(
            "nand",
            "decide",
            N_("Make the neuron NAND."),
            N_("NAND is the opposite of AND. Swing the arrow w round until it points at (0, 0)."),
            GOALS["nand"],
            by=WEIGHTS,
        ),
        Challenge(
            "only",
            "decide",
            N_("Make a neuron that fires for (1, 0) and nothing else."),
            N_("x₁ must help and x₂ must hinder, so the weights need opposite signs."),
            lambda state: state.settings.outputs == (0, 0, 1, 0),
            by=WEIGHTS,
        ),
    ],
    source=[Perceptron, wrong_rows],
    script=script,
    wall=WALL,
    goals=GOALS,
    problems=PROBLEMS,
    exercises=EXERCISES,
)
