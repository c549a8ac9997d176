"""Trying an automation on an item that is kept."""

import pytest
from homeassistant.components.automation import EVENT_AUTOMATION_TRIGGERED
from homeassistant.components.trace.util import async_list_traces
from homeassistant.core import callback
from homeassistant.exceptions import Unauthorized

from ..inbox.test_triggers import NEW_ITEM, record, slow
from .test_actions import items, refused

SLOW = {"automation": "automation.slow"}
SAID = record("trigger.item.title ~ ' ' ~ trigger.replay")


async def test_it_runs_that_automation_alone_and_changes_nothing(home, news, clock):
    await home.add(news)
    await home.automate(slow(first=SAID), slow(id="other", alias="Other"))
    assert (await home.call("replay", **SLOW))["item"]["title"] == "Old 2"
    await home.call("replay", **SLOW)
    await clock.wait(10)
    assert (home.recorded, home.titles) == (["Old 2 True"] * 2, [])
    assert (home.state("sensor.news_total_items"), await items(home, unread_only=True)) == ("0", [])
    assert (home.state("event.news_item"), home.rows("announcements")) == ("unknown", 0)
    news.publish("Fresh")
    await home.poll()
    assert "Fresh False" in home.recorded


async def test_it_takes_what_a_trigger_would_or_the_given_key(home, news, internet, clock):
    await home.add(news)
    other = await home.add(internet.site("Other", "Other 1", "Other 2"))
    await home.automate(slow(NEW_ITEM | {"options": {"include": "1"}}, seconds=0))
    key = (await home.call("get_items", search="Old 1"))["items"][0]["key"]
    await home.call("replay", **SLOW, device_id=other)
    await home.call("replay", **SLOW, key=f" {key} ")
    assert home.recorded == ["Other 1", "Old 1"]


async def test_conditions_hold(home, news):
    await home.add(news)
    await home.automate(slow(conditions="{{ not trigger.replay }}"))
    await home.call("replay", **SLOW)
    assert home.recorded == []


@pytest.mark.parametrize(
    ("kind", "template"),
    [
        ("new_batch", "trigger.batch['items'][0].title"),
        ("item_updated", "trigger.previous.title"),
        ("item_ended", "trigger.item.title"),
    ],
)
async def test_each_kind_of_trigger(home, news, kind, template):
    await home.add(news, alerts=True)
    await home.automate(slow({"trigger": f"feedwatch.{kind}"}, first=record(template)))
    await home.call("replay", **SLOW)
    assert home.recorded == ["Old 2"]


async def test_a_refusal_says_why(home, news, internet):
    plain = {"trigger": "event", "event_type": "bell"}
    picky = NEW_ITEM | {"options": {"include": "storm"}}
    await home.automate(slow(picky), slow(plain, id="plain", alias="Plain"))
    assert await refused(home, "replay", **SLOW) == "replay_no_feed"
    await home.add(internet.site("Empty"))
    assert await refused(home, "replay", **SLOW) == "replay_no_item"
    await home.add(news)
    assert await refused(home, "replay", **SLOW) == "replay_filtered"
    assert await refused(home, "replay", **SLOW, key="nosuchkey") == "no_such_item"
    assert await refused(home, "replay", automation="automation.plain") == "no_feedwatch_trigger"
    assert await refused(home, "replay", automation="sensor.news_unread") == "no_such_automation"
    await home.call("automation.turn_off", entity_id="automation.slow")
    assert await refused(home, "replay", **SLOW) == "automation_off"
    with pytest.raises(Unauthorized):
        await home.call("replay", await home.user(admin=False), **SLOW)


async def test_a_run_is_described_by_its_feed_and_headline(home, news):
    sources = []
    home.hass.bus.async_listen(
        EVENT_AUTOMATION_TRIGGERED, callback(lambda event: sources.append(event.data["source"]))
    )
    await home.automate(slow(seconds=0))
    await home.add(news, existing_items="newest")
    assert sources == ["News: Old 2"]


@pytest.mark.parametrize(
    ("automation", "outcome"),
    [
        ({}, "ran"),
        ({"conditions": "{{ false }}"}, "condition_false"),
        ({"actions": [{"condition": "template", "value_template": "{{ 0 }}"}]}, "condition_false"),
        ({"actions": {"action": "no.such_action"}}, "failed"),
        ({"actions": {"stop": "No speaker", "error": True}}, "failed"),
        ({"actions": {"stop": "Enough"}}, "ran"),
        ({"actions": {"delay": 60}}, "running"),
    ],
)
async def test_the_response_says_how_the_run_went(home, news, automation, outcome):
    await home.add(news)
    await home.automate(slow(seconds=0) | automation)
    response = await home.call("replay", automation="automation.slow")
    (trace,) = await async_list_traces(home.hass, "automation", "automation.slow")
    assert response["outcome"] == outcome
    assert response["trace"] == f"/config/automation/trace/slow?run_id={trace['run_id']}"


async def test_a_busy_automation_has_no_trace_yet(home, news):
    await home.add(news)
    await home.automate(slow(seconds=60))
    await home.call("replay", automation="automation.slow")
    response = await home.call("replay", automation="automation.slow")
    assert (response["outcome"], response["trace"]) == ("waiting", None)


async def test_an_automation_with_no_id_has_an_outcome_too(home, news):
    await home.add(news)
    automation = slow(conditions="{{ false }}")
    del automation["id"]
    await home.automate(automation)
    response = await home.call("replay", automation="automation.slow")
    assert (response["outcome"], response["trace"]) == ("condition_false", None)


async def test_a_topic_as_the_target_narrows_the_choice(home, news):
    await home.add(news)
    topic = await home.call("add_topic", name="First", include=["Old 1"])
    await home.automate(slow(seconds=0))
    await home.call("replay", automation="automation.slow", **topic)
    assert home.recorded == ["Old 1"]
