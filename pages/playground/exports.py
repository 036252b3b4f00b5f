"""What a learner takes away: the network, the points, and a script that gives the same answers."""

import io

from neuron_lab.lesson.parts import Script
from neuron_lab.lesson.scripts import literal, script_download
from neuron_lab.lesson.state import Download
from neuron_lab.tables import Points, points_csv
from nncore.network import Network
from nncore.storage import save_network
from pages.playground.dataset import Dataset, dataset, sheet_in_use
from pages.playground.render_cache import render_cache
from pages.playground.work import Learner

FEATURE_CODE = {
    "x1x1": "x1**2",
    "x2x2": "x2**2",
    "x1x2": "x1 * x2",
    "sin1": "np.sin(x1)",
    "sin2": "np.sin(x2)",
}


def network_file(network: Network) -> bytes:
    file = io.BytesIO()
    save_network(network, file)
    return file.getvalue()


def save_network_file(state: Learner) -> None:
    content = network_file(render_cache(state).network)
    state.download = Download("playground_network.npz", "application/octet-stream", content)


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
    data, network = dataset(state), render_cache(state).network
    left, right, bottom, top = data.box
    example = literal([[(left + right) / 2, (bottom + top) / 2]])
    if data.classes:
        result = f"[{literal(list(data.classes))}[k] for k in outputs(rows).argmax(axis=1)]"
    else:
        mean, spread = map(literal, data.target_scaling)
        result = f"outputs(rows)[:, 0] * {spread} + {mean}"
    body = f"""{predictor(data, network)}


def answer(rows):
    return {result}


if __name__ == "__main__":
    print(answer({example}))"""
    script = Script(body, {"network.npz": network_file(network)})
    state.download = script_download(script, "playground", "playground_predict")


def predictor(data: Dataset, network: Network) -> str:
    """Code that loads `params`, and defines `inputs` and `outputs` for rows of (x₁, x₂)."""
    names = [f"{kind}{layer}" for layer in range(1, len(network.sizes)) for kind in "Wb"]
    rows = "np.array(rows, dtype=float)"
    if data.from_table:
        mean, spread = map(literal, data.scaling)
        rows = f"np.clip(({rows} - {mean}) / {spread}, -100, 100)"
    sums = f"forward(inputs(rows), params[::2], params[1::2], {network.activation})"
    return f"""saved = np.load("network.npz")
params = [saved[name] for name in {literal(names)}]


def inputs(rows):
    x1, x2 = {rows}.T
    return np.column_stack([{", ".join(FEATURE_CODE.get(name, name) for name in data.features)}])


def outputs(rows):
    return {f"softmax({sums})" if data.classes else sums}"""
