"""Sheets of screenshots of a lesson's scenes: on a laptop and on a phone, in both themes."""

import argparse
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser

from neuron_lab.lesson.course import HOME
from pages import load_lesson
from scripts.harness import LAPTOP, PHONE, Server, chromium, come_to_rest, visit

TALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 1500}}
LOOKS: dict[str, tuple[dict[str, Any], str, str, int]] = {
    "laptop-en-light": (LAPTOP, "en", "light", 2),
    "phone-zh-dark": (TALL_PHONE, "zh", "dark", 5),
    "laptop-zh-dark": (LAPTOP, "zh", "dark", 2),
    "phone-en-light": (TALL_PHONE, "en", "light", 5),
}


def shoot(browser: Browser, url: str, lesson: str, look: str, query: str) -> Image.Image:
    device, language, theme, columns = LOOKS[look]
    page = browser.new_page(**device, color_scheme=theme)  # type: ignore[arg-type]
    page.on("pageerror", lambda error: print("Page error:", error))
    visit(page, f"{url}/{'' if lesson == HOME else lesson}?lang={language}&guide=0&{query}")
    shots = []
    for index in range(len(load_lesson(lesson).scenes)):
        if index or load_lesson(lesson).default_scene:
            page.locator(".scenes .scene").nth(index).click()
        come_to_rest(page)
        page.wait_for_timeout(2500 if page.locator("[data-chart]").count() else 400)
        shots.append(Image.open(io.BytesIO(page.screenshot())))
    page.close()
    return sheet(shots, columns)


def sheet(shots: Sequence[Image.Image], columns: int) -> Image.Image:
    (width, height), columns = shots[0].size, min(columns, len(shots))
    size = (columns * (width + 8), -(-len(shots) // columns) * (height + 8))
    whole = Image.new("RGB", size, "grey")
    for index, shot in enumerate(shots):
        whole.paste(shot, (index % columns * (width + 8), index // columns * (height + 8)))
    return whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("lessons", nargs="+")
    parser.add_argument("--looks", nargs="+", choices=LOOKS, default=list(LOOKS)[:2])
    parser.add_argument("--query", default="", help="settings, as in a link")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with Server() as server, chromium() as browser:
        for lesson in options.lessons:
            for look in options.looks:
                path = options.folder / f"{lesson}-{look}.png"
                shoot(browser, server.url, lesson, look, options.query).save(path)
                print(path)
        if "Traceback" in server.log():
            print(server.log())


if __name__ == "__main__":
    main()
