"""Sheets of screenshots of the steps of a guide, a lecture or a homework sheet.

It names each step that does not fit its screen.
"""

import argparse
import io
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page

from neuron_lab.guide.handouts import read_handout, shipped_handouts
from neuron_lab.guide.loading import guide_of
from pages import load_lesson
from scripts.harness import LAPTOP, PHONE, Server, chromium, settle, visit
from scripts.screenshots import sheet

# The device, the language, the theme, and the columns and rows of one sheet.
LOOKS = {
    "laptop-en": (LAPTOP, "en", "light", 2, 2),
    "phone-zh": (PHONE, "zh", "dark", 4, 1),
    "laptop-zh": (LAPTOP, "zh", "dark", 2, 2),
    "phone-en": (PHONE, "en", "light", 4, 1),
}
# How far the step runs past the screen, downwards and sideways. On a phone, Next covers its foot.
OVERFLOW = """() => {
  const boxes = [...document.querySelectorAll(
    '.stage, .side, .question, .words, .beside, .live > :is([data-part=toolbar], [data-part=below])',
  )].map((element) => element.getBoundingClientRect()).filter((box) => box.height);
  const way = document.querySelector('.way-on').getBoundingClientRect();
  const foot = document.querySelector('.live.narrow') ? way.height : 0;
  const down = Math.max(way.bottom, ...boxes.map((box) => box.bottom + foot)) - innerHeight;
  const wide = [...document.querySelectorAll('.live, .live pre, .listing')];
  return [down, Math.max(...wide.map((e) => e.scrollWidth - e.clientWidth))].map(Math.round);
}"""


def _rest(page: Page) -> None:
    """Until the scene has stopped, or for a few seconds if it plays on."""
    for _wait in range(40):
        settle(page)
        if not page.evaluate("document.querySelector('.live').view.repeat"):
            break
        page.wait_for_timeout(150)
    page.wait_for_timeout(1500 if page.locator("[data-chart], .flies").count() else 480)


def _guide_steps(
    page: Page, url: str, lesson: str, look: str, steps: list[int] | None
) -> Iterator[int]:
    """Opens each step in turn, and yields its number."""
    visit(page, f"{url}/{lesson}?lang={LOOKS[look][1]}&guide=1")
    for number in steps or range(1, len(guide_of(load_lesson(lesson), "en")) + 1):
        page.locator(".dot").nth(number - 1).click()
        yield number


def _handout_steps(
    page: Page, url: str, name: str, look: str, steps: list[int] | None
) -> Iterator[int]:
    """The same for a shipped handout. On the laptop, a lecture is presented."""
    device, language, *_others = LOOKS[look]
    handout = read_handout(shipped_handouts(language)[name], language, load_lesson)
    query = f"lang={language}&handout={name}"
    if handout.is_homework:
        visit(page, f"{url}/classroom?{query}")
        page.locator("label.typed input").first.fill("2024001")
        page.keyboard.press("Enter")
        settle(page)
    elif device is LAPTOP:
        query += "&present=1"
    for number in steps or range(1, len(handout.steps) + 1):
        visit(page, f"{url}/{handout.steps[number - 1].lesson}?{query}&guide={number}")
        yield number


def shoot(
    browser: Browser, url: str, name: str, look: str, steps: list[int] | None, answered: bool
) -> Sequence[Image.Image]:
    device, language, theme, *_grid = LOOKS[look]
    page, shots = browser.new_page(**device, color_scheme=theme), []  # type: ignore[arg-type]
    page.on("pageerror", lambda error: print("Page error:", error))
    walk = _handout_steps if name in shipped_handouts(language) else _guide_steps
    for number in walk(page, url, name, look, steps):
        _rest(page)
        if answered and page.get_by_test_id("question").count():
            page.keyboard.press("PageDown")
            _rest(page)
        down, sideways = page.evaluate(OVERFLOW)
        if max(down, sideways) > 4:
            print(f"{name} {look} step {number}: {down} px too tall, {sideways} px too wide")
        shots.append(Image.open(io.BytesIO(page.screenshot())))
    page.close()
    return shots


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("lessons", nargs="*")
    parser.add_argument("--handout", nargs="+", choices=shipped_handouts("en"), default=[])
    parser.add_argument("--looks", nargs="+", choices=LOOKS, default=list(LOOKS)[:2])
    parser.add_argument("--steps", nargs="+", type=int)
    parser.add_argument("--answered", action="store_true", help="after each question's answer")
    options = parser.parse_args()
    if not (options.lessons or options.handout):
        parser.error("name a lesson, or give --handout")
    options.folder.mkdir(parents=True, exist_ok=True)
    with Server() as server, chromium() as browser:
        for source in [*options.lessons, *options.handout]:
            for look in options.looks:
                shots = shoot(browser, server.url, source, look, options.steps, options.answered)
                columns, rows = LOOKS[look][3:]
                for page, first in enumerate(range(0, len(shots), columns * rows), start=1):
                    name = f"{source}-{look}{'-answered' * options.answered}-{page}.png"
                    sheet(shots[first : first + columns * rows], columns).save(
                        options.folder / name
                    )
                    print(options.folder / name)
        if "Traceback" in server.log():
            print(server.log())


if __name__ == "__main__":
    main()
