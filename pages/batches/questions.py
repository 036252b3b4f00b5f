"""What the guide's questions ask for."""

import numpy as np

from neuron_lab.draw.markup import percent
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Exercise, Problem
from neuron_lab.reader.scoring import SCORING, TEST_IMAGES
from neuron_lab.textbook.basics import softmax
from neuron_lab.textbook.batches import in_batches
from pages.batches.browsing import GALLERY
from pages.batches.settings import Learner

# Each is timed when it comes up, so there are few. None divides the test set.
UNEVEN_SIZES = (300, 350, 450, 600, 700, 750, 800, 900, 1200, 1500)


def mistake_in_view(state: Learner) -> bool:
    scored, place = SCORING.so_far, state.settings.place
    page = slice(first := place - place % GALLERY.capacity, first + GALLERY.capacity)
    return bool((scored.answers[page] != scored.labels[page]).any())


def picnic_accuracy(rng: np.random.Generator) -> Problem:
    days, wrong = int(rng.choice([40, 50, 80, 200])), int(rng.integers(3, 13))
    share = (days - wrong) / days
    slips = {
        N_("That is the share of mistakes. Accuracy counts the right answers."): 100 - 100 * share,
        N_("That is right as a fraction. Multiply it by 100 for a percentage."): share,
        N_("That is the number of right answers. Divide it by the number of days."): days - wrong,
    }
    working = f"({days} − {wrong}) ÷ {days} = {percent(share, 2)}"
    return Problem({}, {"days": days, "wrong": wrong}, 100 * share, working, slips, 0.06)


def count_batches(rng: np.random.Generator) -> Problem:
    size = int(rng.choice(UNEVEN_SIZES))
    full, rest = divmod(TEST_IMAGES, size)
    slips = {
        N_("Those are the full batches. Some images are still left over."): full,
        N_("A batch that is not full still counts as a whole one."): TEST_IMAGES / size,
    }
    working = f"10,000 = {full} × {size:,} + {rest:,} → {full} + 1 = {full + 1}"
    return Problem({"batch": size}, {"size": size}, full + 1, working, slips, 0.05)


SCORES = np.array([[0, 1, 5], [4, 2, 0], [1, 3, 2], [0, 2, 6], [7, 1, 3]])

GOALS = {"mistake_in_view": mistake_in_view}
PROBLEMS = {"picnic_accuracy": picnic_accuracy, "count_batches": count_batches}
EXERCISES = {
    "in_batches": Exercise(
        in_batches,
        [(SCORES, size, softmax) for size in (2, 1, 5)],
        {
            "0, len(X), size": {
                "len(X)": N_("i must jump by a whole batch each time."),
                "size": N_("i must run through all of X, a batch at a time."),
            },
            "i : i + size": {
                "i : size": N_("A slice names where it ends, not how long it is."),
                "i": N_("That is one row, and a batch has several."),
            },
            "axis=1": {"axis=0": N_("Each image is a row, so look along the rows.")},
        },
    )
}
