"""Safari's engine: WebKitGTK's MiniBrowser on a virtual screen, driven by Selenium."""

import base64
import io
import os
import subprocess

import pytest
from PIL import ImageGrab
from selenium import webdriver
from selenium.common.exceptions import JavascriptException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from neuron_lab.lesson.course import COURSE
from tests.browser.conftest import need_program
from tests.browser.pictures import ALIKE, AT_REST, FRAME, SAVE, difference

# Selenium's own WebKitGTK driver makes this call.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")

WIDTH, HEIGHT = 1366, 1000


class WebKit:
    def __init__(self, driver, display):
        self.driver, self.display = driver, display

    def wait_for(self, expression):
        """The expression's value, as soon as it is true."""
        wait = WebDriverWait(self.driver, 90, 0.05, ignored_exceptions=[JavascriptException])
        return wait.until(lambda driver: driver.execute_script(f"return {expression}"), expression)

    def visit(self, url):
        self.driver.execute_script("window.left = true")
        self.driver.get(url)
        self.wait_for("!window.left && +document.querySelector('.live').dataset.frame")

    def find(self, test_id):
        return self.driver.find_element(By.CSS_SELECTOR, f"[data-testid={test_id}]")

    def drag(self, test_id, first, *rest):
        element, mouse = self.find(test_id), webdriver.ActionChains(self.driver, duration=0)
        x, y = self.driver.execute_script(
            "const b = arguments[0].getBoundingClientRect(); return [b.x + b.width / 2, b.y + b.height / 2]",
            element,
        )
        pointer = mouse.w3c_actions.pointer_action
        pointer.move_to_location(x + first[0], y + first[1]).pointer_down()
        for dx, dy in rest:
            pointer.move_to_location(x + dx, y + dy)
        pointer.pointer_up()
        mouse.perform()

    def screenshot(self):
        """What the X display shows below the toolbar."""
        screen, file = ImageGrab.grab(xdisplay=self.display), io.BytesIO()
        toolbar = self.wait_for("outerHeight - innerHeight")
        screen.crop((0, toolbar, WIDTH, HEIGHT)).save(file, "PNG")
        return file.getvalue()


@pytest.fixture(scope="module")
def display():
    command = [need_program("Xvfb"), "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture(scope="module")
def webkit(display):
    environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    environment |= {"GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
    service = webdriver.WebKitGTKService(need_program("WebKitWebDriver"), env=environment)
    options = webdriver.WebKitGTKOptions()
    options.page_load_strategy = "none"
    with webdriver.WebKitGTK(options, service) as driver:
        driver.set_window_rect(0, 0, WIDTH, HEIGHT)
        yield WebKit(driver, display)


@pytest.mark.parametrize("lesson", COURSE)
@pytest.mark.served_only
def test_each_lesson_paints_in_webkit(webkit, server, lesson):
    webkit.visit(f"{server.url}/{lesson}")
    assert webkit.wait_for("document.querySelector('[data-part=picture]').offsetHeight") > 200


def test_dragging_in_webkit(webkit, server):
    webkit.visit(f"{server.url}/perceptron?scene=decide&gate=or")
    webkit.drag("boundary-handle", *((-9 * i, 9 * i) for i in range(11)))
    assert webkit.wait_for(
        "document.querySelector('.live').innerText.includes('this neuron is OR')"
    )


def test_drawing_a_digit_in_webkit(webkit, server):
    webkit.visit(f"{server.url}/digits?scene=draw")
    webkit.drag("digit-pad", (-60, -90), (0, -90), (50, -90), (15, 0), (-20, 90))
    assert webkit.wait_for(
        "document.querySelector('[data-testid=prediction]').dataset.digit === '7'"
    )


def test_play_in_webkit(webkit, server):
    webkit.visit(f"{server.url}/playground?scene=train")
    webkit.find("play").click()
    assert webkit.wait_for("document.querySelector('[data-epoch]').dataset.epoch > 20")


@pytest.mark.parametrize(
    "link",
    ["playground?scene=train", "digits?scene=pixels", "arrays?scene=broadcast"],
    ids=["Plotly", "bitmaps", "HTML"],
)
@pytest.mark.served_only
def test_the_first_saved_picture_matches_the_screen_in_webkit(webkit, server, link):
    webkit.visit(f"{server.url}/{link}")
    webkit.wait_for(AT_REST)
    webkit.driver.execute_script(SAVE)
    saved = base64.b64decode(webkit.wait_for("window.saved"))
    frame = webkit.wait_for(FRAME)
    assert difference(saved, webkit.screenshot(), frame) <= ALIKE
