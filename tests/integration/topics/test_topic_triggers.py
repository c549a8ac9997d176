"""A topic as the target of triggers, and for an assistant."""

from ..assistant.test_tools import GET_NEWS, call, expose, titles
from ..household import publish_alert, set_up, withdraw
from ..library.test_marks import mark
from .conftest import add_topic, sensors


async def automate(home, *devices, kind="new_item", **options):
    message = "{{ trigger.batch['items'] | map(attribute='title') | join('+') }}"
    message = message if kind == "new_batch" else "{{ trigger.item.title }}"
    trigger = {"trigger": f"feedwatch.{kind}", "target": {"device_id": list(devices)}}
    await home.automate(
        {
            "id": "topic",
            "triggers": trigger | {"options": options},
            "actions": {"action": "test.record", "data": {"message": message}},
        }
    )


async def test_one_run_however_many_targets_hold_an_item(home, town, trams):
    night = await add_topic(home, "Night", search="nigh")
    await automate(home, trams, night, town.radio_id, exclude=["advert"])
    town.paper.publish("Night tram", "Night bus", "Day bus", "Tram advert")
    town.radio.publish("Tram at night", "Ferry")
    await home.poll()
    assert sorted(home.recorded) == ["Ferry", "Night bus", "Night tram", "Tram at night"]
    assert home.titles.count("Night tram") == 1


async def test_a_batch_holds_the_topics_items(home, town, trams):
    await automate(home, trams, kind="new_batch")
    town.paper.publish("Night tram", "Night bus", "Day tram")
    town.radio.publish("Ferry")
    await home.poll()
    assert home.recorded == ["Night tram+Day tram"]


async def test_an_edit_brings_an_item_into_a_topic_once(home, town, trams):
    await automate(home, trams)
    for title in ("New line", "New tram line", "New bus line", "New tram line"):
        withdraw(town.paper, "New line", "New tram line", "New bus line")
        town.paper.publish(title, guid="line")
        await home.poll()
    assert home.recorded == ["New tram line"]


async def test_a_changed_topic_counts_at_once_and_a_removed_one_holds_nothing(home, town, trams):
    await automate(home, trams)
    await home.call("update_topic", device_id=trams, include=["bus"], feeds=[town.paper_id])
    town.paper.publish("Night tram", "Night bus")
    town.radio.publish("Day bus")
    await home.poll()
    await home.call("remove_topic", device_id=trams)
    town.paper.publish("Last bus")
    await home.poll()
    assert home.recorded == ["Night bus"]


async def test_the_end_of_an_alert_in_a_topic_of_active_ones(home, internet):
    await home.add(site := internet.site("Warnings"), alerts=True)
    rules = [{"field": "active", "test": "is", "value": "true"}]
    storms = await add_topic(home, "Storms", include=["storm"], rules=rules)
    await automate(home, storms, kind="item_ended")
    for title in ("Storm", "Frost", "Fog"):
        publish_alert(site, title, event=title)
    await home.poll()
    assert sensors(home, "storms") == ("1", "Storm")
    withdraw(site, "Storm", "Frost")
    await home.poll()
    assert (home.recorded, sensors(home, "storms")) == (["Storm"], ("0", "unknown"))


async def test_saving(home, town, trams):
    await automate(home, trams, kind="item_saved")
    await mark(home, "saved", None, "Bus lane", "Tram stop")
    assert home.recorded == ["Tram stop"]


async def test_trying_an_automation_takes_an_item_of_the_topic(home, town, trams):
    await automate(home, trams)
    await home.call("replay", automation="automation.automation_0")
    stops = await add_topic(home, "Stops", include=["stop", "lane"])
    await home.call("replay", automation="automation.automation_0", device_id=stops)
    assert home.recorded == ["Tram strike", "Tram stop"]


async def test_an_assistant_gets_no_item_of_a_feed_that_is_not_exposed(home, town, trams):
    await set_up(home, "llm")
    expose(home, "sensor.paper_latest")
    assert "topics" not in await call(home, GET_NEWS, feed="Trams")
    expose(home, "sensor.trams_latest")
    assert await titles(home, feed="trams") == ["Tram stop", "Old tram"]
    assert await titles(home) == ["Bus lane", "Tram stop", "Old tram"]
    assert (await call(home, GET_NEWS, feed="Boats"))["topics"] == ["Trams"]
    assert sensors(home)[1] == "Tram stop"
    expose(home, "sensor.radio_latest")
    assert await titles(home, feed="trams", limit=1) == [sensors(home)[1]] == ["Tram strike"]
