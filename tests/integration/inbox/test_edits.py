"""An edit that makes an item pass a trigger's filters for the first time is new to it, once."""

import pytest

from .test_triggers import NEW_ITEM, record, slow

TITLES = record("trigger.batch['items'] | map(attribute='title') | join(', ')")


def cheap(*words, trigger="new_item"):
    return {"trigger": f"feedwatch.{trigger}", "options": {"include": ["cheap", *words]}}


@pytest.fixture
async def edit(home, news):
    await home.add(news)

    async def publish(*titles):
        for title in titles:
            news.publish(title, guid="Lamp")
            await home.poll()

    return publish


@pytest.mark.parametrize("trigger", ["new_item", "new_batch"])
async def test_a_price_goes_down_up_and_down(home, edit, trigger):
    first = TITLES if trigger == "new_batch" else record()
    await home.automate(slow(cheap(trigger=trigger), seconds=0, first=first))
    await edit("Dear lamp", "Cheap lamp", "Very cheap lamp", "Dear lamp again")
    await home.restart()
    await edit("Cheap lamp again")
    assert (home.recorded, home.titles) == (["Cheap lamp"], ["Dear lamp"])
    assert (len(home.events["new_batch"]), home.rows("announcements")) == (1, 0)


async def test_an_item_that_passed_at_first_is_not_new_again(home, edit):
    await home.automate(slow(cheap(), seconds=0))
    await edit("Cheap lamp", "Dear lamp")
    await home.automate(slow(cheap("free"), seconds=0))
    await edit("Free lamp")
    assert home.recorded == ["Cheap lamp"]


async def test_changing_the_filters_makes_nothing_old_new(home, edit):
    await home.automate(slow(cheap(), seconds=0))
    await edit("Dear lamp")
    await home.automate(slow(cheap("dear"), seconds=0))
    await edit("Dear lamp, in red")
    assert home.recorded == []


async def test_it_is_no_update_too_and_leaves_other_automations_alone(home, edit):
    which = record("trigger.idx ~ ' ' ~ trigger.item.title")
    both = slow([cheap(), cheap(trigger="item_updated")], seconds=0, first=which)
    await home.automate(both, {"triggers": NEW_ITEM, "actions": record()})
    await edit("Dear lamp", "Cheap lamp", "Cheap red lamp")
    assert home.recorded == ["Dear lamp", "0 Cheap lamp", "1 Cheap red lamp"]


async def test_it_waits_for_a_busy_automation_through_a_power_cut(home, news, edit):
    await home.automate(slow(cheap(), seconds=999))
    news.publish("Cheap chair")
    await edit("Dear lamp", "Cheap lamp")
    await home.cut_power()
    assert home.recorded == ["Cheap chair", "Cheap lamp"]
    assert sorted(home.titles) == ["Cheap chair", "Dear lamp"]
