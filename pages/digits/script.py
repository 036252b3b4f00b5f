"""The script that a learner takes away, with the network and their digit beside it."""

import io

import numpy as np

from neuron_lab.lesson.parts import Script
from nncore.activations import LEAK
from nncore.storage import save_network
from pages.digits.reading import chosen_network, picked_neuron, read_pad
from pages.digits.settings import Learner
from pages.digits.spoiling import before_and_after

# The other activation functions have their names in the textbook code.
FUNCTIONS = {
    "tanh": "np.tanh",
    "identity": "lambda a: a",
    "leaky_relu": f"lambda a: np.maximum(a, {LEAK} * a)",
}
OPENING = """
network = np.load("network.npz")
W = [network[f"W{{layer}}"] for layer in {layers}]
b = [network[f"b{{layer}}"] for layer in {layers}]
h = {h}

image = np.load("image.npy")  # 28 by 28, as the network is given it
digit, probability = read(image, W, b, h)
print("The largest output is", digit, "with probability", probability)
plt.imshow(image, cmap="gray")
"""
ENDINGS = {
    "draw": "",
    "pixels": 'print("x[{pixel}] =", image.flatten()[{pixel}])\n',
    "break": 'print("Unspoiled, it is", read(np.load("unspoiled.npy"), W, b, h)[0])\n',
    "inside": """
x = image.flatten()
a = forward(x, W[:{layer}], b[:{layer}], h)[{neuron}]
print("The chosen neuron has the sum", a)

# Add a little ink to each pixel in turn, and see how much the sum grows.
saliency = np.zeros(784)
for i in range(784):
    inked = x.copy()
    inked[i] += 1e-6
    saliency[i] = (forward(inked, W[:{layer}], b[:{layer}], h)[{neuron}] - a) / 1e-6
limit = np.max(np.abs(saliency))
plt.figure()
plt.imshow(saliency.reshape(28, 28), cmap="RdBu", vmin=-limit, vmax=limit)
""",
}


def script(state: Learner) -> Script:
    scene, network = state.settings.scene, chosen_network(state)
    reading = read_pad(state, example=True)
    images = {"image": reading.image}
    if scene == "break":
        images = {"image": before_and_after(state)[2].image, "unspoiled": reading.image}
    save_network(network, file := io.BytesIO())
    files = {"network.npz": file.getvalue()}
    for name, image in images.items():
        np.save(file := io.BytesIO(), image.astype(float))
        files[f"{name}.npy"] = file.getvalue()
    neuron = picked_neuron(state, reading)
    body = (OPENING + ENDINGS[scene] + "plt.show()").format(
        layers=list(range(1, len(network.sizes))),
        h=FUNCTIONS.get(network.activation, network.activation),
        pixel=state.settings.pixel,
        layer=neuron.layer,
        neuron=neuron.number,
    )
    return Script(body, files)
