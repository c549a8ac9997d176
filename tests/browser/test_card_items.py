"""What the card lists, and how that follows the feeds."""

import re
from dataclasses import replace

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


def test_times_move_on_with_no_message_from_the_server(publisher, dashboard, page):
    publisher.add("Harbour", story("Ferry starts", 1))
    page.clock.install()
    card = dashboard.show()
    expect(card.rows.locator("time")).to_have_text("1 hour ago")

    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 3600)
    page.clock.run_for(10_000)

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


def test_an_edit_shows_but_a_new_audio_address_interrupts_nothing(home, publisher, dashboard):
    episode = story("Tides", 1, audio=publisher.audio())
    podcast = publisher.add("Podcast", episode)
    card = dashboard.show()
    audio = card.play("Tides")

    edited = replace(episode, title="Tides, part one", audio=f"{episode.audio}?v=2")
    publisher.publish(podcast, edited)

    expect(card.titles).to_have_text([edited.title])
    assert home.client.ask("feedwatch.get_items")["items"][0]["audio"] == edited.audio
    expect_playing(audio)


def test_audio_loads_on_play_and_stops_for_another_or_on_closing(publisher, dashboard, server):
    publisher.add(
        "Podcast",
        story("Tides", 1, audio=publisher.audio()),
        story("Winds", 2, audio=publisher.audio()),
        story("Lost", 3, audio=server.url("/lost.mp3")),
    )
    card = dashboard.show()

    lost = card.open("Lost")
    tides = card.play("Tides")
    winds = card.play("Winds")
    expect(tides).to_have_js_property("paused", True)
    card.headline("Winds").click()
    expect(winds).to_have_js_property("paused", True)

    assert "/lost.mp3" not in [request.path for request in server.requests]
    lost.locator("audio").click(position={"x": 26, "y": 20})
    expect(lost.get_by_text("This audio could not be played.")).to_be_visible()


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

    server.serve("/1.xml", Document(b"", status=404))
    card.button("Refresh Hills").click()

    expect(card.row("Hills")).to_contain_text("HTTP 404")
    expect(card.titles).to_have_text(["Hills", "Harbour"])
    expect(card.button("Refresh Hills")).to_be_focused()
    assert [request.path for request in server.requests] == ["/0.xml", "/1.xml", "/1.xml"]
