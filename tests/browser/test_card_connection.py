"""The card through slow loads, lost connections, reloads and restarts."""

import pytest
from playwright.sync_api import expect

from .dashboard import DASHBOARD, Dashboard, expect_playing
from .publisher import story

RESOURCE = "/feedwatch/card/feedwatch-card.js"
NOT_RUNNING = "Feedwatch is not running."
OFFLINE = "Not connected to Home Assistant."


@pytest.mark.usefixtures("empty_cache")
def test_the_card_appears_when_its_module_runs_before_the_frontend(publisher, dashboard, page):
    publisher.add("Harbour", story("Ferry starts", 1))
    held, asked = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.route("**/frontend_latest/app.*.js", lambda route: held.append(route))
    dashboard.save({})
    page.goto(f"/{DASHBOARD}/0", wait_until="domcontentloaded")
    # Home Assistant 2026.10 runs the module whenever it arrives, which may be this early. The fetch
    # gives the module's own imports time to follow.
    page.evaluate("async (entry) => { await import(entry); await fetch(entry); }", RESOURCE)
    page.evaluate("window.firstRegistry = customElements")
    # A class that was loaded now would belong to the registry that the frontend throws away.
    ours = {url.rpartition("/")[2] for url in asked if "/feedwatch/" in url}
    assert ours == {"feedwatch-card.js"}

    (app,) = held
    app.continue_()

    expect(dashboard.card().titles).to_have_text(["Ferry starts"])
    assert page.evaluate("customElements !== firstRegistry")


def test_a_dashboard_resource_loads_the_card_again_without_harm(dashboard, page):
    card = dashboard.show()
    expect(card.text("No feeds yet.")).to_be_visible()

    page.evaluate(
        """async (entry) => {
        await import(entry);
        await import("/feedwatch/card/card/card.js");
        await new Promise(requestAnimationFrame);
    }""",
        RESOURCE,
    )

    assert page.evaluate("customCards.map(({ type }) => type)") == ["feedwatch-card"]


def test_the_card_shows_loading_and_errors_and_keeps_trying(publisher, dashboard, wire):
    publisher.add("Harbour", story("Ferry starts", 1))
    held = []
    wire.on_subscribe = lambda message: held.append(message)
    card = dashboard.show()
    expect(card.text("Loading…")).to_be_visible()

    # This is how Home Assistant answers while it starts, until it has set up Feedwatch.
    wire.on_subscribe = lambda message: wire.send(message | {"type": "feedwatch/not_yet"})
    for message in held:
        wire.on_subscribe(message)
    expect(card.text(NOT_RUNNING)).to_be_visible()
    expect(card.text("Loading…")).to_be_hidden()

    wire.on_subscribe = lambda message: wire.send(message | {"count": 0})
    expect(card.text("This could not be loaded.")).to_be_visible()

    wire.on_subscribe = wire.send
    expect(card.titles).to_have_text(["Ferry starts"])
    expect(card.text("This could not be loaded.")).to_have_count(0)


def test_the_card_catches_up_after_a_lost_connection(home, publisher, dashboard, wire, page):
    publisher.add("Harbour", story("Tides", 1, audio=publisher.audio()), story("Fog lifts", 2))
    card = dashboard.show()
    audio = card.play("Tides")
    expect(card.text("1 unread")).to_be_visible()
    replaced = card.element.element_handle()

    wire.cut()
    expect(card.text(OFFLINE)).to_be_visible()
    card.open("Fog lifts")
    publisher.add("Hills", story("Path reopens"))
    wire.mend()

    # The dashboard makes its cards anew once it is connected again.
    replaced.wait_for_element_state("hidden")
    expect(card.titles).to_have_text(["Path reopens", "Tides", "Fog lifts"])
    expect(card.text(OFFLINE)).to_have_count(0)
    expect(card.text("1 unread")).to_be_visible()
    unread = home.client.ask("feedwatch.get_items", unread_only=True)["items"]
    assert [item["title"] for item in unread] == ["Path reopens"]
    expect_playing(audio)
    assert len(wire.subscriptions) == 1

    page.get_by_role("link", name="Calendar").click()
    expect(page.get_by_role("button", name="Today")).to_be_visible()
    assert wire.subscriptions == set()


def test_the_card_survives_reloading_and_disabling_the_integration(home, publisher, dashboard):
    publisher.add("Harbour", story("Tides", 1, audio=publisher.audio()))
    (entry,) = home.client.command("config_entries/get", domain="feedwatch")
    card = dashboard.show()
    audio = card.play("Tides")

    home.client.command("config_entries/disable", entry_id=entry["entry_id"], disabled_by="user")
    expect(card.text(NOT_RUNNING)).to_be_visible()
    home.client.command("config_entries/disable", entry_id=entry["entry_id"], disabled_by=None)
    expect(card.text(NOT_RUNNING)).to_have_count(0)
    home.client.call("homeassistant.reload_config_entry", entry_id=entry["entry_id"])
    publisher.add("Hills", story("Path reopens"))

    expect(card.titles).to_have_text(["Path reopens", "Tides"])
    expect_playing(audio)


def test_cards_appear_and_marks_are_kept_when_feedwatch_starts_late(
    home, publisher, dashboard, page
):
    publisher.add("Harbour", story("Ferry starts", 1), story("Fog lifts", 2), story("Pier", 3))
    (entry,) = home.client.command("config_entries/get", domain="feedwatch")
    card = dashboard.show()
    card.open("Fog lifts")
    expect(card.text("2 unread")).to_be_visible()

    # Disabled, Feedwatch is as absent from the next start as from the first seconds of any.
    home.client.command("config_entries/disable", entry_id=entry["entry_id"], disabled_by="user")
    home.stop()
    expect(card.text(OFFLINE)).to_be_visible()
    card.open("Pier")
    home.start()
    tablet = page.context.new_page()
    tablet.goto(f"/{DASHBOARD}/0")
    expect(tablet.locator("hui-error-card")).to_be_visible()
    home.client.command("config_entries/disable", entry_id=entry["entry_id"], disabled_by=None)

    expect(Dashboard(home, tablet).card().unread_titles).to_have_text(["Ferry starts"])
    expect(card.unread_titles).to_have_text(["Ferry starts"])
    expect(card.text("About Fog lifts.")).to_be_visible()
    expect(card.text(OFFLINE)).to_have_count(0)
