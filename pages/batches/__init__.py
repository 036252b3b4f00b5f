"""Lesson 10. How good is it, and why in batches?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene
from neuron_lab.reader.scoring import SCORING, TEST_IMAGES, keep_scoring
from nncore.metrics import batch_scores, confusion_matrix, surest_mistakes
from nncore.network import forward
from pages.batches.browsing import browse, choose_images, leaf_through, pick_image, rows_on_show
from pages.batches.confusion import (
    choose_cell,
    confusion,
    open_cell,
    pick_cell,
    pick_from_cell,
    shares_right,
)
from pages.batches.images import picked_place
from pages.batches.questions import EXERCISES, GOALS, PROBLEMS
from pages.batches.race import advance, drag_clock, drag_size, race, replay
from pages.batches.runners import race_of, time_again
from pages.batches.scripts import script
from pages.batches.settings import BatchesSettings, Learner
from pages.batches.shapes import point_at_array, resize_batch, shapes

STYLE = """
.lesson-batches .whole { display: inline-block; }
.live .panel > svg .labels text.small { font-size: 17px; }
"""


def found_hardest_digit(state: Learner) -> bool:
    scored = SCORING.so_far
    (label, answer), shares = open_cell(state, scored), shares_right(scored)
    return scored.complete and label == answer and bool(shares[label] == shares.min())


def found_lucky_answer(state: Learner) -> bool:
    scored = SCORING.so_far
    rows = rows_on_show(state, scored)
    if not len(rows):
        return False
    row = rows[picked_place(state, rows)]
    return bool(scored.answers[row] == scored.labels[row] and scored.probabilities[row].max() < 0.7)


def raced_a_lone_last_image(state: Learner) -> bool:
    size = state.settings.batch
    return TEST_IMAGES % size == 1 and size in race_of(state)


LESSON = Lesson(
    "batches",
    BatchesSettings,
    scenes=[
        Scene(
            "score",
            N_("The test set"),
            N_(
                "The network reads a test set: 10,000 digits that it never learned from. Click a cell to open its images."
            ),
            confusion,
            ("shares", "contents", "progress"),
        ),
        Scene(
            "browse",
            N_("Browse"),
            N_(
                "These are MNIST's test images. Point at one to see how it was read. Then look at the surest mistakes."
            ),
            browse,
            ("sheet", "mistakes", "gauge", "detail", "progress"),
        ),
        Scene(
            "shapes",
            N_("One batch"),
            N_(
                "A batch is several images in one array, a row each. Drag the knob down to add rows, and point at an array."
            ),
            shapes,
            ("inputs", "layers", "outputs"),
        ),
        Scene(
            "race",
            N_("The race"),
            N_(
                "Six batch sizes raced through the test set. Press Play for slow motion, then time a size of your own."
            ),
            race,
            ("stopwatch", "own", "times"),
        ),
    ],
    actions=[
        *(keep_scoring, pick_cell, choose_cell, pick_from_cell, pick_image, choose_images),
        leaf_through,
        *(resize_batch, point_at_array, drag_size, drag_clock),
        *(replay, advance, time_again),
    ],
    challenges=[
        Challenge(
            "hardest",
            "score",
            N_("Which digit is read least reliably? Open its cell on the diagonal."),
            N_("The rows differ in size, so compare the shares on the right, not the counts."),
            found_hardest_digit,
            by=("cell",),
        ),
        Challenge(
            "lucky",
            "browse",
            N_("Find an image that is read correctly, but with a probability under 70%."),
            N_("Show the least sure first, and point at one that has no red mark."),
            found_lucky_answer,
            by=("place", "show", "digit"),
        ),
        Challenge(
            "axis",
            "shapes",
            N_("Make argmax give ten answers for a batch of three images."),
            N_("Y has three rows and ten columns. Which way must argmax look?"),
            lambda state: (state.settings.rows, state.settings.axis) == (3, "0"),
            by=("rows", "axis"),
        ),
        Challenge(
            "remainder",
            "race",
            N_("Race a size above 1 whose last batch holds a single image."),
            N_("The size must divide 9,999. Type it in."),
            raced_a_lone_last_image,
            by=("batch",),
        ),
    ],
    source=[batch_scores, forward, confusion_matrix, surest_mistakes],
    script=script,
    goals=GOALS,
    problems=PROBLEMS,
    exercises=EXERCISES,
    style=STYLE,
)
