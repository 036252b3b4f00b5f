import io

import numpy as np
import pytest
from playwright.sync_api import expect

from neuron_lab.runs.presence import RELOAD_SECONDS
from nncore.network import textbook_network
from pages.training.files import network_file
from scripts.harness import Server, centre, drag, settle, visit, wait_for_picture
from tests.browser.test_live_view import block_socket

QUICK = "training?scene=train&lang=en&hidden=32&images=3000&rate=0.1&epochs=3"
ENDLESS = "training?scene=train&lang=en&hidden=8&rate=0.01&epochs=1000"
PATIENCE = 120_000


def press(page, name):
    page.get_by_test_id("live").get_by_role("button", name=name, exact=True).click()
    settle(page)


def epoch(page):
    return float(page.get_by_test_id("epoch").get_attribute("data-epoch"))


def summary(page):
    return page.locator('[data-part="summary"]')


def finish(page):
    counter = page.get_by_test_id("epoch")
    expect(counter).to_have_attribute("data-epoch", "3.0000", timeout=PATIENCE)
    return summary(page).inner_text()


def train(page, server, more=""):
    visit(page, f"{server.url}/{QUICK}{more}")
    press(page, "Play")
    return finish(page)


def start_endless(page, server):
    visit(page, f"{server.url}/{ENDLESS}")
    press(page, "Play")
    counter = page.get_by_test_id("epoch")
    expect(counter).not_to_have_attribute("data-epoch", "0.0000", timeout=PATIENCE)


def load(page, content):
    with page.expect_file_chooser() as chooser:
        press(page, "Load")
    chooser.value.set_files({"name": "n.npz", "mimeType": "application/zip", "buffer": content})


@pytest.mark.parametrize("route", ["socket", "fallback"])
def test_train_then_draw_for_the_network_and_scrub_through_its_training(server, page, route):
    if route == "fallback":
        block_socket(page)
    share = train(page, server).split("and ")[1].split()[0]
    expect(page.get_by_test_id("live")).to_have_attribute("data-route", route)
    press(page, "Draw for it")
    wait_for_picture(page, "digits")
    x, y = centre(page.get_by_test_id("digit-pad"))
    drag(page, [(x + 10 - step, y - 80 + 8 * step) for step in range(21)])
    expect(page.get_by_test_id("prediction")).to_have_attribute("data-digit", "1")
    expect(page.get_by_test_id("live")).to_contain_text(share)
    trained = summary(page).inner_text()
    x, y = centre(page.get_by_test_id("saved-point"))
    drag(page, [(x, y), (x - 150, y), (x - 300, y)])
    expect(summary(page)).not_to_have_text(trained)
    expect(page.get_by_test_id("live")).not_to_contain_text(share)


def test_training_goes_on_in_another_lesson(server, page):
    start_endless(page, server)
    page.get_by_role("link", name="15 · The playground").last.click()
    wait_for_picture(page, "playground")
    page.wait_for_timeout(1000 * (RELOAD_SECONDS + 2))
    page.get_by_role("link", name="16 · Training").last.click()
    wait_for_picture(page, "training")
    expect(page.get_by_test_id("play")).to_have_text("Pause")
    press(page, "Pause")
    paused = epoch(page)
    page.reload()
    wait_for_picture(page)
    assert paused > 0
    # The site trains it again, to the same step.
    expect(page.get_by_test_id("epoch")).to_have_attribute(
        "data-epoch", f"{paused:.4f}", timeout=60_000
    )


@pytest.mark.served_only
def test_a_run_waits_while_its_owner_is_away_and_then_goes_on(server, page):
    start_endless(page, server)
    page.goto("about:blank")
    page.wait_for_timeout(1000 * (RELOAD_SECONDS + 2))
    workers = server.family()[1:]
    before = sum(worker.cpu_times().user for worker in workers)
    page.wait_for_timeout(2000)
    assert sum(worker.cpu_times().user for worker in workers) - before < 0.1
    visit(page, f"{server.url}/{ENDLESS}")
    waited = epoch(page)
    assert waited > 0
    expect(page.get_by_test_id("epoch")).not_to_have_attribute("data-epoch", f"{waited:.4f}")


def test_two_learners_share_a_network_only_by_its_file(server, new_page):
    first, second = new_page(), new_page()
    share = train(first, server).split("and ")[1].split()[0]
    visit(second, first.url)
    expect(summary(second)).to_contain_text("This example", timeout=PATIENCE)
    with first.expect_download() as download:
        press(first, "Download")
    content = download.value.path().read_bytes()
    load(second, content)
    expect(summary(second)).to_contain_text(f"from your file gets {share}")

    np.savez(foreign := io.BytesIO(), weights=np.ones(3))
    for bad, reason in (
        (content[:-500], "damaged"),
        (foreign.getvalue(), "not a network saved by Neuron Lab"),
        (network_file(textbook_network()), "2 inputs and 2 outputs"),
    ):
        load(second, bad)
        expect(second.get_by_test_id("notice")).to_contain_text(reason)
        expect(summary(second)).to_contain_text(share)
    first.reload()
    expect(summary(first)).to_contain_text("of its training images")


def test_after_a_restart_the_same_network_comes_back(new_page):
    page = new_page(expect_errors=True)
    with Server() as server:
        before = train(page, server, "&seed=5")
        server.stop()
        server.start()
        page.reload()
        wait_for_picture(page)
        assert finish(page) == before
