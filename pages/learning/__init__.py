"""Lesson 2. Can it find the weights itself?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene, Script
from neuron_lab.lesson.scripts import literal
from nncore.perceptron import perceptron_loss, rule_steps, rule_update
from nncore.separability import shared_spot
from pages.learning import downhill, stepping
from pages.learning.run import current, drag_start, go, play_run, restart, scrub, set_rate, tick
from pages.learning.settings import Learner, LearningSettings, OwnPoints


def learnt_nand(state: Learner) -> bool:
    run, step = current(state)
    return state.settings.data == "nand" and run.finished(step)


def quick_and(state: Learner) -> bool:
    run, step = current(state)
    return state.settings.data == "and" and run.finished(step) and 1 <= run.steps[step].updates <= 2


def three_defeat_it(state: Learner) -> bool:
    spots = {point[:2] for point in state.work.points}
    return len(state.work.points) == len(spots) == 3 and current(state)[0].overlap is not None


def script(state: Learner) -> Script:
    settings = state.settings
    if settings.scene == "downhill":
        return Script(f"""
x, t = {settings.point}, {settings.target}
before = {downhill.before_and_after(settings)[0]}
after = rule_update(before, x, t, rate={settings.rate})
sums = [neuron.weighted_sum(x) for neuron in (before, after)]
losses = [perceptron_loss(neuron, x, t) for neuron in (before, after)]
print(after, losses)

plt.plot(sums, losses, "o")
plt.xlabel("a")
plt.ylabel("L")
plt.show()
""")
    run, step = current(state)
    rng = "None" if run.recipe.seed is None else f"np.random.default_rng({run.recipe.seed})"
    return Script(f"""
inputs = np.reshape({literal(run.inputs)}, (-1, 2))
targets = np.array({literal(run.targets)})
start = {run.recipe.start}
run = rule_steps(start, inputs, targets, rate={settings.rate}, rng={rng})
steps = [step for _, step in zip(range({run.reach(step) + 1}), run)]
for number, step in enumerate(steps):
    print(number, "w =", step.neuron.weights, "b =", step.neuron.bias, "wrong:", step.wrong.sum())

plt.plot([step.wrong.sum() for step in steps], label="wrong points")
plt.plot([step.loss for step in steps], label="loss L")
plt.xlabel("step")
plt.legend()
plt.show()
""")


LESSON = Lesson(
    "learning",
    LearningSettings,
    work=OwnPoints,
    scenes=[
        Scene(
            "rule",
            N_("Step by step"),
            N_(
                "Press Step: the neuron tries the next point (ringed), and a mistake moves its line. Drag the line to start anew."
            ),
            stepping.step_by_step,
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
                "Drag the point x or the weights w. A mistake adds a piece of x to w, or takes one away, and the loss falls."
            ),
            downhill.downhill,
        ),
        Scene(
            "stuck",
            N_("Stuck on XOR"),
            N_(
                "Press Play and watch the rule go round in circles. Drag the line anywhere: no start can save it."
            ),
            stepping.stuck,
        ),
    ],
    actions=[
        go,
        scrub,
        play_run,
        tick,
        restart,
        set_rate,
        drag_start,
        stepping.edit_points,
        stepping.clear_points,
        downhill.move_point,
        downhill.move_weights,
        downhill.take_step,
    ],
    challenges=[
        Challenge(
            "nand",
            "rule",
            N_("Let the rule learn NAND, to the last step."),
            N_("Choose NAND and press Play. It stops only after a whole epoch with no mistake."),
            learnt_nand,
        ),
        Challenge(
            "quick",
            "rule",
            N_("Find a start from which AND takes just one or two updates."),
            N_(
                "Drag the line until it is nearly right, and make η small, so that it does not overshoot."
            ),
            quick_and,
        ),
        Challenge(
            "three",
            "points",
            N_("Defeat the rule with only three points, in three different places."),
            N_(
                "Clear the points. Put an orange one exactly between two blue ones, along a grid line."
            ),
            three_defeat_it,
        ),
    ],
    source=[rule_update, perceptron_loss, rule_steps, shared_spot],
    script=script,
)
