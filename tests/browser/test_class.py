"""A lecture given to phones through a restart, and homework done and marked."""

import pytest
from playwright.sync_api import expect

from neuron_lab.classroom.grading import grade
from neuron_lab.lesson.course import COURSE
from pages import load_lesson
from scripts.harness import PHONE, Server, centre, drag, visit, wait_for_picture
from tests.browser.class_hour import choose, expect_answers, expect_bars, join, open_room, press
from tests.classroom.tabs import HOMEWORK, LECTURE

SPILLING = """() => [...document.querySelectorAll("[data-part=controls] > .slot > *")]
  .filter((item) => item.scrollWidth > item.clientWidth + 8 && item.querySelector("input, select")
    || item.getBoundingClientRect().right > screen.width
    || item.matches(".panel") && item.clientWidth < 150)
  .map((item) => item.textContent.slice(0, 30))"""


def open_file(page, url, path, text):
    path.write_text(text, encoding="utf-8")
    visit(page, f"{url}/classroom")
    page.get_by_test_id("handout-upload").set_input_files(path)


def expect_step(page, number):
    expect(page.get_by_test_id("guide")).to_have_attribute("data-step", str(number))


def test_a_lecture_goes_on_through_a_restart(new_page, tmp_path):
    with Server() as server:
        teacher = new_page(expect_errors=True)
        open_file(teacher, server.url, tmp_path / "lecture.md", LECTURE)
        expect(teacher.get_by_role("heading", name="Lines")).to_be_visible()
        link = open_room(teacher)
        ann, bo, cai = phones = [join(new_page, link, name) for name in ("Ann", "Bo", "Cai")]
        teacher.get_by_role("link", name="Present").click()
        expect_step(teacher, 1)
        teacher.keyboard.press("PageDown")
        for phone in phones:
            expect_step(phone, 2)
        choose(ann, 2)
        expect_answers(teacher, 1)

        server.stop()
        choose(bo, 1)
        server.start()
        ann.reload()
        choose(cai, 2)
        expect_answers(teacher, 3)
        expect(teacher.get_by_test_id("room-count")).to_have_attribute("data-learners", "3")
        teacher.keyboard.press("PageDown")
        expect_bars(teacher, [0, 1, 2, 0])
        teacher.keyboard.press("PageDown")
        expect(bo.get_by_test_id("question")).to_have_attribute("data-right", "false")

        for _stage in range(4):
            teacher.keyboard.press("PageDown")
        for page in teacher, *phones:
            wait_for_picture(page, "xor")
            expect_step(page, 4)
        assert "Traceback" not in server.log()


@pytest.mark.served_only
def test_a_digit_reaches_the_wall_by_way_of_the_desk(server, new_page):
    teacher = new_page()
    visit(teacher, f"{server.url}/digits?scene=draw")
    ann = join(new_page, open_room(teacher), "Ann")
    x, y = centre(ann.get_by_test_id("digit-pad"))
    drag(ann, [(x + 20 - 4 * i, y - 80 + 16 * i) for i in range(11)], touch=True)
    with teacher.context.expect_page() as opened:
        teacher.get_by_role("link", name="Private desk").click()
    press(teacher, "Everyone's work")
    expect(teacher.get_by_test_id("room-wall")).to_have_attribute("data-items", "0")
    press(opened.value, "Show")
    teacher.get_by_role("button", name="A learner's digit").click()
    expect(teacher.get_by_test_id("prediction")).to_have_attribute("data-digit", "1")


def test_homework_is_done_on_a_phone_and_marked(server, new_page, tmp_path):
    page, sheet = new_page(**PHONE, explore=False), tmp_path / "sheet.md"
    open_file(page, server.url, sheet, HOMEWORK)
    page.get_by_role("textbox", name="Student ID").fill("007")
    page.get_by_role("textbox", name="Your name").fill("张三")
    press(page, "Start")
    choose(page, 2)
    page.get_by_role("combobox", name="Steps").select_option("5")
    page.get_by_role("textbox", name="Your answer").fill("0.5")
    press(page, "Send")
    expect(page.get_by_text("Your answer is in")).to_be_visible()
    page.reload()
    page.get_by_role("link", name="Hand in").first.click()
    with page.expect_download() as download:
        page.get_by_test_id("hand-in").click()
    download.value.save_as(tmp_path / "in" / download.value.suggested_filename)
    marks = grade(tmp_path / "in", load_lesson, sheet).marks["007"]
    assert [mark and mark.right for mark in marks] == [True, None, None, None, True]


@pytest.mark.served_only
def test_a_lecture_of_whole_scenes_fits_a_phone(server, new_page, tmp_path):
    page, faults = new_page(**PHONE, explore=False), {}
    scenes = [(name, scene) for name in COURSE for scene in load_lesson(name).scene_by_id]
    steps = (f"## {name} {scene}\nlink: /{name}?scene={scene}\n\nLook.\n" for name, scene in scenes)
    open_file(page, server.url, tmp_path / "all.md", "\n".join(["# All\n", *steps]))
    page.get_by_role("link", name="Read it").click()
    for number, scene in enumerate(scenes, start=1):
        if number > 1:
            page.get_by_test_id("guide-next").click()
        expect_step(page, number)
        if spilling := page.evaluate(SPILLING):
            faults[scene] = spilling
    assert faults == {}
