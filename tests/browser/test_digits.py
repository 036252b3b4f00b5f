"""The digit pad in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from scripts.harness import PHONE, Server, centre, drag, settle, visit
from tests.browser.test_live_view import block_socket
from tests.pages.test_digits import ONE, ROW, SEVEN, photo


def on_pad(page, points):
    pad = page.get_by_test_id("digit-pad")
    pad.scroll_into_view_if_needed()
    box = pad.bounding_box()
    return [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in points]


def write(page, points, touch=False):
    drag(page, on_pad(page, points), touch)


def expect_digit(page, digit):
    expect(page.get_by_test_id("prediction")).to_have_attribute("data-digit", str(digit))


def upload(page, content, name="digit.png"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_test_id("digit-upload").set_input_files(file)


def open_pad(server, new_page, route, **device):
    page = new_page(**device)
    if route == "fallback":
        block_socket(page)
    visit(page, f"{server.url}/digits")
    return page


@pytest.mark.parametrize("route", ["socket", "fallback"])
@pytest.mark.parametrize("touch", [False, True])
def test_a_digit_is_written_read_and_cleared(server, new_page, route, touch):
    page = open_pad(server, new_page, route, **(PHONE if touch else {}))
    expect_digit(page, "")
    place = on_pad(page, SEVEN)
    write(page, SEVEN, touch)
    expect_digit(page, 7)
    expect(page.get_by_test_id("prediction")).to_be_in_viewport()
    expect(page.get_by_test_id("live")).to_have_attribute("data-route", route)
    assert on_pad(page, SEVEN) == place  # the page has neither scrolled nor jumped
    page.get_by_test_id("digit-clear").click()
    expect_digit(page, "")


@pytest.mark.parametrize("route", ["socket", "fallback"])
def test_the_answer_changes_before_the_pen_is_lifted(server, new_page, route):
    page = open_pad(server, new_page, route)
    foot, corner, tip = on_pad(page, SEVEN[::-1])
    page.mouse.move(*foot)
    page.mouse.down()
    page.mouse.move(*corner, steps=8)
    expect_digit(page, 1)
    page.mouse.move(*tip, steps=8)
    expect_digit(page, 7)


def test_the_keyboard_writes(server, page):
    visit(page, f"{server.url}/digits")
    page.get_by_test_id("digit-pad").focus()
    for key in ["Shift+ArrowUp"] * 2 + ["Enter"] + ["Shift+ArrowDown"] * 4 + ["Enter"]:
        page.keyboard.press(key)
    expect_digit(page, 1)


@pytest.mark.parametrize("touch", [False, True])
def test_pointing_shows_a_neuron_and_a_digit(server, new_page, touch):
    page = new_page(**(PHONE if touch else {}))
    visit(page, f"{server.url}/digits?scene=inside")
    point = page.touchscreen.tap if touch else page.mouse.move
    summary = page.locator('[data-part="summary"]')
    point(*centre(page.get_by_label("Point at a hidden neuron")))
    expect(summary).to_contain_text(re.compile(r"Neuron \d+ of layer"))
    point(*centre(page.get_by_role("button", name="The output for 5").first))
    expect(summary).to_contain_text("The output for 5")


@pytest.mark.parametrize("route", ["socket", "fallback"])
@pytest.mark.served_only
def test_refusals_keep_the_drawing_and_undo_takes_back_a_photo(server, new_page, route):
    page = open_pad(server, new_page, route)
    write(page, ONE)
    for content, reason in [(b"words", "not a PNG"), (bytes(27_000_000), "25 MB")]:
        upload(page, content)
        expect(page.get_by_test_id("notice")).to_contain_text(reason)
        expect_digit(page, 1)
    upload(page, photo(SEVEN), "wrong-extension.txt")
    expect_digit(page, 7)
    expect(page.get_by_test_id("picture-stages").locator("img")).to_have_count(4)
    page.get_by_role("button", name="Undo").click()
    expect_digit(page, 1)


@pytest.mark.served_only
def test_the_photo_button_takes_the_same_file_twice_and_no_one_else_sees_it(server, new_page):
    page, other = (open_pad(server, new_page, "socket") for _ in range(2))
    page.get_by_test_id("digit-upload").wait_for(state="attached")
    for _ in range(2):
        page.get_by_test_id("digit-clear").click()
        expect_digit(page, "")
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Open a photo").click()
        chooser.value.set_files({"name": "7.png", "mimeType": "image/png", "buffer": photo(SEVEN)})
        expect_digit(page, 7)
    other.reload()
    expect_digit(other, "")


@pytest.mark.served_only
def test_the_same_photo_is_read_again_after_writing_on_it(server, new_page, tmp_path):
    page, file = open_pad(server, new_page, "socket"), tmp_path / "1.png"
    file.write_bytes(photo(ONE))
    for _ in range(2):
        page.get_by_test_id("digit-upload").set_input_files(file)
        expect_digit(page, 1)
        write(page, [(0.1, 0.2), (0.1, 0.8)])
        expect_digit(page, "")


@pytest.mark.served_only
def test_on_a_phone_a_row_of_digits_is_named_on_the_pad_even_after_a_reload(server, new_page):
    page = open_pad(server, new_page, "socket", **PHONE)
    write(page, ONE, touch=True)
    upload(page, photo(*ROW))
    words = page.get_by_label("Your drawing").get_by_text("More than one digit")
    expect(words).to_be_in_viewport()
    page.reload()
    expect(words).to_be_in_viewport()
    expect_digit(page, "")
    page.get_by_role("button", name="Undo").tap()
    expect_digit(page, 1)


def test_the_drawing_survives_a_language_switch_a_reload_and_a_restart(new_page):
    page = new_page(expect_errors=True)
    with Server() as server:
        visit(page, f"{server.url}/digits?lang=en")
        write(page, SEVEN[1:])
        page.get_by_role("button", name="中文").click()
        expect(page.get_by_role("heading", name="原理")).to_be_visible()
        expect(page.get_by_test_id("live")).to_contain_text("网络识别为 1")
        page.reload()
        expect_digit(page, 1)
        settle(page)
        server.stop()
        start, end = on_pad(page, SEVEN[:2])
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=5)
        page.mouse.up()
        server.start()
        expect_digit(page, 7)  # the old stroke, and the one written while the server was away


@pytest.mark.served_only
def test_on_a_slow_network_the_ink_keeps_up_with_the_pen_and_the_digit_is_read(server, page):
    page.add_init_script("""{
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 100); };
    }""")
    visit(page, f"{server.url}/digits")
    start, *rest = on_pad(page, SEVEN)
    tip = """pen => {
      const end = pen.getPointAtLength(pen.getTotalLength()).matrixTransform(pen.getScreenCTM());
      return [end.x, end.y];
    }"""
    page.mouse.move(*start)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point, steps=10)
        assert page.locator(".line.pen").last.evaluate(tip) == pytest.approx(point, abs=1)
    page.mouse.up()
    expect_digit(page, 7)
