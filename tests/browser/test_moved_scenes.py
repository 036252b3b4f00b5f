"""A released link to a scene that is now in another lesson."""

import re

from playwright.sync_api import expect


def test_it_arrives_with_its_settings_locks_and_language(server, new_page):
    page = new_page(expect_errors=True)  # the site has no first picture of a scene that has left
    page.goto(f"{server.url}/gradients?lang=zh&scene=backward&lock=x,rate&rate=0.3&x=2,-1")
    expect(page).to_have_url(re.compile(r"/backprop/?\?lang=zh&scene=backward"), timeout=60_000)
    field = page.locator('[data-setting="x"] input')
    expect(field).to_have_value("2, -1")
    expect(field).to_be_disabled()
    expect(page.get_by_test_id("notice")).to_have_count(0)
