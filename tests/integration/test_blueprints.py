"""Each blueprint, installed from the options and run."""

import json

import pytest
from homeassistant.helpers import device_registry as dr
from homeassistant.setup import async_setup_component

from .polling.test_queue import set_options

HOUR = 3600


@pytest.fixture
async def use(home, news):
    await home.add(news)
    result = await set_options(home, install_blueprints=True)
    assert result["reason"] == "blueprints_installed"

    async def use(name, **inputs):
        await home.automate({"use_blueprint": {"path": f"feedwatch/{name}.yaml", "input": inputs}})
        assert [one.state for one in home.hass.states.async_all("automation")] == ["on"]

    return use


async def test_installing_again_spares_what_the_user_changed(home, use):
    folder = home.folder / "blueprints" / "automation" / "feedwatch"
    changed, deleted = folder / "repost.yaml", folder / "daily_digest.yaml"
    mine = changed.read_text() + "# mine\n"
    changed.write_text(mine)
    deleted.unlink()
    result = await set_options(home, install_blueprints=True)
    assert result["description_placeholders"] == {"count": "5", "kept": r"repost\.yaml"}
    assert (changed.read_text(), deleted.exists()) == (mine, True)


async def test_a_folder_that_cannot_be_made(home):
    folder = home.folder / "blueprints" / "automation"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "feedwatch").touch()
    result = await set_options(home, install_blueprints=True)
    assert result["errors"] == {"base": "blueprints_not_written"}


async def test_phone_notification(home, internet, news, use, connect):
    """Through the real integration of the phone app, to a push server of our own."""
    push = internet.site()
    push.answer(
        201,
        '{"rateLimits": {"successful": 1, "errors": 0, "maximum": 500,'
        ' "resetsAt": "2027-03-27T00:00:00Z"}}',
        "application/json",
    )
    assert await async_setup_component(home.hass, "mobile_app", {})
    names = ("app_id", "app_name", "app_version", "device_name", "manufacturer", "model", "os_name")
    registration = dict.fromkeys((*names, "device_id", "os_version"), "phone") | {
        "supports_encryption": False,
        "app_data": {"push_token": "token", "push_url": push.url},
    }
    await (await connect()).post("/api/mobile_app/registrations", json=registration)
    await home.clock.settle()
    (app,) = home.hass.config_entries.async_entries("mobile_app")
    (phone,) = dr.async_entries_for_config_entry(home.devices, app.entry_id)
    await use("phone_notification", phone=phone.id)

    news.publish(
        "command_dnd",
        "Sum {{ 6 * 7 }}",
        more="<enclosure url='https://example.org/a.png' type='image/png'/>",
    )
    await home.poll()
    order, headline = (json.loads(one.body) for one in push.requests)
    assert order["message"] == "“command_dnd”"
    assert (headline["title"], headline["message"]) == ("News", "Sum {{ 6 * 7 }}")
    assert headline["data"]["image"] == "https://example.org/a.png"
    assert headline["data"]["url"] == headline["data"]["clickAction"] == "https://example.org/Sum67"


async def test_daily_digest(home, news, use, clock):
    await use("daily_digest", notify_action="test.record", time="13:30:00")
    news.publish("Back-dated", age=90 * HOUR)
    news.publish("Fresh")
    await clock.wait(26 * HOUR)
    (digest,) = home.recorded
    assert digest.splitlines()[0] == "• Fresh (News) https://example.org/Fresh"
    assert "Back-dated" in digest


async def test_weather_alert(home, news, use, clock):
    home.register("tts.speak", home.calls.append)
    await use("weather_alert", tts="tts.voice", speaker="media_player.hall", severity="Severe")
    for title, severities in (
        ("Fog", ["Minor"]),
        ("Storm", ["Severe"]),
        ("Note", []),
        ("Flood", ["Extreme", "Extreme"]),
    ):
        fields = "".join(f"<cap:severity>{one}</cap:severity>" for one in severities)
        news.publish(title, text="Stay in", more=fields)
        await home.poll()
    await clock.wait(60)
    assert home.recorded == ["Storm. Stay in", "Flood. Stay in"]
    assert home.calls[0].data["media_player_entity_id"] == "media_player.hall"


async def test_play_podcast(home, news, use):
    home.register("media_player.play_media", home.calls.append)
    button = [{"trigger": "event", "event_type": "button"}]
    await use("play_podcast", speaker="media_player.hall", when=button)
    for episode in (None, 1, 2):
        if episode:
            file = f"<enclosure url='https://example.org/{episode}.mp3' type='audio/mpeg'/>"
            news.publish(f"Episode {episode}", more=file, age=5)
            news.publish(f"Notes {episode}")
        await home.poll()
        home.hass.bus.async_fire("button")
        await home.clock.settle()
    played = [call.data["media_content_id"] for call in home.calls]
    assert played == ["https://example.org/1.mp3", "https://example.org/2.mp3"]
    assert home.state("sensor.news_unread") == "2"


async def test_hold_until(home, news, use, clock):
    await use("hold_until", notify_action="test.record", hold_from="22:00:00")
    news.publish("By day")
    await home.poll()
    await home.restart(down=11 * HOUR)
    news.publish("First", "Second")
    await home.poll()
    await home.restart(down=7 * HOUR)
    assert len(home.recorded) == 1
    await clock.wait(HOUR)
    assert home.recorded == [
        f"{title} https://example.org/{title.replace(' ', '')}"
        for title in ("By day", "First", "Second")
    ]


async def test_repost(home, news, use, clock):
    home.register("mastodon.post", home.calls.append)
    feeds = {"entity_id": "event.news_item"}
    await use("repost", feeds=feeds, other_data={"visibility": "unlisted"})
    news.publish("It's {{ 1 }}", "B", "C")
    await home.poll()
    counts = []
    for _ in range(3):
        counts.append(len(home.calls))
        await clock.wait(1800)
    assert counts == [1, 2, 3]
    assert home.calls[0].data == {
        "visibility": "unlisted",
        "status": "It's {{ 1 }} https://example.org/Its1",
    }
