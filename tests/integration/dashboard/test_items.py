"""The items that the card and the page are sent."""

import pytest
from homeassistant.helpers import label_registry as lr


def shown(message):
    return [(item["title"], item["read"]) for item in message["rows"]]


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
    assert (await receive())["rows"] == message["rows"]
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


def titles(message):
    return [item["title"] for item in message["rows"]]


async def test_only_what_changed_is_sent(home, news, subscribe):
    await home.add(news)
    receive = await subscribe(count=2)
    second, first = (await receive())["order"]

    await home.poll()
    await home.call("mark_saved", keys=[first.split()[1]])
    message = await receive()
    assert (message["changed"], "order" in message) == ({first: {"saved": True}}, False)

    news.publish("Fresh")
    await home.poll()
    message = await receive()
    ((fresh, row),) = message["changed"].items()
    assert (message["order"], row["title"]) == ([fresh, second], "Fresh")


async def test_pages_follow_one_another_whatever_arrives(home, news, subscribe):
    news.publish("Old 3", "Old 4", age=600)
    await home.add(news)
    first = await (await subscribe(count=2))()
    news.publish("Fresh")
    await home.poll()
    second = await (await subscribe(count=2, after=first["next"]))()
    assert titles(first) + titles(second) == ["Old 2", "Old 1", "Old 4", "Old 3"]
    assert second["next"] is None


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ({"max_per_feed": 1, "count": 2}, ["Busy 29", "Quiet 1"]),
        ({"max_per_feed": 2}, ["Busy 29", "Busy 28", "Quiet 1", "Busy 29"]),
        (
            {"max_per_feed": 2, "skip_duplicates": True},
            ["Busy 29", "Busy 28", "Quiet 1", "Quiet 0"],
        ),
        ({"search": "29", "skip_duplicates": True}, ["Busy 29"]),
        ({"saved_only": True}, []),
    ],
)
async def test_choices(home, internet, subscribe, request_, expected):
    quiet = internet.site("Quiet")
    quiet.publish("Quiet 0", "Busy 29", "Quiet 1", age=600)
    await home.add(internet.site("Busy", *(f"Busy {n}" for n in range(30))))
    await home.add(quiet)
    assert titles(await (await subscribe(**request_))()) == expected


async def test_an_item_that_leaves_its_feed_is_no_longer_active(home, news, subscribe):
    await home.add(news)
    receive = await subscribe(active_only=True)
    assert titles(await receive()) == ["Old 2", "Old 1"]
    del news.items["Old 2"]
    news.publish()
    await home.poll()
    assert titles(await receive()) == ["Old 1"]


@pytest.mark.parametrize(
    "request_",
    [{"after": "x"}, {"after": "nan_0_0_0"}, {"after": f"0_0_{2**63}_0"}, {"max_per_feed": 0}],
)
async def test_a_bad_request_is_refused(home, open_socket, request_):
    assert await (await open_socket()).ask("subscribe", **request_) == "invalid_format"


async def test_mark_all_read_takes_only_what_was_there(home, news, subscribe, open_socket):
    await home.add(news, existing_items="all")
    socket = await open_socket()
    looked = await (await subscribe())()
    news.publish("Fresh")
    await home.poll()

    await socket.ask("mark_all_read", through=looked["newest_id"])

    assert titles(await socket.look(unread_only=True)) == ["Fresh"]


async def test_undoing_mark_all_read_leaves_what_was_read_before(home, news, open_socket):
    await home.add(news, existing_items="newest")
    socket = await open_socket()
    ids = await socket.ask("mark_all_read", through=(await socket.look())["newest_id"])

    await socket.ask("mark_unread", ids=ids)

    assert shown(await socket.look()) == [("Old 2", False), ("Old 1", True)]


async def test_the_oldest_come_first_and_one_item_is_followed_by_its_key(home, news, subscribe):
    await home.add(news)
    first = await (await subscribe(count=1, oldest_first=True))()
    second = await (await subscribe(oldest_first=True, after=first["next"]))()
    assert titles(first) + titles(second) == ["Old 1", "Old 2"]
    assert titles(await (await subscribe(keys=[first["rows"][0]["key"]]))()) == ["Old 1"]
