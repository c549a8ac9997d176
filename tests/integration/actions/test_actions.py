"""The actions that manage feeds and read their items."""

import pytest
from homeassistant.exceptions import ServiceValidationError, Unauthorized
from homeassistant.helpers import label_registry as lr

HOUR = 3600


async def refused(home, action, /, **data):
    with pytest.raises(ServiceValidationError) as caught:
        await home.call(action, **data)
    assert " " in str(caught.value), "the message is not translated"
    return caught.value.translation_key


async def items(home, **data):
    return [one["title"] for one in (await home.call("get_items", **data))["items"]]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"url": None}, "invalid_url"),
        ({"url": ["a"]}, "invalid_url"),
        ({"name": "\ud83d"}, "invalid_text"),
        ({"name": ["a"]}, "invalid_text"),
        ({"fetches_per_day": 1441}, "invalid_fetches_per_day"),
        ({"fetches_per_day": True}, "invalid_fetches_per_day"),
        ({"fetches_per_day": "often"}, "invalid_fetches_per_day"),
        ({"max_items": 101}, "invalid_max_items"),
        ({"max_items": 10**400}, "invalid_max_items"),
        ({"existing_items": "some"}, "invalid_existing_items"),
        ({"include": {"a": 1}}, "invalid_words"),
        ({"exclude": ["a"] * 501}, "invalid_words"),
        ({"max_age_hours": "nan"}, "invalid_max_age_hours"),
        ({"quiet_start": "25:00", "quiet_end": "07:00"}, "invalid_quiet_hours"),
        ({"quiet_start": "07:00", "quiet_end": "07:00:00"}, "invalid_quiet_hours"),
        ({"identify_by": "date"}, "invalid_identify_by"),
        ({"headers": {"X-Key": "a\r\nX-Other: b"}}, "invalid_header"),
        ({"user_agent": "a\nb"}, "invalid_header"),
        ({"verify_ssl": "perhaps"}, "invalid_switch"),
    ],
)
async def test_bad_settings_are_refused_and_change_nothing(home, internet, news, settings, reason):
    device_id = await home.add(news)
    before = home.entry.as_dict()
    assert await refused(home, "add_feed", **{"url": internet.site().url} | settings) == reason
    if "existing_items" not in settings:
        assert await refused(home, "update_feed", device_id=device_id, **settings) == reason
    assert home.entry.as_dict() == before


async def test_access_settings_reach_the_server_at_every_poll(home, news):
    news.password = "Basic bWU6aHVzaA=="
    await home.add(news, username="me", password="hush", headers={"X-Key": 7}, user_agent="Mine/1")
    await home.restart()
    await home.poll()
    headers = news.requests[1].headers
    assert (headers["X-Key"], headers["User-Agent"]) == ("7", "Mine/1")
    assert home.state("binary_sensor.news_problem") == "off"


async def test_filters_and_the_age_limit(home, news):
    device_id = await home.add(news, exclude=["advert"], max_age_hours=2, max_items=2)
    news.publish("Stale", age=3 * HOUR)
    news.publish("Rain", "Sun", "An advert")
    await home.poll()
    assert home.titles == ["Rain", "Sun"]

    await home.call("update_feed", device_id=device_id, exclude=[], include="advert")
    assert (await items(home), await items(home, unread_only=True)) == (["An advert"], [])
    await home.poll()
    assert (await items(home), home.titles) == (["An advert"], ["Rain", "Sun"])


async def test_changing_identify_by_repeats_nothing(home, news):
    device_id = await home.add(news)
    await home.call("update_feed", device_id=device_id, identify_by="content")
    news.publish("Old 2", text="Evening bulletin")
    await home.poll()
    assert [item["summary"] for item in home.events["new_item"]] == ["Evening bulletin"]


async def test_updating_and_removing_need_a_target(home, internet, news):
    label = lr.async_get(home.hass).async_create("Daily").label_id
    for action in ("update_feed", "remove_feed"):
        assert await refused(home, action) == "target_required"
        assert await refused(home, action, entity_id="all") == "target_required"
        assert await refused(home, action, device_id="unknown") == "no_such_feed"
        assert await refused(home, action, label_id=label) == "no_such_feed"
    for site in (news, internet.site("Other")):
        home.devices.async_update_device(await home.add(site), labels={label})
    await home.add(internet.site("Unlabelled"))

    assert await refused(home, "update_feed", label_id=label, name="Same") == "one_feed_only"
    await home.call("update_feed", label_id=label, fetches_per_day=1)
    feed = (await home.call("get_feeds"))["feeds"][1]
    assert feed.pop("settings")["fetches_per_day"] == 1
    assert feed == {
        "device_id": home.entities.async_get("event.news_item").device_id,
        "name": "News",
        "url": news.url,
        "next_due_at": "2027-03-27T11:00:00+00:00",
        "last_poll_at": "2027-03-26T11:00:00+00:00",
        "error": None,
        "backlog": 0,
        "last_item_at": "2027-03-26T10:58:59+00:00",
        "items_per_week": 0.5,
    }
    await home.call("remove_feed", label_id=label)
    assert [one.title for one in home.entry.subentries.values()] == ["Unlabelled"]


async def test_only_administrators_manage(home, news):
    device_id = await home.add(news)
    user = await home.user(admin=False)
    guarded = {
        "add_feed": {"url": news.url},
        "update_feed": {"device_id": device_id},
        "remove_feed": {"device_id": device_id},
        "get_feeds": {},
        "add_topic": {"name": "Trams"},
        "update_topic": {"device_id": device_id},
        "remove_topic": {"device_id": device_id},
        "preview_page": {"url": news.url},
        "import_opml": {"opml": "<opml/>"},
        "export_opml": {},
        "schedule_delivery": {"action": "test.record"},
        "update_delivery": {"delivery_id": "a"},
        "cancel_delivery": {"delivery_id": "a"},
        "get_deliveries": {},
        "replay": {"automation": "automation.a"},
    }
    for_all = {name: {} for name in ("refresh", "get_items", "get_headlines")}
    for_all |= {f"mark_{name}": {"keys": []} for name in ("read", "saved", "played")}
    about_an_item = {
        "get_article": ("no_such_item", {"key": "a"}),
        "play_episode": ("no_such_episode", {"speaker": "media_player.a"}),
    }
    for action in home.hass.services.async_services_for_domain("feedwatch"):
        if action in guarded:
            with pytest.raises(Unauthorized):
                await home.call(action, user, **guarded.pop(action))
        elif action in for_all:
            await home.call(action, user, **for_all.pop(action))
        else:
            reason, data = about_an_item.pop(action)
            assert await refused(home, action, user=user, **data) == reason
    assert guarded == for_all == about_an_item == {}


async def test_actions_say_when_the_integration_is_not_loaded(home):
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    assert await refused(home, "get_items") == "not_loaded"


async def test_get_items(home, internet, news, clock):
    other = internet.site("Other")
    await home.add(news)
    device_id = await home.add(other)
    await clock.wait(600)
    other.publish("Train strike", text="All day", age=30)
    news.publish("Rain")
    await home.poll()

    assert await items(home) == ["Rain", "Train strike", "Old 2", "Old 1"]
    assert await items(home, limit=1) == ["Rain"]
    assert await items(home, search="DAY rain") == ["Train strike"]
    assert await items(home, since="2027-03-26 12:05") == ["Rain", "Train strike"]
    assert await items(home, since="2027-03-26T12:05Z") == []
    assert await refused(home, "get_items", since="yesterday") == "invalid_time"
    (item,) = (await home.call("get_items", device_id=device_id))["items"]
    event = next(one for one in home.events["new_item"] if one["key"] == item["key"])
    assert item == event | {"content": "", "read": False, "saved": False, "played": False}


async def test_read_marks_survive_a_restart(home, news):
    await home.add(news)
    news.publish("A", "B", "C")
    await home.poll()
    assert await items(home, unread_only=True) == ["C", "B", "A"]
    await home.call("mark_read", keys=[home.events["new_item"][1]["key"], "unknown"])
    await home.restart()
    assert await items(home, unread_only=True) == ["C", "A"]
    assert home.state("sensor.news_unread") == "2"
    await home.call("mark_read", keys=[])
    assert home.state("sensor.news_unread") == "2"
    await home.call("mark_read")
    await home.clock.wait(5)
    await home.cut_power()
    assert (await items(home, unread_only=True), home.state("sensor.news_unread")) == ([], "0")


async def test_entries_are_safe_for_cards_that_do_not_escape(home, news):
    news.publish(*map(str, range(12)), age=30)
    picture = "<enclosure url='https://example.org/a&quot;b&apos;.jpg' type='image/jpeg'/>"
    news.publish('1 < 2 > "0"', text="&lt;script&gt;", more=picture)
    await home.add(news)
    entries = home.attributes("sensor.news_latest")["entries"]
    assert len(entries) == 10
    assert entries[0] == {
        "title": "1 \u2039 2 \u203a \u201d0\u201d",
        "summary": "\u2039script\u203a",
        "link": "https://example.org/1lt2gt0",
        "image": "https://example.org/a%22b%27.jpg",
        "published": "2027-03-26T10:59:59+00:00",
    }
    assert set(entries[1]) == {"title", "link", "published"}
    assert (
        "entries" in home.hass.states.get("sensor.news_latest").state_info["unrecorded_attributes"]
    )


async def test_a_feeds_items_are_there_when_add_feed_returns(home, news):
    steps = [
        {"action": "feedwatch.add_feed", "data": {"url": news.url}},
        {"action": "feedwatch.get_items", "response_variable": "found"},
        {"action": "test.record", "data": {"message": "{{ found['items'] | count }}"}},
    ]
    await home.automate({"alias": "Add", "triggers": [], "actions": steps})
    await home.call("automation.trigger", entity_id="automation.add")
    assert home.recorded == [2]
