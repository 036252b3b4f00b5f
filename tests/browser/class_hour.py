"""What a teacher and the phones of a class do on their pages."""

from playwright.sync_api import expect

from scripts.harness import PHONE, visit


def press(page, name):
    page.locator(".live").get_by_role("button", name=name, exact=True).click()


def open_room(teacher):
    if not teacher.get_by_role("button", name="Open a room").count():
        press(teacher, "Share")
    press(teacher, "Open a room")
    press(teacher, "Close")
    return teacher.get_by_test_id("room-link").get_attribute("href")


def join(new_page, link, name):
    phone = new_page(**PHONE, explore=False, expect_errors=True)
    visit(phone, link)
    phone.get_by_role("textbox", name="Your name").fill(name)
    press(phone, "OK")
    expect(phone.get_by_role("button", name=name)).to_be_visible()
    return phone


def choose(phone, place):
    phone.locator(".choice").nth(place).tap()


def expect_answers(teacher, count):
    expect(teacher.get_by_test_id("room-answers")).to_have_attribute("data-answers", str(count))


def expect_bars(teacher, counts):
    expect(teacher.locator("[data-votes]")).to_have_text([str(count) for count in counts])
