"""The frames that each scene paints in Chromium after Play, beside the display's own rate."""

from collections.abc import Iterator

from playwright.sync_api import Browser

from benchmarks.baseline import print_table
from benchmarks.gestures import LIVE, WATCH
from benchmarks.large import Size, open_scene
from neuron_lab.lesson.course import COURSE
from pages import load_lesson
from scripts.harness import LAPTOP, Server, chromium, settle

# Frames a second, ours and the display's, for two seconds or until the animation ends.
PLAYING = """async () => {
  const { view } = document.querySelector(".live"), start = performance.now();
  let frames = (log.updates = 0), asked = view.repeat?.[1];
  for (; view.repeat && performance.now() < start + 2000; frames++) {
    await new Promise(requestAnimationFrame);
  }
  const seconds = (performance.now() - start) / 1000;
  return frames > 10 && [asked, log.updates / seconds, frames / seconds];
}"""


def rows(browser: Browser, server: Server) -> Iterator[list[object]]:
    for lesson in COURSE:
        found = []
        for scene in load_lesson(lesson).scene_by_id:
            with browser.new_page(**LAPTOP) as page:
                open_scene(page, server.url, lesson, scene, Size())
                if not page.get_by_test_id("play").count():
                    continue
                page.evaluate(WATCH, LIVE)
                page.get_by_test_id("play").click()
                settle(page)
                if result := page.evaluate(PLAYING):
                    found.append((result[1], scene, result[0], result[2]))
        if found:
            ours, scene, asked, display = min(found)
            yield [f"/{lesson}", scene, f"{asked:g} ms", f"{ours:.0f}", f"{ours / display:.2f}"]


def main() -> None:
    header = "Page", "Slowest scene", "Asks every", "Frames a second", "Share of the display's"
    with Server() as server, chromium() as browser:
        print_table(header, rows(browser, server))


if __name__ == "__main__":
    main()
