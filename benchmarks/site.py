"""The static site in Chromium on loopback, beside a bare page that starts Pyodide and imports NumPy."""

import argparse
import gzip
import inspect
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.baseline import print_table
from benchmarks.gestures import LIVE, WATCH, time_gesture
from benchmarks.mnist_training import PASSED_97
from benchmarks.playground import bare_loop, rates
from neuron_lab.hosts.site.build import build_site
from neuron_lab.hosts.site.runtime import HERE, PLATFORMS, fetch_runtime
from scripts.harness import LAPTOP, chromium, come_to_rest, visit
from scripts.site_server import SiteServer

BARE = """<script type="module">
  const { loadPyodide } = await import("./pyodide.js");
  const createPyodideModule = (await import("./pyodide.asm.js")).default;
  const wheel = fetch("numpy.whl").then((reply) => reply.arrayBuffer());
  const pyodide = await loadPyodide({ indexURL: "./", createPyodideModule });
  pyodide.unpackArchive(await wheel, "wheel");
  pyodide.runPython("import numpy");
  Object.assign(window, { pyodide, started: performance.now() });
</script>"""
LIVE_AT = """() => document.querySelector('.live:not([data-frame="0"])') && performance.now()"""
ASKED_LATER = """let live;
new MutationObserver(() => (live ??= document.querySelector('.live:not([data-frame="0"])') && performance.now()))
  .observe(document, { subtree: true, attributeFilter: ["data-frame"] });
window.askedLater = () => performance.getEntriesByType("resource")
  .filter(({ startTime }) => startTime > live - 20).map(({ name }) => new URL(name).pathname);"""
PAINTED_AT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
LOOP = """from itertools import pairwise
import time, numpy as np
def pattern_points(data, count, classes, noise, rng):
    return rng.normal(size=(count, 2)), rng.integers(2, size=count)
"""


def add_bare_page(folder: Path) -> None:
    """Pyodide and NumPy's wheel as their makers give them."""
    bare = Path(shutil.copytree(fetch_runtime() / "node_modules" / "pyodide", folder / "bare"))
    for module in bare.glob("*.mjs"):
        module.replace(module.with_suffix(".js"))
    pins = (HERE / "pins" / "requirements.txt").read_text(encoding="utf-8").split()
    wheel = next(pin for pin in pins if pin.startswith("numpy"))
    options = f"--platform={PLATFORMS[0]}", "--python-version=3.14", "--no-deps", f"--dest={bare}"
    subprocess.run(
        [sys.executable, "-m", "pip", "download", wheel, *options], check=True, capture_output=True
    )
    next(bare.glob("numpy*.whl")).rename(bare / "numpy.whl")
    (bare / "index.html").write_text(BARE, encoding="utf-8")
    for path in folder.rglob("*.wasm"):  # as a CDN would, so that compressing is off the clock
        Path(f"{path}.gz").write_bytes(gzip.compress(path.read_bytes()))


def starts(browser: Browser, site: SiteServer, repeats: int) -> Iterator[list[object]]:
    def started(path: str, ready: str) -> tuple[float, float]:
        with browser.new_page(**LAPTOP) as page:
            page.goto(f"{site.url}/{path}")
            return page.wait_for_function(ready, timeout=120_000).json_value(), page.evaluate(
                PAINTED_AT if path != "bare/" else "0"
            )

    paths = {"bare/": "window.started"} | dict.fromkeys(
        ("perceptron/", "digits/", "playground/"), LIVE_AT
    )
    rounds = [[started(*item) for item in paths.items()] for _round in range(repeats)]
    medians = [
        [median(values) / 1000 for values in zip(*page, strict=True)]
        for page in zip(*rounds, strict=True)
    ]
    for path, (live, painted) in zip(paths, medians, strict=True):
        yield [
            f"/{path}",
            f"{painted:.2f} s" if painted else "",
            f"{live:.2f} s",
            f"{live / medians[0][0]:.2f}",
        ]


def uses(browser: Browser, site: SiteServer) -> Iterator[list[object]]:
    with browser.new_page(**LAPTOP) as page:
        before = len(site.sent())
        page.add_init_script(ASKED_LATER)
        visit(page, f"{site.url}/perceptron/?scene=decide")
        page.wait_for_timeout(1000)
        later = tuple(page.evaluate("askedLater()"))
        sent = reversed(site.sent()[before:])
        sizes = {path: size for size, path in sent if not path.endswith(later)}
        yield ["Sent before the first drag", f"{sum(sizes.values()) / 1e6:.1f} MB"]
        page.wait_for_timeout(2000)
        page.evaluate(WATCH, LIVE)
        drag = time_gesture(page, "", page.get_by_test_id("boundary-handle"), 120)
        yield ["Dragging the line", f"{drag.per_second:.0f} a second, {drag.delay:.0f} ms"]
        visit(page, f"{site.url}/digits/?scene=draw")
        page.wait_for_timeout(2000)
        page.evaluate(WATCH, LIVE)
        yield [
            "Drawing a digit",
            f"{time_gesture(page, '', page.get_by_test_id('digit-pad'), 120).per_second:.0f} a second",
        ]
    with browser.new_page(**LAPTOP) as page:
        page.goto(f"{site.url}/bare/")
        page.wait_for_function("window.started")
        bare = page.evaluate(
            "code => pyodide.runPython(code)",
            f"{LOOP}{inspect.getsource(bare_loop)}\nbare_loop('circle', (4, 2))",
        )
        visit(
            page,
            f"{site.url}/playground/?scene=train&data=circle&hidden=4,2&activation=tanh&batch=10&speed=max",
        )
        page.wait_for_timeout(6000)
        epochs, frames = rates(page, 4)
        yield [
            "The playground, epochs a second",
            f"{epochs:.0f} at {frames:.0f} frames a second: {epochs / bare:.2f} of a bare loop's {bare:.0f}",
        ]
    with browser.new_page(**LAPTOP) as page:
        visit(page, f"{site.url}/training/?scene=train&epochs=20")
        come_to_rest(page)
        start = time.perf_counter()
        page.get_by_test_id("play").click()
        page.wait_for_function(PASSED_97, timeout=60_000)
        yield ["/training, from Play to 97%", f"{time.perf_counter() - start:.1f} s"]
        page.evaluate("document.querySelector('.live').view.go('perceptron', 'scene=decide')")
        page.get_by_test_id("boundary-handle").wait_for()
        page.evaluate(WATCH, LIVE)
        drag = time_gesture(page, "", page.get_by_test_id("boundary-handle"), 120)
        yield ["Dragging the line while that run goes on", f"{drag.per_second:.0f} a second"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        build_site(Path(scratch))
        add_bare_page(Path(scratch))
        with SiteServer(Path(scratch)) as site, chromium() as browser:
            print_table(
                ["Page", "First picture", "Live", "Against the bare page"],
                starts(browser, site, options.repeats),
            )
            print_table(["Measure", "Result"], uses(browser, site))


if __name__ == "__main__":
    main()
