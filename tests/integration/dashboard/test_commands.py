"""Playing, the automations to try, the outbox, and who may use them."""

import pytest
from homeassistant.components.media_player import MEDIA_PLAYER_PLAY_MEDIA_SCHEMA
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import config_validation as cv

EPISODE = (
    "<enclosure url='https://me:secret@example.org/a%2Fb.mp3?v=1' type='audio/mpeg'/>"
    "<enclosure url='https://example.org/cover.png' type='image/png'/>"
)


@pytest.fixture
async def episode(home, internet):
    site = internet.site("Podcast")
    site.publish("Tides", more=EPISODE)
    device_id = await home.add(site)
    return {"device_id": device_id, "key": (await home.call("get_items"))["items"][0]["key"]}


async def is_played(home):
    return (await home.call("get_items"))["items"][0]["played"]


def add_speaker(home, play):
    schema = cv.make_entity_service_schema(MEDIA_PLAYER_PLAY_MEDIA_SCHEMA)
    home.register("media_player.play_media", play, schema=schema)
    home.hass.states.async_set("media_player.kitchen", "idle")


async def test_a_speaker_gets_the_title_and_cover_and_no_login(home, episode, open_socket):
    add_speaker(home, home.calls.append)
    socket = await open_socket()
    assert await socket.ask("play", entity_id="media_player.kitchen", **episode) is None
    (call,) = home.calls
    assert call.data == {
        "entity_id": ["media_player.kitchen"],
        "media_content_id": "https://example.org/a%2Fb.mp3?v=1",
        "media_content_type": "music",
        "extra": {"title": "Tides", "thumb": "https://example.org/cover.png"},
    }
    assert not (await home.hass.auth.async_get_user(call.context.user_id)).is_admin
    assert await is_played(home)


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({}, "home_assistant_error"),
        ({"entity_id": "media_player.attic"}, "target_unavailable"),
        ({"entity_id": "light.kitchen"}, "invalid_format"),
        ({"key": "other"}, "no_such_item"),
    ],
)
async def test_what_did_not_play_is_not_marked(home, episode, open_socket, fields, error):
    def fail(_call):
        raise HomeAssistantError("The speaker does not answer")

    add_speaker(home, fail)
    request = episode | {"entity_id": "media_player.kitchen"} | fields
    assert await (await open_socket()).ask("play", **request) == error
    assert not await is_played(home)


@pytest.mark.parametrize(
    ("command", "fields"),
    [("subscribe", {"view": "outbox"}), ("add_feed", {"settings": {}}), ("automations", {})],
)
async def test_for_administrators_only(open_socket, command, fields):
    assert await (await open_socket()).ask(command, **fields) == "unauthorized"


async def test_the_automations_are_those_that_can_be_tried(home, open_socket):
    ours, other = {"trigger": "feedwatch.new_item"}, {"trigger": "event", "event_type": "other"}
    await home.automate(
        *(
            {"id": name, "alias": name, "triggers": [trigger], "actions": []}
            for name, trigger in (("ours", ours), ("off", ours), ("other", other))
        )
    )
    await home.call("automation.turn_off", entity_id="automation.off")
    assert await (await open_socket(admin=True)).ask("automations") == ["automation.ours"]


async def test_the_outbox_is_paged_and_followed(home, subscribe):
    for minutes in (3, 1, 2):
        await home.call(
            "schedule_delivery",
            action="test.record",
            name=f"In  {minutes}",
            data={"message": "Hello"},
            delay=60 * minutes,
        )
    receive = await subscribe(admin=True, view="outbox", count=1, skip={"waiting": 1})

    def listed(message):
        return [(row["name"], row["status"]) for row in message["rows"]]

    assert listed(await receive()) == [("In 2", "waiting")]
    await home.clock.wait(60)
    message = await receive()
    assert listed(message) == [("In 3", "waiting"), ("In 1", "sent")]
    assert message["counts"] == {"waiting": 2, "sent": 1, "failed": 0}


async def test_a_delivery_names_its_destination_in_words(home, subscribe):
    home.hass.states.async_set("notify.kims_phone", "unknown", {"friendly_name": "Kim's Phone"})
    home.register("notify.family_mail", home.calls.append)
    await home.call("schedule_delivery", action="notify.family_mail", delay=60)
    for minutes, entity_id in enumerate(("notify.kims_phone", "notify.gone"), 2):
        target = {"entity_id": entity_id}
        await home.call(
            "schedule_delivery", action="test.record", target=target, delay=60 * minutes
        )

    rows = (await (await subscribe(admin=True, view="outbox"))())["rows"]

    assert [row["destination"] for row in rows] == ["Family mail", "Kim's Phone", "Test: record"]
