"""The code that a learner takes away from each scene."""

import numpy as np

from neuron_lab.lesson.parts import Script
from pages.gradients.maths import DAY, SUNSHINE, WENT
from pages.gradients.settings import EDGE, STEPS, GradientsSettings, Learner
from pages.gradients.slope import RANGES, TEXTBOOK, place
from pages.gradients.terrain import track

LOSSES = {
    "bowl": "w1**2 + w2**2",
    "valley": "w1**2 / 20 + w2**2",
    "dips": "(w1 + 3) ** 2 * (3 * w1**2 - 20 * w1 + 39) / 72 + w2**2",
}
RULES = {"sgd": "gradient_descent", "momentum": "momentum", "adam": "adam"}


def script(state: Learner) -> Script:
    bodies = {"slope": _slope, "accuracy": _accuracy, "descent": _descent, "layer": _layer}
    return Script(bodies.get(state.settings.scene, _race)(state.settings))


def _slope(settings: GradientsSettings) -> str:
    return f"""
f = {TEXTBOOK[settings.curve].__name__}
w, eps, rate = {place(settings)}, {settings.epsilon}, {settings.slope_rate}
slope = derivative(f, w, eps)
print(f"height {{f(w):g}}, slope {{slope:g}}")
print(f"one step downhill leads to {{w - rate * slope:g}}")

across = np.linspace{RANGES[settings.curve][0]}
plt.plot(across, f(across))
plt.axline((w, f(w)), slope=slope, color="red")
plt.show()
"""


def _accuracy(settings: GradientsSettings) -> str:
    return f"""
x = np.array({list(SUNSHINE)})  # sunshine
t = np.array({list(WENT)})  # 1 for a picnic


def scores(theta):
    return np.array(day_scores(theta, x, t))


theta = {settings.threshold}
print("accuracy and loss:", scores(theta))
print("their slopes:", derivative(scores, theta, 1e-5))

thetas = np.linspace(0, 1, 500)
plt.plot(thetas, [scores(each) for each in thetas], label=["accuracy", "loss"])
plt.legend()
plt.show()
"""


def _layer(settings: GradientsSettings) -> str:
    return f"""
x, t = np.array({list(DAY)}), np.array([0, 0, 1])
W = np.array({np.reshape(settings.layer, (2, 3)).tolist()})

grad = numerical_gradient(lambda W: layer_loss(W, x, t), W)
print(f"loss {{layer_loss(W, x, t):.5f}}")
print("gradient", grad.round(5), sep="\\n")
print(f"loss after one step {{layer_loss(W - grad, x, t):.5f}}")

plt.imshow(grad, cmap="coolwarm")
plt.colorbar(label="slope")
plt.show()
"""


def _on_the_map(settings: GradientsSettings, middle: str) -> str:
    surface, start, rate = settings.drop
    return f"""
def loss(w):
    w1, w2 = w
    return {LOSSES[surface]}


start, rate = np.array({list(start)}), {rate}
{middle.strip()}

grid = np.mgrid[-{EDGE}:{EDGE}:99j, -{EDGE}:{EDGE}:99j]
plt.contour(*grid, loss(grid), levels=np.arange(1, 8) ** 2)
plt.axis([-{EDGE}, {EDGE}, -{EDGE}, {EDGE}])
plt.show()
"""


def _steps(settings: GradientsSettings, rule: str) -> int:
    """A ball that runs away is stopped before its numbers overflow, as on the page."""
    return len(track(settings.drop, rule).places) - 1


def _descent(settings: GradientsSettings) -> str:
    settles = track(settings.drop, "sgd").settled is not None
    middle = f"""
path = gradient_descent(loss, start, rate, steps={100 if settles else _steps(settings, "sgd")})
for n, w in enumerate(path[:{STEPS + 1}]):
    print(f"step {{n}}: w = {{w}}, L = {{loss(w):g}}, gradient = {{numerical_gradient(loss, w)}}")
print("it ends at", path[-1], "after", len(path) - 1, "steps")
plt.plot(*path.T, ".-")
"""
    return _on_the_map(settings, middle)


def _race(settings: GradientsSettings) -> str:
    runs = ", ".join(f"({name}, {_steps(settings, rule)})" for rule, name in RULES.items())
    middle = f"""
for rule, steps in [{runs}]:
    path = rule(loss, start, rate, steps)
    print(f"{{rule.__name__}}: L = {{loss(path[-1]):g}} after {{steps}} steps")
    plt.plot(*path.T, ".-", label=rule.__name__)
plt.legend()
"""
    return _on_the_map(settings, middle)
