"""Lesson 2. Can it find the weights itself?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene
from nncore.perceptron import perceptron_loss, rule_steps, rule_update
from nncore.separability import shared_spot
from pages.learning import diary, downhill, run, stepping
from pages.learning.questions import EXERCISES, GOALS, PROBLEMS
from pages.learning.script import script
from pages.learning.settings import Learner, LearningSettings, OwnPoints

RUN_PARTS = "story", "plane", "knobs", "hulls", "timeline"


def updates_to_learn(state: Learner, gate: str) -> int:
    """It is 0 until the run has learnt that gate."""
    shown, step = run.current(state)
    return shown.steps[step].updates if state.settings.data == gate and shown.finished(step) else 0


def three_defeat_it(state: Learner) -> bool:
    spots = {point[:2] for point in state.work.points}
    return len(state.work.points) == len(spots) == 3 and run.current(state)[0].overlap is not None


LESSON = Lesson(
    "learning",
    LearningSettings,
    work=OwnPoints,
    scenes=[
        Scene(
            "rule",
            N_("Step by step"),
            N_(
                "Press Step: the neuron tries the next point, and learns from a mistake. Drag its line, if any, to start anew."
            ),
            stepping.step_by_step,
            (*RUN_PARTS, "diary", "epoch", "update", "days"),
        ),
        Scene(
            "points",
            N_("Your own points"),
            N_(
                "Tap to add points, drag to move them, then press Play. It can succeed only while the two outlines stay apart."
            ),
            stepping.own_points,
        ),
        Scene(
            "downhill",
            N_("Why it works"),
            N_(
                "Drag the point or the grey line. After a mistake, one update moves the point's sum towards the correct side."
            ),
            downhill.downhill,
            ("story", "sums", "plane", "knobs"),
        ),
        Scene(
            "stuck",
            N_("Stuck on XOR"),
            N_(
                "Press Play and watch the rule go round in circles. Then pause, and drag the line anywhere: no start can save it."
            ),
            stepping.stuck,
            (*RUN_PARTS, "epochs"),
        ),
    ],
    actions=[
        *(run.go, run.scrub, run.set_step, run.play_run, run.tick),
        *(run.restart, run.set_rate, run.drag_start, diary.read_day),
        *(stepping.edit_points, stepping.clear_points),
        *(downhill.move_point, downhill.move_weights, downhill.take_step),
    ],
    challenges=[
        Challenge(
            "nand",
            "rule",
            N_("Let the rule learn NAND, to the last step."),
            N_("Choose NAND and press Play. It stops only after a whole epoch with no mistake."),
            lambda state: updates_to_learn(state, "nand") > 0,
            by=("step", "play_run"),
        ),
        Challenge(
            "quick",
            "rule",
            N_("Find a start from which AND takes just one or two updates."),
            N_(
                "Drag the line until it is nearly right, and make η small, so that it does not overshoot."
            ),
            lambda state: updates_to_learn(state, "and") in (1, 2),
            by=("start",),
        ),
        Challenge(
            "three",
            "points",
            N_("Defeat the rule with only three points, in three different places."),
            N_(
                "Clear the points. Put an orange one exactly between two blue ones, along a grid line."
            ),
            three_defeat_it,
            by=("points",),
        ),
    ],
    source=[rule_update, perceptron_loss, rule_steps, shared_spot],
    script=script,
    goals=GOALS,
    problems=PROBLEMS,
    exercises=EXERCISES,
)
