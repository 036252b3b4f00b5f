"""What only the static site has: a picture before Python, working offline, and new builds."""

import shutil

import pytest
from playwright.sync_api import expect

from neuron_lab.lesson.course import COURSE
from scripts.harness import PHONE, centre, visit, wait_for_picture
from scripts.site_server import SiteServer
from tests.guides.catalogue import steps_of

pytestmark = pytest.mark.site_only

KEPT = """async (name) => {
  for (const key of await caches.keys()) {
    if ((await (await caches.open(key)).keys()).some(({ url }) => url.endsWith(name))) return true;
  }
}"""


def hold_python(page):
    """Returns a function that lets it start."""
    held = []
    page.context.route("**/python.js", lambda route: held.append(route))
    return lambda: [route.continue_() for route in held]


def wait_until_kept(page, *names):
    for _ in range(300):
        if all(page.evaluate(KEPT, name) for name in names):
            return
        page.wait_for_timeout(100)
    raise TimeoutError(names)


def test_each_lessons_first_picture_and_words_are_in_its_html(server, new_page):
    page = new_page(java_script_enabled=False)
    for lesson in COURSE:
        page.goto(f"{server.url}/{lesson}/")
        expect(page.get_by_test_id("guide-text")).to_contain_text(steps_of(lesson)[0].title)
        assert page.locator("[data-part=picture]").bounding_box()["height"] > 100


@pytest.mark.parametrize("device", [{}, PHONE | {"locale": "zh-CN"}], ids=["laptop", "phone"])
def test_a_drag_made_before_python_has_started_is_not_lost(server, new_page, device):
    page = new_page(**device)
    release = hold_python(page)
    page.goto(f"{server.url}/perceptron/?scene=decide")
    x, y = centre(page.get_by_test_id("boundary-handle"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 50, y + 70)
    page.mouse.up()
    expect(page.get_by_test_id("live")).to_have_attribute("data-frame", "0")
    expect(page.locator("#starting progress")).to_be_visible()
    release()
    expect(page.locator("[data-part=summary]")).to_contain_text("2 行" if device else "2 of 4")
    expect(page.locator("#starting")).to_be_hidden()


def test_the_first_drag_needs_no_data_and_a_change_of_lesson_no_new_python(
    server, new_page, site_folder
):
    with SiteServer(site_folder) as own:
        page = new_page(explore=False)
        visit(page, f"{own.url}/perceptron/")
        sizes = {path: size for size, path in reversed(own.sent())}
        assert sum(sizes.values()) < 12e6
        assert not [path for path in sizes if path.endswith((".npz", "plotly.js"))]
        workers = page.workers
        page.get_by_text("I. Perceptrons").first.click()
        page.get_by_role("link", name="2 · The learning rule").click()
        wait_for_picture(page, "learning")
        assert page.workers == workers


def test_what_was_used_works_offline_and_a_new_build_replaces_it(
    server, new_page, site_folder, tmp_path
):
    folder, page = shutil.copytree(site_folder, tmp_path / "site"), new_page(expect_errors=True)
    with SiteServer(folder) as own:
        visit(page, f"{own.url}/digits/?scene=draw")
        wait_until_kept(
            page,
            "digits/",
            ".wasm",
            "reader.npz",
            "numpy.bundle",
            "libraries.bundle",
            "standard.bundle",
        )
        page.wait_for_timeout(1000)
        own.stop()
        visit(page, f"{own.url}/digits?scene=draw")
        expect(page.get_by_test_id("digit-pad")).to_be_visible()

        (old,), new = folder.glob("build-*"), "build-" + "0" * 12
        old.rename(folder / new)
        for path in [folder / "offline.js", *folder.rglob("index.html")]:
            path.write_text(path.read_text("utf-8").replace(old.name, new), encoding="utf-8")
        own.start()
        visit(page, f"{own.url}/digits/?scene=draw")
        wait_until_kept(page, f"{new}/live/reader.npz")
        assert page.evaluate("caches.keys()") == [f"{own.url}/{new}"]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ({"body": b"not wasm", "content_type": "application/wasm"}, "cannot run"),
        ({"status": 503}, "could not be loaded"),
    ],
)
def test_a_python_that_cannot_start_says_why(server, new_page, answer, words):
    page = new_page(expect_errors=True)
    page.context.route("**/*.wasm", lambda route: route.fulfill(**answer))
    page.goto(f"{server.url}/xor/")
    expect(page.locator("#starting")).to_contain_text(words)
