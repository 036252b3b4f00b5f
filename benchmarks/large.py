"""Each lesson at ten times its usual size, or at its limit where that comes first."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from playwright.sync_api import Page

from scripts.harness import come_to_rest, visit


class Size(NamedTuple):
    link: str = ""
    work: Mapping[str, Any] = {}
    play: bool = False  # before anything is timed


def _listed(values: Any) -> str:
    return ",".join(f"{value:.2f}" for value in values)


def _all_fours(names: str) -> str:
    return "&".join(f"{name}=4" for name in names.split())


_rng = np.random.default_rng(0)
_points = [(x, y, int(x > y)) for x, y in _rng.uniform(-3, 3, (39, 2)).round(1).tolist()]
_strokes = (0.5 + _rng.normal(0, 0.015, (20, 100, 2)).cumsum(axis=1)).clip(0, 1).round(3).tolist()

# The perceptron and the XOR circuits have one size only, and so have lessons 12 to 14.
LARGE = {
    "learning": Size("data=clouds&rate=0.05&step=100", {"points": _points}),
    "activations": Size("shown=step,sigmoid,relu,identity,tanh,leaky_relu&sums=-3,-2,-1,1,2,3"),
    "nonlinearity": Size(
        f"activation=tanh&depth=5&corners={_listed(np.linspace(-3, 2, 8))}"
        f"&heights={_listed(np.sin(np.arange(9)))}"
    ),
    "arrays": Size(_all_fours("a_rows a_columns b_rows b_columns inputs neurons m_rows m_columns")),
    "forward": Size("sizes=5,5,5,5&x=1,0.5,1,0.5,1"),
    "softmax": Size(f"scores={_listed(np.linspace(-2, 4, 10))}"),
    "digits": Size(work={"strokes": _strokes, "begun": True}),
    "batches": Size("rows=12&batch=3333"),
    "loss": Size("batch=200&draws=100"),
    "playground": Size("points=5000&hidden=16,16"),  # 354 weights and biases, not 28
    "training": Size("hidden=512,512,512&images=3000&rate=0.05&epochs=1", play=True),
}


def open_scene(page: Page, url: str, lesson: str, scene: str, size: Size) -> None:
    """Returns when the scene has come to rest."""
    key, work = json.dumps(f"neuron-lab/1/work/{lesson}"), json.dumps(json.dumps(size.work))
    page.add_init_script(f"localStorage.setItem({key}, {work})")
    visit(page, f"{url}/{lesson}?scene={scene}&{size.link}")
    if (notice := page.get_by_test_id("notice")).count():
        raise RuntimeError(f"/{lesson} refused its set-up: {notice.inner_text()}")
    if size.play and (play := page.get_by_test_id("play")).count():
        play.click()
    come_to_rest(page)
    page.wait_for_timeout(2000 if page.locator("[data-chart]").count() else 300)
