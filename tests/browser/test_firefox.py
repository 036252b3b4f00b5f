"""Each lesson in a stock Firefox, driven over WebDriver BiDi since Playwright needs its own build."""

import base64
import json
import subprocess
import time
from contextlib import suppress

import psutil
import pytest
from websockets.sync.client import connect

from neuron_lab.lesson.course import COURSE
from scripts.harness import free_port
from tests.browser.conftest import need_program
from tests.browser.pictures import ALIKE, AT_REST, FRAME, SAVE, difference


class Firefox:
    def __init__(self, socket):
        self.socket, self.errors = socket, []
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.create", type="tab")["context"]
        self.call("session.subscribe", events=["log.entryAdded"], contexts=[self.tab])
        self.call(
            "browsingContext.setViewport",
            context=self.tab,
            viewport={"width": 1366, "height": 1000},
        )

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (reply := json.loads(self.socket.recv(timeout=90))):
            if reply["params"].get("type") == "javascript" and reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def wait_for(self, expression):
        """The expression's value, as soon as it is true."""
        for _ in range(600):
            script = {"expression": f"JSON.stringify({expression})", "awaitPromise": False}
            result = self.call("script.evaluate", target={"context": self.tab}, **script)
            if value := json.loads(result.get("result", {}).get("value", "null")):
                return value
            time.sleep(0.05)
        raise TimeoutError(expression)

    def visit(self, url):
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")
        self.wait_for("+document.querySelector('.live').dataset.frame")

    def drag(self, selector, *offsets):
        box = self.wait_for(f"document.querySelector('{selector}').getBoundingClientRect()")
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        first, *rest = (
            {"type": "pointerMove", "x": round(x + dx), "y": round(y + dy)} for dx, dy in offsets
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}
        self.call("input.performActions", context=self.tab, actions=[mouse])


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program, port = need_program("firefox-esr", "firefox"), free_port()
    profile = tmp_path_factory.mktemp("firefox")
    # Its own background requests go to a proxy that does not exist. Loopback bypasses proxies.
    nowhere = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1", "failover_direct": False}
    nowhere |= dict.fromkeys(["http_port", "ssl_port"], free_port())
    preferences = (
        f'user_pref("network.proxy.{k}", {json.dumps(v)});\n' for k, v in nowhere.items()
    )
    (profile / "user.js").write_text("".join(preferences), encoding="utf-8")
    command = [
        program,
        "--headless",
        "--no-remote",
        "--profile",
        profile,
        f"--remote-debugging-port={port}",
    ]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    try:
        assert any("BiDi listening" in line for line in process.stderr)
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
            yield Firefox(socket)
    finally:
        for each in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                each.kill()
        process.communicate()


@pytest.mark.parametrize("lesson", COURSE)
@pytest.mark.served_only
def test_each_lesson_paints_in_firefox(firefox, server, lesson):
    firefox.visit(f"{server.url}/{lesson}")
    box = firefox.wait_for("document.querySelector('[data-part=picture]').getBoundingClientRect()")
    assert box["height"] > 200
    assert firefox.errors == []


def test_dragging_and_drawing_in_firefox(firefox, server):
    firefox.visit(f"{server.url}/perceptron?gate=or")
    firefox.drag("[data-testid=boundary-handle]", *((-9 * i, 9 * i) for i in range(11)))
    assert firefox.wait_for(
        "document.querySelector('.live').innerText.includes('this neuron is OR')"
    )
    firefox.drag("[data-setting=w1] [type=range]", *((-20 * i, 0) for i in range(9)))
    assert firefox.wait_for("location.search.includes('w1=-2')")
    firefox.visit(f"{server.url}/digits")
    firefox.drag("[data-testid=digit-pad]", (-60, -90), (0, -90), (50, -90), (15, 0), (-20, 90))
    assert firefox.wait_for(
        "document.querySelector('[data-testid=prediction]').dataset.digit === '7'"
    )


@pytest.mark.parametrize("link", ["playground?scene=train", "arrays?scene=broadcast"])
@pytest.mark.served_only
def test_a_saved_picture_matches_the_screen_in_firefox(firefox, server, link):
    firefox.visit(f"{server.url}/{link}")
    firefox.wait_for(AT_REST)
    firefox.wait_for(SAVE)
    saved = base64.b64decode(firefox.wait_for("window.saved"))
    frame = firefox.wait_for(FRAME)
    screen = firefox.call("browsingContext.captureScreenshot", context=firefox.tab)["data"]
    assert difference(saved, base64.b64decode(screen), frame) <= ALIKE
