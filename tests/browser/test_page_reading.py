"""The page's Read view."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.harness import Document, wait_until

from .dashboard import expect_playing, player_of
from .notifications import NOTIFY_OF_NEW_ITEMS, messages
from .publisher import story
from .sidebar_page import SidebarPage
from .test_card_layout import STICKING_OUT
from .test_card_safety import MARKUP

CAPTURED = Path(__file__).parents[3] / "shared" / "feeds"


def titles(user, **choice):
    return [item["title"] for item in user.ask("feedwatch.get_items", **choice)["items"]]


def test_sources_order_and_search_have_addresses_that_back_returns_from(home, publisher, page):
    stories = [story(f"Story {n}", n + 2) for n in range(60)]
    harbour = publisher.add("Harbour", *stories)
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
    reader.items.scroll_to(9999)
    expect(reader.items.titles).to_have_text(["Path reopens", *(f"Story {n}" for n in range(60))])
    expect(reader.items.text("Loading…")).to_have_count(0)
    reader.items.scroll_to(3000)
    reader.source("Outdoors").click()
    expect(reader.items.titles).to_have_text(["Path reopens"])
    page.go_back()
    expect(reader.items.rows).to_have_count(61)
    assert reader.items.scrolled() == 3000

    reader.source("Harbour").click()
    reader.button("Oldest first").click()
    expect(reader.items.titles.first).to_have_text("Story 59")
    reader.search.press_sequentially("about 57", delay=100)
    expect(reader.items.titles).to_have_text(["Story 57"])
    page.reload()
    expect(reader.search).to_have_value("about 57")
    reader.button("Mark all read").click()
    expect(reader.source("Harbour")).to_have_text("Harbour 59")

    page.go_back()
    expect(reader.search).to_have_value("")
    expect(reader.items.titles.first).to_have_text("Story 59")
    publisher.publish(harbour, story("Out of sight"))
    expect(reader.source("Harbour")).to_have_text("Harbour 60")
    reader.button("Mark all read").click()
    expect(reader.source("Unread").first).to_have_text("Unread 2")
    reader.button("Unread only").click()
    expect(reader.items.titles).to_have_text(["Out of sight"])
    reader.button("Mark all read").click()
    expect(reader.items.text("You have read everything.")).to_be_visible()


def test_arrivals_wait_and_mark_all_read_leaves_them_and_is_undone(publisher, page, clock):
    harbour = publisher.add("Harbour", story("Ferry starts", 1), story("Fog lifts", 2))
    reader = SidebarPage(page).go("/unread")
    before = reader.items.headline("Fog lifts").bounding_box()

    publisher.publish(harbour, *(story(f"Story {n}", n / 10) for n in range(3)))
    expect(reader.button("3 new")).to_be_visible()
    assert reader.items.headline("Fog lifts").bounding_box() == before

    # On a busy machine the toast could leave too soon.
    clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    reader.button("Mark all read").click()
    expect(reader.items.unread_titles).to_have_text(["Story 0", "Story 1", "Story 2"])
    page.get_by_role("button", name="Undo").click()
    expect(reader.items.unread_titles).to_have_count(5)
    clock.resume()

    publisher.add("Hills", story("Path reopens"))
    reader.button("1 new").click()
    expect(reader.items.titles.first).to_have_text("Path reopens")
    expect(reader.button("1 new")).to_have_count(0)


def test_on_a_phone_back_closes_what_is_open(publisher, page):
    long = "<p>A paragraph.</p>" * 200
    publisher.add("Harbour", *(story(f"Story {n:02}", n, summary=long) for n in range(30)))
    page.set_viewport_size({"width": 360, "height": 740})
    reader = SidebarPage(page).go("/unread")
    reader.button("Unread").click()
    expect(reader.sources).to_be_visible()
    page.go_back()
    expect(reader.sources).to_be_hidden()

    reader.items.headline("Story 20").scroll_into_view_if_needed()
    place = reader.items.scrolled()
    reader.items.open("Story 20")
    reader.body.locator("p").nth(199).scroll_into_view_if_needed()
    for name in ("Close", "Save", "Previous", "Next"):
        expect(reader.button(name)).to_be_in_viewport()
    reader.button("Next").click()
    expect(reader.article.locator(".title")).to_have_text("Story 21")
    expect(reader.article.locator(".title")).to_be_in_viewport()
    page.go_back()
    expect(reader.items.headline("Story 21")).to_be_focused()
    assert reader.items.scrolled() == place > 0

    reader.items.open("Story 22")
    expect(reader.button("Mark unread")).to_be_visible()
    page.reload()
    expect(reader.body.locator("p")).to_have_count(200)
    reader.button("Next").click()
    expect(reader.article.locator(".title")).to_have_text("Story 23")
    reader.button("Close").click()
    expect(page).to_have_url("/feedwatch/unread")

    reader.tab("Feeds").click()
    reader.button("Add a feed").click()
    page.go_back()
    expect(reader.dialog).to_have_count(0)
    expect(reader.feed_names).to_have_text(["Harbour"])

    reader.go("/feed/%E0%A4?item=%25&after=x")
    expect(reader.element.get_by_text("This item is no longer there.")).to_be_visible()
    reader.button("Close").click()
    expect(reader.items.text("There is no such feed, topic or label.")).to_be_visible()


def test_a_user_who_is_no_administrator_reads_with_the_keys(home, publisher, guest, guest_page):
    page, link = guest_page, publisher.article()
    text = f'<p>{"Long. " * 3000}</p><p>The end, with <a href="{link}">a source</a>.</p>'
    publisher.add("Harbour", story("First", 1, summary=text), story("Second", 2), story("Third", 3))
    reader = SidebarPage(page).go("/unread")
    expect(reader.items.rows).to_have_count(3)

    page.keyboard.press("j")
    source = reader.body.get_by_role("link", name="a source")
    expect(source).to_have_attribute("href", link)
    expect(reader.button("Try an automation")).to_have_count(0)
    for key in "jskm":
        page.keyboard.press(key)
    wait_until(lambda: titles(guest, saved_only=True) == ["Second"], "the saved mark")
    wait_until(lambda: titles(guest, unread_only=True) == ["First", "Third"], "the read marks")
    assert titles(home.client, unread_only=True) == ["First", "Second", "Third"]

    expect(source).not_to_be_in_viewport()
    page.keyboard.press("Space")
    expect(reader.article.locator(".title")).not_to_be_in_viewport()
    page.keyboard.press("End")
    scroller = reader.element.locator(".article .scroller").element_handle()
    page.wait_for_function("s => s.scrollTop + s.clientHeight >= s.scrollHeight - 1", arg=scroller)
    page.keyboard.press("Space")
    expect(reader.article.locator(".title")).to_have_text("Third")
    page.keyboard.press("Escape")
    expect(reader.items.headline("Third")).to_be_focused()
    expect(reader.items.titles).to_have_text(["First", "Second", "Third"])
    expect(reader.items.unread_titles).to_have_text(["First"])

    reader.source("Saved").click()
    expect(reader.items.titles).to_have_text(["Second"])
    reader.search.press_sequentially("jkms")
    expect(reader.items.text("Nothing found.")).to_be_visible()
    assert titles(guest, saved_only=True) == ["Second"]


def test_an_item_is_played_tried_on_an_automation_and_remembered(home, publisher, page):
    audio = publisher.audio()
    publisher.add("Podcast", story("Winds", 1), story("Tides", 2, audio=audio))
    home.set_automations([NOTIFY_OF_NEW_ITEMS | {"alias": "Tell me"}])
    reader = SidebarPage(page).go()
    reader.items.open("Tides")

    reader.button("Play on a speaker").click()
    reader.button("Kitchen").click()
    expect(page.get_by_text("Sent to Kitchen.").first).to_be_visible()
    expect(reader.article.get_by_text("Played", exact=True)).to_be_visible()
    reader.button("Try an automation").click()
    reader.button("Tell me").click()
    wait_until(lambda: messages(home) == [audio, "Tides"], "the speaker and the automation")

    reader.button("Remind me later").click()
    reader.button("Send to Mobile app phone").click()
    reader.button("In an hour").click()
    expect(reader.article.get_by_text("Reminder set")).to_be_visible()
    page.reload()
    expect(reader.article.get_by_text("Reminder set")).to_be_visible()
    reader.button("Remind me later").click()
    reader.button("Change phone (Mobile app phone)").click()
    reader.button("Send to Persistent notification").click()
    reader.button("In the evening").click()

    reader.button("Play").click()
    playing = player_of(page).locator("audio")
    reader.tab("Outbox").click()
    expect(reader.deliveries("Waiting")).to_contain_text(["Persistent notification"])
    expect(reader.deliveries("Waiting")).to_have_count(1)
    expect(reader.deliveries("Waiting")).not_to_contain_text("Tides")
    page.get_by_role("button", name="Fold the player away").click()
    assert player_of(page).bounding_box()["height"] < 50
    expect_playing(playing)


def test_a_tried_automation_says_that_its_condition_was_false(home, publisher, page):
    publisher.add("Harbour", story("Ferry starts", 1))
    never = {"alias": "Never", "conditions": ["{{ false }}"]}
    home.set_automations([NOTIFY_OF_NEW_ITEMS | never])
    reader = SidebarPage(page).go()
    reader.items.open("Ferry starts")

    reader.button("Try an automation").click()
    reader.button("Never").click()
    expect(reader.article.get_by_text("A condition stopped “Never”.")).to_be_visible()
    reader.article.get_by_role("link", name="Trace").click()

    expect(page.locator("ha-automation-trace").get_by_text("Step details")).to_be_visible()
    assert "run_id=" in page.url
    page.go_back()
    expect(reader.body).to_have_text("About Ferry starts.")


# As the frontend's sidebar does on each new socket, where its id may be one of ours.
UNSUBSCRIBE_BY_OLD_IDS = """() => {
    const { connection } = document.querySelector("home-assistant").hass;
    connection.addEventListener("ready", () => {
        const last = connection.commandId;
        for (const subscription of [last - 2, last - 1, last]) {
            connection.sendMessage({ type: "unsubscribe_events", subscription });
        }
    });
}"""


def test_the_page_stays_through_a_reload_and_a_lost_connection(home, publisher, page, wire):
    publisher.add("Harbour", story("Ferry starts", 1))
    (entry,) = home.client.command("config_entries/get", domain="feedwatch")
    reader = SidebarPage(page).go("/unread")
    reader.items.open("Ferry starts")
    expect(reader.source("Harbour")).to_have_text("Harbour")

    home.client.call("homeassistant.reload_config_entry", entry_id=entry["entry_id"])
    page.evaluate(UNSUBSCRIBE_BY_OLD_IDS)
    wire.cut()
    expect(reader.element.get_by_text("Not connected to Home Assistant.")).to_be_visible()
    publisher.add("Hills", story("Path reopens"))
    wire.mend()

    expect(reader.source("Hills")).to_have_text("Hills 1")
    expect(reader.body).to_have_text("About Ferry starts.")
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
        expect(reader.body).to_contain_text(last_line[-20:])
