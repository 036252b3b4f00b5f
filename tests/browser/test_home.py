"""The home page beside a lesson in another tab."""

from playwright.sync_api import expect

from scripts.harness import visit


def test_the_progress_file_has_what_another_tab_solved(server, page):
    visit(page, f"{server.url}/")
    lesson = page.context.new_page()
    visit(lesson, f"{server.url}/softmax")
    lesson.get_by_label("Scores a").fill("-1, -9")
    lesson.keyboard.press("Enter")
    expect(page.get_by_text("Challenges solved: 1")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download to hand in").click()
    text = download.value.path().read_text(encoding="utf-8-sig")
    assert '1,"#1 Give one class over 90% with every score below zero."' in text
