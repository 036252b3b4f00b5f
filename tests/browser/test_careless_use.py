"""A second tab, the same file twice, a reload, a swipe: nothing is lost, and links hold."""

import json
import re

import pytest
from playwright.sync_api import expect

from scripts.harness import PHONE, centre, come_to_rest, drag, settle, visit, wait_for_picture
from tests.browser.test_live_view import block_socket, drag_to_or, field, linked, type_in
from tests.browser.test_playground import TABLE
from tests.pages.test_playground_work import RELEASED

PAINT = '[data-drag*="paint"]'


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def second_tab(page, url):
    other = page.context.new_page()
    visit(other, url)
    return other


def stored(page):
    return page.evaluate("() => Object.entries(localStorage).sort().join() + location.search")


def training_points(page, count):
    expect(page.get_by_test_id("live")).to_contain_text(f"Points for training: {count}.")


def test_challenges_solved_in_two_tabs_add_up_on_an_open_home_page(server, page):
    visit(page, f"{server.url}/")
    first, second = (second_tab(page, f"{server.url}/perceptron?gate=or") for _ in range(2))
    drag_to_or(first)
    for name, value in ("w1", "-0.5"), ("w2", "-0.5"), ("b", "0.7"):
        type_in(second, name, value)
    expect(page.get_by_text("Challenges solved: 2")).to_be_visible()
    press(page, "Reset progress")
    expect(first.locator("[data-solved]")).to_have_count(0)
    press(page, "Undo")
    expect(second.locator("[data-solved]")).to_have_count(2)


def test_two_tabs_paint_on_the_same_points(server, page):
    url = f"{server.url}/playground?scene=data&data=own&test=0"
    visit(page, url)
    other = second_tab(page, url)
    for count, tab in enumerate([page, page, other, page], start=1):
        x, y = centre(tab.locator(PAINT))
        tab.mouse.click(x + 20 * count, y)
        training_points(page, count)
        training_points(other, count)
    page.reload()
    training_points(page, 4)


@pytest.mark.parametrize("route", ["socket", "fallback"])
def test_undo_takes_back_whole_gestures_and_outlasts_a_reload(server, page, route):
    if route == "fallback":
        block_socket(page)
    visit(page, f"{server.url}/playground?scene=data&data=own&test=0")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    x, y = centre(page.locator(PAINT))
    page.mouse.click(x, y)
    drag(page, [(x + 10 * i, y + 40) for i in range(8)])
    painted = re.search(r"for training: (\d+)", page.locator(".stage").inner_text())[1]
    press(page, "Clear all")
    training_points(page, 0)
    page.reload()
    press(page, "Undo")
    training_points(page, painted)
    page.get_by_role("button", name="Undo").dblclick()
    training_points(page, 0)
    page.keyboard.press("Control+Shift+Z")
    training_points(page, 1)
    press(page, "Redo")
    training_points(page, painted)


def test_a_slider_is_one_step_and_a_link_does_not_destroy_typed_weights(server, page):
    visit(page, f"{server.url}/perceptron")
    type_in(page, "w2", "1.25")
    x, y = centre(page.locator('[data-setting="w1"] input[type=range]'))
    drag(page, [(x - 9 * step, y) for step in range(11)])
    press(page, "Undo")
    expect(field(page, "w1")).to_have_value("0.5")
    visit(page, f"{server.url}/perceptron?gate=nand")
    expect(field(page, "w2")).to_have_value("0.5")
    press(page, "Undo")
    expect(field(page, "w2")).to_have_value("1.25")


def test_the_same_table_can_be_chosen_twice(server, page):
    visit(page, f"{server.url}/playground?scene=data")
    for _ in range(2):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Open a table").click()
        chooser.value.set_files(TABLE)
        training_points(page, 40)
        press(page, "Clear all")
        training_points(page, 0)


@pytest.mark.parametrize(
    "link",
    [
        "playground?scene=data",
        "playground?scene=probe",
        "learning?scene=points",
        "batches?scene=score",
        "batches?scene=browse",
        "gradients?scene=descent",
    ],
)
def test_a_swipe_scrolls_and_changes_nothing_but_a_tap_acts(server, new_page, link):
    page = new_page(**PHONE)
    visit(page, f"{server.url}/{link}")
    come_to_rest(page)
    expect(page.get_by_test_id("notice")).to_have_count(0)
    surface = page.locator(".surface").first
    surface.scroll_into_view_if_needed()
    before, box = stored(page), surface.bounding_box()
    x, y = box["x"] + 0.8 * box["width"], box["y"] + 0.85 * box["height"]
    drag(page, [(x + step, y - 12 * step) for step in range(8)], touch=True)
    page.wait_for_timeout(1200)  # the page glides on
    assert surface.bounding_box()["y"] < box["y"] - 40
    assert stored(page) == before
    surface.tap(position={"x": 0.8 * box["width"], "y": 0.85 * box["height"]})
    page.wait_for_function(
        f"Object.entries(localStorage).sort().join() + location.search !== {json.dumps(before)}"
    )


def test_reset_returns_to_the_link_and_locks_outlast_a_reload_elsewhere(server, page):
    visit(page, f"{server.url}/perceptron?w1=0.9&lock=b")
    type_in(page, "w1", "0.1")
    page.get_by_role("link", name="The learning rule →").click()
    wait_for_picture(page, "learning")
    page.reload()
    page.get_by_role("link", name="← 1").click()
    expect(field(page, "b")).to_be_disabled()
    expect(page.get_by_test_id("boundary-handle")).to_have_attribute("aria-disabled", "true")
    expect(field(page, "w1")).to_have_value("0.1")
    page.reload()
    press(page, "Reset")
    expect(field(page, "w1")).to_have_value("0.9")


def test_locks_chosen_in_share_outlast_a_reload(server, page):
    visit(page, f"{server.url}/perceptron")
    press(page, "Share")
    page.get_by_text("Lock or hide controls").click()
    page.get_by_role("dialog").get_by_label("Bias b").select_option("lock")
    settle(page)
    page.reload()
    press(page, "Share")
    expect(page.locator("textarea").first).to_have_value(re.compile("lock=b"))


def test_an_embedded_lesson_has_no_navigation(server, page):
    visit(page, f"{server.url}/xor?embed=true")
    expect(page.get_by_text("II. Networks")).to_be_hidden()
    expect(page.get_by_test_id("live").get_by_role("link")).to_have_count(0)


@pytest.mark.served_only
def test_a_phone_remembers_the_language_and_can_close_the_menu(server, new_page):
    page = new_page(**PHONE)
    visit(page, f"{server.url}/perceptron")
    press(page, "中文")
    visit(page, f"{server.url}/xor")
    assert linked(page)["lang"] == "zh"
    page.get_by_test_id("stExpandSidebarButton").tap()
    expect(page.get_by_test_id("stSidebar")).to_contain_text("感知机")
    page.get_by_test_id("stSidebarCollapseButton").locator("button").tap()
    expect(page.get_by_role("button", name="English")).to_be_visible()


def test_what_the_first_release_stored_opens_whole(server, page):
    old = RELEASED["painting"]
    items = {
        "work/playground": old["work"],
        "settings/playground": old["settings"],
        "progress": {"playground": {"feature": True, "spiral": False}},
    }
    visit(page, f"{server.url}/")
    for name, value in items.items():
        page.evaluate(
            "([k, v]) => localStorage.setItem(k, v)", [f"neuron-lab/1/{name}", json.dumps(value)]
        )
    for _ in range(2):
        visit(page, f"{server.url}/playground")
        for side in old["summary"].split("\xa0· "):
            expect(page.locator("[data-part=summary]")).to_contain_text(side)
        expect(page.get_by_test_id("epoch")).to_have_attribute("data-epoch", "5")
        expect(page.locator('[data-challenge="feature"]')).to_have_attribute("data-solved", "")
    press(page, "Your data")
    page.get_by_label("My data").select_option(label="height, mass, kind: 12 points")
    training_points(page, 6)
