"""Lesson 2. Can it find the weights itself?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene, Script
from neuron_lab.lesson.scripts import literal
from nncore.perceptron import perceptron_loss, rule_steps, rule_update
from nncore.separability import shared_spot
from pages.learning import downhill, run, stepping
from pages.learning.settings import Learner, LearningSettings, OwnPoints


def updates_to_learn(state: Learner, gate: str) -> int:
    """It is 0 until the run has learnt that gate."""
    shown, step = run.current(state)
    return shown.steps[step].updates if state.settings.data == gate and shown.finished(step) else 0


def three_defeat_it(state: Learner) -> bool:
    spots = {point[:2] for point in state.work.points}
    return len(state.work.points) == len(spots) == 3 and run.current(state)[0].overlap is not None


def script(state: Learner) -> Script:
    settings = state.settings
    if settings.scene == "downhill":
        return Script(f"""
x, t = {settings.point}, {settings.target}
before = {downhill.before_and_after(settings)[0]}
after = rule_update(before, x, t, rate={settings.rate})
sums = [neuron.weighted_sum(x) for neuron in (before, after)]
losses = [perceptron_loss(neuron, x, t) for neuron in (before, after)]
print("after the step:", after, "loss before and after:", losses, sep="\\n")

plt.plot(sums, losses, "o")
plt.xlabel("a")
plt.ylabel("L")
plt.show()
""")
    shown, step = run.current(state)
    rng = "None" if shown.config.seed is None else f"np.random.default_rng({shown.config.seed})"
    return Script(f"""
inputs = np.reshape({literal(shown.inputs)}, (-1, 2))
targets = np.array({literal(shown.targets)})
start = {shown.config.start}
run = rule_steps(start, inputs, targets, rate={settings.rate}, rng={rng})
steps = [step for _, step in zip(range({shown.reach(step) + 1}), run)]
for number, step in enumerate(steps):
    w, b, wrong = step.neuron.weights, step.neuron.bias, step.wrong.sum()
    print(f"{{number}}: w = {{w}}, b = {{b}}, wrong points: {{wrong}}, L = {{step.loss:g}}")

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
        *(run.go, run.scrub, run.set_step, run.play_run, run.tick),
        *(run.restart, run.set_rate, run.drag_start),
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
)
