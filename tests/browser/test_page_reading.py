"""The page's Read view."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.harness import Document, wait_until

from .dashboard import expect_playing
from .notifications import NOTIFY_OF_NEW_ITEMS, messages
from .publisher import story
from .sidebar_page import SidebarPage
from .test_card_layout import STICKING_OUT
from .test_card_safety import MARKUP

CAPTURED = Path(__file__).parents[3] / "shared" / "feeds"


def titles(home, **choice):
    return [item["title"] for item in home.client.ask("feedwatch.get_items", **choice)["items"]]


def test_sources_pages_and_search_each_have_an_address(home, publisher, page):
    stories = [story(f"Story {n}", n + 2) for n in range(60)]
    publisher.add("Harbour", *stories, max_items=100)
    hills = publisher.add("Hills", story("Path reopens", 1))
    home.client.command("config/label_registry/create", name="Outdoors")
    home.client.command("config/device_registry/update", device_id=hills, labels=["outdoors"])
    page.goto("/calendar")
    page.get_by_role("link", name="Feedwatch").click()
    reader = SidebarPage(page)

    expect(reader.sources.get_by_role("link")).to_have_text(
        ["All items", "Unread 61", "Saved", "Outdoors 1", "Harbour 60", "Hills 1"]
    )
    expect(reader.items.rows).to_have_count(50)
    reader.element.get_by_role("link", name="Older items").click()
    expect(reader.items.titles).to_have_text([f"Story {n}" for n in range(49, 60)])
    expect(reader.element.get_by_role("link", name="Older items")).to_have_count(0)
    reader.source("Outdoors").click()
    expect(reader.items.titles).to_have_text(["Path reopens"])
    page.go_back()
    expect(reader.items.titles.first).to_have_text("Story 49")

    reader.source("Harbour").click()
    reader.element.get_by_role("searchbox").fill("about 57")
    expect(reader.items.titles).to_have_text(["Story 57"])
    expect(reader.button("Mark all read")).to_have_count(0)
    page.reload()
    expect(reader.items.titles).to_have_text(["Story 57"])
    expect(reader.element.get_by_role("searchbox")).to_have_value("about 57")

    reader.element.get_by_role("searchbox").clear()
    reader.button("Mark all read").click()
    expect(reader.source("Unread").first).to_have_text("Unread 1")
    reader.button("Unread only").click()
    expect(reader.items.text("You have read everything.")).to_be_visible()


def test_a_user_who_is_no_administrator_reads_with_the_keys(home, publisher, guest_page):
    page, link = guest_page, publisher.article()
    text = f'<p>{"Long. " * 200}</p><p>The end, with <a href="{link}">a source</a>.</p>'
    publisher.add("Harbour", story("First", 1, summary=text), story("Second", 2), story("Third", 3))
    reader = SidebarPage(page).go("/unread")
    expect(reader.items.rows).to_have_count(3)

    page.keyboard.press("j")
    expect(reader.element.locator(".summary p")).to_have_text(
        ["Long. " * 200, "The end, with a source."]
    )
    expect(reader.element.get_by_role("link", name="a source")).to_have_attribute("href", link)
    expect(reader.items.row("First").locator(".actions").get_by_role("button")).to_have_text(
        ["Save", "Mark unread"]
    )
    for key in "jsjkkm":
        page.keyboard.press(key)

    wait_until(lambda: titles(home, unread_only=True) == ["First"], "the marks")
    assert titles(home, saved_only=True) == ["Second"]
    expect(reader.items.titles).to_have_text(["First", "Second", "Third"])
    expect(reader.items.unread_titles).to_have_text(["First"])
    expect(reader.items.element.locator("[aria-expanded=true] .title")).to_have_text(["First"])

    reader.source("Saved").click()
    expect(reader.items.titles).to_have_text(["Second"])
    reader.element.get_by_role("searchbox").press_sequentially("jkms")
    expect(reader.items.text("Nothing found.")).to_be_visible()
    assert titles(home, saved_only=True) == ["Second"]


def test_an_item_is_played_tried_on_an_automation_and_remembered(home, publisher, page):
    audio = publisher.audio()
    publisher.add("Podcast", story("Winds", 1), story("Tides", 2, audio=audio))
    home.set_automations([NOTIFY_OF_NEW_ITEMS | {"alias": "Tell me"}])
    reader = SidebarPage(page).go()
    reader.items.open("Tides")

    reader.button("Play on a speaker").click()
    reader.button("Kitchen").click()
    expect(page.get_by_text("Sent to Kitchen.").first).to_be_visible()
    expect(reader.items.row("Tides").get_by_text("Played")).to_be_visible()
    reader.button("Try an automation").click()
    reader.button("Tell me").click()
    wait_until(lambda: messages(home) == [audio, "Tides"], "the speaker and the automation")

    reader.button("Remind me later").click()
    reader.button("Send to notify.mobile_app_phone").click()
    reader.button("In an hour").click()
    expect(reader.items.text("Reminder set")).to_be_visible()
    page.reload()
    reader.items.open("Winds")
    reader.button("Remind me later").click()
    expect(reader.button("Change phone (notify.mobile_app_phone)")).to_be_visible()

    playing = reader.items.play("Tides")
    expect(reader.items.text("Reminder set")).to_be_visible()
    reader.tab("Outbox").click()
    expect(reader.deliveries("Waiting")).to_contain_text(["Reminder: Tides"])
    expect_playing(playing)


def test_the_page_stays_through_a_reload_and_a_lost_connection(home, publisher, page, wire):
    publisher.add("Harbour", story("Ferry starts", 1))
    (entry,) = home.client.command("config_entries/get", domain="feedwatch")
    reader = SidebarPage(page).go("/unread")
    reader.items.open("Ferry starts")
    expect(reader.source("Harbour")).to_have_text("Harbour")

    home.client.call("homeassistant.reload_config_entry", entry_id=entry["entry_id"])
    wire.cut()
    expect(reader.element.get_by_text("Not connected to Home Assistant.")).to_be_visible()
    publisher.add("Hills", story("Path reopens"))
    wire.mend()

    expect(reader.items.titles).to_have_text(["Path reopens", "Ferry starts"])
    expect(reader.items.text("About Ferry starts.")).to_be_visible()
    expect(reader.element.get_by_text("Not connected")).to_have_count(0)
    page.get_by_role("link", name="Calendar").click()
    expect(page.get_by_role("button", name="Today")).to_be_visible()
    assert wire.subscriptions == set()


def test_every_view_fits_a_phone_and_keeps_text_as_text(home, publisher, page):
    name = "<i>Unbreakable" * 6
    publisher.add(name, story("Unbreakable" * 12, 1, audio=publisher.audio()))
    data = {"message": MARKUP + "Unbreakable" * 12}
    home.client.call(
        "feedwatch.schedule_delivery", action="notify.mobile_app_phone", data=data, delay=600
    )
    page.set_viewport_size({"width": 360, "height": 740})
    reader = SidebarPage(page).go()

    def check():
        assert reader.element.evaluate(STICKING_OUT) == []
        expect(reader.element.locator("img[src], script, b, i")).to_have_count(0)

    reader.button("All items").click()
    reader.source(name).click()
    expect(reader.button(name)).to_be_visible()
    reader.items.open("UnbreakableUnbreakable")
    check()
    reader.tab("Feeds").click()
    reader.feed(name).get_by_role("checkbox").check()
    check()
    reader.tab("Outbox").click()
    expect(reader.deliveries("Waiting")).to_contain_text([data["message"]])
    reader.button("Edit").click()
    check()


@pytest.mark.skipif(not CAPTURED.is_dir(), reason="needs the captured feeds")
def test_captured_feeds_are_read_whole(home, server, page):
    for host, name in enumerate(("news_bbc_urdu.xml", "blog_cloudflare.xml", "podcast_cre_de.xml")):
        document = Document((CAPTURED / name).read_bytes(), "application/xml")
        home.client.add_feed(server.serve(f"/{name}", document, host), name=name)
    reader = SidebarPage(page).go()

    reader.source("news_bbc_urdu.xml").click()
    expect(reader.items.titles.first).to_have_css("direction", "rtl")

    for feed in home.client.ask("feedwatch.get_feeds")["feeds"]:
        choice = {"device_id": feed["device_id"], "limit": 1, "include_content": True}
        (item,) = home.client.ask("feedwatch.get_items", **choice)["items"]
        reader.source(feed["name"]).click()
        expect(reader.items.titles.first).to_have_text(item["title"])
        page.keyboard.press("j")
        last_line = (item["content"] or item["summary"]).splitlines()[-1]
        expect(reader.element.locator(".summary")).to_contain_text(last_line)
        expect(reader.element.locator(".links li")).to_have_count(len(item["links"]))
