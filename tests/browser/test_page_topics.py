"""Topics on the page and on the card."""

from playwright.sync_api import expect

from .publisher import story
from .sidebar_page import SidebarPage


def test_a_search_is_kept_as_a_topic_which_is_read_renamed_and_deleted(publisher, dashboard, page):
    harbour = publisher.add("Harbour", story("Ferry starts", 1), story("Fog lifts", 2))
    publisher.add("Hills", story("Walk to the ferry", 3))
    reader = SidebarPage(page).go()
    reader.search.fill("ferry")
    reader.button("Keep as a topic").click()
    reader.dialog.get_by_label("Name").fill("Ferries")
    reader.confirm("Add")

    expect(reader.source("Ferries")).to_have_text("Ferries 2")
    expect(reader.source("Ferries")).to_have_attribute("aria-current", "page")
    expect(reader.items.titles).to_have_text(["Ferry starts", "Walk to the ferry"])
    address = page.url

    card = dashboard.show(feeds=[address.rpartition("/")[2]])
    expect(card.text("2 unread")).to_be_visible()
    publisher.publish(harbour, story("Ferry is late"), story("Pier closes"))
    expect(card.titles).to_have_text(["Ferry is late", "Ferry starts", "Walk to the ferry"])
    card.button("Mark all read").click()
    expect(card.unread_titles).to_have_count(0)

    page.goto(address)
    expect(reader.source("Harbour")).to_have_text("Harbour 2")
    reader.button("Settings of Ferries").click()
    reader.dialog.get_by_label("Name").fill("Boats")
    reader.confirm("Save")
    reader.button("Settings of Boats").click()
    reader.press("Feeds, words and rules")
    form = page.locator("dialog-data-entry-flow")
    expect(form.get_by_role("textbox", name="Name")).to_have_value("Boats")

    page.goto(address)
    reader.button("Settings of Boats").click()
    reader.press("Delete")
    reader.confirm("Delete")
    expect(reader.items.rows).to_have_count(5)
    expect(reader.source("Boats")).to_have_count(0)
