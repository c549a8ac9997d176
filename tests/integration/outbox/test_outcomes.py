"""What is shown as sent was sent, once."""

import asyncio

import pytest
from homeassistant.components.notify import DATA_COMPONENT, NotifyEntity
from homeassistant.config_entries import ConfigEntryState
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import service

from ..actions.test_actions import refused
from ..test_repairs import fix
from .test_outbox import HOUR, enable_calendar, fail_with, listed, schedule

CALENDAR = "calendar.feedwatch_outbox"
RECORD = {"action": "test.record", "data": {"message": "run"}}


class Phone(NotifyEntity):
    def __init__(self, name, messages):
        self._attr_name = self._attr_unique_id = name
        self._messages = messages

    async def async_send_message(self, message, title=None):
        self._messages.append((self.name, message))


@pytest.fixture
async def phones(home):
    """The messages of notify.a and notify.b, behind Home Assistant's own action."""
    home.config["notify"] = []
    await home.restart()
    messages = []
    await home.hass.data[DATA_COMPONENT].async_add_entities([Phone(n, messages) for n in "ab"])
    return messages


async def test_a_target_with_an_exclusion_survives_a_restart(home, clock, exclusions):
    for name in ("notify.a", "notify.b"):
        home.hass.states.async_set(name, "unknown")
    target = {"entity_id": ["notify.a", "notify.b"], "exclude": {"entity_id": ["notify.b"]}}
    await schedule(home, "Plain", action="test.record", delay=90)
    await schedule(home, action="test.record", target=target, delay=100)
    await home.restart()
    assert await listed(home, "target") == [{}, target]
    home.hass.states.async_set("notify.a", "unknown")
    await clock.wait(100)
    assert (home.recorded, home.calls[1].data["exclude"]) == (["Plain", "Hello"], target["exclude"])


@pytest.mark.parametrize("how", ["nothing", "reload"])
async def test_a_slow_script_runs_once_to_its_end(home, clock, how):
    home.config["script"] = {"slow": {"sequence": [{"delay": 120}, RECORD]}}
    await home.restart()
    await schedule(home, action="script.slow")
    await schedule(home, "Other", action="test.record", delay=5)
    if how == "reload":
        await home.reload()
    await clock.wait(HOUR)
    assert (home.recorded, await listed(home, "attempts")) == (["Other", "run"], [1, 1])


async def test_a_script_that_is_busy_is_tried_again(home, clock):
    home.config["script"] = {"slow": {"sequence": [RECORD, {"delay": 30}]}}
    await home.restart()
    for _ in range(2):
        await schedule(home, action="script.slow")
    await clock.wait(200)
    assert (home.recorded, await listed(home, "attempts")) == (["run", "run"], [1, 2])


@pytest.mark.parametrize(("how", "words"), [("an hour", "within an hour"), ("a stop", "stopped")])
async def test_a_call_that_never_ends_fails_for_good(home, clock, how, words):
    home.register("test.hang", lambda call: home.calls.append(call) or asyncio.sleep(99999))
    hanging = await schedule(home, action="test.hang")
    assert await refused(home, "cancel_delivery", delivery_id=hanging) == "delivery_being_sent"
    await (clock.wait(HOUR + 1) if how == "an hour" else home.restart())
    await clock.wait(HOUR)
    assert (len(home.calls), await listed(home)) == (1, ["failed"])
    assert words in (await listed(home, "error"))[0]


@pytest.mark.parametrize("error", [TimeoutError(), asyncio.CancelledError()])
async def test_an_actions_own_timeout_is_an_ordinary_failure(home, clock, error):
    attempts = fail_with(home, error)
    await schedule(home, action="test.fail")
    await clock.wait(61)
    assert (len(attempts), await listed(home)) == (2, ["waiting"])


@pytest.mark.parametrize(
    "target",
    [
        {"device_id": "unknown"},
        {"area_id": "empty"},
        {"label_id": "unknown"},
        {"entity_id": "sensor.feedwatch_failing_feeds"},
        {"area_id": "office"},
    ],
    ids=str,
)
async def test_a_target_with_nothing_to_act_on_is_not_sent(home, phones, clock, target):
    areas = [ar.async_get(home.hass).async_create(name).id for name in ("Empty", "Office")]
    home.devices.async_update_device(home.own_device, area_id=areas[1])
    await schedule(home, action="notify.send_message", target=target)
    await clock.wait(26 * HOUR)
    assert (phones, await listed(home), home.events["delivery_sent"]) == ([], ["failed"], [])
    assert "target" in (await listed(home, "error"))[0]


async def test_a_target_inside_the_data_is_checked_too(home, phones):
    data = {"message": "Hello", "entity_id": "notify.gone"}
    await schedule(home, action="notify.send_message", data=data)
    assert await listed(home) == ["waiting"]


async def test_what_a_sent_delivery_did_not_reach_is_named(home, phones):
    by_registry_id = home.entities.async_get("notify.a").id
    target = {"entity_id": [by_registry_id, "notify.gone"]}
    await schedule(home, action="notify.send_message", target=target)
    assert (phones, await listed(home)) == ([("a", "Hello")], ["sent"])
    assert "notify.gone" in home.events["delivery_sent"][0]["error"]


@pytest.mark.parametrize("target", [None, {}, {"entity_id": []}, {"entity_id": "none"}], ids=str)
async def test_an_absent_or_empty_target_is_valid(home, target):
    await schedule(home, action="test.record", target=target)
    assert await listed(home) == ["sent"]


async def test_the_form_takes_a_time_of_day(home):
    described = (await service.async_get_all_descriptions(home.hass))["feedwatch"]
    for action, field in (
        ("schedule_delivery", "at"),
        ("update_delivery", "at"),
        ("get_items", "since"),
    ):
        assert list(described[action]["fields"][field]["selector"]) == ["text"]
    await schedule(home, action="test.record", at=" 18:30 ")
    assert await listed(home, "at") == ["2027-03-26T17:30:00+00:00"]


@pytest.mark.parametrize("at", ["2027-03-26", "undefined 18:30:00", "18:", "", None])
async def test_a_half_filled_time_never_means_now(home, at):
    assert await refused(home, "schedule_delivery", action="test.record", at=at) == "invalid_time"


async def test_a_delivery_that_reloads_feedwatch(home, clock):
    runtimes = [home.entry.runtime_data]
    data = {"entry_id": home.entry.entry_id}
    await schedule(home, action="homeassistant.reload_config_entry", data=data, delay=1)
    await clock.wait(200)
    assert home.entry.runtime_data not in runtimes
    await home.restart()
    await clock.wait(200)
    assert (home.entry.state, await listed(home, "attempts")) == (ConfigEntryState.LOADED, [1])
    assert await listed(home) == ["sent"]


@pytest.mark.parametrize("error", [ServiceValidationError, HomeAssistantError])
async def test_a_corrected_delivery_is_tried_again(home, clock, error):
    def picky(call):
        if call.data["message"] != "Right":
            raise error("no")
        home.calls.append(call)

    home.register("test.picky", picky)
    delivery_id = await schedule(home, "Wrong", action="test.picky")
    await home.call("update_delivery", delivery_id=f" {delivery_id}\n", data={"message": "Right"})
    await clock.wait(2)
    assert (home.recorded, await listed(home), home.repairs) == (["Right"], ["sent"], {})


async def test_sending_again_says_when_they_are_rejected_again(home, clock):
    attempts = fail_with(home, ServiceValidationError("no"))
    await schedule(home, action="test.fail")
    await clock.wait(5)
    result = await fix(home, "delivery_failed", {"remedy": "retry"})
    assert (len(attempts), list(home.repairs)) == (2, ["delivery_failed"])
    assert (result["reason"], result["description_placeholders"]["failed"]) == ("tried", "1")


async def test_a_retry_shows_its_reason_but_not_the_data(home, clock):
    await enable_calendar(home)
    fail_with(home, HomeAssistantError("The line is down, so 'hush hush' was not sent"))
    await schedule(home, "hush hush", action="test.fail", name="Note")
    await clock.wait(200)
    shown = "The line is down, so '…' was not sent"
    assert shown in home.attributes(CALENDAR)["description"]
    (event,) = home.events["delivery_retrying"]
    assert (event["name"], shown in event["error"]) == ("Note", True)


async def test_all_entities_are_no_target_while_there_is_none(home, clock):
    home.config["notify"] = []
    await home.restart()
    messages = []
    await schedule(home, action="notify.send_message", target={"entity_id": "all"})
    assert await listed(home, "status") == ["waiting"]
    await home.hass.data[DATA_COMPONENT].async_add_entities([Phone("a", messages)])
    await clock.wait(HOUR)
    assert (await listed(home, "status"), messages) == (["sent"], [("a", "Hello")])
