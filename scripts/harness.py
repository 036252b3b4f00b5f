"""A real server on loopback and a real Chromium, for tests, benchmarks and screenshots."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import psutil
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from neuron_lab.paths import APP_FOLDER

LAPTOP: dict[str, Any] = {"viewport": {"width": 1366, "height": 768}}
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
}
# Run before a page loads, it makes the visitor one who has chosen Explore over the guides.
EXPLORER = """try { localStorage["neuron-lab/1/course"] ??= '{"explore":true}' } catch {}"""
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
STREAMLIT = (sys.executable, "-m", "streamlit", "run")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """The app in a process of its own. It can be stopped and started again on the same port."""

    def __init__(
        self,
        *options: str,
        command: Sequence[str] = (*STREAMLIT, "app.py"),
        folder: Path = APP_FOLDER,
        base: str = "",
        headless: bool = True,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.port, self.folder = free_port(), folder
        self.url = f"http://127.0.0.1:{self.port}/{base}".rstrip("/")
        self.command = [*command, f"--server.port={self.port}", *options]
        self.command += ["--server.headless=true"] if headless else []
        self.command += [f"--server.baseUrlPath={base}"] if base else []
        self.environment = {**os.environ, **(environment or {})}
        self.output = tempfile.TemporaryFile()  # noqa: SIM115

    def start(self) -> None:
        self.process = psutil.Popen(
            self.command,
            cwd=self.folder,
            env=self.environment,
            stdout=self.output,
            stderr=subprocess.STDOUT,
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline and self.process.poll() is None:
            with suppress(OSError), direct.open(f"{self.url}/_stcore/health", timeout=5):
                return
            time.sleep(0.02)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.log()}")

    def family(self) -> list[psutil.Process]:
        """The server and its workers."""
        return [self.process, *self.process.children(recursive=True)]

    def stop(self) -> None:
        for process in self.family() if self.process.poll() is None else []:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()

    def log(self) -> str:
        self.output.seek(0)
        return self.output.read().decode(errors="replace")

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        self.output.close()


def find_chromium() -> str | None:
    """The browser named by CHROMIUM, or one on the path, or Playwright's own."""
    names = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    if found := next(filter(None, map(shutil.which, filter(None, names))), None):
        return found
    with sync_playwright() as playwright:
        return shutil.which(playwright.chromium.executable_path)


@contextmanager
def chromium() -> Iterator[Browser]:
    path = find_chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)


def visit(page: Page, url: str) -> None:
    """Open a page and wait for its picture."""
    page.goto(url)
    wait_for_picture(page)


def wait_for_picture(page: Page, lesson: str = "") -> None:
    which = f'[data-lesson="{lesson}"]' if lesson else ""
    page.wait_for_selector(f'[data-testid="live"]{which}:not([data-frame="0"])', timeout=60_000)


def settle(page: Page) -> None:
    """Wait until every gesture so far has been answered and painted."""
    page.wait_for_function("() => document.querySelector('.live').view.channel.idle")


def come_to_rest(page: Page) -> None:
    """Wait also for whatever the scene is loading, training or playing."""
    settle(page)
    page.wait_for_function("() => !document.querySelector('.live').view.repeat", timeout=120_000)


def centre(element: Locator) -> tuple[float, float]:
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page: Page, points: Sequence[tuple[float, float]], touch: bool = False) -> None:
    """Press at the first point, pass through the others, and let go."""
    if touch:
        session = page.context.new_cdp_session(page)
        for index, (x, y) in enumerate(points):
            kind = "touchMove" if index else "touchStart"
            session.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()
    else:
        page.mouse.move(*points[0])
        page.mouse.down()
        for point in points[1:]:
            page.mouse.move(*point)
        page.mouse.up()
    settle(page)
