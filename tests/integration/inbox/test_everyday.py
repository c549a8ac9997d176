"""Inboxes while automations are edited, and while Feedwatch comes and goes."""

import pytest
from homeassistant.core import callback

from .test_triggers import BURST, NEW_ITEM, record, slow

WHICH = record("trigger.id ~ ' ' ~ trigger.item.title")


def taking(words, name):
    return NEW_ITEM | {"id": name, "options": {"include": words}}


def without(automation, *keys):
    return {key: value for key, value in automation.items() if key not in keys}


@pytest.mark.parametrize("trigger", ["ours", "the event"])
async def test_an_automation_removes_the_feed_that_triggered_it(home, internet, news, trigger):
    event = {"trigger": "event", "event_type": "feedwatch_new_item"}
    device = "trigger.item.device_id" if trigger == "ours" else "trigger.event.data.device_id"
    remove = {"action": "feedwatch.remove_feed", "data": {"device_id": f"{{{{ {device} }}}}"}}
    await home.automate({"triggers": NEW_ITEM if trigger == "ours" else event, "actions": remove})
    for number in range(9):
        await home.add(site := internet.site(f"Once {number}"))
        site.publish("Go")
        await home.poll()
    await home.add(news)
    await home.clock.wait(3601)
    assert (home.names, len(home.titles), len(news.requests)) == (["News"], 9, 2)


async def test_items_run_oldest_first_across_triggers(home, news, clock):
    await home.add(news)
    await home.automate(slow([taking("storm", "siren"), taking("news", "news")], first=WHICH))
    news.publish("News 1", "Storm 2", "News 3", "Storm 4")
    await home.poll()
    await clock.wait(20)
    assert home.recorded == ["news News 1", "siren Storm 2", "news News 3", "siren Storm 4"]


@pytest.mark.parametrize("restart", [False, True])
async def test_items_follow_their_trigger_through_an_edit(home, burst, clock, restart):
    siren = taking("storm", "siren")
    await home.automate(slow([siren, taking("item", "news")], first=WHICH))
    await burst()
    await home.automate(slow([siren, taking(["item", "more"], "news")], first=WHICH))
    if restart:
        await home.restart()
    await clock.wait(80)
    assert (home.recorded, home.repairs) == ([f"news {title}" for title in BURST], {})


async def test_items_that_no_trigger_matches_any_more_are_counted(home, burst, clock):
    also = taking("24", "also")
    await home.automate(slow([also, taking("item", "news")], first=WHICH))
    await burst()
    await home.automate(slow([also, taking(["1", "2"], "news")], first=WHICH))
    await clock.wait(80)
    assert home.recorded == ["news Item 0", "news Item 1", "news Item 2", "also Item 24"]
    assert home.repairs["inbox_unmatched"].translation_placeholders["count"] == "22"


@pytest.mark.parametrize("how", ["reload", "restart"])
@pytest.mark.parametrize("lacking", [("id",), ("id", "alias")])
async def test_an_automation_that_is_put_above_a_busy_one(home, burst, clock, how, lacking):
    busy = without(slow(), *lacking)
    await home.automate(busy)
    await burst()
    both = [without(slow(first=record("'wrong'")), *lacking), busy]
    if how == "reload":
        await home.automate(*both)
    else:
        home.config["automation"] = both
        await home.restart()
    await clock.wait(80)
    assert (home.recorded, home.repairs) == (BURST, {})


@pytest.mark.parametrize("change", [{"alias": "Other"}, {"description": "Edited"}])
async def test_an_automation_with_no_id_is_edited(home, burst, clock, change):
    await home.automate(without(slow(), "id"))
    await burst()
    await home.automate(without(slow(**change), "id"))
    await clock.wait(80)
    assert (home.recorded, home.repairs) == (BURST, {})


async def test_one_with_no_id_that_changes_past_recognition_has_its_loss_counted(home, burst):
    await home.automate(without(slow(), "id"))
    await burst()
    await home.automate(without(slow(alias="Other", seconds=2), "id"))
    assert home.repairs["inbox_lost"].translation_placeholders["count"] == "24"


async def test_the_items_of_a_deleted_automation_go_to_none_like_it(home, burst, clock):
    kept = without(slow(alias="Kept"), "id")
    await home.automate(without(slow(), "id"), kept)
    await burst()
    await clock.wait(10)
    home.config["automation"] = [kept]
    await home.restart()
    await clock.wait(160)
    assert (home.recorded[8:], home.repairs) == (BURST[4:], {})


@pytest.mark.parametrize("how", ["reload", "disable", "disable and restart"])
async def test_deliveries_from_a_burst_all_arrive(home, burst, clock, how):
    data = {"action": "test.record", "data": {"message": "{{ trigger.item.title }}"}}
    schedule = {"action": "feedwatch.schedule_delivery", "data": data}
    await home.automate(slow(actions=[{"delay": 1}, schedule]))
    await burst()
    await clock.wait(5)
    if how == "reload":
        entries = home.hass.config_entries
        home.hass.async_create_task(entries.async_reload(home.entry.entry_id))
        await home.call("get_items")
    else:
        await home.set_disabled(True)
        await clock.wait(60)
        if "restart" in how:
            await home.restart()
        await home.set_disabled(False)
    await clock.wait(60)
    assert home.recorded == BURST


async def test_a_run_under_way_waits_until_feedwatch_is_back(home, burst, clock):
    ask = {"action": "feedwatch.get_items", "response_variable": "found"}
    await home.automate(slow(actions=[{"delay": 1}, ask, record()]))
    await burst()
    await home.set_disabled(True)
    await clock.wait(60)
    await home.set_disabled(False)
    await clock.wait(60)
    assert home.recorded == BURST


@pytest.mark.parametrize("how", ["reload", "restart"])
async def test_a_template_sensor_goes_on(home, burst, clock, how):
    sensor = {"name": "Headline", "state": "{{ trigger.item.title }}"}
    template = {"triggers": NEW_ITEM, "actions": [record(), {"delay": 3}], "sensor": [sensor]}
    home.config["template"] = [template]
    await home.restart()
    await burst()
    await clock.wait(10)
    await (home.call("template.reload") if how == "reload" else home.restart())
    await home.automate()
    await clock.wait(80)
    assert (home.recorded, home.state("sensor.headline")) == (BURST, "Item 24")


@pytest.mark.parametrize(("room", "runs"), [(2, BURST), (1, [])])
async def test_an_item_runs_when_the_mode_has_room(home, burst, clock, room, runs):
    steps = [{"if": "{{ trigger.id == 'bell' }}", "then": {"delay": 999}, "else": record()}]
    bell = {"trigger": "event", "event_type": "bell", "id": "bell"}
    await home.automate(slow([NEW_ITEM, bell], actions=steps, mode="parallel", max=max(room, 2)))
    for _ in range(3 - room):
        home.hass.bus.async_fire("bell")
    await burst()
    assert home.recorded == runs
    await clock.wait(1000)
    assert home.recorded == BURST


@pytest.mark.parametrize("lacking", [(), ("id",)])
async def test_what_waits_for_a_trigger_that_is_disabled_is_counted(home, burst, clock, lacking):
    await home.automate(without(slow(), *lacking))
    await burst()
    await home.automate(without(slow(NEW_ITEM | {"enabled": False}), *lacking))
    await clock.wait(2)
    await home.automate(without(slow(), *lacking))
    repair = home.repairs["inbox_unmatched"].translation_placeholders
    assert (home.recorded, repair["count"], repair["name"]) == (BURST[:1], "24", "Slow")


async def test_the_logbook_gets_a_line_for_each_run(home, news):
    lines = []
    home.hass.bus.async_listen("logbook_entry", callback(lambda event: lines.append(event.data)))
    await home.add(news)
    await home.automate(slow(seconds=0, conditions="{{ trigger.item.title != 'Fog' }}"))
    news.publish("Storm", "Fog")
    await home.poll()
    line = {"name": "Slow", "entity_id": "automation.slow", "message": "started for News: Storm"}
    assert lines == [line]
