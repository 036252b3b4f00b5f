"""Lesson 6. Why not just stack linear layers?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene, Script
from nncore.network import forward
from pages.nonlinearity import chain, fitting, grid, maths
from pages.nonlinearity.fitting import XS, outputs_and_targets
from pages.nonlinearity.grid import GRID, LINES, ROUNDING, SAMPLES
from pages.nonlinearity.maths import largest_difference
from pages.nonlinearity.settings import EDGE, Learner, NonlinearitySettings, move_input


def undoes(state: Learner) -> bool:
    """Layer 1 must do something, or there is nothing to undo."""
    x, z, y = forward(state.settings.two_layers, GRID).values
    return largest_difference(y, x) < 0.2 <= largest_difference(z, x)


def relu_is_idle(state: Learner) -> bool:
    """Weights that flatten the grid leave no grid to get through."""
    settings, (w11, w12, w21, w22) = state.settings, state.settings.w1
    if settings.activation != "relu" or abs(w11 * w22 - w12 * w21) < ROUNDING:
        return False
    return bool(forward(settings.two_layers, GRID).sums[0].min() > -ROUNDING)


def multiplies_by_minus_eight(state: Learner) -> bool:
    settings = state.settings
    return not settings.squash and (settings.c, settings.depth) == (-2, 3)


def fits(state: Learner) -> bool:
    settings = state.settings
    close = largest_difference(*outputs_and_targets(settings)) < 0.15
    return close and settings.curve == "wave" and len(settings.corners) <= 5


def grid_script(settings: NonlinearitySettings) -> str:
    network = settings.two_layers
    return f"""
weights = {[w.tolist() for w in network.weights]}
network = Network(weights, {[b.tolist() for b in network.biases]}, "{network.activation}")
single = collapse_layers(network)
print("W =", single.weights[0], "b =", single.biases[0], sep="\\n")
x = {list(settings.point)}
print("y =", forward(network, x).y, "and in one go", forward(single, x).y)

lines = np.stack(np.meshgrid(np.linspace(-1, 1, {SAMPLES}), np.linspace(-1, 1, {LINES})), axis=-1)
lines = np.concatenate([lines, lines[..., ::-1]])
trace = forward(network, lines)
gap = largest_difference(trace.y, forward(single, lines).y)
print("largest difference:", gap)

for axes, points, name in zip(plt.subplots(1, 3)[1], trace.values, "xzy"):
    axes.plot(points[..., 0].T, points[..., 1].T, color="teal")
    axes.set(title=name, aspect="equal", xlim=(-2.5, 2.5), ylim=(-2.5, 2.5))
plt.show()
"""


def chain_script(settings: NonlinearitySettings) -> str:
    return f"""
c, depth = {settings.c}, {settings.depth}
network = Network([[[c]]] * depth, [[0.0]] * depth, "{settings.chain.activation}")
y = forward(network, [{settings.x}]).y[0]
print("the layers give", y, "and one layer gives", c**depth * {settings.x})

xs = np.linspace(-4, 4, 401).reshape(-1, 1)
plt.plot(xs, forward(network, xs).y, label="the layers")
plt.plot(xs, forward(collapse_layers(network), xs).y, "--", label="one layer")
plt.legend()
plt.show()
"""


def fit_script(settings: NonlinearitySettings) -> str:
    return f"""
network = hinge_network({list(settings.knots)}, {list(settings.heights)}, "{settings.hinges.activation}")
xs = np.linspace({-EDGE}, {EDGE}, {len(XS)}).reshape(-1, 1)
ys, targets = forward(network, xs).y, {maths.TARGET_CURVES[settings.curve].__name__}(xs)
gap = largest_difference(ys, targets)
print("v =", network.weights[1][:, 0], "largest gap:", gap)
print("y =", forward(network, [{settings.x}]).y[0])

plt.plot(xs, ys, label="network")
plt.plot(xs, targets, "--", label="target")
plt.legend()
plt.show()
"""


def script(state: Learner) -> Script:
    scripts = {"grid": grid_script, "chain": chain_script, "fit": fit_script}
    return Script(scripts[state.settings.scene](state.settings))


LESSON = Lesson(
    "nonlinearity",
    NonlinearitySettings,
    scenes=[
        Scene(
            "grid",
            N_("Bend the grid"),
            N_(
                "Drag the weights (arrows) and biases (violet) of two layers. Can you bend the grid of inputs? Then change h."
            ),
            grid.grid,
        ),
        Scene(
            "chain",
            N_("c, three times"),
            N_(
                "Each layer does h(x) = cx. Drag x and c: evenly spaced inputs stay evenly spaced, however many layers there are."
            ),
            chain.chain,
        ),
        Scene(
            "fit",
            N_("Fit a curve"),
            N_(
                "Each ReLU neuron, or unit, makes one corner. Add units and drag their corners to follow the dashed target."
            ),
            fitting.fit,
        ),
    ],
    actions=[
        *(grid.move_point, grid.move_bias, grid.move_weights, move_input, chain.tilt),
        *(fitting.add_unit, fitting.remove_unit, fitting.snap, fitting.move_corner),
    ],
    challenges=[
        Challenge(
            "undo",
            "grid",
            N_("Make layer 2 undo layer 1, so that the grid ends where it began."),
            N_(
                "Keep the identity. If layer 1 only doubles the grid, layer 2 only has to halve it."
            ),
            undoes,
            by=("w1", "b1", "w2", "b2"),
        ),
        Challenge(
            "idle",
            "grid",
            N_("Choose ReLU, and get the grid through it unchanged."),
            N_("ReLU leaves positive sums alone. Drag the biases of layer 1 up and to the right."),
            relu_is_idle,
            by=("w1", "b1"),
        ),
        Challenge(
            "eight",
            "chain",
            N_("Make three layers multiply by −8."),
            N_("Which number, cubed, is −8?"),
            multiplies_by_minus_eight,
            by=("c",),
        ),
        Challenge(
            "wave",
            "fit",
            N_("Fit the wave to within 0.15, with five units at most."),
            N_(
                "Spend two corners on the trough and two on the crest, each a little outside the curve."
            ),
            fits,
            by=("move_corner",),
        ),
    ],
    source=[maths.collapse_layers, largest_difference, maths.hinge_network, forward],
    script=script,
    style=".live path.line.underlay { stroke-width: 9; opacity: 0.28; }",
)
