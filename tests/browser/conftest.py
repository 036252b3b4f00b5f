import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from neuron_lab.hosts.site.build import build_site
from neuron_lab.paths import APP_FOLDER
from scripts.harness import EXPLORER, LAPTOP, Server, chromium, find_chromium
from scripts.site_server import SiteServer

expect.set_options(timeout=20_000)


def missing(what):
    """A tool that is not there skips its tests, except in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"No {what}")


def need_program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


def need_npm_file(name):
    path = APP_FOLDER / "node_modules" / name
    return path if path.exists() else missing(f"{name}: run `npm ci`")


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        missing("Chromium: install it, set CHROMIUM, or run `playwright install chromium`")
    with chromium() as browser:
        yield browser


def pytest_collection_modifyitems(config, items):
    """With --site the same tests run on the other host, but for those about Streamlit's own ways."""

    def runs(item):
        fallback = hasattr(item, "callspec") and item.callspec.params.get("route") == "fallback"
        if config.getoption("site") is None:
            return not item.get_closest_marker("site_only")
        served_only = item.get_closest_marker("served_only") or fallback
        return "server" in item.fixturenames and not served_only

    config.hook.pytest_deselected(items=[item for item in items if not runs(item)])
    items[:] = filter(runs, items)


@pytest.fixture(scope="session")
def site_folder(pytestconfig, tmp_path_factory):
    if given := pytestconfig.getoption("site"):
        return Path(given).resolve()
    need_program("npm")
    build_site(folder := tmp_path_factory.mktemp("site"))
    return folder


@pytest.fixture(scope="package")
def server(browser, request):
    if request.config.getoption("site") is None:
        host = Server()
    else:
        need_program("nginx", "/usr/sbin/nginx")
        host = SiteServer(request.getfixturevalue("site_folder"))
    with host as server:
        yield server
        assert "Traceback" not in server.log()


@pytest.fixture
def new_page(browser):
    """Opens pages, each as another person. None may log an error or reach off the machine."""
    faults, contexts = [], []

    def watch(url):
        if not url.startswith(("http://127.0.0.1:", "ws://127.0.0.1:", "data:", "blob:")):
            faults.append(f"request to {url}")

    def log(message, expect_errors):
        # On a deep link Streamlit first looks for its own routes under the lesson's path.
        probing = "/_stcore/" in message.location["url"] and "404" in message.text
        if "Traceback" in message.text or (
            message.type == "error" and not (expect_errors or probing)
        ):
            faults.append(f"{message.text} at {message.location['url'][:80]}")

    def open_page(expect_errors=False, explore=True, **device):
        contexts.append(browser.new_context(**(LAPTOP | device)))
        if explore:
            contexts[-1].add_init_script(EXPLORER)
        page = contexts[-1].new_page()
        page.on("request", lambda request: watch(request.url))
        page.on("websocket", lambda socket: watch(socket.url))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: log(message, expect_errors))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()
