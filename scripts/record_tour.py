"""Record the README's moving picture from the real app."""

import io
from collections.abc import Iterator

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from neuron_lab.lesson.links import write_link
from neuron_lab.paths import APP_FOLDER
from pages.playground.presets import PRESETS
from pages.playground.settings import PlaygroundSettings
from scripts.harness import Server, centre, chromium, settle, visit

WIDTH, MILLISECONDS, HOLD = 1000, 80, 12
WINDOW = {"width": 1366, "height": 700}
SPIRAL = write_link(PlaygroundSettings(scene="train", **PRESETS["spiral"].setup))


def shot(page: Page) -> Image.Image:
    settle(page)
    image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    image.thumbnail((WIDTH, WIDTH), Image.Resampling.LANCZOS)
    return image


def stroke(page: Page, points: np.ndarray) -> Iterator[Image.Image]:
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point)
        yield shot(page)
    page.mouse.up()
    yield from [shot(page)] * HOLD


def tour(page: Page, url: str) -> Iterator[Image.Image]:
    visit(page, f"{url}/perceptron?gate=or")
    start = centre(page.get_by_test_id("boundary-handle"))
    yield from stroke(page, start + np.linspace([0, 0], [-70, 105], 24))

    visit(page, f"{url}/digits")
    turn = np.linspace(0, 2 * np.pi, 44) + np.pi / 2
    eight = np.column_stack([-60 * np.sin(2 * turn), -115 * np.sin(turn)])
    yield from stroke(page, centre(page.get_by_test_id("digit-pad")) - eight * [1, -1])

    visit(page, f"{url}/playground?{SPIRAL}")
    page.wait_for_selector(".js-plotly-plot")
    for _ in range(36):
        for _epoch in range(3):
            page.get_by_role("button", name="Step", exact=True).click()
            settle(page)
        yield shot(page)
    yield from [shot(page)] * HOLD


def main() -> None:
    with Server() as server, chromium() as browser:
        page = browser.new_page(viewport=WINDOW, color_scheme="light")  # type: ignore[arg-type]
        first, *rest = tour(page, server.url)
    path = APP_FOLDER / "docs" / "tour.webp"
    first.save(path, save_all=True, append_images=rest, duration=MILLISECONDS, quality=70)
    print(f"{path.name}: {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
