"""The first page: in old browsers, inside chat apps, and on a teacher's own desktop."""

import json
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from neuron_lab.lesson.course import COURSE
from scripts.harness import PHONE, Server, centre, come_to_rest, drag, visit, wait_for_picture
from tests.browser.conftest import need_npm_file

OLDEST = {"chrome": 112, "safari": 17, "firefox": 121}
DELETE = """for (const [owner, member] of %s) {
  const holder = owner ? globalThis[owner] ?? Intl[owner] : globalThis;
  delete holder?.[member];
  delete holder?.prototype?.[member];
}"""
ANDROID = "Mozilla/5.0 (Linux; Android 13) AppleWebKit/537.36 Chrome/116.0.0.0 Mobile Safari/537.36"
WECHAT, QQ = f"{ANDROID} MicroMessenger/8.0.49", f"{ANDROID} V1_AND_SQ_9.0.8 QQ/9.0.8.14755"


def too_new(feature):
    """Whether MDN says that one of our oldest browsers lacks it."""

    def has(browser, oldest):
        entries = feature["__compat"]["support"][browser]
        return any(
            entry["version_added"] not in (False, "preview")
            and float(entry["version_added"].lstrip("≤")) <= oldest
            and not entry.keys() & {"flags", "prefix", "alternative_name", "version_removed"}
            for entry in (entries if isinstance(entries, list) else [entries])
        )

    return "__compat" in feature and not all(has(*browser) for browser in OLDEST.items())


@pytest.fixture(scope="module")
def ageing():
    """A script that deletes every JavaScript and web API that one of our oldest browsers lacks."""
    facts = json.loads(need_npm_file("@mdn/browser-compat-data/data.json").read_bytes())
    builtins = facts["javascript"]["builtins"]
    owners = {**facts["api"], **builtins, **builtins["Intl"]}
    names = [
        (name, member.removesuffix("_static"))
        for name, owner in owners.items()
        for member, feature in owner.items()
        if isinstance(feature, dict) and too_new(feature)
    ]
    names += [("", name) for name, owner in owners.items() if too_new(owner)]
    assert {("Iterator", "toArray"), ("Set", "union"), ("URL", "canParse")} < set(names)
    return DELETE % json.dumps([*names, ("", "Iterator")])


@pytest.mark.parametrize("lesson", ["", *COURSE])
@pytest.mark.served_only
def test_every_scene_opens_without_newer_apis(server, page, ageing, lesson):
    page.add_init_script(ageing)
    visit(page, f"{server.url}/{lesson}")
    assert page.evaluate("[[].keys().map, Object.groupBy, window.Iterator]") == [None] * 3
    for scene in page.locator(".scenes .scene").all():
        scene.press("Enter")
        come_to_rest(page)
        expect(page.locator("[data-chart]:visible:not(:has(svg))")).to_have_count(0)


@pytest.mark.served_only
def test_drawing_and_saving_without_newer_apis(server, page, ageing):
    page.add_init_script(ageing)
    visit(page, f"{server.url}/digits?scene=draw")
    x, y = centre(page.get_by_test_id("digit-pad"))
    drag(page, [(x + 50 - 7 * i, y - 90 + 18 * i) for i in range(11)])
    expect(page.get_by_test_id("prediction")).to_have_attribute("data-digit", "1")
    with page.expect_download() as saved:
        page.locator("[data-snapshot]").first.dispatch_event("click")
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "script",
    [
        "delete RegExp.prototype.unicodeSets",
        pytest.param("delete Array.prototype.toSorted", marks=pytest.mark.served_only),
    ],
    ids=["known to be too old", "fails while loading"],
)
def test_an_older_browser_is_told_so_in_both_languages(browser, server, script):
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.add_init_script(script)
        page.goto(f"{server.url}/xor")
        expect(page.get_by_text("This browser is too old")).to_be_in_viewport()
        expect(page.get_by_text("这个浏览器版本太旧")).to_be_in_viewport()


def fetch(server, path, method="GET", **headers):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    with connection.getresponse() as response:
        body = response.read()
    connection.close()
    return response, body


@pytest.mark.parametrize("path", ["/", "/index.html", "/xor?lang=zh", "/no.such.page"])
@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Accept_Encoding": "gzip"},
        {"Range": "bytes=0-99"},
        {"If_Modified_Since": "Fri, 01 Jan 2100 00:00:00 GMT"},
    ],
    ids=str,
)
@pytest.mark.served_only
def test_the_first_page_always_comes_whole_and_fresh(server, path, headers):
    response, body = fetch(server, path, **headers)
    assert (response.status, body.count(b'id="too-old"')) == (200, 1)
    assert body.strip().endswith(b"</html>")
    assert (response.headers["Cache-Control"], response.headers["ETag"]) == ("no-cache", None)


@pytest.mark.served_only
def test_scripts_are_still_compressed(server):
    response, _body = fetch(server, "/live/plotly.js", Accept_Encoding="gzip")
    assert response.headers["Content-Encoding"] == "gzip"


@pytest.mark.parametrize("agent", [WECHAT, QQ], ids=["WeChat", "QQ"])
def test_a_chat_app_says_how_to_leave_it_until_dismissed(server, new_page, agent):
    page = new_page(**PHONE, user_agent=agent, locale="zh-CN")
    notice = page.locator("#in-app p:visible")
    visit(page, f"{server.url}/xor")
    expect(notice).to_contain_text("在浏览器打开")
    visit(page, f"{server.url}/xor?lang=en")
    expect(notice).to_contain_text("Open in Browser")
    notice.get_by_role("button").tap()
    expect(notice).to_have_count(0)
    page.reload()
    wait_for_picture(page)
    expect(notice).to_have_count(0)


def test_other_browsers_get_no_notice(server, new_page):
    page = new_page(**PHONE, user_agent=f"{ANDROID} MQQBrowser/14.9")
    visit(page, f"{server.url}/")
    expect(page.locator("#in-app, #too-old").filter(visible=True)).to_have_count(0)


@pytest.mark.parametrize("options", [[], ["--server.headless=false"]], ids=["plain", "by option"])
def test_a_start_on_a_desktop_shows_no_advert(new_page, tmp_path, options):
    (tmp_path / ".cursor").mkdir()
    desktop = {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path), "DISPLAY": ":none"}
    with Server(*options, headless=False, environment=desktop) as server:
        page = new_page()
        visit(page, f"{server.url}/playground")
        page.get_by_test_id("play").click()
        page.wait_for_function("() => document.querySelector('[data-epoch]').dataset.epoch > 2")
        expect(page.get_by_test_id("stSkillsNudge")).to_have_count(0)
        page.close()  # before the server, or it would complain of the lost connection
