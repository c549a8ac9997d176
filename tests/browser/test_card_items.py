"""What the card lists, and how that follows the feeds."""

import re
from threading import Event

import pytest
from playwright.sync_api import expect

from tools.harness import Document

from .dashboard import expect_playing
from .publisher import story


def test_feeds_are_merged_newest_first_and_chosen_by_the_options(home, publisher, dashboard):
    harbour = publisher.add("Harbour", story("Ferry starts", 1), story("Fog lifts", 50))
    hills = publisher.add("Hills", story("Path reopens", 3))
    home.client.command("config/label_registry/create", name="Outdoors")

    everything, first_two, by_feed, by_label = dashboard.show_all(
        {}, {"count": 2}, {"feeds": [harbour]}, {"labels": ["outdoors"]}
    )

    expect(everything.titles).to_have_text(["Ferry starts", "Path reopens", "Fog lifts"])
    expect(everything.rows.locator(".feed")).to_have_text(["Harbour", "Hills", "Harbour"])
    expect(everything.rows.locator("time")).to_have_text(
        ["1 hour ago", "3 hours ago", "2 days ago"]
    )
    expect(first_two.titles).to_have_text(["Ferry starts", "Path reopens"])
    expect(by_feed.titles).to_have_text(["Ferry starts", "Fog lifts"])
    expect(by_label.text("No feed matches")).to_be_visible()

    home.client.command("config/device_registry/update", device_id=hills, labels=["outdoors"])
    expect(by_label.titles).to_have_text(["Path reopens"])


def test_a_new_card_leads_from_no_feed_to_the_first_item(publisher, dashboard):
    card = dashboard.show()
    expect(card.text("No feeds yet.")).to_be_visible()
    expect(card.element.get_by_role("link", name="Add a feed")).to_have_attribute(
        "href", "/config/integrations/integration/feedwatch"
    )

    harbour = publisher.add("Harbour")
    expect(card.text("No items yet.")).to_be_visible()
    expect(card.element.get_by_role("link")).to_have_count(0)

    publisher.publish(harbour, story("Ferry starts"))
    expect(card.unread_titles).to_have_text(["Ferry starts"])
    expect(card.text("1 unread")).to_be_visible()
    expect(card.text("No items yet.")).to_be_hidden()


def test_times_move_on_with_no_message_from_the_server(publisher, dashboard, page, clock):
    publisher.add("Harbour", story("Ferry starts", 1))
    card = dashboard.show()
    expect(card.rows.locator("time")).to_have_text("1 hour ago")

    clock.set_system_time(page.evaluate("Date.now()") / 1000 + 3600)
    clock.run_for(10_000)

    expect(card.rows.locator("time")).to_have_text("2 hours ago")


def test_a_live_item_disturbs_neither_audio_nor_open_items_nor_focus(publisher, dashboard):
    episode = story("Tides", 2, audio=publisher.audio())
    harbour = publisher.add("Harbour", story("Ferry starts", 1, link=publisher.article()), episode)
    card = dashboard.show(count=2)
    audio = card.play("Tides")
    link = card.open("Ferry starts").get_by_role("link")
    link.focus()

    publisher.publish(harbour, story("Lighthouse painted"))

    # The episode is past the count now, and stays because it is open.
    expect(card.titles).to_have_text(["Lighthouse painted", "Ferry starts", "Tides"])
    expect(card.text("About Ferry starts.")).to_be_visible()
    expect(link).to_be_focused()
    expect_playing(audio)

    card.headline("Tides").click()
    expect(card.titles).to_have_text(["Lighthouse painted", "Ferry starts"])


def test_new_items_do_not_move_the_text_that_is_being_read(publisher, dashboard):
    harbour = publisher.add("Harbour", story("Ferry starts", 1), story("Fog lifts", 2))
    card = dashboard.show()
    card.open("Fog lifts")
    text = card.text("About Fog lifts.")
    before = text.bounding_box()["y"]

    publisher.publish(harbour, *(story(f"Story {n}") for n in range(3)))

    expect(card.rows).to_have_count(5)
    assert text.bounding_box()["y"] == pytest.approx(before, abs=1)


def test_options_limit_each_feed_and_leave_out_duplicates_and_ended_items(publisher, dashboard):
    link = publisher.article()
    harbour = publisher.add(
        "Harbour", story("Storm", 1, link=link), story("Ferry starts", 2), story("Fog lifts", 3)
    )
    publisher.add("Hills", story("Storm too", 4, link=link), story("Path reopens", 5))
    one_each, once, active = dashboard.show_all(
        {"max_per_feed": 1}, {"skip_duplicates": True}, {"active_only": True, "feeds": [harbour]}
    )

    expect(one_each.titles).to_have_text(["Storm", "Storm too"])
    expect(once.titles).to_have_text(["Storm", "Ferry starts", "Fog lifts", "Path reopens"])
    once.open("Storm")
    expect(one_each.unread_titles).to_have_count(0)

    publisher.withdraw(harbour, "Ferry starts")
    expect(active.titles).to_have_text(["Storm", "Fog lifts"])


def test_headlines_take_turns_until_one_is_opened(publisher, dashboard, clock):
    harbour = publisher.add("Harbour", story("First", 1), story("Second", 2))
    card = dashboard.show(rotate_seconds=600)
    shown = card.titles.filter(visible=True)
    expect(shown).to_have_text(["First"])

    for title in ("Second", "First"):
        clock.fast_forward("10:00")
        expect(shown).to_have_text([title])
    publisher.publish(harbour, story("Newest"))
    expect(card.text("3 unread")).to_be_visible()
    clock.fast_forward("10:00")
    card.open("Newest")
    clock.fast_forward("10:00")
    expect(shown).to_have_text(["Newest"])


def test_read_more_shows_the_whole_text(publisher, dashboard):
    publisher.add("Harbour", story("Ferry starts", summary=f"<p>{'Long. ' * 200}<p>The end."))
    card = dashboard.show()
    card.open("Ferry starts")
    expect(card.button("Read more")).to_be_visible()
    expect(card.text("The end.")).to_have_count(0)

    card.button("Read more").click()

    expect(card.text("The end.")).to_be_visible()


def test_the_schedule_shows_polls_backlog_and_problems_and_refreshes(publisher, dashboard, server):
    publisher.add("Harbour", *(story(f"Story {n}", n) for n in range(5)), max_items=2)
    publisher.add("Hills", fetches_per_day=4)
    card = dashboard.show(view="schedule")

    expect(card.titles).to_have_text(["Harbour", "Hills"])
    expect(card.row("Harbour").locator("dt")).to_have_text(["Last poll", "Next poll", "Backlog"])
    lately = re.compile(r"just now|\d minutes? ago")
    within_the_hour = re.compile(r"in (1 hour|5\d minutes)")
    expect(card.row("Harbour").locator("dd")).to_have_text([lately, within_the_hour, "3"])
    expect(card.row("Hills").locator("dd")).to_have_text([lately, "in 6 hours", "0"])

    answer = Event()
    server.serve("/1.xml", lambda: answer.wait(60) and Document(b"", status=404))
    card.button("Refresh Hills").click()
    expect(card.row("Hills")).to_contain_text("Refreshing…")
    answer.set()
    expect(card.row("Hills")).to_contain_text("The refresh failed.")
    card.button("Refresh Hills").click()
    expect(card.row("Hills")).to_contain_text("Refreshed a moment ago.")

    expect(card.row("Hills")).to_contain_text("HTTP 404")
    expect(card.titles).to_have_text(["Hills", "Harbour"])
    expect(card.button("Refresh Hills")).to_be_focused()
    assert [request.path for request in server.requests] == ["/0.xml", "/1.xml", "/1.xml"]
