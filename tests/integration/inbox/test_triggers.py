"""Automations that miss nothing."""

import pytest
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import label_registry as lr

NEW_ITEM = {"trigger": "feedwatch.new_item"}
BURST = [f"Item {n}" for n in range(25)]


def record(template="trigger.item.title"):
    return {"action": "test.record", "data": {"message": f"{{{{ {template} }}}}"}}


def slow(triggers=NEW_ITEM, seconds=3, first=None, **more):
    actions = [first or record(), {"delay": seconds}]
    return {"id": "slow", "alias": "Slow", "triggers": triggers, "actions": actions} | more


@pytest.mark.parametrize("mode", ["single", "restart", "queued", "parallel"])
async def test_a_slow_automation_gets_25_of_25_in_order(home, burst, clock, mode):
    await home.automate(slow(mode=mode, actions=[{"delay": 3}, record()]))
    await burst()
    await clock.wait(80)
    assert home.recorded == BURST


async def test_all_triggers_of_an_automation_share_one_inbox(home, burst, clock):
    """This pins how a trigger finds its automation, which is no public promise."""
    triggers = [
        NEW_ITEM | {"id": "one"},
        NEW_ITEM | {"id": "two"},
        {"trigger": "feedwatch.new_batch", "id": "batch"},
        {"trigger": "event", "event_type": "doorbell", "id": "foreign"},
    ]
    await home.automate(slow(triggers, first=record("trigger.id")))
    home.hass.bus.async_fire("doorbell")
    await burst()
    await clock.wait(160)
    assert home.recorded == ["foreign", *["one", "two"] * 25, "batch"]


async def test_failing_runs_and_false_conditions_stop_nothing(home, burst, clock):
    fail = {"if": "{{ '2' in trigger.item.title }}", "then": {"action": "no.such_action"}}
    odd = "{{ trigger.item.title.split()[1] | int is odd }}"
    variables = {"variables": {"x": "{{ 1 / (trigger.item.title != 'Item 5') }}"}}
    actions = [{"delay": 1}, fail, record()]
    await home.automate(slow(NEW_ITEM | variables, conditions=odd, actions=actions))
    await burst()
    await clock.wait(30)
    assert home.recorded == [f"Item {n}" for n in (1, 3, 7, 9, 11, 13, 15, 17, 19)]


async def test_a_slow_automation_holds_up_nothing_else(home, burst, news):
    fast = {"triggers": NEW_ITEM, "actions": record()}
    await home.automate(slow(actions={"delay": 9999}), fast)
    await burst()
    news.publish("Later")
    await home.poll()
    assert home.recorded == [*BURST, "Later"]


@pytest.mark.parametrize("how", ["restart", "cut_power", "edit", "reload", "rename"])
async def test_waiting_items_go_on(home, burst, clock, how):
    await home.automate(slow())
    await burst()
    await clock.wait(10)
    assert home.recorded == BURST[:4]
    if how == "edit":
        await home.automate(slow(NEW_ITEM | {"options": {"exclude": "advert"}}, seconds=2))
    elif how == "reload":
        await home.hass.config_entries.async_reload(home.entry.entry_id)
    elif how == "rename":
        home.entities.async_update_entity("automation.slow", new_entity_id="automation.other")
    else:
        await getattr(home, how)()
    await clock.wait(80)
    assert home.recorded == BURST
    await home.restart()
    await clock.wait(10)
    assert home.recorded == BURST


async def test_items_wait_while_an_edit_has_a_mistake(home, burst, clock):
    await home.automate(slow())
    await burst()
    await home.automate(slow(actions={"nonsense": 1}))
    await home.restart()
    assert (home.state("automation.slow"), home.recorded) == ("unavailable", BURST[:1])
    await home.automate(slow())
    await clock.wait(80)
    assert home.recorded == BURST


@pytest.mark.parametrize("how", ["turn off", "delete", "delete in the UI", "delete while down"])
async def test_turning_off_or_deleting_empties_the_inbox(home, burst, news, clock, how):
    await home.automate(slow())
    await burst()
    if how == "turn off":
        await home.call("automation.turn_off", entity_id="automation.slow")
    elif how == "delete":
        await home.automate()
    elif how == "delete in the UI":
        home.entities.async_remove("automation.slow")
    else:
        home.config["automation"] = []
        await home.restart()
    news.publish("Meanwhile")
    await home.poll()

    await home.automate(slow())
    await home.call("automation.turn_on", entity_id="automation.slow")
    await home.restart()
    news.publish("After")
    await home.poll()
    await clock.wait(10)
    assert home.recorded == ["Item 0", "After"]


async def test_an_inbox_holds_1000_and_overflow_raises_a_repair(home, news, clock):
    await home.add(news, max_items=100)
    wait = {"wait_template": "{{ is_state('test.gate', 'open') }}"}
    await home.automate(slow(actions=[wait, record()]))
    for batch in range(11):
        news.clear()
        news.publish(*(f"Item {batch * 100 + n}" for n in range(100)))
        await home.poll()
    assert home.repairs["inbox_overflow"].translation_placeholders["count"] == "99"
    home.hass.states.async_set("test.gate", "open")
    await clock.settle()
    assert home.recorded == [f"Item {n}" for n in (0, *range(100, 1100))]


async def test_one_at_a_time_can_be_turned_off(home, burst):
    at_once = NEW_ITEM | {"options": {"one_at_a_time": False}}
    await home.automate(slow(at_once, mode="parallel", max=50))
    await burst()
    assert home.recorded == BURST


async def test_a_plain_event_trigger_needs_a_queue(home, burst, clock):
    plain = {"trigger": "event", "event_type": "feedwatch_new_item"}
    first = record("trigger.event.data.title")
    await home.automate(slow(plain, first=first, mode="queued", max=100))
    await burst()
    await clock.wait(80)
    assert home.recorded == BURST


async def test_a_script_can_wait_for_an_item(home, burst):
    steps = [{"wait_for_trigger": NEW_ITEM}, record("wait.trigger.item.title")]
    home.config["script"] = {"wait": {"sequence": steps}}
    await home.restart()
    await home.call("script.turn_on", entity_id="script.wait")
    await burst()
    assert home.recorded == ["Item 0"]


@pytest.mark.parametrize("by", ["device_id", "entity_id", "label_id", "area_id", None])
async def test_targets(home, internet, news, by):
    device_id = await home.add(news)
    label, area = (
        lr.async_get(home.hass).async_create("L"),
        ar.async_get(home.hass).async_create("A"),
    )
    ids = {
        "device_id": device_id,
        "entity_id": "event.news_item",
        "label_id": label.label_id,
        "area_id": area.id,
    }
    target = {"target": {by: ids[by]}} if by else {}
    await home.automate({"triggers": NEW_ITEM | target, "actions": record()})
    home.devices.async_update_device(device_id, labels={label.label_id}, area_id=area.id)
    await home.add(internet.site("Later", "Theirs"), existing_items="all")
    news.publish("Ours")
    await home.poll()
    assert home.recorded == (["Ours"] if by else ["Theirs", "Ours"])


async def test_filters_on_each_kind_of_trigger(home, news):
    await home.add(news)
    options = {"options": {"include": ["rain*", "snow"], "exclude": "advert"}}
    templates = {
        "new_item": "'new ' ~ trigger.item.title",
        "new_batch": "trigger.batch.count ~ ': ' ~ trigger.batch['items'][-1].title",
        "item_updated": "'updated ' ~ trigger.item.title",
    }
    await home.automate(
        *(
            {"triggers": {"trigger": f"feedwatch.{kind}"} | options, "actions": record(template)}
            for kind, template in templates.items()
        )
    )
    news.publish("Rainfall", "Snow", "Snow advert", "Sun")
    await home.poll()
    news.publish("More snow", guid="Snow")
    news.publish("More sun", guid="Sun")
    news.publish("Wind")
    await home.poll()
    assert sorted(home.recorded) == ["2: Snow", "new Rainfall", "new Snow", "updated More snow"]
