"""Save picture gives what is on the screen, in every scene."""

import pytest

from neuron_lab.lesson.course import COURSE
from pages import load_lesson
from scripts.harness import PHONE, visit
from tests.browser.pictures import ALIKE, AT_REST, FRAME, difference

# Tall, so that a whole picture is on the screen.
LAPTOP = {"viewport": {"width": 1366, "height": 1400}}
DARK_PHONE = PHONE | {"viewport": {"width": 390, "height": 2400}, "color_scheme": "dark"}


@pytest.mark.parametrize("lesson", COURSE)
@pytest.mark.parametrize(("language", "device"), [("en", LAPTOP), ("zh", DARK_PHONE)])
@pytest.mark.served_only
def test_each_scenes_picture_matches_the_screen(server, new_page, lesson, language, device):
    page, differences = new_page(**device, reduced_motion="reduce"), {}
    for scene in load_lesson(lesson).scene_by_id:
        visit(page, f"{server.url}/{lesson}?scene={scene}&lang={language}")
        page.wait_for_function(f"() => {AT_REST}", timeout=120_000)
        with page.expect_download() as saved:
            page.locator("[data-snapshot]").first.dispatch_event("click")
        frame = page.evaluate(FRAME)
        differences[scene] = difference(saved.value.path().read_bytes(), page.screenshot(), frame)
    assert {scene: by for scene, by in differences.items() if by > ALIKE} == {}
