"""Adding a topic in Home Assistant's own dialog, on a phone."""

import re

from playwright.sync_api import expect

from .publisher import story


def test_the_form_shows_the_items_before_it_saves(home, publisher, page):
    publisher.add("Harbour", story("Ferry *starts*", 1), story("Fog lifts", 2))
    page.goto("/config/integrations/integration/feedwatch")
    page.get_by_role("button", name="Add topic").click()
    page.set_viewport_size({"width": 360, "height": 740})
    form = page.locator("dialog-data-entry-flow")
    form.get_by_role("textbox", name="Name").fill("Ferries")
    form.get_by_role("textbox", name="Search").fill("fery")
    form.get_by_role("button", name="Show its items").click()
    expect(form.get_by_text("None of the kept items matches")).to_be_visible()

    form.get_by_text("Back to the form").click()
    expect(form.get_by_role("textbox", name="Name")).to_have_value("Ferries")
    form.get_by_role("textbox", name="Search").fill("ferry")
    form.get_by_role("button", name="Show its items").click()
    expect(form.locator("ha-markdown li")).to_have_text(["Ferry *starts* (Harbour)"])
    form.get_by_text("Save the topic").click()
    expect(form.get_by_role("button", name=re.compile("finish", re.IGNORECASE))).to_be_visible()
    (topic,) = home.client.ask("feedwatch.get_feeds")["topics"]
    assert (topic["name"], topic["settings"]) == ("Ferries", {"search": "ferry"})
