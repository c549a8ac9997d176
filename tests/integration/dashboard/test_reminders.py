"""The commands of "Remind me later", for a user who is no administrator."""

import pytest

from ..household import Phone, set_up


@pytest.fixture
async def kim(home, internet, news, open_socket):
    """Kim's connection, with Kim's `phone` and an `item`."""
    await set_up(home, "mobile_app")
    socket = await open_socket()
    socket.phone = await Phone.register(home, internet, socket.client, "Kim")
    device_id = await home.add(news)
    socket.item = {"device_id": device_id, "key": (await home.call("get_items"))["items"][0]["key"]}
    return socket


async def test_a_reminder_is_set_moved_and_sent_once(home, kim, open_socket, subscribe):
    (phone,) = await kim.ask("recipients")
    assert (phone["name"], phone["action"]) == ("Kim", "notify.send_message")
    await kim.ask("reminder/set", recipient=phone["value"], at="19:00", **kim.item)
    moved = await kim.ask("reminder/set", recipient=phone["value"], delay="00:01:00", **kim.item)

    assert await kim.ask("reminder/get", **kim.item) == moved
    assert await (await open_socket(admin=True)).ask("reminder/get", **kim.item) is None
    (row,) = (await (await subscribe(admin=True, view="outbox"))())["rows"]
    assert (row["name"], row["reminder"], row["data"]) == ("Reminder", True, {})
    assert "Old 2" not in str(row)

    await home.clock.wait(60)
    assert [message.splitlines()[0] for message in kim.phone.messages] == ["Old 2"]
    assert await kim.ask("reminder/get", **kim.item) is None


async def test_a_reminder_is_undone_and_goes_to_nobody_else(home, kim, open_socket):
    (phone,) = await kim.ask("recipients")
    setting = {"recipient": phone["value"], "delay": "00:01:00"} | kim.item
    other = await open_socket()
    assert await other.ask("recipients") == []
    assert await other.ask("reminder/set", **setting) == "unknown_recipient"
    assert await kim.ask("reminder/set", **setting | {"key": "gone"}) == "no_such_item"

    await kim.ask("reminder/set", **setting)
    assert await kim.ask("reminder/cancel", **kim.item) is None

    await home.clock.wait(60)
    assert kim.phone.messages == []
