"""What the card is served and sent."""

import pytest
from homeassistant.helpers import label_registry as lr


@pytest.fixture
async def subscribe(home, connect):
    """Subscribe as an ordinary user. Returns a function that gives the next message."""

    async def start(**request):
        client = await connect(admin=False)
        socket = await client.ws_connect("/api/websocket")
        await socket.send_json({"type": "auth", "access_token": client.token})
        await socket.send_json({"id": 1, "type": "feedwatch/subscribe", **request})
        *_, result = [await socket.receive_json() for _ in range(3)]
        assert result["success"]

        async def receive():
            await home.clock.wait(1)
            return (await home.clock.finish(socket.receive_json(timeout=5)))["event"]

        return receive

    return start


def shown(message):
    return [(item["title"], item["read"]) for item in message["items"]]


async def test_follows_items_and_read_marks_through_a_reload(home, news, subscribe):
    await home.add(news)
    receive = await subscribe(count=2)
    assert shown(await receive()) == [("Old 2", True), ("Old 1", True)]
    news.publish("Fresh")
    await home.poll()
    message = await receive()
    assert (shown(message), message["unread"]) == ([("Fresh", False), ("Old 2", True)], 1)

    await home.hass.config_entries.async_unload(home.entry.entry_id)
    assert await receive() == {"loaded": False}
    await home.hass.config_entries.async_setup(home.entry.entry_id)
    assert await receive() == message
    await home.call("mark_read")
    assert (await receive())["unread"] == 0
    await home.call("refresh")


async def test_a_label_that_is_put_on_later(home, news, subscribe):
    device_id = await home.add(news, existing_items="newest")
    label = lr.async_get(home.hass).async_create("Wall").label_id
    receive = await subscribe(target={"label_id": label}, unread_only=True)
    assert (await receive())["feed_count"] == 0
    home.devices.async_update_device(device_id, labels={label})
    assert shown(await receive()) == [("Old 2", False)]


async def test_the_schedule_holds_no_address(home, news, subscribe):
    device_id = await home.add(news)
    news.answer(404)
    await home.poll()
    assert (await (await subscribe(view="schedule"))())["feeds"] == [
        {
            "device_id": device_id,
            "name": "News",
            "last_poll_at": "2027-03-26T11:00:00+00:00",
            "next_due_at": "2027-03-26T12:00:00+00:00",
            "backlog": 0,
            "error": "The server has nothing at this address (HTTP 404)",
        }
    ]


async def test_the_card_is_served_and_loaded_with_no_resource_step(home, connect):
    client = await connect()
    (url,) = home.hass.data["frontend_extra_module_url"].urls
    for address in (url, "/feedwatch/card/feedwatch-card.js"):
        response = await client.get(address)
        assert (response.status, "feedwatch-card" in await response.text()) == (200, True)
