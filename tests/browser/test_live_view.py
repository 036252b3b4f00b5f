"""The shared live view in a real browser, tried on the perceptron."""

import io
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from scripts.harness import PHONE, Server, centre, drag, settle, visit, wait_for_picture


def linked(page):
    return {name: values[0] for name, values in parse_qs(urlsplit(page.url).query).items()}


def field(page, name):
    return page.locator(f'[data-setting="{name}"] input[type=text]')


def type_in(page, name, text):
    field(page, name).fill(text)
    field(page, name).press("Enter")
    settle(page)


def drag_to_or(page, touch=False):
    """Move AND's line down until only (0, 0) is left behind it."""
    x, y = centre(page.get_by_test_id("boundary-handle"))
    step = page.locator(".panel").first.bounding_box()["width"] / 50
    drag(page, [(x - step * i, y + step * i) for i in range(11)], touch)


def block_socket(page):
    page.route_web_socket(re.compile("/live/socket"), lambda socket: socket.close())


@pytest.mark.parametrize("route", ["socket", "fallback"])
@pytest.mark.parametrize("touch", [False, True])
def test_a_drag_moves_the_line_and_the_link(server, new_page, route, touch):
    page = new_page(**(PHONE if touch else {}))
    if route == "fallback":
        block_socket(page)
    visit(page, f"{server.url}/perceptron?gate=or")
    drag_to_or(page, touch)
    expect(page.get_by_test_id("live")).to_contain_text("this neuron is OR")
    expect(page.get_by_test_id("live")).to_have_attribute("data-route", route)
    expect(page).to_have_url(re.compile(f"b={field(page, 'b').input_value()}"))
    assert -0.5 < float(linked(page)["b"]) <= 0


def test_the_keyboard_moves_a_handle_and_picks_a_row(server, page):
    visit(page, f"{server.url}/perceptron")
    # All before the first reply, whose rounding would move the handle a little.
    page.get_by_test_id("boundary-handle").evaluate("""handle => {
      for (let press = 0; press < 4; press++)
        handle.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true }));
    }""")
    expect(field(page, "b")).to_have_value("-0.6")
    page.get_by_label("Send x₁ = 0, x₂ = 1").first.press("Enter")
    expect(page.locator(".formula")).to_contain_text("0.5 × 0 + 0.5 × 1")


@pytest.mark.served_only
def test_a_handle_follows_the_pointer_while_no_reply_comes(server, page):
    held = []

    def intercept(socket):
        upstream = socket.connect_to_server()
        socket.on_message(lambda message: None if held else upstream.send(message))

    page.route_web_socket(re.compile("/live/socket"), intercept)
    visit(page, f"{server.url}/perceptron")
    held.append(True)
    x, y = centre(page.get_by_test_id("boundary-handle"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 50, y + 30)
    assert centre(page.get_by_test_id("boundary-handle")) == pytest.approx((x - 50, y + 30), abs=1)
    assert field(page, "b").input_value() == "-0.7"


@pytest.mark.parametrize("touch", [False, True])
@pytest.mark.served_only
def test_a_slider_ends_where_the_browser_alone_would_put_it(server, new_page, touch):
    ends = []
    for raw in (True, False):
        page = new_page(**(PHONE if touch else {}))
        if not raw:
            page.add_init_script(
                "addEventListener('pointerrawupdate', e => e.stopPropagation(), true)"
            )
        visit(page, f"{server.url}/perceptron")
        x, y = centre(page.locator('[data-setting="w1"] input[type=range]'))
        drag(page, [(x - 9 * step, y) for step in range(11)], touch)
        page.wait_for_timeout(300)  # a finger's last move may reach the page after its lifting
        settle(page)
        ends.append(field(page, "w1").input_value())
        expect(page).to_have_url(re.compile(f"w1={ends[-1]}"))
    assert ends[0] == ends[1]
    assert float(ends[0]) < -0.8


def test_scrolling_from_a_slider_leaves_it_alone_but_a_tap_moves_it(server, new_page):
    page = new_page(**PHONE)
    visit(page, f"{server.url}/perceptron?w1=0.123")
    slider = page.locator('[data-setting="w1"] input[type=range]')
    (x, y), place = centre(slider), slider.input_value()
    drag(page, [(x - 80 - 3 * step, y + 20 * step) for step in range(10)], touch=True)
    assert (field(page, "w1").input_value(), slider.input_value()) == ("0.123", place)
    page.wait_for_timeout(1000)  # the page glides on
    drag(page, [centre(slider)], touch=True)
    expect(field(page, "w1")).to_have_value("0")


def test_text_in_a_number_field_is_explained_and_undone(server, page):
    visit(page, f"{server.url}/perceptron?w1=0.8")
    type_in(page, "w1", "<b>abc")
    expect(page.get_by_test_id("notice")).to_contain_text(
        "Weight w₁: enter a number from -100 to 100"
    )
    expect(field(page, "w1")).to_have_value("0.8")


def test_a_bad_link_opens_on_defaults_and_says_so(server, page):
    visit(page, f"{server.url}/perceptron?w1=nan&w2=1.5&b=1e999&<i>x</i>=1")
    expect(page.get_by_test_id("notice")).to_contain_text("w1, b, <i>x</i>")
    assert linked(page) == {"lang": "en", "scene": "decide", "w2": "1.5"}


def test_settings_survive_language_leaving_and_reloading(server, page):
    visit(page, f"{server.url}/perceptron")
    type_in(page, "w1", "1.25")
    page.get_by_role("button", name="中文").click()
    expect(page.get_by_role("heading", name="原理")).to_be_visible()
    expect(field(page, "w1")).to_have_value("1.25")
    page.get_by_role("link", name="← Neuron Lab").click()
    wait_for_picture(page, "home")
    page.locator('.lesson[data-go="perceptron"]').click()
    wait_for_picture(page, "perceptron")
    expect(page).to_have_url(re.compile(r"/perceptron/?\?lang=zh&scene=decide&w1=1\.25$"))
    page.reload()
    expect(field(page, "w1")).to_have_value("1.25")
    expect(page.get_by_role("heading", name="原理")).to_be_visible()


def test_back_returns_to_the_lesson_as_it_was_left(server, page):
    visit(page, f"{server.url}/perceptron?w2=-1")
    type_in(page, "w1", "1.25")
    page.get_by_role("link", name="← Neuron Lab").click()
    wait_for_picture(page, "home")
    expect(page.get_by_test_id("notice")).to_have_count(0)
    page.go_back()
    expect(field(page, "w1")).to_have_value("1.25")
    expect(field(page, "w2")).to_have_value("-1")


def test_each_visitor_has_their_own_language(server, new_page):
    chinese, english = new_page(locale="zh-CN"), new_page(locale="zh-CN")
    visit(chinese, f"{server.url}/perceptron")
    visit(english, f"{server.url}/perceptron?lang=en")
    drag_to_or(chinese)
    expect(chinese.locator("h1")).to_contain_text("神经元如何做判断")
    expect(english.locator("h1")).to_contain_text("How does one neuron decide")
    expect(field(english, "b")).to_have_value("-0.7")


def test_a_deep_link_into_a_fresh_server_and_a_restart_lose_nothing(new_page):
    page = new_page(expect_errors=True)
    with Server(base="school/lab") as server:
        visit(page, f"{server.url}/perceptron?gate=or&lang=en")
        page.get_by_role("button", name="中文").click()
        expect(page.get_by_role("heading", name="原理")).to_be_visible()
        type_in(page, "w1", "0.9")
        server.stop()
        field(page, "w2").fill("0.8")
        field(page, "w2").press("Enter")
        server.start()
        expect(page.get_by_test_id("live")).to_contain_text("这个神经元就是或门")
        expect(page.get_by_test_id("live")).to_have_attribute("data-route", "socket")
        shell = page.get_by_test_id("stApp")
        expect(shell).to_have_attribute("data-test-connection-state", "CONNECTED")
        page.wait_for_timeout(1000)
        expect(shell).to_have_attribute("data-test-script-state", "notRunning")
        page.get_by_text("实际运行的代码").click()
        expect(page.get_by_text("rounding_error").first).to_be_visible()
        assert linked(page) == {
            "lang": "zh",
            "scene": "decide",
            "gate": "or",
            "w1": "0.9",
            "w2": "0.8",
        }


def test_progress_reaches_the_home_page_and_can_be_handed_in_and_reset(server, page):
    visit(page, f"{server.url}/perceptron")
    drag_to_or(page)
    expect(page.locator('[data-challenge="or"]')).to_have_attribute("data-solved", "")
    visit(page, f"{server.url}/")
    expect(page.locator('a.lesson[data-go="perceptron"]')).to_contain_text("1/3")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download to hand in").click()
    assert '1,"The perceptron",1,"#1 ' in download.value.path().read_text(encoding="utf-8-sig")
    page.get_by_role("button", name="Reset progress").click()
    settle(page)
    page.reload()
    expect(page.get_by_text("Challenges solved: 0")).to_be_visible()


def test_a_clicker_reveals_and_walks_through_scenes_and_lessons(server, page):
    visit(page, f"{server.url}/perceptron?present=1&cover=1&scene=surface")
    expect(page.locator(".formula")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(page.locator(".formula")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile("scene=cell"))
    page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile(r"/learning/?\?.*present=1"))
    page.keyboard.press("PageUp")
    expect(page).to_have_url(re.compile(r"/perceptron/?\?.*scene=cell.*present=1"))


def test_a_shared_link_locks_and_hides_and_embeds(server, new_page):
    teacher, student = new_page(), new_page()
    visit(teacher, f"{server.url}/perceptron?w1=0.6")
    teacher.get_by_role("button", name="Share").click()
    teacher.get_by_text("Lock or hide controls").click()
    teacher.get_by_role("dialog").get_by_label("Bias b").select_option("lock")
    teacher.get_by_role("dialog").get_by_label("Weight w₂").select_option("hide")
    expect(teacher.locator("textarea").first).to_have_value(re.compile("hide=w2&lock=b&w1=0.6"))
    visit(student, teacher.locator("textarea").first.input_value() + "&embed=true")
    drag_to_or(student)
    expect(field(student, "b")).to_be_disabled()
    expect(field(student, "b")).to_have_value("-0.7")
    expect(field(student, "w2")).to_have_count(0)
    assert linked(student)["embed"] == "true"
    visit(student, f"{server.url}/perceptron")
    expect(field(student, "b")).to_be_enabled()


def test_a_lock_lasts_through_another_lesson(server, page):
    visit(page, f"{server.url}/learning?lock=rate&present=1&step=0")
    for key, lesson in ("PageUp", "perceptron"), ("PageDown", "learning"):
        page.keyboard.press(key)
        wait_for_picture(page, lesson)
    expect(page).to_have_url(re.compile("lock=rate"))


def test_the_picture_and_the_code_download(server, page):
    visit(page, f"{server.url}/perceptron?w1=0.65")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save picture").click()
    picture = Image.open(io.BytesIO(download.value.path().read_bytes())).convert("RGB")
    counts = {colour: count for count, colour in picture.getcolors(2**24)}
    assert picture.width == 1920
    assert counts[(0x6B, 0x3F, 0xC4)] > 1000  # the violet knobs
    with page.expect_download() as download:
        page.get_by_role("button", name="Take the code").click()
    assert "w1, w2, b = 0.65, 0.5, -0.7" in download.value.path().read_text(encoding="utf-8")
