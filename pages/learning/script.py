"""The script that a learner takes away."""

from neuron_lab.lesson.parts import Script
from pages.learning.run import current
from pages.learning.settings import Learner

ONE_UPDATE = """
w1, w2, b = {weights}
x1, x2 = {point}
t, eta = {target}, {rate}

before = w1 * x1 + w2 * x2 + b
y = {answer}(w1, w2, b, x1, x2)
w1, w2, b = update(w1, w2, b, x1, x2, t, y, eta)
after = w1 * x1 + w2 * x2 + b
print(f"The new w1, w2, b are {{w1:g}}, {{w2:g}}, {{b:g}}.")
print(f"The sum goes from {{before:g}} to {{after:g}}")

plt.bar(["before", "after"], [before, after])
plt.ylabel("the sum a")
plt.show()
"""
RUN = """
points = [  # x1, x2 and the target t
{points}
]
w1, w2, b = {start}
eta = {rate}
{rng}
counts = []
for n in range({steps}):
    wrong = [p for p in points if {answer}(w1, w2, b, p[0], p[1]) != p[2]]
    counts.append(len(wrong))
    print(f"step {{n}}: w1, w2, b = {{w1:g}}, {{w2:g}}, {{b:g}}   wrong points: {{len(wrong)}}")
    if not wrong:
        break
    x1, x2, t = {choice}
    y = {answer}(w1, w2, b, x1, x2)
    w1, w2, b = update(w1, w2, b, x1, x2, t, y, eta)

plt.plot(counts)
plt.xlabel("step")
plt.ylabel("wrong points")
plt.show()
"""


def script(state: Learner) -> Script:
    settings = state.settings
    values = vars(settings) | {"answer": "answer" + "_firing_on_tie" * (settings.rule == "ge")}
    if settings.scene == "downhill":
        return Script(ONE_UPDATE.format(**values))
    run, step = current(state)
    points, rng, choice = run.config.examples, "", "points[n % len(points)]"
    if run.config.seed is not None:
        rng = f"rng = np.random.default_rng({run.config.seed})\n"
        choice = "wrong[rng.integers(len(wrong))]"
    rows = (f"    {', '.join(map(str, points[i : i + 4]))}," for i in range(0, len(points), 4))
    values |= {"points": "\n".join(rows), "steps": run.reach(step) + 1}
    return Script(RUN.format(**values, rng=rng, choice=choice))
