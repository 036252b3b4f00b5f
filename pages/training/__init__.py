"""Lesson 16. Can I train the digit reader?"""

from collections.abc import Callable

from neuron_lab.draw.reveal import told
from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene, Upload, View
from neuron_lab.runs.reader import ReaderConfig
from neuron_lab.runs.run import Score
from nncore.augment import distort
from nncore.metrics import evaluate
from nncore.network import backward
from nncore.training import TrainConfig, gradient_step, training_steps
from pages.training import actions
from pages.training.checkpoint import rewind, show
from pages.training.distorting import bend, distorting, pick_sample
from pages.training.files import MAX_MEGABYTES, read_network
from pages.training.layout import UPLOAD_KEY, with_runs
from pages.training.methods import five, learn, move_box
from pages.training.networks import kept_run, own_training
from pages.training.overfitting import by_heart
from pages.training.questions import EXERCISES, GOALS, PROBLEMS
from pages.training.script import script
from pages.training.settings import CONFIG_SETTINGS, Learner, TrainingSettings, TrainingWork
from pages.training.trial import trial_epoch
from pages.training.weights import pick_neuron, training, weights

STYLE = """
.lesson-training .counter { display: flex; flex: 1 0 100%; gap: 0.6em; align-items: center; }
.lesson-training .counter span { flex: none; }
.live.lesson-training .counter button { min-height: 0; padding-block: 0; text-decoration: underline; }
.lesson-training .counter progress { min-width: 0; }
.live.lesson-training .label.over { margin-bottom: -0.5em; }
"""
RUN_PARTS = "curves", "loss", "test", "knob", "draw"

# The learner must have chosen one of these. Another seed is no new idea.
TUNING = tuple(name for name in (*CONFIG_SETTINGS, "epochs") if name != "seed")


def reached(goal: Callable[[ReaderConfig, Score], bool]) -> Callable[[Learner], bool]:
    """By a run of the learner's that has come to rest. A network from a file does not count."""

    def solved(state: Learner) -> bool:
        kept, own = kept_run(state), own_training(state)
        return bool(
            kept and kept.config and own and not own.busy and goal(kept.config, own.run.scores[-1])
        )

    return solved


def train(state: Learner) -> View:
    return trial_epoch(state) if told(state, "trial") else with_runs(training)(state)


LESSON = Lesson(
    "training",
    TrainingSettings,
    work=TrainingWork,
    default_scene="train",  # links that name no scene were made for this one
    scenes=[
        Scene(
            "five",
            N_("Is it a 5?"),
            N_(
                "Drag the two boxes to make a rule for a 5. Then choose the methods that learn, and compare."
            ),
            five,
        ),
        Scene(
            "train",
            N_("Train"),
            N_(
                "The simplest reader, with no hidden layer, stops near 92%. Press Play to train a better one."
            ),
            train,
            (*RUN_PARTS, "sheet", "schedule", "trial"),
        ),
        Scene(
            "weights",
            N_("What it learnt"),
            N_(
                "Each square is one neuron's 784 weights, laid out like the pixels. Pick one, and drag the knob back in time."
            ),
            with_runs(weights),
            ("one", "knob", "draw"),
        ),
        Scene(
            "overfit",
            N_("Overfitting"),
            N_(
                "A network learns a few images by heart. Press “Overfit 300 images”, then drag the knob back and compare."
            ),
            with_runs(by_heart),
            RUN_PARTS,
        ),
        Scene(
            "distort",
            N_("Data augmentation"),
            N_(
                "Can the same 300 images teach more? Drag the knob to bend them, then press “Train on 300 images”."
            ),
            with_runs(distorting),
            RUN_PARTS,
        ),
    ],
    actions=[
        actions.play_or_pause,
        actions.step_once,
        actions.stop,
        actions.watch,
        actions.train_example,
        actions.train_distorted,
        actions.choose_optimiser,
        actions.follow,
        show,
        rewind,
        actions.draw_for_it,
        actions.download_network,
        pick_neuron,
        pick_sample,
        bend,
        move_box,
        learn,
    ],
    challenges=[
        Challenge(
            "reader",
            "train",
            N_("Train a network that reads 97% of the test images."),
            N_(
                "The opening settings will do. Afterwards press “Draw for it”, and try your own hand."
            ),
            reached(lambda config, score: score.test_accuracy >= 0.97),
            by=("play_or_pause", "step_once"),
        ),
        Challenge(
            "small",
            "train",
            N_("Reach 93% with at most 16 hidden neurons."),
            N_("Type 16 as the hidden layers. So small a network needs a lower learning rate."),
            reached(lambda config, score: sum(config.hidden) <= 16 and score.test_accuracy >= 0.93),
            by=TUNING,
        ),
        Challenge(
            "heart",
            "overfit",
            N_("Get every training image right, but under 70% of the test images."),
            N_(
                "The fewer the images, the easier they are to learn by heart. Try 50, for 100 epochs."
            ),
            reached(lambda config, score: score.train_accuracy == 1 and score.test_accuracy < 0.7),
            by=TUNING,
        ),
        Challenge(
            "cure",
            "distort",
            N_("Reach 90% with at most 300 training images."),
            N_("Set the distortion to 1, and press “Train on 300 images”."),
            reached(lambda config, score: config.images <= 300 and score.test_accuracy >= 0.9),
            by=("distortion",),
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
    goals=GOALS,
    problems=PROBLEMS,
    exercises=EXERCISES,
    reconcile=actions.wait_for_a_new_start,
    style=STYLE,
)
