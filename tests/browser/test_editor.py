"""Typing a function, on either host. It runs in a worker of the browser's own."""

import json

import pytest
from playwright.sync_api import expect

from neuron_lab.hosts.site.runtime import fetch_runtime
from scripts.harness import centre, drag, visit
from tests.browser.conftest import need_program
from tests.exercises.coder import ANSWERS

PATIENT = {"timeout": 120_000}


@pytest.fixture(autouse=True, scope="module")
def runtime():
    need_program("npm")
    fetch_runtime()


def check(page, code):
    page.get_by_role("textbox", name="Your code").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)
    page.get_by_role("button", name="Check").click()
    return page.get_by_test_id("question")


def test_a_function_is_mended_used_and_kept_and_never_leaves_the_browser(server, page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    visit(page, f"{server.url}/perceptron?exercise=AND")
    question = check(page, "def AND(x1, x2):\n    secret = 1\n    return x3")
    expect(question).to_contain_text("Line 3: NameError", **PATIENT)
    expect(page.locator(".cm-line:has(.cm-lintRange-error)")).to_have_text("return x3")
    expect(check(page, "def AND(x1, x2):\n    return max(x1, x2)")).to_contain_text("That is OR")
    page.get_by_role("button", name="Use mine").click()
    expect(page.locator("[data-part=summary]")).to_have_text("2 of 4 rows match AND.")
    expect(check(page, "def AND(x1, x2):\n    return x1 * x2")).to_have_attribute(
        "data-right", "true"
    )
    expect(page.locator("[data-part=summary]")).to_contain_text("All 4 rows are right")
    other = page.context.new_page()
    visit(other, f"{server.url}/perceptron?exercise=AND")
    expect(other.get_by_role("textbox", name="Your code")).to_contain_text("x1 * x2")
    assert not any("secret" in str(message) for message in sent)


def test_an_endless_loop_and_a_flood_are_stopped_and_the_code_is_kept(server, page):
    visit(page, f"{server.url}/activations?exercise=relu")
    expect(check(page, "while True:\n    pass")).to_contain_text("never ends", **PATIENT)
    expect(page.get_by_role("textbox", name="Your code")).to_contain_text("while True")
    expect(check(page, "while True:\n    print(1)")).to_contain_text("too much", **PATIENT)
    expect(check(page, ANSWERS["relu"])).to_have_attribute("data-right", "true")


def test_the_learners_own_network_reads_their_handwriting(server, page):
    for name, code in ANSWERS.items():
        page.add_init_script(
            f"localStorage['neuron-lab/1/code/{name}'] = {json.dumps(json.dumps(code))}"
        )
    visit(page, f"{server.url}/digits?exercise=own_reader")
    page.get_by_role("button", name="Use mine").click()
    expect(page.locator("[data-part=summary]")).to_contain_text("gets 9", timeout=300_000)
    x, y = centre(page.get_by_test_id("digit-pad"))
    drag(page, [(x - 60, y - 80), (x, y - 82), (x + 55, y - 80), (x + 20, y), (x - 15, y + 90)])
    expect(page.get_by_test_id("prediction")).to_have_attribute("data-digit", "7")
