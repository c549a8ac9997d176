"""Setting up alerts and web pages, and changing a feed, in Home Assistant's own dialog."""

import re

import pytest
from playwright.sync_api import expect

from tools.harness import Document

from .automation_editor import ABOVE_THE_HINT, add_rule
from .publisher import story

PHONE = {"width": 360, "height": 740}
ALERT = (
    "<item><guid>{0}</guid><title>{0}</title><cap:event>{0}</cap:event>"
    "<cap:severity>{1}</cap:severity><cap:areaDesc>{2}</cap:areaDesc></item>"
)
ALERTS = (("Storm", "Severe", "Essen"), ("Frost", "Minor", "Essen"), ("Flood", "Severe", "Gießen"))


@pytest.fixture
def form(home, page):
    page.goto("/config/integrations/integration/feedwatch")
    page.get_by_role("button", name="Add feed").click()
    page.set_viewport_size(PHONE)
    return page.locator("dialog-data-entry-flow")


def submit(form):
    form.get_by_role("button", name="Submit").click()


def settings_when_added(home, form):
    expect(form.get_by_role("button", name=re.compile("finish", re.IGNORECASE))).to_be_visible()
    return home.client.ask("feedwatch.get_feeds")["feeds"][0]["settings"]


def test_a_feed_of_alerts_asks_where_and_from_which_severity(home, server, form):
    items = "".join(ALERT.format(*alert) for alert in ALERTS)
    feed = (
        "<rss version='2.0' xmlns:cap='urn:oasis:names:tc:emergency:cap:1.2'>"
        f"<channel><title>Warnings</title>{items}</channel></rss>"
    )
    url = server.serve("/warnings.xml", Document(feed.encode(), "application/rss+xml"))
    form.get_by_role("textbox", name="Address").fill(url)
    submit(form)
    expect(form.get_by_text("3 of 3")).to_be_visible()
    form.get_by_role("button", name="Where?").click()
    form.get_by_text("Essen", exact=True).click()
    form.locator("ha-selector-select").last.click(position=ABOVE_THE_HINT)
    form.get_by_role("menuitem", name="Severe").click()
    submit(form)
    expect(form.get_by_text("1 of 3")).to_be_visible()
    submit(form)
    rules = settings_when_added(home, form)["rules"]
    assert [rule["value"] for rule in rules] == [["Essen"], ["severe"]]


def test_a_typed_selector_shows_its_list(home, server, form):
    def rows(text):
        return "".join(f"<li><a href='/{text[4]}{n}'>{text} {n}</a></li>" for n in "ABCDE")

    page = (
        f"<html><body><ul class='roads'>{rows('The road is closed in district')}</ul>"
        f"<ul class='dates'>{rows('The choir sings in hall')}</ul></body></html>"
    )
    form.get_by_role("textbox", name="Address").fill(
        server.serve("/town", Document(page.encode(), "text/html"))
    )
    submit(form)
    expect(form.get_by_role("radio", name="The road is closed in district A")).to_be_visible()
    form.get_by_role("textbox", name="CSS selector").fill(".dates > li")
    submit(form)
    expect(form.get_by_role("radio").first).to_have_accessible_name(re.compile("^The choir"))
    submit(form)
    assert settings_when_added(home, form)["list_selector"] == ".dates > li"


def test_a_feed_offers_its_fields_and_loses_its_words_after_a_refusal(home, publisher, page):
    device_id = publisher.add("Shop", story("Kettle for 20 €", 1), include=["kettle"])
    page.goto("/config/integrations/integration/feedwatch")
    page.get_by_role("button", name="Reconfigure feed").click()
    page.set_viewport_size(PHONE)
    form = page.locator("dialog-data-entry-flow")
    form.get_by_text("Filters", exact=True).click()
    form.get_by_role("button", name="Remove").click()
    add_rule(form, "Price", "is a number below", "1,000")
    submit(form)
    expect(form.get_by_text("Write 1000 or 1.").first).to_be_attached()
    form.get_by_text("Filters", exact=True).click()
    form.locator("ha-selector-object").get_by_role("button", name="Delete").click()
    home.client.call("feedwatch.update_feed", device_id=device_id, paused=True)
    submit(form)
    expect(form.get_by_text("The feed has been changed.")).to_be_visible()
    settings = home.client.ask("feedwatch.get_feeds")["feeds"][0]["settings"]
    assert (settings["include"], settings["rules"], settings["paused"]) == ([], [], True)
