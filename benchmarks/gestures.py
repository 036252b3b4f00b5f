"""Every drag and slider of every scene in Chromium, from a 60 Hz pointer, beside a stock page."""

import argparse
import json
import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Locator, Page

from benchmarks.baseline import print_table, stock_server
from benchmarks.large import LARGE, Size, open_scene
from neuron_lab.lesson.course import COURSE
from pages import load_lesson
from scripts.harness import LAPTOP, Server, centre, chromium, settle

Path = Callable[[int], tuple[float, float]]

# A display frame counts as an update if the watched element changed since the one before.
# A delay runs from a pointer event to just after the first frame that shows a change.
WATCH = """([selector, attribute, trigger]) => {
  const log = (window.log = { updates: 0, delays: [], input: 0, changed: false });
  addEventListener(trigger, (event) => (log.input = event.timeStamp), true);
  new MutationObserver(() => {
    const shown = document.querySelector(selector)?.getAttribute(attribute);
    if (!shown || shown === log.shown) return;
    log.shown = shown;
    if (log.changed) return;
    const { input } = log;
    Object.assign(log, { changed: true, input: 0 });
    requestAnimationFrame(() => {
      log.updates += 1;
      log.changed = false;
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => input && log.delays.push(performance.now() - input);
      port2.postMessage(0);
    });
  }).observe(document.body, { subtree: true, attributeFilter: [attribute] });
}"""
LIVE = [".live", "data-frame", "pointerrawupdate"]
STOCK = [".js-plotly-plot .js-line", "d", "pointerup"]
SIZES = "usual", "large"
TAKE = "() => [log.updates, log.delays.splice(0), (log.updates = log.input = 0)]"


class Timing(NamedTuple):
    name: str
    per_second: float
    delay: float


def sweep(page: Page, path: Path, frames: int) -> float:
    """Updates painted a second while the pointer moves 60 times a second."""
    page.evaluate(TAKE)
    start = time.perf_counter()
    for frame in range(frames):
        page.mouse.move(*path(frame))
        time.sleep(max(0, start + (frame + 1) / 60 - time.perf_counter()))
    seconds = time.perf_counter() - start
    return page.evaluate(TAKE)[0] / seconds


def time_gesture(page: Page, name: str, element: Locator, frames: int) -> Timing:
    x, y = centre(element)
    box = element.bounding_box()
    assert box
    is_slider = element.get_attribute("type") == "range"
    # A drag holds the pointer wherever it goes, but pointing ends at the element's edge.
    held = element.get_attribute("data-drag")
    wide, tall = (55 if held else min(55, 0.45 * box[side]) for side in ("width", "height"))

    def path(frame: int) -> tuple[float, float]:
        if is_slider:  # long hops, so that even a slider with few steps changes on every frame
            return x + 0.9 * box["width"] * (frame * 0.382 % 1 - 0.5), y
        return x + wide * math.sin(frame / 7), y + tall * math.sin(frame / 5)

    page.mouse.move(x, y)
    page.mouse.down()
    sweep(page, path, 8)
    per_second = sweep(page, path, frames)
    for frame in range(9):  # single moves, at rest, at different moments of the display's frame
        page.wait_for_timeout(45 + 2 * frame)
        page.mouse.move(*path(3 * frame + frames))
    page.wait_for_timeout(60)
    delays = page.evaluate(TAKE)[1]
    page.mouse.up()
    settle(page)
    return Timing(name, per_second, median(delays or [math.inf]))


def scene_timings(page: Page, frames: int, seen: set[str]) -> Iterator[Timing]:
    """One of each kind of handle and surface, and each slider not yet met in this lesson."""
    handles = ".live :is([data-space][tabindex], input[type=range]):visible"
    describe = "all => all.map(e => e.dataset.drag ?? e.dataset.hover ?? e.dataset.input)"
    page.evaluate(WATCH, LIVE)
    actions = set()
    for call in page.eval_on_selector_all(handles, describe):
        action, args = json.loads(call)
        name = args["name"] if action == "set" else action
        if name in actions or (action == "set" and name in seen):
            continue
        actions.add(name)
        seen.add(name)
        with suppress(ValueError):  # an earlier gesture may have taken it off the page
            place = page.eval_on_selector_all(handles, describe).index(call)
            if (element := page.locator(handles).nth(place)).is_enabled():
                yield time_gesture(page, name, element, frames)


def lesson_timings(
    browser: Browser, url: str, lesson: str, size: Size, frames: int
) -> Iterator[tuple[str, Timing]]:
    seen: set[str] = set()
    for scene in load_lesson(lesson).scene_by_id:
        with browser.new_page(**LAPTOP) as page:
            open_scene(page, url, lesson, scene, size)
            yield from ((scene, timing) for timing in scene_timings(page, frames, seen))


def stock_timing(page: Page, url: str, frames: int) -> Timing:
    page.goto(url)
    page.wait_for_selector(".js-plotly-plot .scatterlayer path", state="attached")
    page.wait_for_timeout(1000)
    page.evaluate(WATCH, STOCK)
    x, y = centre(page.get_by_test_id("stSliderThumbValue"))
    y += 20
    page.mouse.move(x, y)
    page.mouse.down()
    per_second = sweep(page, lambda frame: (x + 60 * math.sin(frame / 7), y), frames)
    for trial in range(15):
        page.mouse.move(x + 10 * trial, y)
        page.mouse.up()
        page.wait_for_timeout(700)
        page.mouse.down()
    return Timing("slider", per_second, median(page.evaluate(TAKE)[1]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=list(COURSE))
    parser.add_argument("--frames", type=int, default=90, help="pointer moves in each drag")
    parser.add_argument("--each", action="store_true", help="a row for each gesture")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    options = parser.parse_args()
    with chromium() as browser:
        with stock_server() as stock, browser.new_page(**LAPTOP) as page:
            baseline = stock_timing(page, stock.url, options.frames)

        def line(title: str, timings: list[Timing]) -> list[object]:
            slowest, delay = (
                min(timings, key=lambda t: t.per_second),
                median(t.delay for t in timings),
            )
            rate = f"{slowest.per_second:.0f} ({slowest.name})"
            return [title, len(timings), rate, f"{delay:.0f} ms", f"{baseline.delay / delay:.1f}×"]

        def rows(url: str, sizes: dict[str, Size]) -> Iterator[list[object]]:
            for lesson in (name for name in options.lessons if name in sizes):
                found = list(lesson_timings(browser, url, lesson, sizes[lesson], options.frames))
                yield from (line(f"{lesson}, {scene}", [t]) for scene, t in found if options.each)
                yield line(f"/{lesson}", [timing for _scene, timing in found])

        header = "Gestures", "Fewest updates a second", "Median input to paint", "Sooner than stock"
        with Server() as server:
            if "usual" in options.sizes:
                usual = rows(server.url, dict.fromkeys(COURSE, Size()))
                print_table(["Page", *header], chain([line("Stock page", [baseline])], usual))
            if "large" in options.sizes:
                print_table(["Page, large", *header], rows(server.url, LARGE))


if __name__ == "__main__":
    main()
