"""The textbook's code for the network on show, and the script that a learner takes away."""

from collections.abc import Callable
from typing import Any

from neuron_lab.draw.reveal import told
from neuron_lab.lesson.parts import Call, Script
from neuron_lab.lesson.scripts import literal
from neuron_lab.textbook import basics
from neuron_lab.textbook import forward as textbook
from pages.forward.settings import BOOK_SIZES, Learner

FUNCTIONS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (
        basics.step,
        basics.sigmoid,
        basics.relu,
        textbook.identity,
        textbook.tanh,
        textbook.leaky_relu,
    )
}


def network_code(state: Learner) -> Call:
    """The book's own network is written out, and any other is a loop."""
    settings = state.settings
    chosen = settings.sizes, settings.weights, settings.activation, settings.output
    x, network = settings.trace.values[0], settings.network
    if chosen == (BOOK_SIZES, (), "sigmoid", "identity") and not told(state, "loop"):
        return Call(textbook.network, (x,))
    h = FUNCTIONS[settings.activation]
    return Call(basics.forward, (x, network.weights, network.biases, h))


def neuron_code(state: Learner) -> Call | None:
    """None for a softmax output, which one neuron cannot compute alone."""
    settings = state.settings
    network, (layer, to) = settings.network, settings.picked[:2]
    name = settings.activation if layer < len(settings.sizes) - 1 else settings.output
    own = network.weights[layer - 1][:, to], network.biases[layer - 1][to]
    x = settings.trace.values[layer - 1]
    return Call(textbook.neuron, (x, *own, FUNCTIONS[name])) if name in FUNCTIONS else None


def script(state: Learner) -> Script:
    settings = state.settings
    network, (layer, to) = settings.network, settings.picked[:2]
    weights, biases = (
        "".join(f"    np.array({literal(array)}),\n" for array in arrays)
        for arrays in (network.weights, network.biases)
    )
    functions = [settings.activation] * (len(settings.sizes) - 2) + [settings.output]
    if settings.scene == "neuron":
        plot = f"""
# Inside neuron {to + 1} of layer {layer}. Python counts from 0.
terms = [*(values[{layer - 1}] * weights[{layer - 1}][:, {to}]), biases[{layer - 1}][{to}]]
print("terms:", np.array(terms))
plt.barh(range(len(terms)), terms, left=np.cumsum(terms) - terms)
plt.gca().invert_yaxis()
plt.xlabel("a, term by term")"""
    else:
        plot = """
for layer, z in enumerate(values):
    plt.scatter([layer] * len(z), z)
plt.xlabel("layer")
plt.ylabel("value")"""
    body = f"""
weights = [\n{weights}]
biases = [\n{biases}]
functions = [{", ".join(functions)}]  # one for each layer

z = np.array({list(settings.x)})  # the input x
values = [z]
for W, b, h in zip(weights, biases, functions):
    a = z @ W + b
    z = h(a)
    print("layer", len(values), "turns a =", a, "into", z)
    values.append(z)
{plot}
plt.show()
"""
    return Script(body)
