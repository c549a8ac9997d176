"""The page's Feeds view."""

from playwright.sync_api import expect

from tools.harness import Document, Feed

from .publisher import story
from .sidebar_page import SidebarPage


def settings(home, name):
    feeds = home.client.ask("feedwatch.get_feeds")["feeds"]
    return {feed["name"]: feed["settings"].get(name) for feed in feeds}


def test_the_table_names_each_state_and_is_sorted_and_searched(home, publisher, server, guest_page):
    publisher.add("Harbour", story("Ferry starts", 1), story("Fog lifts", 50))
    publisher.add("Diary", *(story(f"Day {n}", 24 * (900 + n)) for n in range(6)))
    broken = publisher.add("Hills", story("Path reopens", 3))
    publisher.add("Attic", story("Dust", 200), paused=True)
    reader = SidebarPage(guest_page).go("/outbox")
    expect(reader.element.locator(".tabs a")).to_have_text(["Read", "Feeds", "Apps"])
    reader.tab("Feeds").click()

    server.serve("/2.xml", Document(b"", status=404))
    home.client.call("feedwatch.refresh", device_id=broken)

    expect(reader.feed_names).to_have_text(["Hills", "Diary", "Attic", "Harbour"])
    expect(reader.feeds.locator(".badge")).to_have_text(["Failing", "Silent", "Paused", "Fine"])
    expect(reader.feed("Hills")).to_contain_text("HTTP 404")
    expect(reader.feed("Diary")).to_contain_text("Usual time between items: 1 day")
    expect(reader.feed("Diary").locator(".newest")).to_have_text("2 years ago")
    expect(reader.feed("Harbour").get_by_role("img", name="2 items in 30 days")).to_be_visible()
    expect(reader.element.get_by_role("checkbox")).to_have_count(0)
    expect(reader.element.locator(".bar, tbody").get_by_role("button")).to_have_count(0)

    reader.button("Newest item").click()
    expect(reader.feed_names).to_have_text(["Diary", "Attic", "Hills", "Harbour"])
    reader.button("Newest item").click()
    guest_page.reload()
    expect(reader.feed_names).to_have_text(["Harbour", "Hills", "Attic", "Diary"])
    reader.element.get_by_role("searchbox").fill("failing")
    expect(reader.feed_names).to_have_text(["Hills"])
    reader.feed_names.click()
    expect(reader.items.titles).to_have_text(["Path reopens"])


def test_an_administrator_looks_after_the_feeds(home, publisher, server, page):
    publisher.add("Hills", story("Path reopens", 3))
    (saved,) = home.client.ask("feedwatch.get_items")["items"]
    home.client.call("feedwatch.mark_saved", keys=[saved["key"]])
    harbour = Feed("Harbour", [story("Ferry starts", 1)])
    url = server.serve("/harbour.xml", harbour.document, host=1)
    reader = SidebarPage(page).go("/feeds")

    reader.button("Add a feed").click()
    reader.dialog.get_by_label("Address").fill(server.url("/nothing.xml", host=2))
    reader.button("Add").click()
    expect(reader.dialog.get_by_role("alert")).to_contain_text("404")
    reader.dialog.get_by_label("Address").fill(url)
    reader.confirm("Add")
    expect(reader.feed_names).to_have_text(["Harbour", "Hills"])

    reader.button("Settings of Harbour").click()
    reader.dialog.get_by_label("Name", exact=True).fill("Docks")
    reader.confirm("Save")
    reader.feed("Docks").get_by_role("checkbox").check()
    harbour.publish(story("Fog lifts"))
    reader.button("Refresh").click()
    expect(reader.feed("Docks")).to_contain_text("Refreshed: 1 new item.")
    expect(reader.feed("Docks").get_by_role("checkbox")).not_to_be_checked()
    reader.feed("Docks").get_by_role("checkbox").check()
    expect(reader.search).to_be_visible()
    reader.button("Pause").click()
    expect(reader.feeds.locator(".badge")).to_have_text(["Paused", "Fine"])

    expect(reader.button("Add a feed")).to_be_visible()
    select_all = reader.element.get_by_role("checkbox", name="Select all")
    select_all.check()
    reader.button("Resume").click()
    expect(reader.feeds.locator(".badge")).to_have_text(["Fine", "Fine"])
    expect(select_all).not_to_be_checked()
    select_all.check()
    reader.button("Change rate").click()
    reader.dialog.get_by_label("Time between polls").select_option(label="6 hours")
    reader.confirm("Save")
    assert settings(home, "fetches_per_day") == {"Docks": 4, "Hills": 4}

    reader.feed("Hills").get_by_role("checkbox").check()
    reader.button("Delete").click()
    expect(reader.dialog).to_contain_text("That includes 1 item that someone has saved.")
    expect(reader.dialog.get_by_role("listitem")).to_have_text(["Hills"])
    reader.confirm("Delete")
    expect(reader.feed_names).to_have_text(["Docks"])

    with page.expect_download() as download:
        reader.button("Download OPML").click()
    assert download.value.suggested_filename == "feedwatch.opml"
    assert f'xmlUrl="{url}"' in download.value.path().read_text()


def test_the_cog_leads_to_the_feeds_device_and_its_own_form(home, publisher, server, page):
    publisher.add("Harbour")
    hills = publisher.add("Hills", story("Path reopens", 3))
    server.serve("/1.xml", Document(b"", status=404))
    home.client.call("feedwatch.refresh", device_id=hills)
    reader = SidebarPage(page).go("/feeds")

    reader.button("Settings of Hills").click()
    reader.dialog.get_by_role("link", name="Device, labels and entities").click()

    expect(page.locator("ha-device-info-card").get_by_text("127.0.0.2")).to_be_visible()
    expect(page.locator("ha-device-entities-card").get_by_text("Not found")).to_be_visible()
    page.go_back()
    reader.press("Filters, login and all other settings")
    form = page.locator("dialog-data-entry-flow")
    expect(form.get_by_role("textbox", name="Address")).to_have_value(server.url("/1.xml", 1))
