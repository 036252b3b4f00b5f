"""The playground at full speed in Chromium, beside a bare NumPy loop."""

import argparse
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.baseline import megabytes, print_table
from benchmarks.gestures import LIVE, TAKE, WATCH
from neuron_lab.lesson.links import write_link
from nncore.datasets import pattern_points
from pages.playground.presets import PRESETS
from pages.playground.settings import FEATURE_NAMES, PlaygroundSettings
from scripts.harness import LAPTOP, Server, chromium, visit

SETUPS = [("circle", (4, 2)), ("spiral", (8, 8, 8)), ("spiral", (8,) * 6)]
LARGEST = (
    "data=spiral&classes=8&points=5000&test=10&hidden=16,16,16,16,16,16&optimiser=adam&rate=0.001"
    f"&features={','.join(FEATURE_NAMES)}&speed=max"
)
READING = """() => [performance.now() / 1000,
  Number(document.querySelector("[data-testid=epoch]").dataset.epoch)]"""
# Presses Play, and gives the seconds until the summary shows over 98% of the test points right.
SOLVING = """async () => {
  const summary = document.querySelector("[data-part=summary]"), start = performance.now();
  document.querySelector("[data-testid=play]").click();
  while (performance.now() - start < 10000) {
    await new Promise(requestAnimationFrame);
    const shares = summary.textContent.match(/[\\d.]+(?=%)/g);
    if (shares[1] > 98) return (performance.now() - start) / 1000;
  }
  return Infinity;
}"""
# Milliseconds from a click to the frame after the one that shows its effect.
CLICKING = """async ([selector, watched]) => {
  const shown = () => document.querySelector(watched).textContent;
  const before = shown(), start = performance.now();
  document.querySelector(selector).dispatchEvent(new MouseEvent("click", { bubbles: true }));
  do await new Promise(requestAnimationFrame);
  while (shown() === before);
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}"""
PLAY = "[data-testid=play]"
CONTROLS = {
    "Pause, or Play": (PLAY, PLAY),
    "Change the data": (
        "[data-setting=data] button:is(:nth-child(3), :nth-child(4))[aria-pressed=false]",
        "[data-setting=data]",
    ),
}


def bare_loop(data: str, hidden: tuple[int, ...], seconds: float = 2) -> float:
    """Epochs a second with nothing drawn or checked: tanh, one output, squared error, batch 10."""
    rng, sizes = np.random.default_rng(0), (2, *hidden, 1)
    x, labels = pattern_points(data, 250, 2, 0, rng)
    t = 2.0 * labels[:, np.newaxis] - 1
    weights = [rng.normal(0, n**-0.5, (n, m)) for n, m in pairwise(sizes)]
    biases = [np.zeros(m) for m in sizes[1:]]
    start, epochs = time.perf_counter(), 0
    while time.perf_counter() < start + seconds:
        for rows in rng.permutation(250).reshape(-1, 10):
            values = [x[rows]]
            for w, b in zip(weights, biases, strict=True):
                values.append(np.tanh(values[-1] @ w + b))
            error = (values[-1] - t[rows]) * (0.03 / 10)
            for layer in reversed(range(len(weights))):
                delta = error * (1 - values[layer + 1] ** 2)
                error = delta @ weights[layer].T if layer else delta
                weights[layer] -= values[layer].T @ delta
                biases[layer] -= delta.sum(axis=0)
        epochs += 1
    return epochs / (time.perf_counter() - start)


@contextmanager
def opened(browser: Browser, server: Server, link: str) -> Iterator[Page]:
    with browser.new_page(**LAPTOP) as page:
        visit(page, f"{server.url}/playground?scene=train&{link}")
        page.wait_for_selector(".js-plotly-plot")
        page.wait_for_timeout(1500)  # as long as it takes to find the button
        yield page


def rates(page: Page, seconds: float) -> tuple[float, float]:
    """Presses Play, and gives epochs and painted frames a second."""
    page.evaluate(WATCH, LIVE)
    page.click(PLAY)
    page.wait_for_timeout(1000)
    page.evaluate(TAKE)
    start, first = page.evaluate(READING)
    page.wait_for_timeout(1000 * seconds)
    frames, (end, last) = page.evaluate(TAKE)[0], page.evaluate(READING)
    return (last - first) / (end - start), frames / (end - start)


def speed_rows(browser: Browser, server: Server, seconds: float) -> Iterator[list[object]]:
    for data, hidden in SETUPS:
        bare, layers = bare_loop(data, hidden), ",".join(map(str, hidden))
        link = f"data={data}&hidden={layers}&activation=tanh&batch=10&speed=max"
        with opened(browser, server, link) as page:
            epochs, frames = rates(page, seconds)
        numbers = (f"{value:,.0f}" for value in (epochs, frames, bare))
        yield [f"{data}, {layers}", *numbers, f"{epochs / bare:.2f}"]


def spiral_rows(browser: Browser, server: Server) -> Iterator[list[object]]:
    preset, times = PRESETS["spiral"], []
    for seed in range(10):
        settings = PlaygroundSettings(**preset.setup, speed=preset.speed, seed=seed)
        with opened(browser, server, write_link(settings)) as page:
            times.append(page.evaluate(SOLVING))
    yield ["Spiral example: seeds of 10 past 98% within 5 s", sum(t <= 5 for t in times)]
    yield ["Spiral example: median and longest time", f"{median(times):.1f} s, {max(times):.1f} s"]


def largest_rows(browser: Browser, server: Server, seconds: float) -> Iterator[list[object]]:
    name = "Largest network on 5,000 rows"
    with opened(browser, server, LARGEST) as page:
        epochs, frames = rates(page, seconds)
        yield [f"{name}: epochs and frames a second", f"{epochs:.0f}, {frames:.0f}"]
        for control, selectors in CONTROLS.items():
            delays = []
            for _ in range(10):
                page.wait_for_timeout(300)
                delays.append(page.evaluate(CLICKING, list(selectors)))
            yield [
                f"{name}: {control}, median and longest",
                f"{median(delays):.0f} ms, {max(delays):.0f} ms",
            ]


def memory_rows(browser: Browser, server: Server, minutes: float) -> Iterator[list[object]]:
    with opened(browser, server, "data=spiral&hidden=8,8,8&speed=max") as page:
        session = page.context.new_cdp_session(page)
        page.click(PLAY)
        for quarter in range(1, 5):
            page.wait_for_timeout(minutes * 15_000)
            session.send("HeapProfiler.collectGarbage")
            heap = session.send("Runtime.getHeapUsage")["usedSize"] / 1e6
            stored = page.evaluate("() => JSON.stringify(localStorage).length") / 1e3
            sizes = f"{megabytes(server):.0f} MB", f"{heap:.1f} MB", f"{stored:.1f} kB"
            yield [f"{minutes * quarter / 4:g}", f"{page.evaluate(READING)[1]:,}", *sizes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="of training for each rate")
    parser.add_argument("--minutes", type=float, default=2, help="of training for the memory table")
    options = parser.parse_args()
    with Server() as server, chromium() as browser:
        header = ["Set-up", "Epochs a second", "Frames a second", "Bare NumPy loop", "Share of it"]
        rows = speed_rows(browser, server, options.seconds)
        print_table(header, rows)
        others = [*spiral_rows(browser, server), *largest_rows(browser, server, options.seconds)]
        print_table(["Measure", "Result"], others)
        header = ["Minutes", "Epoch", "Server and workers", "Page's heap", "Browser's storage"]
        print_table(header, memory_rows(browser, server, options.minutes))


if __name__ == "__main__":
    main()
