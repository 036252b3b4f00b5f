"""What the guide's questions ask for. Each can be answered for any drawing, and changes none."""

import numpy as np

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Exercise, Problem
from neuron_lab.textbook.basics import relu
from neuron_lab.textbook.digits import read
from nncore.preprocessing import FRAME
from pages.digits.reading import picked_neuron, read_pad
from pages.digits.settings import Learner


def on_ink(state: Learner) -> bool:
    x = read_pad(state, example=True).image.ravel()
    return bool(x[state.settings.pixel] >= 0.5 * x.max())


def point_at_ink(state: Learner) -> None:
    state.set(pixel=int(read_pad(state, example=True).image.argmax()))


def point_beside_ink(state: Learner) -> None:
    """At the blank pixel nearest to the fullest one, so that the close-up shows an edge."""
    image = read_pad(state, example=True).image
    blank = np.argwhere(image == image.min())
    offsets = blank - np.unravel_index(image.argmax(), image.shape)
    row, column = blank[np.hypot(*offsets.T).argmin()].tolist()
    state.set(pixel=row * FRAME + column)


def lit_in_layer_2(state: Learner) -> bool:
    reading = read_pad(state, example=True)
    layer, number, _is_output = picked_neuron(state, reading)
    return state.settings.pointing and layer == 2 and bool(reading.trace.values[2][number] > 0)


def place_in_row(rng: np.random.Generator) -> Problem:
    row, column = rng.choice(np.arange(7, 22), 2, replace=False).tolist()
    place = int(np.ravel_multi_index((row, column), (FRAME, FRAME)))
    slips = {
        N_("Each row before it holds 28 pixels. Count those first."): row * column,
        N_("It is the row's number that is multiplied by 28."): FRAME * column + row,
        N_("Rows are counted from 0, so row 1 has one whole row before it."): place - FRAME,
        N_("That is where the row begins. Add the column."): place - column,
    }
    working = f"i = 28 × {row} + {column} = {place}"
    return Problem({"pixel": place}, {"row": row, "column": column}, place, working, slips)


# A network small enough to follow. It tells a top row, a left column and a diagonal apart.
STROKES = np.array([np.eye(3)[[0] * 3].T, np.eye(3)[[0] * 3], np.eye(3)])
SMALL_NETWORK = [STROKES.reshape(3, 9).T], [np.zeros(3)], relu

GOALS = {"on_ink": on_ink, "lit_in_layer_2": lit_in_layer_2}
PROBLEMS = {"place_in_row": place_in_row}
EXERCISES = {
    "read": Exercise(
        read,
        [(image, *SMALL_NETWORK) for image in STROKES],
        {
            "image.flatten()": {
                "image[0]": N_("That is only the top row of pixels."),
                "image.sum()": N_("The network needs every pixel as an input of its own."),
            },
            "softmax(a)": {
                "h(a)": N_("h is for the hidden layers. The outputs must add up to 1."),
                "softmax(x)": N_("Softmax takes the last layer's sums, not the pixels."),
            },
            "np.argmax(y)": {
                "np.max(y)": N_("That is the largest probability. The digit is its place."),
                "np.argmin(y)": N_("That is the least likely digit."),
            },
        },
    )
}
