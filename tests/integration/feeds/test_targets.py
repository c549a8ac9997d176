"""Which feeds a target means."""

import pytest
from homeassistant.helpers import entity_registry as er

from ..actions.test_actions import items, refused
from ..inbox.test_triggers import NEW_ITEM, record


@pytest.fixture
async def both(home, internet, news):
    """The devices of News and Other, which have the label `daily`."""
    devices = [await home.add(news), await home.add(internet.site("Other", "Theirs"))]
    home.label("Daily", *devices)
    return devices


async def names(home, **target):
    return sorted(one["name"] for one in (await home.call("get_feeds", **target))["feeds"])


async def test_a_list_is_our_filter_and_a_mapping_is_the_targets(home, both, exclusions):
    await home.call("update_feed", label_id="daily", exclude=["sponsored"])
    await home.call("update_feed", label_id="daily", exclude={"device_id": both[0]}, max_items=3)
    stored = [
        (one.data["exclude"], one.data.get("max_items")) for one in home.entry.subentries.values()
    ]
    assert stored == [(["sponsored"], None), (["sponsored"], 3)]


async def test_a_feed_with_an_excluded_entity_is_not_removed(home, both, exclusions):
    await home.call("remove_feed", label_id="daily", exclude={"entity_id": "sensor.news_latest"})
    assert home.names == ["News"]


@pytest.mark.parametrize("target", [{"entity_id": "all"}, {"label_id": "daily"}, {}])
@pytest.mark.parametrize("by", ["device_id", "entity_id", "label_id"])
async def test_exclusions_hold(home, both, exclusions, target, by):
    hidden = {"labels": {home.label("Not")}, "hidden_by": er.RegistryEntryHider.USER}
    home.entities.async_update_entity("sensor.news_unread", **hidden)
    exclude = {by: {"device_id": both[0], "entity_id": "event.news_item", "label_id": "not"}[by]}
    assert await names(home, **target, exclude=exclude) == ["Other"]
    assert await items(home, **target, exclude=exclude) == ["Theirs"]


async def test_exclusions_hold_for_triggers(home, both, internet, news, exclusions):
    target = {"label_id": "daily", "exclude": {"entity_id": "sensor.news_latest"}}
    await home.automate({"triggers": NEW_ITEM | {"target": target}, "actions": record()})
    news.publish("Excluded")
    await home.poll()
    assert (home.titles, home.recorded) == (["Excluded"], [])


async def test_an_exclusion_alone_is_no_target_for_removing(home, both, exclusions):
    assert await refused(home, "remove_feed", exclude={"device_id": both[0]}) == "target_required"


@pytest.mark.parametrize("by", ["device_id", "entity_id"])
async def test_feedwatchs_own_device_means_all_feeds(home, both, news, by):
    target = {by: home.own_device if by == "device_id" else "sensor.feedwatch_new_items_today"}
    await home.automate({"triggers": NEW_ITEM | {"target": target}, "actions": record()})
    news.publish("Fresh")
    await home.clock.wait(10)
    await home.call("refresh", **target)
    await home.clock.wait(3)
    assert (home.recorded, await names(home, **target)) == (["Fresh"], ["News", "Other"])
    await home.call("mark_read", **target)
    assert await items(home, unread_only=True, **target) == []
    for action in ("update_feed", "remove_feed"):
        assert await refused(home, action, **target) == "no_such_feed"


async def test_a_label_on_feedwatchs_own_device_means_no_feed(home, both):
    assert await names(home, label_id=home.label("Hub", home.own_device)) == []
