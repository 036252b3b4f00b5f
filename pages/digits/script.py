"""The lesson as a script of its own, with the network and the drawing beside it."""

import io

import numpy as np

from neuron_lab.lesson.parts import Script
from neuron_lab.lesson.scripts import literal
from nncore.storage import save_network
from pages.digits.drawing import unpack_ink
from pages.digits.reading import EXAMPLE, chosen_network, picked_neuron, read_pad
from pages.digits.settings import Learner


def script(state: Learner) -> Script:
    settings, spoiling = state.settings, state.settings.scene == "break"
    save_network(chosen_network(state), file := io.BytesIO())
    files = {"network.npz": file.getvalue()}
    ink = unpack_ink(state.work.ink)
    strokes = [EXAMPLE.tolist()] if state.work.empty else state.work.lines
    if ink is not None:
        np.save(file := io.BytesIO(), ink)
        files["ink.npy"] = file.getvalue()
    prepare = "centre_drawing" if settings.centring else "shrink_drawing"
    lines = [
        'network = load_network("network.npz")',
        f"strokes = {literal(strokes)}",
        "ink = None" if ink is None else 'ink = np.load("ink.npy") / np.float32(255)',
        f"image = {prepare}(pen_trail(strokes), ink)",
    ]
    if spoiling:
        lines += [
            'print("Unspoiled, the largest output is", forward(network, image.ravel()).y.argmax())',
            f"image = rotate_image(thicken_image(image, {settings.thicken}), {settings.turn})",
            f"image = shift_image(image, {settings.right}, {settings.down})",
            f"image = add_pixel_noise(image, {settings.noise}, np.random.default_rng(0))",
            *["image = centre_digit(image)"] * settings.recentre,
        ]
    neuron = picked_neuron(state, read_pad(state, example=True))
    if settings.scene == "pixels":
        lines += [
            f'print("x[{settings.pixel}] =", image.ravel()[{settings.pixel}])',
            'print("The ink balances at", centre_of_mass(image) if image.any() else "no point")',
        ]
    body = f"""

trace = forward(network, image.ravel())
print("The largest output is", trace.y.argmax(), "with probability", trace.y.max())
print("y =", trace.y.round(4))
print("The chosen neuron has the sum", trace.sums[{neuron.layer - 1}][{neuron.number}])
votes = image.ravel() * pixel_weights(network, trace, layer={neuron.layer}, neuron={neuron.number})

figure, (left, middle, right) = plt.subplots(1, 3, figsize=(11, 3.5))
left.imshow(image, cmap="gray")
middle.imshow(votes.reshape(28, 28), cmap="RdBu", norm=plt.matplotlib.colors.CenteredNorm())
middle.set_title("For (blue) and against (red)")
right.bar(range(10), trace.y)
plt.show()
"""
    return Script("\n".join(lines) + body, files)
