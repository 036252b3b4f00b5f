"""The code that a learner takes away from each scene."""

import numpy as np

from neuron_lab.lesson.parts import Script
from nncore.activations import LEAK
from pages.backprop.chain import INVITED, RATE, targets_of, weights_of
from pages.backprop.scores import one_hot
from pages.backprop.settings import ZHOU, BackpropSettings, Learner

# The slope of each activation h, as Python.
SLOPES = {
    "step": "0 * a",
    "sigmoid": "h(a) * (1 - h(a))",
    "relu": "a > 0",
    "identity": "1",
    "tanh": "1 - h(a) ** 2",
    "leaky_relu": f"np.where(a > 0, 1, {LEAK})",
}


def script(state: Learner) -> Script:
    bodies = {"backward": _backward, "nudge": _check, "softmax": _softmax}
    return Script(bodies.get(state.settings.scene, _small)(state.settings))


def _small(settings: BackpropSettings) -> str:
    weights, targets = list(weights_of(settings)), list(targets_of(settings))
    return f"""
x, w, t = {INVITED}, np.array({weights}), {targets}
losses = []
for n in range(6):
    y = w[1:] * relu(w[0] * x)
    losses.append(squared_error(y, t))
    slopes = np.array({"fork" if len(targets) > 1 else "chain"}_slopes(x, *w, *t))
    print(f"w = {{w}}, y = {{y}}, L = {{losses[-1]:g}}, slopes = {{slopes}}")
    w = w - {RATE} * slopes

plt.plot(losses, "o-")
plt.xlabel("updates")
plt.ylabel("loss")
plt.show()
"""


def _softmax(settings: BackpropSettings) -> str:
    return f"""
a, t = np.array({list(settings.scores)}), np.array({one_hot(settings).tolist()})
loss, slopes = softmax_slopes(a, t)
print(f"loss {{loss:.3f}}")
print("y - t    ", slopes.round(5))
print("numerical", numerical_gradient(lambda a: softmax_slopes(a, t)[0], a).round(5))

plt.bar(["stay home", "cinema", "picnic"], slopes)
plt.ylabel("slope")
plt.show()
"""


def _network(settings: BackpropSettings) -> str:
    """It defines `parameters`, their `loss` and its gradient `derived`, each as one vector."""
    example = settings.example
    network = example.network
    shapes = [array.shape for array in (*network.weights, *network.biases)]
    ends = np.cumsum([np.prod(shape) for shape in shapes])[:-1].tolist()
    output = "forward(x, *layers(parameters), h)"
    gradient = f"""slope = lambda a: {SLOPES[example.activation]}
dWs, dbs = backprop(x, t, *layers(parameters), h, slope)"""
    if example.preset is ZHOU:
        output = f"h({output})"
        gradient = """(V, W), (b1, b2) = layers(parameters)
b, g, e = zhou(x, t, V, -b1, W, -b2)  # a threshold is minus a bias
print("g =", g, "e =", e)
dWs, dbs = [-np.outer(x, e), -np.outer(b, g)], [-e, -g]"""
    return f"""
def layers(parameters):
    pieces = np.split(parameters, {ends})
    Ws = [piece.reshape(shape) for piece, shape in zip(pieces, {shapes[: example.depth]})]
    return Ws, pieces[{example.depth}:]


def loss(parameters):
    return squared_error({output}, t)


parameters = np.array({list(example.weights)})
x, t = np.array({list(example.x)}), np.array({list(example.t)})
h = {example.activation}
{gradient}
derived = np.concatenate(dWs + dbs, axis=None)
"""


def _backward(settings: BackpropSettings) -> str:
    return f"""{_network(settings)}
measured = numerical_gradient(loss, parameters)
print("delta of each layer:", *dbs)
print("weights, then biases: value, chain rule, numerical")
for row in zip(parameters, derived, measured):
    print("%12.6f %12.6f %12.6f" % row)
before, after = loss(parameters), loss(parameters - {settings.network_rate} * derived)
print(f"one update takes the loss from {{before:.4f}} to {{after:.4f}}")
plt.plot(derived, measured, "o")
plt.show()
"""


def _check(settings: BackpropSettings) -> str:
    return f"""{_network(settings)}

def measure(eps):
    change = eps * np.eye(len(parameters))[{settings.checked}]
    return (loss(parameters + change) - loss(parameters - change)) / (2 * eps)


exact, measured = derived[{settings.checked}], measure({settings.nudge})
print("chain rule:", exact, "numerical:", measured, "error:", abs(measured - exact))
sizes = 10.0 ** np.arange(-15, 1)
plt.loglog(sizes, [abs(measure(eps) - exact) + 1e-16 for eps in sizes])
plt.show()
"""
