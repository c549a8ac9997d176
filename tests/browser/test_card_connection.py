"""The card through slow loads, lost connections, reloads and restarts."""

from playwright.sync_api import expect

from .dashboard import DASHBOARD, expect_playing
from .publisher import story

RESOURCE = "/feedwatch/card/feedwatch-card.js"
NOT_RUNNING = "Feedwatch is not running."
OFFLINE = "Not connected to Home Assistant."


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
        await Promise.all(["card", "editor"].map((name) => import(`/feedwatch/card/${name}.js`)));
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
    expect(card.text("Could not load the feeds:")).to_contain_text("count")

    wire.on_subscribe = wire.send
    expect(card.titles).to_have_text(["Ferry starts"])
    expect(card.text("Could not load the feeds:")).to_have_count(0)


def test_the_card_catches_up_after_a_lost_connection(publisher, dashboard, wire, page):
    publisher.add("Harbour", story("Tides", 1, audio=publisher.audio()))
    card = dashboard.show()
    audio = card.play("Tides")
    replaced = card.element.element_handle()

    wire.cut()
    expect(card.text(OFFLINE)).to_be_visible()
    publisher.add("Hills", story("Path reopens"))
    wire.mend()

    # The dashboard makes its cards anew once it is connected again.
    replaced.wait_for_element_state("hidden")
    expect(card.titles).to_have_text(["Path reopens", "Tides"])
    expect(card.text(OFFLINE)).to_have_count(0)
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


def test_the_card_and_the_read_marks_survive_a_restart(home, publisher, dashboard):
    publisher.add("Harbour", story("Ferry starts", 1), story("Fog lifts", 2))
    card = dashboard.show()
    card.open("Fog lifts")
    expect(card.text("1 unread")).to_be_visible()

    home.stop()
    expect(card.text(OFFLINE)).to_be_visible()
    home.start()
    publisher.add("Hills", story("Path reopens"))

    expect(card.titles).to_have_text(["Path reopens", "Ferry starts", "Fog lifts"])
    expect(card.unread_titles).to_have_text(["Path reopens", "Ferry starts"])
    expect(card.text("About Fog lifts.")).to_be_visible()
    expect(card.text(OFFLINE)).to_have_count(0)
