"""Phones as recipients, and the reminders that every user can set."""

import pytest
from homeassistant.const import MATCH_ALL
from homeassistant.core import callback

from custom_components.feedwatch.core.items.models import Item
from custom_components.feedwatch.core.news import Origin
from custom_components.feedwatch.notices.messages import RefusedError
from custom_components.feedwatch.outbox import reminders
from custom_components.feedwatch.outbox.recipients import recipients

from ..actions.test_actions import refused
from ..household import Phone, set_up
from .test_outbox import enable_calendar, listed, schedule

FEED = Origin("feed", "device", "News", "https://example.org/feed")
ITEM = Item(key="key", title="Hush headline", link="https://example.org/hush")


@pytest.fixture
async def phones(home, internet, connect):
    """Kim is no administrator, and Alex is one. Each has a phone."""
    await set_up(home, "mobile_app")
    phones = {}
    for name in ("Kim", "Alex"):
        client = await connect(admin=name == "Alex")
        phones[name] = phone = await Phone.register(home, internet, client, name)
        phone.user = home.hass.auth.async_validate_access_token(client.token).user
    return phones


async def remind(home, user, recipient, item=ITEM, seconds=60):
    at = home.clock.now.timestamp() + seconds
    setting = reminders.async_set_reminder(home.hass, user, FEED, item, recipient, at)
    return await home.clock.finish(setting)


async def test_each_phone_is_offered_once(home, phones):
    home.register("notify.family_mail", home.calls.append)
    offered = {
        name: [(to.name, to.action) for to in recipients(home.hass, phone.user)]
        for name, phone in phones.items()
    }
    assert offered["Kim"] == [("Kim", "notify.send_message")]
    assert offered["Alex"] == [
        ("Alex", "notify.send_message"),
        ("Kim", "notify.send_message"),
        ("Family mail", "notify.family_mail"),
        ("Persistent notification", "notify.persistent_notification"),
    ]


@pytest.mark.parametrize("action", ["notify.mobile_app_kim", "notify.notify"])
async def test_a_push_whose_failure_is_not_reported_is_only_handed_over(home, phones, action):
    await enable_calendar(home)
    phones["Kim"].server.answer(500, "{}", "application/json")
    await schedule(home, action=action)
    assert await listed(home, "handed_over") == [True]
    calendar = "calendar.feedwatch_outbox"
    found = await home.call("calendar.get_events", entity_id=calendar, duration={"days": 1})
    assert found[calendar]["events"][0]["description"].startswith("Handed over.")


async def test_nobody_else_sees_a_reminders_headline(home, phones, clock, caplog):
    await enable_calendar(home)
    kim, events = phones["Kim"], []
    home.hass.bus.async_listen(MATCH_ALL, callback(lambda event: events.append(event.as_dict())))
    kim.server.answer(500, "{}", "application/json")
    await remind(home, kim.user, "notify.mobile_app_kim")
    await clock.wait(70)
    (shown,) = (await home.call("get_deliveries"))["deliveries"]
    change = {"delivery_id": shown["delivery_id"], "target": phones["Alex"].target}
    assert await refused(home, "update_delivery", **change) == "reminder_is_private"
    kim.server.answer(201, "{}", "application/json")
    await home.call(
        "update_delivery", phones["Alex"].user, delivery_id=shown["delivery_id"], delay=0
    )
    assert kim.messages == ["Hush headline\nhttps://example.org/hush"] * 2
    assert (shown["name"], await listed(home)) == ("Reminder", ["sent"])
    assert "hush" not in f"{shown} {events} {caplog.text}".lower()


@pytest.mark.parametrize("recipient", ["notify.alex", "notify.notify", "test.record"])
async def test_a_user_reaches_only_their_own_phones(home, phones, recipient):
    with pytest.raises(RefusedError) as refusal:
        await remind(home, phones["Kim"].user, recipient)
    assert (refusal.value.reason, await listed(home)) == ("unknown_recipient", [])


async def test_each_user_has_one_reminder_of_an_item(home, phones, clock):
    kim, alex = phones["Kim"], phones["Alex"]
    await remind(home, kim.user, "notify.kim")
    await remind(home, alex.user, "notify.kim")
    moved = await remind(home, alex.user, "notify.alex", seconds=90)
    assert reminders.get_reminder(home.hass, alex.user, "feed", "key") == moved
    for _ in range(2):
        await clock.finish(reminders.async_cancel_reminder(home.hass, kim.user, "feed", "key"))
    await clock.wait(100)
    assert (len(kim.messages), len(alex.messages)) == (0, 1)
    assert reminders.get_reminder(home.hass, alex.user, "feed", "key") is None


async def test_a_read_only_user_is_reminded_and_gives_the_phone_no_order(home, phones, clock):
    kim = phones["Kim"]
    await home.hass.auth.async_update_user(kim.user, group_ids=["system-read-only"])
    await remind(home, kim.user, "notify.kim", Item(key="order", title="command_dnd"), seconds=0)
    assert kim.messages == ["“command_dnd”"]


async def test_a_former_administrator_no_longer_reaches_other_phones(home, phones, clock):
    await remind(home, phones["Alex"].user, "notify.kim")
    await home.hass.auth.async_update_user(phones["Alex"].user, group_ids=["system-users"])
    await clock.wait(70)
    assert (phones["Kim"].messages, await listed(home)) == ([], ["waiting"])


async def test_one_user_cannot_fill_the_outbox(home, phones, monkeypatch):
    monkeypatch.setattr(reminders, "MAX_REMINDERS", 1)
    await remind(home, phones["Kim"].user, "notify.kim")
    with pytest.raises(RefusedError) as refusal:
        await remind(home, phones["Kim"].user, "notify.kim", Item(key="other"))
    assert refusal.value.reason == "too_many_reminders"
