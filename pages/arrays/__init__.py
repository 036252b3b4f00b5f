"""Lesson 5. How does one product compute a whole layer?"""

import numpy as np

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene
from pages.arrays.broadcasting import broadcast
from pages.arrays.layer import layer
from pages.arrays.maths import add_bias, matrix_product, product_terms
from pages.arrays.plots import plots
from pages.arrays.primer import call, primer
from pages.arrays.product import product
from pages.arrays.questions import EXERCISES, GOALS, PROBLEMS
from pages.arrays.script import script
from pages.arrays.settings import ArraysSettings, Learner, edit_cell, load_shapes, paint
from pages.arrays.story import drag_amount
from pages.arrays.style import STYLE


def four_by_one(state: Learner) -> bool:
    settings = state.settings
    return settings.a_columns == settings.b_rows and (settings.a_rows, settings.b_columns) == (4, 1)


def swaps_columns(state: Learner) -> bool:
    a, b = state.settings.array("a"), state.settings.array("b")
    if b.shape != (2, 2) or a.shape[1] != 2 or np.array_equal(a, a[:, ::-1]):
        return False
    return np.allclose(matrix_product(a, b), a[:, ::-1], atol=1e-9 * abs(a).max())


def cancels_a_row(state: Learner) -> bool:
    x, w, b = map(state.settings.array, ("x", "w", "bias"))
    if state.settings.biases == "extra" or not b.any():
        return False
    return np.allclose(matrix_product(x[0], w), -b, atol=1e-9 * abs(b).max())


def finds_first_and_last(state: Learner) -> bool:
    settings = state.settings
    asked = (settings.function, settings.axis) == ("argmax", "1")
    return asked and call(settings).result.tolist() == [2, 0]


LESSON = Lesson(
    "arrays",
    ArraysSettings,
    scenes=[
        Scene(
            "numpy",
            "NumPy",
            N_(
                "NumPy is Python's library for arrays of numbers. Choose a function, and point at a result to see its source."
            ),
            primer,
            ("story", "day", "setup"),
        ),
        Scene(
            "layer",
            N_("Layer"),
            N_(
                "One product gives every neuron's weighted sum. Point at a neuron, or type a weight."
            ),
            layer,
            ("story", "wiring", "grids"),
        ),
        Scene(
            "product",
            N_("Product"),
            N_(
                "A matrix is a table of numbers. Point at a cell of C to see its sum, or type in A and B."
            ),
            product,
            ("story", "pairs", "shapes"),
        ),
        Scene(
            "broadcast",
            N_("Bias"),
            N_(
                "Each row of X is one example, and every row gets the same bias b. Type in b, and watch its copies."
            ),
            broadcast,
            ("story", "factors", "sums"),
        ),
        Scene(
            "plots",
            "Matplotlib",
            N_(
                "Matplotlib draws arrays. Point at a line of code to see what it does, or click a ticked line to switch it off."
            ),
            plots,
        ),
    ],
    actions=[edit_cell, load_shapes, paint, drag_amount],
    challenges=[
        Challenge(
            "shape",
            "product",
            N_("Make a product of shape (4, 1)."),
            N_("C takes its rows from A and its columns from B. The inner sizes must match."),
            four_by_one,
        ),
        Challenge(
            "swap",
            "product",
            N_("Find the (2, 2) matrix B that swaps the two columns of A."),
            N_("Use only 0 and 1. Column 0 of B must pick out the second number of each row."),
            swaps_columns,
            by=("b",),
        ),
        Challenge(
            "cancel",
            "broadcast",
            N_("Choose b so that the top row of a is all zeros."),
            N_("Each bias must cancel one number in the top row of X · W."),
            cancels_a_row,
            by=("bias",),
        ),
        Challenge(
            "argmax",
            "numpy",
            N_("Make argmax with axis=1 answer [2 0]."),
            N_("Put the largest number last in the top row, and first in the bottom row."),
            finds_first_and_last,
            by=("m",),
        ),
    ],
    source=[matrix_product, product_terms, add_bias],
    script=script,
    goals=GOALS,
    problems=PROBLEMS,
    exercises=EXERCISES,
    style=STYLE,
    default_scene="product",  # links that name no scene were made for this one
)
