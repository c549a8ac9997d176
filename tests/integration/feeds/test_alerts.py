"""Alerts that end."""

import re
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from ..actions.test_actions import items
from ..inbox.test_triggers import record, slow

SENSOR = "binary_sensor.weather_alert"
CAPTURED = Path(__file__).parents[4] / "shared" / "feeds" / "alert_nws_cap.atom"
KINDS = ("new_item", "item_updated", "item_ended")


def cap(**fields):
    return "".join(f"<cap:{name}>{value}</cap:{name}>" for name, value in fields.items())


@pytest.fixture
async def weather(home, internet):
    site = internet.site("Weather")
    site.device_id = await home.add(site, alerts=True)
    triggers = [{"trigger": f"feedwatch.{kind}", "id": kind} for kind in KINDS]
    said = record("trigger.id ~ ' ' ~ trigger.item.title")
    await home.automate(slow(triggers, seconds=0, first=said))
    return site


@pytest.fixture
async def storm(home, weather):
    """An active alert, which expires in two hours."""
    expires = (home.clock.now + timedelta(hours=2)).isoformat()
    weather.fields = {"identifier": "S1", "severity": "Moderate", "expires": expires}
    weather.publish("Storm", more=cap(**weather.fields))
    await home.poll()
    assert (home.recorded, home.state(SENSOR)) == (["new_item Storm"], "on")
    home.calls.clear()
    return weather


async def test_it_ends_once_when_it_leaves_the_feed(home, storm, clock):
    storm.publish("Flood", more=cap(severity="Extreme"))
    await home.poll()
    shown = home.attributes(SENSOR)
    assert (shown["count"], shown["severity"]) == (2, "Extreme")
    assert shown["headlines"] == ["Flood", "Storm"]
    storm.clear()
    await home.poll()
    await home.restart()
    await clock.wait(3 * 3600)
    assert home.recorded == ["new_item Flood", "item_ended Storm", "item_ended Flood"]
    assert (home.state(SENSOR), await items(home, active_only=True)) == ("off", [])
    assert (await items(home), home.events["item_ended"]) == (["Flood", "Storm"], [])


async def test_it_expires_on_time_while_the_server_is_down(home, storm, clock):
    storm.answer(500)
    await clock.wait(7100)
    assert home.state(SENSOR) == "on"
    await clock.wait(100)
    assert (home.recorded, home.state(SENSOR)) == (["item_ended Storm"], "unavailable")


async def test_it_expires_while_home_assistant_is_down(home, storm):
    await home.restart(down=3 * 3600)
    await home.restart()
    assert (home.recorded, home.state(SENSOR)) == (["item_ended Storm"], "off")


@pytest.mark.parametrize("how", ["in place", "by reference"])
async def test_it_is_cancelled(home, storm, how):
    if how == "in place":
        storm.publish("Storm", more=cap(**storm.fields, msgType="Cancel"))
    else:
        storm.publish("Over", more=cap(msgType="Cancel", references="me,S1,2027-03-26T11:00:00Z"))
    await home.poll()
    assert (home.recorded, home.state(SENSOR)) == (["item_ended Storm"], "off")


async def test_a_cut_off_answer_ends_nothing(home, storm):
    storm.answer(200, "<rss version='2.0'><channel><item><title>Fog</title></item><item><tit")
    await home.poll()
    assert (home.recorded, home.attributes(SENSOR)["count"]) == (["new_item Fog"], 2)


@pytest.mark.parametrize("fields", [{"status": "Test"}, {"expires": "2020-01-01T00:00:00Z"}])
async def test_what_was_never_active_is_kept_and_runs_nothing(home, weather, fields):
    weather.publish("Drill", more=cap(**fields))
    await home.poll()
    (kept,) = (await home.call("get_items"))["items"]
    assert (home.state(SENSOR), kept["active"]) == ("off", False)
    weather.clear()
    await home.poll()
    assert (home.recorded, home.titles) == ([], [])


async def test_a_higher_severity_is_an_update_and_a_view_count_is_not(home, storm):
    storm.publish("Storm", more=cap(**storm.fields, views=5))
    await home.poll()
    storm.publish("Storm", more=cap(**storm.fields | {"severity": "Severe"}))
    await home.poll()
    assert (home.recorded, home.attributes(SENSOR)["severity"]) == (
        ["item_updated Storm"],
        "Severe",
    )


async def test_one_that_drops_out_of_the_filter_ends(home, storm):
    rules = [{"field": "cap_severity", "test": "is", "value": "Moderate"}]
    await home.call("update_feed", device_id=storm.device_id, rules=rules)
    await home.poll()
    storm.publish("Storm", more=cap(**storm.fields | {"severity": "Minor"}))
    await home.poll()
    assert (home.recorded, home.state(SENSOR)) == (["item_ended Storm"], "off")


@pytest.mark.parametrize("change", ["filter", "address", "setting", "deletion"])
async def test_a_change_of_the_feed_ends_nothing(home, storm, internet, clock, change):
    settings = {
        "filter": {"exclude": "storm"},
        "address": {"url": internet.site("Elsewhere").url},
        "setting": {"alerts": False},
        "deletion": {},
    }[change]
    action = "update_feed" if settings else "remove_feed"
    await home.call(action, device_id=storm.device_id, **settings)
    await clock.wait(3 * 3600)
    state = home.hass.states.get(SENSOR)
    assert home.recorded == []
    assert (state and state.state) == ("off" if change in ("filter", "address") else None)


async def test_it_never_ends_before_it_is_announced(home, weather):
    await home.call("update_feed", device_id=weather.device_id, max_items=1)
    weather.publish("Hail", "Wind")
    await home.poll()
    weather.clear()
    await home.poll()
    assert home.recorded == [
        *("new_item Hail", "new_item Wind"),
        *("item_ended Hail", "item_ended Wind"),
    ]


async def test_the_setting_brings_the_sensor_to_a_feed_that_has_items(home, news):
    device_id = await home.add(news)
    assert home.hass.states.get("binary_sensor.news_alert") is None
    await home.call("update_feed", device_id=device_id, alerts=True)
    assert home.attributes("binary_sensor.news_alert")["count"] == 2


@pytest.mark.skipif(not CAPTURED.exists(), reason="no captured feeds")
async def test_the_captured_national_feed_waits_for_nothing(home, weather, clock):
    text = CAPTURED.read_text()
    published = datetime.fromisoformat(re.search("<updated>(.*?)</updated>", text)[1])
    await home.restart(down=(published - clock.now).total_seconds())
    weather.answer(200, text, "application/atom+xml")
    await home.poll()
    active = (await home.call("get_items", active_only=True, limit=1000))["items"]
    assert len(active) == home.attributes(SENSOR)["count"] > 100
    assert {item["key"] for item in home.events["new_item"]} == {item["key"] for item in active}

    weather.answer(200, "<rss version='2.0'><channel/></rss>")
    await home.restart(down=30 * 86400)
    await clock.wait(60)
    assert sum(run.startswith("item_ended") for run in home.recorded) == len(active)
    assert home.state(SENSOR) == "off"
