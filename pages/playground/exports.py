"""What a learner takes away: the network, the points, and scripts that give the same predictions."""

import io

import numpy as np

from neuron_lab.lesson.parts import Script
from neuron_lab.lesson.scripts import literal, script_download
from neuron_lab.lesson.state import Download
from neuron_lab.tables import Points, points_csv
from nncore.storage import save_network
from pages.playground.dataset import class_count, dataset, sheet_in_use
from pages.playground.render_cache import render_cache
from pages.playground.runs import changed_midway, current_run, shape_of
from pages.playground.work import Learner


def save_network_file(state: Learner) -> None:
    file = io.BytesIO()
    save_network(render_cache(state).network, file)
    state.download = Download("playground_network.npz", "application/octet-stream", file.getvalue())


def save_points(state: Learner) -> None:
    sheet = sheet_in_use(state)
    rows = sheet.array
    targets = rows[:, 2].astype(int if sheet.classes else float)
    points = Points(
        sheet.names,
        rows[:, :2],
        targets,
        sheet.classes,
        lots=rows[:, 3],
        box=sheet.box,
        scaled=sheet.from_table,
    )
    state.download = Download("playground_points.csv", "text/csv", points_csv(points))


def save_predictor(state: Learner) -> None:
    left, right, bottom, top = dataset(state).box
    example = literal([[(left + right) / 2, (bottom + top) / 2]])
    body = f'{_present_network(state)}{_predictor(state)}\n\nif __name__ == "__main__":\n    print(answer({example}))'
    state.download = script_download(Script(body), "playground", "playground_predict")


def _present_network(state: Learner) -> str:
    network = render_cache(state).network
    weights, biases = (
        "".join(f"    np.float32({literal(a)}),\n" for a in arrays)
        for arrays in (network.weights, network.biases)
    )
    return f"""weights = [
{weights}]
biases = [
{biases}]
network = Network(weights, biases, "{network.activation}", "{network.output}")"""


def _predictor(state: Learner) -> str:
    """Given `network`, defines `outputs` and `answer` for rows of (x₁, x₂), with NumPy alone."""
    data = dataset(state)
    if data.classes:
        result = f"[{literal(list(data.classes))}[k] for k in outputs(rows).argmax(axis=1)]"
    else:
        mean, spread = map(literal, data.target_scaling)
        result = f"outputs(rows)[:, 0].astype(float) * {spread} + {mean}"
    return f'''
scaling = Scaling(np.array({literal(data.scaling.mean)}), np.array({literal(data.scaling.spread)}))


def outputs(rows):
    """The network's outputs for rows of two numbers, in the data's own units."""
    x = feature_columns(scaling.apply(np.array(rows, dtype=float)), {literal(data.features)})
    return forward(network, x).y


def answer(rows):
    return {result}
'''


def _points(state: Learner) -> str:
    settings, data = state.settings, dataset(state)
    if settings.data == "own":
        return f"""points = np.reshape({literal(data.points)}, (-1, 2))
targets = np.array({literal(data.targets)})
held = np.arange(len(points)) >= {data.training}"""
    recipe = f'"{settings.data}", {settings.points}, {class_count(settings)}, {settings.noise}'
    return f"""points, targets = pattern_points({recipe}, np.random.default_rng({settings.seed}))
held = train_test_split(drawn_lots(len(points)), {settings.test / 100}, {settings.seed})"""


def _start(state: Learner) -> str:
    """The network to start from, and how far to train it to arrive where the page is."""
    settings, shape, run = state.settings, shape_of(state), current_run(state)
    if changed_midway(state) or not dataset(state).training:
        return f"{_present_network(state)}\nsteps = 0  # these are the page's weights; raise it to train on"
    steps = run.steps or 100 * dataset(state).batches(settings.batch)
    return f"""rng = np.random.default_rng({settings.seed}).spawn(1)[0]
network = random_network({shape.sizes}, rng, "{shape.activation}", "{shape.output}", np.float32)
steps = {steps}  # mini-batches: {"as many as on the page" if run.steps else "100 epochs"}"""


def script(state: Learner) -> Script:
    settings, data = state.settings, dataset(state)
    if data.classes:
        wanted = f"one_hot(targets, {data.outputs})"
    else:
        mean, spread = map(literal, data.target_scaling)
        wanted = f"Scaling({mean}, {spread}).apply(targets)[:, np.newaxis]"
    if data.classes:
        heights, colours = "y.argmax(axis=1)", 'cmap="tab10", vmin=0, vmax=9'
    else:
        low, high = data.target_scaling.undo(np.array([-1, 1])).tolist()
        heights, colours = "answer(grid)", f'cmap="coolwarm_r", vmin={low}, vmax={high}'
    left, right, bottom, top = data.box
    return Script(f"""{_points(state)}
{_start(state)}{_predictor(state)}

x = np.float32(feature_columns(scaling.apply(points), {literal(data.features)}))
t = np.float32({wanted})
config = TrainConfig(
    "{settings.optimiser}", {settings.rate}, batch={settings.batch}, l1={settings.l1}, l2={settings.l2}, seed={settings.seed}
)
training = training_steps(network, config.new_optimiser(), x[~held], t[~held], config)
for _ in range(steps):
    next(training)

sides = {{"training": ~held, "test": held}}
losses = {{
    side: network_loss(network, forward(network, x[rows]), t[rows])
    for side, rows in sides.items()
    if rows.any()
}}
print("Loss:", losses)

x1, x2 = np.meshgrid(np.linspace({left}, {right}, 200), np.linspace({bottom}, {top}, 200))
grid = np.column_stack([x1.ravel(), x2.ravel()])
y = outputs(grid)
plt.pcolormesh(x1, x2, {heights}.reshape(x1.shape), alpha=0.4, {colours})
plt.scatter(*points.T, c=targets, edgecolors="white", {colours})
plt.xlabel({literal(data.names[0].replace("x₁", "x1"))}, parse_math=False)
plt.ylabel({literal(data.names[1].replace("x₂", "x2"))}, parse_math=False)
plt.show()
""")
