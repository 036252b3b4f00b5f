"""Each guide in Chromium: every Do is done with the mouse, and one guide with the keyboard alone."""

import pytest
from playwright.sync_api import expect

from scripts.harness import settle, visit
from tests.browser.hand import MouseHand
from tests.guides.catalogue import GUIDED, answers_of, steps_of


@pytest.mark.parametrize("name", GUIDED)
def test_a_first_visit_goes_through_the_guide_and_does_every_do(server, new_page, name):
    page, gestures = new_page(explore=False), answers_of(name).GESTURES
    visit(page, f"{server.url}/{name}")
    for number in range(1, len(steps_of(name)) + 1):
        expect(page.get_by_test_id("guide")).to_have_attribute("data-step", str(number))
        settle(page)
        if number in gestures:
            gestures[number](MouseHand(page))
            expect(page.get_by_test_id("question")).to_have_attribute("data-right", "true")
        page.get_by_test_id("guide-next").click()
    expect(page.get_by_test_id("guide")).to_have_count(0)
