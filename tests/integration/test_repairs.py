"""Repairs, diagnostics and the logbook."""

import json

import pytest
from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.core import Event
from homeassistant.exceptions import ServiceValidationError
from homeassistant.setup import async_setup_component

from custom_components.feedwatch.logbook import async_describe_events

from .outbox.test_outbox import fail_with, listed


async def fix(home, kind, *inputs):
    """Open a repair's dialog, send each input, and return the last result."""
    assert await async_setup_component(home.hass, "repairs", {})
    flows = repairs_flow_manager(home.hass)
    result = await flows.async_init("feedwatch", data={"issue_id": home.repairs[kind].issue_id})
    for typed in inputs:
        assert result["type"] == "form"
        result = await home.clock.finish(flows.async_configure(result["flow_id"], typed))
    return result


async def test_new_credentials_are_tried_and_then_saved(home, news):
    await home.add(news, name="*Mine*")
    news.password = "Basic bWU6aHVzaA=="
    news.publish("Fresh")
    await home.poll()
    await home.restart()
    form = await fix(home, "feed_auth", {"username": "me", "password": "wrong"})
    assert form["errors"] == {"base": "unauthorized"}
    assert form["description_placeholders"]["name"] == r"\*Mine\*"

    await fix(home, "feed_auth", {"username": "me", "password": "hush"})
    assert (home.titles, home.repairs) == (["Fresh"], {})
    await home.poll()
    assert home.state("binary_sensor.mine_problem") == "off"


@pytest.mark.parametrize("how", ["a poll", "the dialog", "deleting"])
async def test_a_403_that_passes_clears_its_repair(home, news, how):
    device_id = await home.add(news)
    news.answer(403)
    await home.poll()
    assert list(home.repairs) == ["feed_auth"]
    news.answer()
    if how == "a poll":
        await home.poll()
    elif how == "the dialog":
        await fix(home, "feed_auth", {})
    else:
        await home.call("remove_feed", device_id=device_id)
    assert (home.repairs, home.state("sensor.feedwatch_failing_feeds")) == ({}, "0")


async def test_backlog_overflow_says_how_many_until_the_backlog_is_empty(home, news):
    device_id = await home.add(news, max_items=1)
    news.publish(*map(str, range(2011)))
    await home.poll()
    await home.restart()
    assert home.repairs["backlog_overflow"].translation_placeholders["count"] == "10"
    await home.call("update_feed", device_id=device_id, include="10")
    await home.poll()
    assert (home.titles, home.repairs) == (["2010", "10"], {})


@pytest.mark.parametrize(("remedy", "left"), [("retry", ["sent", "sent"]), ("delete", [])])
async def test_failed_deliveries_are_sent_again_or_deleted(home, clock, remedy, left):
    fail_with(home, ServiceValidationError("no"))
    for _ in range(2):
        await home.call("schedule_delivery", action="test.fail")
    await clock.wait(5)
    home.register("test.fail", home.calls.append)
    await fix(home, "delivery_failed", {"remedy": remedy})
    await clock.wait(5)
    assert (await listed(home), home.repairs) == (left, {})


async def test_a_loss_stays_until_it_is_acknowledged(home, news):
    await home.add(news)
    await home.stop()
    home.file("db").unlink()
    await home.start()
    await home.poll()
    await home.restart()
    await fix(home, "feed_rebuilt", {})
    await fix(home, "storage_lost", {})
    assert not home.repairs


async def test_diagnostics_hold_no_secret(home, internet, connect, caplog):
    site = internet.site("Private", "Old", query="?token=hush1")
    device_id = await home.add(site, username="hush2", password="hush3", headers={"X-Key": "hush4"})
    site.answer(301, Location=internet.site(host="host0", query="?token=hush5").url)
    await home.poll()
    await home.call("schedule_delivery", action="test.record", data={"message": "hush6"}, delay=99)
    assert await async_setup_component(home.hass, "diagnostics", {})
    client, path = await connect(), f"/api/diagnostics/config_entry/{home.entry.entry_id}"
    own_device = home.entities.async_get("calendar.feedwatch_outbox").device_id
    whole, feed, own = [
        (await (await client.get(path + part)).json())["data"]
        for part in ("", f"/device/{device_id}", f"/device/{own_device}")
    ]
    assert (whole["feeds"], own) == ([feed], whole)
    assert feed["settings"]["url"] == site.url.partition("?")[0]
    assert feed["moved_to"].endswith("/1.xml")
    assert whole["deliveries"]["waiting"] == {"test.record": 1}
    assert "hush" not in json.dumps(whole) + caplog.text


async def test_logbook_lines(home, news):
    await home.add(news, existing_items="newest")
    news.publish("A {title}", guid="Old 2")
    await home.poll()
    await home.call("schedule_delivery", action="test.record", name="Note")
    describers = {}
    async_describe_events(
        home.hass, lambda _, event, describe: describers.update({event: describe})
    )
    lines = [
        "{name} {message}".format_map(describe(Event(event, data)))
        for event, describe in describers.items()
        for data in home.events[event.removeprefix("feedwatch_")] or [{}]
    ]
    assert lines == [
        "News published “Old 2”",
        "News updated “A {title}”",
        "News announced new items: 1",
        "Note was sent with test.record",
        "? will be tried again. ?",
        "? could not be sent with ?",
    ]
