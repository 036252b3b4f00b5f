"""Take the code: the page's training again, from its first weights."""

import io

import numpy as np

from neuron_lab.lesson.parts import Script
from neuron_lab.lesson.scripts import literal
from nncore.network import Network
from pages.playground.dataset import Dataset, dataset
from pages.playground.exports import network_file, predictor
from pages.playground.probe_scene import probe_point
from pages.playground.render_cache import render_cache
from pages.playground.runs import changed_midway, current_run, first_network, shape_of
from pages.playground.settings import PlaygroundSettings
from pages.playground.work import Learner

# Each activation's slope, written in terms of its output z.
SLOPES = {
    "step": "0",
    "sigmoid": "z * (1 - z)",
    "relu": "z > 0",
    "identity": "1",
    "tanh": "1 - z**2",
    "leaky_relu": "np.float32(np.where(z > 0, 1, 0.1))",
}
# What an optimiser remembers, and what it makes of the gradient.
OPTIMISERS = {
    "sgd": ("", "grads"),
    "momentum": ("v = [0] * len(params)\n", "momentum(grads, v)"),
    "adam": ("m, v = [0] * len(params), [0] * len(params)\n", "adam(grads, m, v, i + 1)"),
}


def script(state: Learner) -> Script:
    settings, data, (network, steps) = state.settings, dataset(state), _start(state)
    points, point = io.BytesIO(), literal(probe_point(state))
    np.savez(points, points=data.points, T=data.t)
    answer = f'print("Outputs at", {point}, outputs([{point}]))\n'
    body = f"""{predictor(data, network)}


data = np.load("points.npz")
points, T, n = data["points"], data["T"], {data.training}  # the first n are for training
X = np.float32(inputs(points))

{_training(settings, data, steps)}
{_report(data)}
{answer * (settings.scene == "probe")}
{_figure(data)}"""
    files = {"network.npz": network_file(network), "points.npz": points.getvalue()}
    return Script(body, files)


def _start(state: Learner) -> tuple[Network, str]:
    """The network to start from, and how far to train it to arrive where the page is."""
    settings, steps = state.settings, current_run(state).steps
    if changed_midway(state) or not steps:
        return render_cache(state).network, "0  # these are the page's weights; raise it to train"
    return first_network(shape_of(state), settings.seed), f"{steps}  # as many as on the page"


def _training(settings: PlaygroundSettings, data: Dataset, steps: str) -> str:
    (memory, way), size, h = OPTIMISERS[settings.optimiser], settings.batch, settings.activation
    penalty = f"    penalise(grads, params, l1={settings.l1}, l2={settings.l2})\n"
    output = "softmax" if data.classes else "identity"
    return f"""steps = {steps}
{memory}for i in range(steps):
    epoch, batch = divmod(i, {data.batches(size)})
    order = np.random.default_rng([{settings.seed}, epoch]).permutation(n)
    rows = order[batch * {size} : (batch + 1) * {size}]
    grads = gradients(X[rows], T[rows], params, {h}, lambda z: {SLOPES[h]}, {output})
{penalty * bool(settings.l1 or settings.l2)}    params = sgd_step(params, {way}, {settings.rate})
"""


def _report(data: Dataset) -> str:
    each = "-np.log(np.sum(Y * T, axis=1))" if data.classes else "0.5 * (Y - T) ** 2"
    lines = ["Y = outputs(points)", f"losses = {each}"]
    lines += ["right = Y.argmax(axis=1) == T.argmax(axis=1)"] * bool(data.classes)
    for side, rows, count in ("Training", ":n", data.training), ("Test", "n:", data.testing):
        share = f', "accuracy", right[{rows}].mean()' * bool(data.classes)
        lines += [f'print("{side} loss", losses[{rows}].mean(){share})'] * bool(count)
    return "\n".join(lines)


def _figure(data: Dataset) -> str:
    left, right, bottom, top = data.box
    across, up = (literal(name.replace("x₁", "x1").replace("x₂", "x2")) for name in data.names[:2])
    pick, colours = ".argmax(axis=1)", 'cmap="tab10", vmin=0, vmax=9'
    if not data.classes:
        pick, colours = "[:, 0]", 'cmap="coolwarm_r", vmin=-1, vmax=1'
    return f"""x1, x2 = np.meshgrid(np.linspace({left}, {right}, 200), np.linspace({bottom}, {top}, 200))
answers = outputs(np.column_stack([x1.ravel(), x2.ravel()])){pick}
plt.pcolormesh(x1, x2, answers.reshape(x1.shape), alpha=0.4, {colours})
plt.scatter(*points.T, c=T{pick}, edgecolors="white", {colours})
plt.xlabel({across}, parse_math=False)
plt.ylabel({up}, parse_math=False)
plt.show()
"""
