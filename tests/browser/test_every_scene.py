"""Every scene as it is really laid out: by touch, by keyboard, and as axe-core sees it."""

import pytest
from playwright.sync_api import expect

from neuron_lab.lesson.course import COURSE, HOME, PAGES
from neuron_lab.paths import APP_FOLDER
from pages import load_lesson
from scripts.harness import PHONE, centre, come_to_rest, drag, visit
from tests.browser.conftest import missing

AXE = APP_FOLDER / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () => (await axe.run(".live", { resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`)"""
# Labels that run out of their panel, or over one another.
BAD_LABELS = """() => [...document.querySelectorAll(".live .panel > svg")].flatMap((panel) => {
  const edge = panel.getBoundingClientRect();
  const labels = [...panel.querySelectorAll(":scope text:not(svg svg text)")]
    .filter((text) => text.getBoundingClientRect().width && text.checkVisibility({ visibilityProperty: true }))
    .map((text) => [text.textContent, text.getBoundingClientRect()]);
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.45 * Math.min(a.height, b.height);
  return labels.flatMap(([words, box], i) => [
    ...(box.left < edge.left - 8 || box.right > edge.right + 8 ? [`outside: ${words}`] : []),
    ...labels.slice(0, i).filter(([, other]) => overlap(box, other)).map(([b]) => `${words} on ${b}`),
  ]);
})"""
# A gesture needs a key that does the same: on the element itself, or on a handle for its action.
MOUSE_ONLY = """() => {
  const all = [...document.querySelectorAll(".live :is([data-click], [data-point], [data-space])")]
    .filter((element) => element.getAttribute("d") !== "");
  const action = ({ dataset: d }) => JSON.parse(d.click ?? d.point ?? d.drag ?? d.hover)[0];
  const keyed = new Set(all.filter((element) => element.tabIndex >= 0).map(action));
  keyed.add("carry_gate"); // Enter on a socket changes its gate
  return [...new Set(all.map(action))].filter((name) => !keyed.has(name));
}"""
SCROLLS_SIDEWAYS = """() => [...document.querySelectorAll("html, [data-testid=stMain]")]
  .some((page) => page.scrollWidth > page.clientWidth)"""
TAKES_A_FINGER = ".live [data-drag][tabindex]:is([data-armed], :not([data-trail]))"
every_page = pytest.mark.parametrize("name", PAGES)


def scenes(page, server, name, language):
    visit(page, f"{server.url}/{'' if name == HOME else name}?lang={language}")
    if not AXE.exists():
        missing("axe-core: run `npm ci`")
    page.add_script_tag(path=AXE)
    for index, scene in enumerate(load_lesson(name).scene_by_id if name in COURSE else [name]):
        if index or load_lesson(name).default_scene:
            page.locator(".scenes .scene").nth(index).press("Enter")
        come_to_rest(page)
        yield scene


def frames(page):
    return page.get_by_test_id("live").get_attribute("data-frame")


@every_page
def test_on_a_laptop_in_light_and_by_keyboard(server, new_page, name):
    page, faults = new_page(color_scheme="light"), []
    for scene in scenes(page, server, name, "en"):
        found = [*page.evaluate(SERIOUS), *page.evaluate(BAD_LABELS), *page.evaluate(MOUSE_ONLY)]
        for part in ("summary", "controls") if name in COURSE else ():
            bottom = f"document.querySelector('[data-part={part}]').getBoundingClientRect().bottom"
            if (
                page.evaluate(
                    f"{bottom} - document.querySelector('.live').getBoundingClientRect().top"
                )
                > 718
            ):
                found.append(f"{part} below the fold")
        faults += [f"{scene}: {fault}" for fault in found]
        for handle in page.locator(".live [data-at]").all()[:1]:
            before = frames(page)
            handle.press("ArrowUp" if handle.get_attribute("data-axis") == "y" else "ArrowRight")
            expect(page.get_by_test_id("live")).not_to_have_attribute("data-frame", before)
    assert faults == []


@every_page
def test_on_a_phone_in_dark_and_by_touch(server, new_page, name):
    page, faults = new_page(**PHONE, color_scheme="dark"), []
    for scene in scenes(page, server, name, "zh"):
        found = [*page.evaluate(SERIOUS), *page.evaluate(BAD_LABELS)]
        if page.evaluate(SCROLLS_SIDEWAYS):
            found.append("scrolls sideways")
        faults += [f"{scene}: {fault}" for fault in found]
        for target in page.locator(TAKES_A_FINGER).all()[-1:]:
            (x, y), before = centre(target), frames(page)
            drag(page, [(x, y), (x + 14, y - 4), (x + 28, y - 12)], touch=True)
            assert frames(page) != before, scene
    assert faults == []
