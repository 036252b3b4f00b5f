"""The test set's grids under a finger."""

import numpy as np
import pytest
from playwright.sync_api import expect

from scripts.harness import PHONE, centre, come_to_rest, drag, visit


@pytest.mark.parametrize(
    ("scene", "label"),
    [("score", "Choose a cell"), ("browse", "Choose an image")],
)
def test_a_swipe_scrolls_and_only_a_tap_picks(server, new_page, scene, label):
    page = new_page(**PHONE)
    visit(page, f"{server.url}/batches?scene={scene}")
    come_to_rest(page)
    grid, reading = page.get_by_label(label), page.locator('[data-part="working"] .formula')
    (x, y), before = centre(grid), reading.inner_text()
    top = grid.bounding_box()["y"]
    drag(page, [(x, y - step) for step in np.arange(0, 100, 10.0)], touch=True)
    assert grid.bounding_box()["y"] < top - 30
    assert reading.inner_text() == before
    grid.tap()
    expect(reading).not_to_have_text(before)
