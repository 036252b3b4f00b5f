"""The script that a learner takes away."""

from neuron_lab.lesson.parts import Script
from neuron_lab.lesson.scripts import literal
from pages.nonlinearity.fitting import XS
from pages.nonlinearity.grid import LINES, SAMPLES
from pages.nonlinearity.settings import EDGE, Learner, NonlinearitySettings

TARGETS = {
    "wave": "1.5 * np.sin(xs)",
    "bowl": "xs**2 / 3 - 1.5",
    "bump": "2.5 * np.exp(-(xs**2)) - 1",
}


def script(state: Learner) -> Script:
    scripts = {"grid": _grid, "chain": _chain, "fit": _fit}
    return Script(scripts[state.settings.scene](state.settings))


def _grid(settings: NonlinearitySettings) -> str:
    w1, w2 = map(literal, settings.two_layers.weights)
    return f"""
W1, b1 = np.array({w1}), np.array({list(settings.b1)})
W2, b2 = np.array({w2}), np.array({list(settings.b2)})
h = {settings.activation}
W, b = collapse(W1, b1, W2, b2)
print("W =", W, "b =", b, sep="\\n")

x = np.array({list(settings.point)})
print("y =", two_layers(x, W1, b1, W2, b2, h), "and in one go", x @ W + b)

gap = 0
for level in np.linspace(-1, 1, {LINES}):
    across = np.array([[s, level] for s in np.linspace(-1, 1, {SAMPLES})])
    upright = across[:, ::-1]  # the same points, with x1 and x2 swapped
    for line in across, upright:
        ys = two_layers(line, W1, b1, W2, b2, h)
        gap = max(gap, np.max(np.abs(ys - (line @ W + b))))
        plt.plot(ys[:, 0], ys[:, 1], color="teal")
print("largest difference:", gap)
plt.axis("equal")
plt.show()
"""


def _chain(settings: NonlinearitySettings) -> str:
    return f"""
x, c, depth, h = {settings.x}, {settings.c}, {settings.depth}, {settings.chain.activation}
y = chain(x, c, depth, h)
print(f"the layers give {{y:g}} and one layer gives {{c**depth * x:g}}")

xs = np.linspace(-4, 4, 401)
plt.plot(xs, chain(xs, c, depth, h), label="the layers")
plt.plot(xs, c**depth * xs, "--", label="one layer")
plt.legend()
plt.show()
"""


def _fit(settings: NonlinearitySettings) -> str:
    return f"""
corners = np.array({list(settings.corners)})  # each hidden neuron's bias is minus its corner
v = np.array({literal(settings.hinges.weights[1][:, 0].round(6))})
b, h = {settings.heights[0]}, {settings.hinges.activation}
print(f"y = {{bent_line({settings.x}, corners, v, b, h):.3f}}")

xs = np.linspace({-EDGE}, {EDGE}, {len(XS)})
ys = np.array([bent_line(x, corners, v, b, h) for x in xs])
targets = {TARGETS[settings.curve]}
gap = np.max(np.abs(ys - targets))
print(f"largest gap: {{gap:.3f}}")

plt.plot(xs, ys, label="network")
plt.plot(xs, targets, "--", label="target")
plt.legend()
plt.show()
"""
