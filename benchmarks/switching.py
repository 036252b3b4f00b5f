"""Start-up, switching lessons, memory and the fallback's pace, beside a stock page."""

import re
import time
from collections.abc import Callable
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.baseline import megabytes, print_table, stock_server
from benchmarks.gestures import LIVE, WATCH, time_gesture
from neuron_lab.lesson.course import COURSE
from scripts.harness import EXPLORER, LAPTOP, Server, chromium, visit

STOCK_PICTURE = ".js-plotly-plot .scatterlayer path"
CENTRAL = ("perceptron", "activations", "forward", "softmax", "digits")

# Milliseconds from clicking a link to the frame after the next page's picture is there.
SWITCH = """async ([link, picture]) => {
  const start = performance.now();
  document.querySelector(link).click();
  while (!document.querySelector(picture)) {
    if (performance.now() > start + 20000) throw new Error(`No ${picture}`);
    await new Promise(requestAnimationFrame);
  }
  await new Promise((done) => setTimeout(done));
  return performance.now() - start;
}"""


def first_picture(browser: Browser, make: Callable[[], Server], path: str, picture: str) -> float:
    with browser.new_page(**LAPTOP) as page:
        start = time.perf_counter()
        with make() as server:
            page.goto(server.url + path, wait_until="commit")
            page.wait_for_function("picture => document.querySelector(picture)", arg=picture)
            return time.perf_counter() - start


def switch(page: Page, link: str, picture: str) -> float:
    page.wait_for_selector(link, state="attached")
    page.wait_for_timeout(700)
    return page.evaluate(SWITCH, [link, picture])


def stock_switches(browser: Browser) -> tuple[float, float]:
    with stock_server() as server, browser.new_page(**LAPTOP) as page:
        page.goto(server.url)
        page.wait_for_selector(STOCK_PICTURE, state="attached")
        links = "[data-testid=stSidebarNavItems] li:nth-child({}) a"
        turns = [(2, "Second"), (1, "First")] * 6
        times = [switch(page, links.format(n), f".st-key-{t} {STOCK_PICTURE}") for n, t in turns]
        return median(times), megabytes(server)


def course_switches(page: Page, server: Server) -> list[float]:
    page.add_init_script(EXPLORER)  # a guide links to the next lesson only from its last step
    visit(page, server.url)
    link, picture = (
        '.live [data-go="{}"][data-query=""]',
        '.live[data-lesson="{}"]:not([data-frame="0"])',
    )
    return [switch(page, link.format(lesson), picture.format(lesson)) for lesson in COURSE]


def main() -> None:
    with chromium() as browser:
        ours = '.live:not([data-frame="0"])'
        starts = [
            (
                first_picture(browser, Server, "/perceptron", ours),
                first_picture(browser, stock_server, "", STOCK_PICTURE),
            )
            for _ in range(5)
        ]
        start, stock_start = map(median, zip(*starts, strict=True))
        stock_switch, stock_memory = stock_switches(browser)
        with Server() as server, browser.new_page(**LAPTOP) as page:
            cold, warm = course_switches(page, server), course_switches(page, server)
        with Server() as server, browser.new_page(**LAPTOP) as page:
            for lesson in CENTRAL:
                visit(page, f"{server.url}/{lesson}")
            memory = megabytes(server)
            page.route_web_socket(re.compile("/live/socket"), lambda socket: socket.close())
            visit(page, f"{server.url}/perceptron?scene=decide")
            page.evaluate(WATCH, LIVE)
            fallback = time_gesture(page, "", page.get_by_test_id("boundary-handle"), 120)
    rows = [
        ("Process start to first picture, s", start, stock_start),
        ("Switch of lesson, median, ms", median(warm), stock_switch),
        (f"Slowest switch (/{list(COURSE)[warm.index(max(warm))]}), ms", max(warm), stock_switch),
        ("First switch to each lesson since start, median, ms", median(cold), stock_switch),
        ("Memory after the five central lessons, MB", memory, stock_memory),
    ]
    print_table(
        ["", "Neuron Lab", "Stock", "Ratio"],
        ([name, f"{a:.3g}", f"{b:.3g}", f"{a / b:.2f}"] for name, a, b in rows),
    )
    print(f"\nWith the socket blocked, a drag paints {fallback.per_second:.0f} updates a second.")


if __name__ == "__main__":
    main()
