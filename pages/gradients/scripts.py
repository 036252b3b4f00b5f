"""The code that a learner takes away from each scene."""

from neuron_lab.lesson.parts import Script
from pages.gradients.settings import EDGE, STEPS, GradientsSettings, Learner
from pages.gradients.terrain import KINDS


def script(state: Learner) -> Script:
    settings = state.settings
    if settings.scene in ("descent", "race"):
        return Script(_on_the_surface(settings))
    setup = f"""
network = textbook_network().with_parameters({list(settings.weights)})
network.activation = {settings.activation!r}
x, t = {list(settings.x)}, {list(settings.t)}
gradients = backward(network, forward(network, x), t)
derived = gradients.vector()
"""
    return Script(setup + (_backward if settings.scene == "backward" else _nudge)(settings))


def _on_the_surface(settings: GradientsSettings) -> str:
    surface, start, rate = settings.drop
    return f"""
landscape = LANDSCAPES[{surface!r}]
w1, w2 = np.meshgrid(np.linspace(-{EDGE}, {EDGE}, 200), np.linspace(-{EDGE}, {EDGE}, 200))
plt.contourf(w1, w2, np.sqrt(landscape.loss(w1, w2)), levels=12, cmap="Reds", alpha=0.5)
paths = {{}}
for rule in {list(KINDS) if settings.prefix else ["sgd"]}:
    paths[rule] = path = descend(landscape, {start}, Optimiser(rule, {rate}), steps={STEPS})
    print(rule)
    for step, w in enumerate(path):
        gradient = np.array(landscape.gradient(*w))
        print(f"  step {{step}}: w = {{w}}, L = {{landscape.loss(*w):.8g}}, gradient = {{gradient}}")
    plt.plot(*path.T, ".-", label=rule)
plt.axis([-{EDGE}, {EDGE}, -{EDGE}, {EDGE}])
plt.gca().set_aspect("equal")
plt.legend()
plt.show()
"""


def _backward(settings: GradientsSettings) -> str:
    return f"""
loss = loss_by_parameters(network, range(len(derived)), x, t)
measured = numerical_gradient(loss, network.parameters)
for layer, delta in enumerate(gradients.deltas, start=1):
    print(f"delta of layer {{layer}}:", delta[0])
print("weights, then biases: value, chain rule, numerical")
for row in zip(network.parameters, derived, measured):
    print("%12.6f %12.6f %12.6f" % row)
before = loss(network.parameters)
Optimiser("sgd", {settings.network_rate}).update(network.parameters, derived)
after = loss(network.parameters)
print("one update takes the loss from", before, "to", after)

plt.plot(derived, "o", label="chain rule")
plt.plot(measured, "x", label="numerical")
plt.xlabel("weights, then biases")
plt.legend()
plt.show()
"""


def _nudge(settings: GradientsSettings) -> str:
    return f"""
index = {settings.nudged}
loss, w = loss_by_parameters(network, [index], x, t), network.parameters[[index]]
measured = numerical_gradient(loss, w, h={settings.nudge})[0]
print("chain rule:", derived[index], "numerical:", measured, "error:", abs(measured - derived[index]))

nudges = 10.0 ** np.arange(-15, 1)
errors = [abs(numerical_gradient(loss, w, h)[0] - derived[index]) for h in nudges]
plt.loglog(nudges, np.maximum(errors, 1e-16))
plt.xlabel("nudge")
plt.ylabel("error")
plt.show()
"""
