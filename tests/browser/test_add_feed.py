"""From "Add integration" to a notification, and through a restart."""

import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from tools.harness import Feed, wait_until

from .notifications import NOTIFY_OF_NEW_ITEMS, messages, open_drawer
from .publisher import story

INTEGRATION_PAGE = "/config/integrations/integration/feedwatch"
SENSORS = r"Backlog 0\b.*Latest Ferry starts New items 1\b.*Total items 1\b.*Unread 1\b"


def feeds(home):
    return home.client.ask("feedwatch.get_feeds")["feeds"]


def expect_sensors(page, pattern):
    """The rows of a device page differ between releases, so only their words are compared."""
    sensors = page.locator("ha-device-entities-card").filter(has_text="Sensors")

    def words():
        return " ".join(sensors.aria_snapshot().replace("- listitem:", "").split())

    wait_until(lambda: re.search(pattern, words()), f"the sensors to read {pattern}")


def test_a_feed_from_the_form_notifies_once_also_across_a_restart(bare_home, server, page):
    home = bare_home
    feed = Feed("Harbour", [story("Ferry starts", 1), story("Old news", 30)])
    url = server.serve("/harbour.xml", feed.document)
    home.set_automations([NOTIFY_OF_NEW_ITEMS])

    page.goto("/config/integrations/dashboard")
    page.get_by_role("button", name="Add integration").click()
    brands = page.locator("dialog-add-integration")
    brands.get_by_role("textbox").fill("rss")
    brands.get_by_role("button", name="Feedwatch").click()
    form = page.locator("dialog-data-entry-flow")
    form.get_by_role("button", name="Submit").click()
    form.get_by_role("textbox", name="Address").fill(url)
    form.get_by_role("button", name="Submit").click()
    expect(form.get_by_role("button", name=re.compile("finish", re.IGNORECASE))).to_be_visible()

    (added,) = feeds(home)
    page.goto(f"/config/devices/device/{added['device_id']}")
    expect_sensors(page, SENSORS)
    expect(open_drawer(page)).to_have_text(["Ferry starts"])
    assert len(server.requests) == 1

    home.restart()
    page.reload()
    expect_sensors(page, SENSORS)
    assert feeds(home) == [added]
    assert len(server.requests) == 1
    # A restart clears the notifications, so any that is there now would be a repeat.
    assert messages(home) == []

    feed.publish(story("Lighthouse painted"))
    page.get_by_role("button", name="Press").click()
    expect(open_drawer(page)).to_have_text(["Lighthouse painted"])
    assert len(server.requests) == 2


def test_a_refused_form_says_why_and_keeps_what_was_typed(home, server, page):
    page.goto(INTEGRATION_PAGE)
    page.get_by_role("button", name="Add feed").click()
    form = page.locator("dialog-data-entry-flow")
    address = form.get_by_role("textbox", name="Address")
    name = form.get_by_role("textbox", name="Name", exact=True)
    address.fill(server.url("/harbour.xml"))
    name.fill("My harbour")
    rate = form.locator("ha-selector-select").first
    rate.click()
    rate.get_by_role("menuitem", name="Every 15 minutes").click()
    form.get_by_role("button", name="Submit").click()

    expect(form.get_by_text("HTTP 404").first).to_be_visible()
    expect(address).to_have_value(server.url("/harbour.xml"))
    expect(name).to_have_value("My harbour")

    server.serve("/harbour.xml", Feed("Harbour").document)
    form.get_by_role("button", name="Submit").click()
    expect(form.get_by_role("button", name=re.compile("finish", re.IGNORECASE))).to_be_visible()
    (added,) = feeds(home)
    assert added["name"] == "My harbour"
    period = datetime.fromisoformat(added["next_due_at"]) - datetime.fromisoformat(
        added["last_poll_at"]
    )
    assert round(period / timedelta(minutes=1)) == 15
