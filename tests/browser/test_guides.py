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


def test_the_keyboard_alone_answers_goes_on_and_looks_up_a_term(server, new_page):
    def tab_to(element):
        for _ in range(60):
            if element.evaluate("e => e === document.activeElement"):
                return
            page.keyboard.press("Tab")
        raise AssertionError("Tab never reaches it")

    page = new_page(explore=False)
    visit(page, f"{server.url}/perceptron")
    tab_to(page.get_by_role("button", name="neuron", exact=True))
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("term")).to_contain_text("神经元")
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("term")).to_have_count(0)
    for name in "Sunny", "Friends go":
        tab_to(page.get_by_label(name))
        page.keyboard.press("ArrowRight")
    expect(page.get_by_test_id("question").get_by_role("status")).to_contain_text("Right.")
    tab_to(page.get_by_test_id("guide-next"))
    for step in "2", "3":
        page.keyboard.press("Enter")
        expect(page.get_by_test_id("guide")).to_have_attribute("data-step", step)


def test_a_reload_a_change_of_language_and_the_home_page_keep_the_step(server, new_page):
    page = new_page(explore=False)
    visit(page, f"{server.url}/perceptron?guide=7")
    question = page.get_by_test_id("question")
    question.get_by_label("Your answer").fill("99")
    question.get_by_role("button", name="Check").click()
    expect(question).to_have_attribute("data-right", "false")
    numbers = page.locator("[data-part=picture]").text_content()
    page.reload()
    expect(question).to_have_attribute("data-right", "false")
    page.get_by_role("button", name="中文").click()
    expect(question).to_contain_text("还不对")
    assert page.locator("[data-part=picture]").text_content() == numbers
    visit(page, f"{server.url}/")
    page.get_by_role("link", name="继续学习").click()
    expect(page.get_by_test_id("guide")).to_have_attribute("data-step", "7")
