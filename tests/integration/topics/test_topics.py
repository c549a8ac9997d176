"""What a topic holds, as items, feeds and its own settings change."""

import sqlite3
from contextlib import closing

import pytest
from homeassistant.helpers import label_registry as lr

from custom_components.feedwatch.diagnostics import (
    async_get_config_entry_diagnostics,
    async_get_device_diagnostics,
)

from ..actions.test_actions import items, refused
from ..household import Speaker, add_entity, played, publish_episode, withdraw
from ..library.test_marks import mark
from .conftest import add_topic, sensors

TRAMS = ["Tram strike", "Tram stop", "Old tram"]


async def test_it_holds_the_old_items_and_announces_none(home, town):
    announced = list(home.titles)
    trams = await add_topic(home, "Trams", include=["tram"])
    for _ in range(2):
        assert await items(home, device_id=trams) == TRAMS
        assert await items(home, entity_id="sensor.trams_latest", unread_only=True) == TRAMS[:2]
        assert sensors(home) == ("2", "Tram strike")
        await home.restart()
    assert [entry["title"] for entry in home.attributes("sensor.trams_latest")["entries"]] == TRAMS
    assert home.titles == announced
    (newest,) = (await home.call("get_items", device_id=trams, limit=1))["items"]
    assert (newest["device_id"], newest["feed_name"]) == (town.radio_id, "Radio")


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, ["Café", "Tram strike", "Bus lane", "Tram stop", "Old ferry", "Old tram"]),
        ({"include": ["bus", "tram st*"], "exclude": "strike"}, ["Bus lane", "Tram stop"]),
        ({"include": ["ra"]}, []),
        ({"include": ["CAFÉ"]}, ["Café"]),
        (
            {"rules": [{"field": "title", "test": "matches", "value": "^Old"}]},
            ["Old ferry", "Old tram"],
        ),
        ({"search": "cafe"}, ["Café"]),
        ({"search": "ram st"}, TRAMS[:2]),
        ({"search": '"ram st" radio'}, ["Tram strike"]),
        ({"search": '"stop tram"'}, []),
        ({"search": "paper"}, ["Bus lane", "Tram stop", "Old tram"]),
    ],
)
async def test_words_rules_and_a_search(home, town, settings, expected):
    topic = await add_topic(home, "Mine", **settings)
    assert await items(home, device_id=topic) == expected
    new = [title for title in expected if not title.startswith("Old")]
    assert sensors(home, "mine") == (str(len(new)), expected[0] if expected else "unknown")
    if "search" in settings:
        assert await items(home, **settings) == expected


async def test_new_and_edited_items(home, town, trams):
    town.paper.publish("Night tram", guid="night")
    town.paper.publish("Depot", guid="depot")
    await home.poll()
    assert sensors(home) == ("3", "Night tram")
    for title, shown in (("Late tram", ("3", "Late tram")), ("Late bus", ("2", "Tram strike"))):
        town.paper.publish(title, guid="night")
        await home.poll()
        assert sensors(home) == shown
    assert await items(home, device_id=trams) == TRAMS
    assert home.rows("changed_items") == 0


async def test_the_latest_of_many_feeds(home, internet):
    await add_topic(home, "Trams", include=["tram"])
    for number in range(13):
        site = internet.site(f"Feed {number}")
        site.publish(f"Tram {number}", f"Bus {number}", age=number * 7 % 13 * 100)
        site.publish(f"Early tram {number}", age=number * 150 + 50)
        await home.add(site)
    shown = [entry["title"] for entry in home.attributes("sensor.trams_latest")["entries"]]
    assert shown == await items(home, search="tram", limit=10)


async def test_a_saved_item_stays_in_it_as_saved(home, town, trams):
    town.paper.publish("Night tram", guid="night")
    await home.poll()
    await mark(home, "saved", None, "Night tram")
    withdraw(town.paper, "Night tram")
    town.paper.publish("Night bus", guid="night")
    await home.poll()
    assert await items(home, device_id=trams) == ["Night tram", *TRAMS]
    await mark(home, "saved", None, "Night tram", saved=False)
    assert await items(home, device_id=trams) == TRAMS


async def test_what_a_feed_hides_is_left_out_until_it_is_shown(home, town):
    await home.call("update_feed", device_id=town.radio_id, exclude=["strike"])
    trams = await add_topic(home, "Trams", include=["tram"])
    assert sensors(home) == ("1", "Tram stop")
    await home.call("update_feed", device_id=town.radio_id, exclude=[])
    assert (await items(home, device_id=trams), sensors(home)) == (TRAMS, ("2", "Tram strike"))


async def test_a_rule_on_active_follows_the_feed(home, town):
    rules = [{"field": "active", "test": "is", "value": "true"}]
    trams = await add_topic(home, "Trams", include=["tram"], rules=rules)
    assert await items(home, device_id=trams) == TRAMS
    withdraw(town.radio, "Tram strike")
    await home.poll()
    assert (await items(home, device_id=trams), sensors(home)) == (TRAMS[1:], ("1", "Tram stop"))


async def test_a_rule_on_distance_follows_the_home(home, town):
    point = "<point xmlns='http://www.georss.org/georss'>50 7</point>"
    town.paper.publish("Quake", more=point)
    await home.poll()
    await add_topic(home, "Near", rules=[{"field": "distance_km", "test": "below", "value": 50}])
    assert sensors(home, "near") == ("0", "unknown")
    await home.clock.finish(home.hass.config.async_update(latitude=50.1, longitude=7))
    assert sensors(home, "near") == ("1", "Quake")


async def test_it_follows_labels_and_later_feeds(home, internet, town, trams):
    label = home.label("Local", town.paper_id)
    local = await add_topic(home, "Local", labels=[label], include=["tram"])
    assert await items(home, device_id=local) == TRAMS[1:]
    blog = internet.site("Blog")
    await home.import_sites(blog)
    await home.poll()
    blog.publish("Tram photos")
    home.devices.async_update_device(town.radio_id, labels={label})
    await home.poll()
    assert (sensors(home), sensors(home, "local")) == (("3", "Tram photos"), ("2", "Tram strike"))
    lr.async_get(home.hass).async_delete(label)
    await home.clock.settle()
    assert (await items(home, device_id=local), sensors(home, "local")) == ([], ("0", "unknown"))


async def test_with_its_only_feed_deleted_it_holds_nothing(home, town):
    topic = await add_topic(home, "Mine", feeds=[town.paper_id])
    await home.call("remove_feed", device_id=town.paper_id)
    assert sensors(home, "mine") == ("0", "unknown")
    await home.call("update_topic", device_id=topic, include=["tram"])
    await home.restart()
    await home.call("mark_read", device_id=topic)
    assert (await items(home, device_id=topic), home.state("sensor.radio_unread")) == ([], "2")
    await home.call("update_topic", device_id=topic, feeds=[])
    assert await items(home, device_id=topic) == ["Tram strike"]


async def test_changing_it_and_undoing_that(home, town, trams):
    announced = list(home.titles)
    await home.call("update_topic", device_id=trams, include=["bus"], name="Buses")
    assert (sensors(home), home.devices.async_get(trams).name) == (("1", "Bus lane"), "Buses")
    town.paper.publish("Night tram")
    await home.poll()
    await home.call("update_topic", device_id=trams, include=["tram"])
    assert await items(home, device_id=trams) == ["Night tram", *TRAMS]
    assert home.titles == [*announced, "Night tram"]
    home.devices.async_update_device(trams, name_by_user="Rails")
    await home.clock.settle()
    assert home.names == ["Paper", "Radio", "Rails"]


async def test_removing_it_touches_no_item(home, town, trams):
    before = await home.call("get_items")
    await home.call("remove_topic", entity_id="sensor.trams_unread")
    assert await home.call("get_items") == before
    assert home.devices.async_get(trams) is home.hass.states.get("sensor.trams_unread") is None
    assert home.rows("matches") == home.rows("selections") == 0
    assert await refused(home, "get_items", device_id=trams) == "no_such_feed"


async def test_a_crash_before_an_item_is_matched(home, town, trams):
    await home.stop()
    with closing(sqlite3.connect(home.file("db"))) as db, db:
        db.execute("DELETE FROM matches")
        db.execute("INSERT INTO changed_items (item) SELECT id FROM items")
    await home.start()
    assert (await items(home, device_id=trams), sensors(home)) == (TRAMS, ("2", "Tram strike"))


async def test_marks_go_to_its_items_alone(home, town, trams):
    ann, bob = await home.user(admin=False), await home.user(admin=False)
    await home.call("mark_read", user=ann, device_id=trams)
    assert await items(home, user=ann, unread_only=True) == ["Café", "Bus lane"]
    assert await items(home, user=bob, device_id=trams, unread_only=True) == TRAMS[:2]
    assert sensors(home) == ("0", "Tram strike")
    (cafe,) = (await home.call("get_items", limit=1))["items"]
    assert await refused(home, "mark_saved", device_id=trams, keys=cafe["key"]) == "no_such_item"
    assert await refused(home, "get_article", device_id=trams, key=cafe["key"]) == "no_such_item"


async def test_headlines_and_episodes(home, town, trams):
    speaker = await add_entity(home, "media_player", Speaker("Hall"))
    for title in ("Tram talk", "Tram tales", "Bus talk"):
        publish_episode(town.radio, title)
        await home.poll()
    told = (await home.call("get_headlines", device_id=trams))["headlines"]
    assert {item["title"] for item in told} == {"Tram talk", "Tram tales", *TRAMS}
    await home.call("play_episode", device_id=trams, speaker=speaker.entity_id)
    assert await played(home) == ["Tram tales"]
    await home.call("mark_played", device_id=trams)
    assert await played(home) == ["Tram tales", "Tram talk"]


async def test_several_targets_list_an_item_once(home, town, trams):
    strikes = await add_topic(home, "Strikes", include=["strike", "ferry"])
    assert await items(home, device_id=[trams, strikes]) == [*TRAMS[:2], "Old ferry", "Old tram"]
    with_feed = await items(home, device_id=[trams, town.paper_id])
    assert with_feed == ["Tram strike", "Bus lane", "Tram stop", "Old tram"]
    assert await items(home, label_id=home.label("Mine", trams)) == TRAMS


async def test_an_excluded_feed_is_left_out(home, town, trams, exclusions):
    assert await items(home, device_id=trams, exclude={"device_id": town.radio_id}) == TRAMS[1:]
    await home.call("update_topic", device_id=trams, exclude={"device_id": town.radio_id})
    assert await items(home, device_id=trams) == TRAMS


@pytest.mark.parametrize(
    ("action", "data"), [("remove_feed", {}), ("update_feed", {"paused": True})]
)
async def test_actions_on_feeds_refuse_it(home, town, trams, action, data):
    both = [town.paper_id, trams]
    for target in ({"device_id": both}, {"entity_id": "sensor.trams_latest"}):
        assert await refused(home, action, **target, **data) == "topic_is_no_feed"
    assert await refused(home, action, label_id=home.label("Mine", trams), **data) == "no_such_feed"
    listed = (await home.call("get_feeds", device_id=trams))["feeds"]
    assert [feed["settings"]["paused"] for feed in listed] == [False, False]


async def test_actions_on_topics_refuse_all_else(home, town, trams):
    for target in ({}, {"entity_id": "all"}, {"device_id": [town.paper_id, home.own_device]}):
        assert await refused(home, "remove_topic", **target) == "no_such_topic"
    both = [trams, await add_topic(home, "Other")]
    assert await refused(home, "update_topic", device_id=both, name="A") == "one_topic_only"
    assert await refused(home, "add_topic", name="Nested", feeds=[trams]) == "unknown_feed"
    assert home.names == ["Paper", "Radio", "Trams", "Other"]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"name": " "}, "name_required"),
        ({"feeds": "nothing"}, "unknown_feed"),
        ({"feeds": [None]}, "invalid_text"),
        ({"labels": ["nothing"]}, "unknown_label"),
        ({"search": "a" * 201}, "search_too_long"),
        ({"search": ["a"]}, "invalid_text"),
        ({"include": [{}]}, "invalid_words"),
        ({"rules": [{"field": "titel", "test": "is", "value": "a"}]}, "misspelt_rule_field"),
        ({"rules": [{"field": "title", "test": "matches", "value": "("}]}, "invalid_pattern"),
    ],
)
async def test_bad_settings_change_nothing(home, trams, settings, reason):
    assert await refused(home, "add_topic", **{"name": "New"} | settings) == reason
    assert await refused(home, "update_topic", device_id=trams, **settings) == reason
    assert (home.names[2:], await items(home, device_id=trams)) == (["Trams"], TRAMS)


async def test_a_slow_pattern_is_refused_and_later_lets_the_item_through(home, town):
    rules = [{"field": "title", "test": "matches", "value": "^(a|aa)+$"}]
    topic = await add_topic(home, "Slow", rules=rules)
    town.paper.publish(title := "a" * 60 + "!")
    await home.poll()
    assert await items(home, device_id=topic) == [title]
    assert await refused(home, "add_topic", name="Again", rules=rules) == "pattern_too_slow"


async def test_the_limit(home):
    for number in range(100):
        await add_topic(home, f"Topic {number}")
    assert await refused(home, "add_topic", name="More") == "too_many_topics"


async def test_diagnostics(home, town, trams):
    expected = {
        "name": "Trams",
        "settings": {"include": ["tram"]},
        "feeds": ["Paper", "Radio"],
        "unread": 2,
    }
    whole = await home.clock.finish(async_get_config_entry_diagnostics(home.hass, home.entry))
    assert (whole["topics"], len(whole["feeds"])) == ([expected], 2)
    device = home.devices.async_get(trams)
    assert await async_get_device_diagnostics(home.hass, home.entry, device) == expected
