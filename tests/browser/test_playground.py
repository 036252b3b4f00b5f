"""The playground in a real browser, with real workers."""

import pytest
from playwright.sync_api import expect

from neuron_lab.paths import APP_FOLDER
from scripts.harness import PHONE, Server, centre, drag, visit
from tests.browser.test_live_view import block_socket

TABLE = APP_FOLDER / "docs" / "growing.csv"
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
MARKUP = "<img src=x onerror=alert(1)>"


def epoch(page):
    return int(page.get_by_test_id("epoch").get_attribute("data-epoch"))


def wait_past(page, count):
    page.wait_for_function(f"document.querySelector('[data-epoch]').dataset.epoch > {count}")


def summary(page):
    return page.locator("[data-part=summary]")


@pytest.mark.parametrize("route", ["socket", "fallback"])
def test_play_solves_the_circle(server, page, route):
    if route == "fallback":
        block_socket(page)
    visit(page, f"{server.url}/playground?speed=fast&stop_epoch=100")
    page.get_by_test_id("play").click()
    expect(page.get_by_test_id("epoch")).to_have_attribute("data-epoch", "100")
    assert summary(page).inner_text().count("100.0% right") == 2
    expect(page.locator(".js-plotly-plot .scatterlayer .js-line")).to_have_count(2)


def test_a_hidden_tab_stops_training(server, page):
    visit(page, f"{server.url}/playground?data=spiral&hidden=8,8,8&batch=10&speed=max")
    page.get_by_test_id("play").click()
    wait_past(page, 20)
    page.evaluate(HIDE, True)
    # `settle` does not wait for a frame of training that is already on its way.
    page.wait_for_function("!document.querySelector('.live').view.channel.unanswered.length")
    reached = epoch(page)
    page.wait_for_timeout(700)
    assert epoch(page) == reached
    page.evaluate(HIDE, False)
    wait_past(page, reached)


@pytest.mark.parametrize("route", ["socket", "fallback"])
def test_an_uploaded_table_is_counted_and_its_names_stay_text(server, page, route):
    if route == "fallback":
        block_socket(page)
    rows = "".join(f"{i * 7 % 13},5;{i * 5 % 11};{(MARKUP, '橡树')[i % 2]}\n" for i in range(40))
    content = f"Trees\n\n{MARKUP};质量;种类\n{rows}".encode("utf-16")
    visit(page, f"{server.url}/playground")
    file = {"name": "trees.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_test_id("table-upload").set_input_files(file)
    expect(page.get_by_test_id("table-summary")).to_have_attribute("data-rows", "40")
    expect(page.get_by_test_id("table-summary")).to_have_attribute("data-columns", "3")
    expect(page.get_by_test_id("live")).to_contain_text(MARKUP)
    expect(page.locator("img[src=x]")).to_have_count(0)


@pytest.mark.served_only
def test_a_slow_upload_is_shown_until_it_has_been_read(server, page):
    held = []
    page.route("**/live/upload?*", lambda route: held.append(route))
    visit(page, f"{server.url}/playground")
    with page.expect_request("**/live/upload?*"):
        page.get_by_test_id("table-upload").set_input_files(TABLE)
    expect(page.locator(".trouble")).to_have_text("Reading the file…")
    held[0].continue_()
    expect(page.get_by_test_id("table-summary")).to_have_attribute("data-rows", "80")
    expect(page.locator(".trouble")).to_be_empty()


def test_training_in_one_tab_keeps_the_table_opened_in_another(server, page):
    other = page.context.new_page()
    visit(other, f"{server.url}/playground?data=xor")
    visit(page, f"{server.url}/playground")
    page.get_by_test_id("table-upload").set_input_files(TABLE)
    expect(page.get_by_test_id("table-summary")).to_have_attribute("data-rows", "80")
    other.get_by_role("button", name="Step", exact=True).click()
    expect(other.get_by_test_id("epoch")).to_have_attribute("data-epoch", "1")
    visit(page, page.url)
    expect(page.get_by_test_id("live")).to_contain_text("Points for training: 40.")


def test_painted_points_and_the_network_survive_a_restart_and_a_reload(new_page):
    page = new_page(expect_errors=True, **PHONE)
    with Server() as server:
        visit(page, f"{server.url}/playground?scene=data&stop_epoch=30")
        page.get_by_label("Paint with a finger").check()
        expect(page.locator("[data-armed]")).to_have_count(1)
        x, y = centre(page.get_by_role("application", name="Paint or erase points"))
        drag(page, [(x - 100 + 20 * i, y + 130) for i in range(10)], touch=True)
        page.get_by_test_id("play").tap()
        expect(page.get_by_test_id("epoch")).to_have_attribute("data-epoch", "30")
        expect(page.get_by_test_id("live")).to_contain_text("The link leaves out your points")
        before = page.locator(".stage").inner_text()
        assert "for training: 250." not in before
        server.stop()
        server.start()
        visit(page, page.url)
        assert page.locator(".stage").inner_text() == before
        page.get_by_role("button", name="Step", exact=True).tap()
        expect(page.get_by_test_id("epoch")).to_have_attribute("data-epoch", "31")


def test_the_chart_keeps_its_legend_inside_it_between_redraws(server, page):
    visit(page, f"{server.url}/playground")
    page.wait_for_selector(".legend")
    page.get_by_test_id("play").click()
    overhang = """() => document.querySelector(".legend").getBoundingClientRect().bottom -
      document.querySelector("[data-chart]").getBoundingClientRect().bottom"""
    for _ in range(20):
        page.wait_for_timeout(40)
        assert page.evaluate(overhang) < 0
