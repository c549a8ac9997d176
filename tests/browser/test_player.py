"""The one player of the card and the page."""

import json
from dataclasses import replace

from playwright.sync_api import expect

from tools.harness import wait_until

from .conftest import logged_in
from .dashboard import DASHBOARD, expect_playing, player_of
from .publisher import story

HIDE_TAB = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def position(audio):
    return audio.evaluate("audio => audio.currentTime")


def played(home):
    items = home.client.ask("feedwatch.get_items")["items"]
    return [item["title"] for item in items if item["played"]]


def test_an_episode_plays_on_in_a_hidden_tab_and_on_other_pages(publisher, dashboard, page, clock):
    publisher.add("Podcast", story("Tides", 1, audio=publisher.audio()))
    card = dashboard.show()
    audio = card.play("Tides")

    page.evaluate(HIDE_TAB, True)
    clock.fast_forward("05:01")
    expect(card.element).to_have_count(0)
    expect_playing(audio)

    page.evaluate(HIDE_TAB, False)
    expect(card.button("Pause")).to_be_visible()
    page.get_by_role("link", name="Calendar").click()
    expect(page.get_by_role("button", name="Today")).to_be_visible()
    expect_playing(audio)


def test_one_episode_plays_at_a_time_and_resumes_where_it_was(home, publisher, dashboard, page):
    tides = story("Tides", 1, audio=publisher.audio())
    podcast = publisher.add("Podcast", tides, story("Winds", 2, audio=publisher.audio()))
    card, other = dashboard.show_all({}, {})
    audio = card.play("Tides")

    # Some podcasts give an episode a new address at every poll.
    publisher.publish(podcast, replace(tides, title="Tides, part one", audio=f"{tides.audio}?v=2"))
    expect(card.titles.first).to_have_text("Tides, part one")
    expect(audio).to_have_attribute("src", tides.audio)
    audio.evaluate("audio => { audio.currentTime = 300; }")
    wait_until(lambda: position(audio) > 300.5, "the episode to go on")

    other.play("Winds")
    expect(page.locator("audio")).to_have_count(1)
    expect(player_of(page)).to_contain_text("Winds")
    assert position(audio) < 100
    player_of(page).get_by_role("button", name="Close the player").click()
    expect(page.locator("audio")).to_have_count(0)

    # Another device knows only what the server does.
    page.evaluate("localStorage.clear()")
    logged_in(page, home.tokens()).goto(f"/{DASHBOARD}/0")
    card.open("Tides").get_by_role("button", name="Resume").click()
    expect_playing(audio)
    assert 300 <= position(audio) < 400
    assert played(home) == []

    audio.evaluate("audio => { audio.currentTime = 590; }")
    expect(other.row("Tides").get_by_text("Played", exact=True)).to_be_visible()
    assert played(home) == ["Tides, part one"]
    player_of(page).get_by_role("button", name="Close the player").click()
    card.button("Mark unplayed").click()
    wait_until(lambda: played(home) == [], "the mark to go")
    expect(card.row("Tides").get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_a_position_that_the_last_release_kept_in_the_browser(home, publisher, dashboard, page):
    publisher.add("Podcast", story("Tides", 1, audio=publisher.audio()))
    (item,) = home.client.ask("feedwatch.get_items")["items"]
    card = dashboard.show()
    kept = json.dumps({f"{item['device_id']} {item['key']}": 300.5})
    page.evaluate("kept => localStorage.setItem('feedwatch-positions', kept)", kept)
    card.open("Tides").get_by_role("button", name="Resume").click()
    audio = page.locator("audio")
    wait_until(lambda: position(audio) > 302, "the episode to go on")
    player_of(page).get_by_role("button", name="Close the player").click()
    assert page.evaluate("localStorage.getItem('feedwatch-positions')") == "{}"
    expect(card.button("Resume")).to_be_visible()


def test_play_tries_again_after_a_failure(home, publisher, dashboard, server, page):
    publisher.add("Podcast", story("Tides", 1, audio=server.url("/episode.wav")))
    card = dashboard.show()
    play = card.open("Tides").get_by_role("button", name="Play", exact=True)
    assert "/episode.wav" not in [request.path for request in server.requests]

    play.click()
    expect(player_of(page)).to_contain_text("This audio could not be played.")
    assert played(home) == []

    publisher.audio()
    play.click()
    expect_playing(page.locator("audio"))
    expect(player_of(page)).not_to_contain_text("could not")
