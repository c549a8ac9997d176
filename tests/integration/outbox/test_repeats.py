"""Neither a repeated request nor a restored backup sends anything twice."""

import asyncio

import pytest

from custom_components.feedwatch.backup import async_post_backup, async_pre_backup

from ..actions.test_actions import refused
from ..test_repairs import fix
from .test_outbox import HOUR, listed, schedule

CALL = {"action": "test.record", "data": {"message": "Hello"}, "delivery_id": "mine", "delay": 60}


async def test_scheduling_with_an_id_is_safe_to_repeat(home, clock):
    def call():
        services = home.hass.services
        return services.async_call("feedwatch", "schedule_delivery", CALL, True, None, None, True)

    first, at_once = await clock.finish(asyncio.gather(call(), call()))
    await home.restart()
    assert first == at_once == await home.call("schedule_delivery", **CALL)
    await clock.wait(100)
    await home.call("schedule_delivery", **CALL)
    await clock.wait(100)
    assert (first["delivery_id"], home.recorded) == ("mine", ["Hello"])
    other = CALL | {"data": {"message": "Other"}}
    assert await refused(home, "schedule_delivery", **other) == "delivery_id_taken"


@pytest.fixture
async def backed_up(home):
    """A backup is under way, with three posts for the next hour and one for tomorrow."""
    for message in "ABC":
        await schedule(home, message, action="test.record", delay=600, spacing=600)
    await schedule(home, "Tomorrow", action="test.record", delay=24 * HOUR)
    await home.clock.finish(async_pre_backup(home.hass))
    home.copy_disk()


async def test_what_is_overdue_after_a_restore_waits_for_the_user(home, backed_up, clock):
    await clock.finish(async_post_backup(home.hass))
    await clock.wait(1900)
    await home.cut_power(copied=True)
    await home.restart(down=24 * HOUR)
    await clock.wait(10)
    assert home.recorded == [*"ABC", "Tomorrow"]
    repair = home.repairs["delivery_failed"].translation_placeholders
    assert (repair["count"], "backup" in repair["error"]) == ("3", True)
    await fix(home, "delivery_failed", {"remedy": "delete"})
    assert (await listed(home, "name"), home.repairs) == (["Tomorrow"], {})


async def test_a_backup_that_is_not_restored_holds_nothing_back(home, backed_up, clock):
    await home.reload()
    await clock.finish(async_post_backup(home.hass))
    await home.restart(down=HOUR)
    await clock.wait(1300)
    assert (home.recorded, home.repairs) == ([*"ABC"], {})
