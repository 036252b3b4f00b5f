"""Lesson 14. Can I train the digit reader?"""

from collections.abc import Callable

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene, Upload
from neuron_lab.runs.reader import ReaderConfig
from neuron_lab.runs.run import Score
from neuron_lab.runs.trainer import run_of
from nncore.augment import distort
from nncore.metrics import evaluate
from nncore.network import backward
from nncore.training import TrainConfig, gradient_step, training_steps
from pages.training import actions
from pages.training.desk import UPLOAD_KEY
from pages.training.distorting import bend, distorting, pick_sample
from pages.training.files import MAX_MEGABYTES, read_network
from pages.training.moment import rewind, rewind_to_epoch, show
from pages.training.overfitting import by_heart
from pages.training.script import script
from pages.training.settings import LastRun, Learner, TrainingSettings
from pages.training.weights import pick_neuron, training, weights

STYLE = """
.lesson-training .counter { display: flex; flex: 1 0 100%; gap: 0.6em; align-items: center; }
.lesson-training .counter span { flex: none; }
.live.lesson-training .counter button { min-height: 0; padding-block: 0; text-decoration: underline; }
.lesson-training .counter progress { min-width: 0; }
.live.lesson-training .label.over { margin-bottom: -0.5em; }
"""


def reached(goal: Callable[[ReaderConfig, Score], bool]) -> Callable[[Learner], bool]:
    """By the learner's own training: a network from a file does not count."""

    def solved(state: Learner) -> bool:
        run = run_of(state.token)
        return bool(run and run.recipe and run.scores and goal(run.recipe, run.scores[-1]))

    return solved


LESSON = Lesson(
    "training",
    TrainingSettings,
    work=LastRun,
    scenes=[
        Scene(
            "train",
            N_("Train"),
            N_(
                "The simplest reader, with no hidden layer, stops near 92%. Press Play to train a better one."
            ),
            training,
        ),
        Scene(
            "weights",
            N_("What it learnt"),
            N_(
                "Each square is one neuron's 784 weights, laid out like the pixels. Pick one, and drag the knob back in time."
            ),
            weights,
        ),
        Scene(
            "overfit",
            N_("Learning by heart"),
            N_(
                "A network learns a few images by heart. Press “Overfit 300 images”, then drag the knob back and compare."
            ),
            by_heart,
        ),
        Scene(
            "distort",
            N_("More from less"),
            N_(
                "Can the same 300 images teach more? Drag the knob to bend them, then press “Train on 300 images”."
            ),
            distorting,
        ),
    ],
    actions=[
        actions.play_or_pause,
        actions.step_once,
        actions.stop,
        actions.train_example,
        actions.train_distorted,
        actions.train_again,
        actions.choose_optimiser,
        actions.follow,
        show,
        rewind,
        rewind_to_epoch,
        actions.draw_for_it,
        actions.download_network,
        pick_neuron,
        pick_sample,
        bend,
    ],
    challenges=[
        Challenge(
            "reader",
            "train",
            N_("Train a network that reads 97% of the test images."),
            N_(
                "The opening settings will do. Afterwards press “Draw for it”, and try your own hand."
            ),
            reached(lambda recipe, score: score.test_accuracy >= 0.97),
        ),
        Challenge(
            "small",
            "train",
            N_("Reach 93% with at most 16 hidden neurons."),
            N_("Type 16 as the hidden layers. So small a network needs a lower learning rate."),
            reached(lambda recipe, score: sum(recipe.hidden) <= 16 and score.test_accuracy >= 0.93),
        ),
        Challenge(
            "heart",
            "overfit",
            N_("Get every training image right, but under 70% of the test images."),
            N_(
                "The fewer the images, the easier they are to learn by heart. Try 50, for 100 epochs."
            ),
            reached(lambda recipe, score: score.train_accuracy == 1 and score.test_accuracy < 0.7),
        ),
        Challenge(
            "cure",
            "distort",
            N_("Reach 90% with at most 300 training images."),
            N_("Set the distortion to 1, and press “Train on 300 images”."),
            reached(lambda recipe, score: recipe.images <= 300 and score.test_accuracy >= 0.9),
        ),
    ],
    source=[TrainConfig, training_steps, gradient_step, backward, evaluate, distort],
    script=script,
    uploads=[
        Upload(
            UPLOAD_KEY,
            N_("A network that you downloaded here (.npz)"),
            MAX_MEGABYTES,
            read_network,
            actions.accept_network,
        )
    ],
    style=STYLE,
)
