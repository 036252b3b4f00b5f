"""From a press of Next to the painted step, in every guide, beside a drag on the same server."""

from statistics import median

from benchmarks.baseline import print_table
from benchmarks.gestures import LIVE, WATCH, time_gesture
from benchmarks.playground import CLICKING
from neuron_lab.guide.loading import guide_of
from neuron_lab.lesson.course import COURSE
from pages import load_lesson
from scripts.harness import LAPTOP, Server, chromium, visit

NEXT = ["[data-testid=guide-next]", "[data-testid=guide-text]"]


def main() -> None:
    with Server() as server, chromium() as browser, browser.new_page(**LAPTOP) as page:
        delays = []
        for lesson in COURSE:
            visit(page, f"{server.url}/{lesson}?guide=1")
            for step in range(2, len(guide_of(load_lesson(lesson), "en")) + 1):
                page.wait_for_timeout(300)
                delays.append((page.evaluate(CLICKING, NEXT), f"/{lesson} {step}"))
        visit(page, f"{server.url}/perceptron?guide=9")
        page.evaluate(WATCH, LIVE)
        drag = time_gesture(page, "", page.get_by_test_id("boundary-handle"), 120)
    times, (longest, where) = sorted(delay for delay, _where in delays), max(delays)
    rows = [
        ["A drag in a guide", f"{drag.delay:.0f} ms, {drag.per_second:.0f} updates a second"],
        [f"Next, median of {len(times)}", f"{median(times):.0f} ms"],
        ["Next, 95th percentile", f"{times[int(0.95 * len(times))]:.0f} ms"],
        ["Next, longest", f"{longest:.0f} ms ({where})"],
    ]
    print_table(["Input to paint", "Result"], rows)


if __name__ == "__main__":
    main()
