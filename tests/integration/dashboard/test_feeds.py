"""The schedule, the table of feeds, and refreshing."""

import pytest
from homeassistant.helpers.device_registry import DeviceEntryDisabler

from .conftest import outcome

DAY = 86400


async def test_the_schedule_holds_no_address(home, news, subscribe):
    device_id = await home.add(news)
    news.answer(404)
    await home.poll()
    assert (await (await subscribe(view="schedule"))())["rows"] == [
        {
            "device_id": device_id,
            "name": "News",
            "last_poll_at": "2027-03-26T11:00:00+00:00",
            "next_due_at": "2027-03-26T12:00:00+00:00",
            "backlog": 0,
            "error": "The server has nothing at this address (HTTP 404)",
            "problem": {"reason": "not_found", "details": {}},
        }
    ]


async def row_of(subscribe, **request):
    (row,) = (await (await subscribe(view="feeds", **request))())["rows"]
    return row


async def test_only_an_administrator_sees_more_than_the_origin(home, internet, subscribe):
    site = internet.site("Private", "One", query="?key=secret")
    await home.add(site)
    assert (await row_of(subscribe, admin=True))["url"] == site.url
    assert (await row_of(subscribe))["url"] == "/".join(site.url.split("/")[:3])


async def test_a_poll_sends_what_changed_in_its_feed_alone(home, internet, news, subscribe):
    device_id = await home.add(news)
    other = await home.add(internet.site("Other", "One"))
    receive = await subscribe(view="feeds")
    assert (await receive())["order"] == [device_id, other]

    home.label("Wall", other)
    assert (await receive())["changed"] == {other: {"labels": {"wall": "Wall"}}}
    await home.clock.wait(60)
    news.publish("Fresh")
    await home.call("refresh", device_id=device_id)
    message = await receive()
    assert (list(message["changed"]), "order" in message) == ([device_id], False)
    assert message["changed"][device_id].keys() == {
        *("last_poll_at", "next_due_at", "unread", "last_item_at", "days")
    }

    await home.call("remove_feed", device_id=other)
    assert (await receive())["order"] == [device_id]


async def test_the_days_are_the_homes_and_move_on_at_midnight(home, internet, subscribe):
    site = internet.site("News")
    for hours in (11, 13, 14, 24 * 29, 24 * 30):
        site.publish(f"{hours} hours before noon", age=hours * 3600)
    await home.add(site, paused=True)
    await home.clock.wait(12 * 3600 - 20)
    receive = await subscribe(view="feeds")
    assert (await receive())["rows"][0]["days"] == [1, *[0] * 27, 2, 1]
    await home.clock.wait(20)
    assert (await receive())["rows"][0]["days"] == [*[0] * 27, 2, 1, 0]


@pytest.mark.parametrize(
    ("days_ago", "settings", "state"),
    [
        ([6, 6.1, 6.2], {}, "fine"),
        ([8, 8.1, 8.2], {}, "silent"),
        ([8, 8.1, 8.2], {"alerts": True}, "fine"),
        ([100, 130, 160], {}, "fine"),
        ([160, 190, 220], {}, "silent"),
        ([170], {}, "fine"),
        ([190], {}, "silent"),
        ([400, 1400], {}, "silent"),
        ([400, 700, 1000, 1300, 1600], {}, "fine"),
        ([900], {}, "silent"),
        ([900], {"paused": True}, "paused"),
        ([], {}, "empty"),
        ([], {"alerts": True}, "fine"),
    ],
)
async def test_silence_is_measured_by_what_is_usual(
    home, internet, subscribe, days_ago, settings, state
):
    site = internet.site("News")
    for days in days_ago:
        site.publish(f"{days} days ago", age=days * DAY)
    await home.add(site, **settings)
    assert (await row_of(subscribe))["state"] == state


async def test_a_feed_whose_device_is_disabled_is_off(home, news, subscribe):
    device_id = await home.add(news)
    home.devices.async_update_device(device_id, disabled_by=DeviceEntryDisabler.USER)
    assert (await row_of(subscribe))["state"] == "off"


async def test_a_refresh_tells_how_it_went(home, news, open_socket, subscribe):
    device_id, socket = await home.add(news), await open_socket()

    async def refresh(after):
        await home.clock.wait(after)
        return (await socket.ask("refresh", device_id=[device_id]))[device_id]

    news.publish("Fresh")
    assert await refresh(60) == {"result": "fine", "new_items": 1}
    assert await refresh(0) == {"result": "shared"}
    news.answer(404)
    assert await refresh(10) == {"result": "failed"}
    row = await row_of(subscribe)
    assert (row["state"], row["problem"]["reason"]) == ("failing", "not_found")
    news.answer(429, Retry_After="3600")
    assert await refresh(10) == {"result": "failed"}
    assert await refresh(10) == {"result": "held"}
    row = await row_of(subscribe)
    assert (row["state"], row["held_until"][:16]) == ("held", "2027-03-26T12:01")


async def test_a_read_only_user_cannot_refresh(home, news, open_socket):
    device_id, socket = await home.add(news), await open_socket()
    await socket.make_read_only()
    await home.clock.wait(60)
    asked = len(news.requests)

    assert await socket.ask("refresh", device_id=[device_id]) == "unauthorized"

    assert len(news.requests) == asked
    await socket.ask("subscribe", view="schedule")
    assert (await socket.event())["may_refresh"] is False


async def test_a_refresh_ends_with_its_feed_or_with_feedwatch(home, internet, news, open_socket):
    other, socket = internet.site("Other"), await open_socket()
    first, second = await home.add(news), await home.add(other)
    news.hangs = other.hangs = True
    await home.clock.wait(60)

    await socket.send("refresh", device_id=[first])
    await home.clock.wait(2)
    await home.call("remove_feed", device_id=first)
    assert outcome(await socket.receive()) == {}

    await socket.send("refresh", device_id=[second])
    await home.clock.wait(2)
    await home.set_disabled(True)
    assert outcome(await socket.receive()) == "not_loaded"
