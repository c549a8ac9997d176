"""Deliveries: stored actions that run later."""

import asyncio

import probatio
import pytest
from homeassistant.core import SupportsResponse
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError

from custom_components.feedwatch.core import deliveries

from ..actions.test_actions import refused

HOUR = 3600


@pytest.fixture
def times(home, clock):
    """For each call of `test.send`: its message, and the seconds since the test began."""
    began, log = clock.now, []

    def send(call):
        log.append((call.data.get("message"), round((clock.now - began).total_seconds())))

    home.register("test.send", send)
    return log


async def schedule(home, message="Hello", user=None, **fields):
    fields = {"action": "test.send", "data": {"message": message}, "name": message} | fields
    return (await home.call("schedule_delivery", user, **fields))["delivery_id"]


async def listed(home, key="status"):
    return [one[key] for one in (await home.call("get_deliveries"))["deliveries"]]


def fail_with(home, error):
    attempts = []

    def fail(call):
        attempts.append(home.clock.now)
        raise error

    home.register("test.fail", fail)
    return attempts


@pytest.mark.parametrize(
    ("when", "seconds"),
    [
        ({"delay": "00:10:00"}, 600),
        ({"delay": {"minutes": 10}}, 600),
        ({"delay": 600}, 600),
        ({"at": "2027-03-26 12:10"}, 600),
        ({"at": "2027-03-26T12:10:00Z"}, 4200),
        ({"at": "12:10"}, 600),
        pytest.param({"at": "11:00"}, 23 * HOUR, id="tomorrow"),
        pytest.param({"at": "2027-03-28 12:00"}, 47 * HOUR, id="after the clocks go forward"),
        pytest.param({"at": "2020-01-01 00:00"}, 0, id="in the past"),
        pytest.param({}, 0, id="no time"),
    ],
)
async def test_is_sent_once_on_time(home, times, clock, when, seconds):
    delivery_id = await schedule(home, **when)
    assert home.state("sensor.feedwatch_waiting_deliveries") == ("1" if seconds else "0")
    await clock.wait(seconds + 300)
    assert times == [("Hello", seconds)]
    assert home.events["delivery_sent"] == [
        {"delivery_id": delivery_id, "name": "Hello", "action": "test.send", "error": None}
    ]
    assert home.state("sensor.feedwatch_waiting_deliveries") == "0"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"action": "no.such"}, "unknown_action"),
        ({"action": "nonsense"}, "unknown_action"),
        ({"at": "teatime"}, "invalid_time"),
        ({"at": "2027-02-30 10:00"}, "invalid_time"),
        ({"at": "9999-01-01 10:00"}, "invalid_time"),
        ({"at": "12:00", "delay": 5}, "at_or_delay"),
        ({"delay": -5}, "invalid_duration"),
        ({"spacing": {"days": 32}}, "invalid_duration"),
        ({"target": {"thing": "a"}}, "invalid_target"),
        ({"data": "Hello"}, "invalid_data"),
        ({"data": {"message": "\ud83d"}}, "invalid_data"),
    ],
)
async def test_bad_input_is_refused(home, times, fields, reason):
    assert await refused(home, "schedule_delivery", **{"action": "test.send"} | fields) == reason
    assert await listed(home) == []


async def test_what_came_due_during_a_power_cut_goes_out_in_order(home, times, clock):
    for message, delay in (("C", 300), ("A", 100), ("B", 200), ("Later", 2 * HOUR)):
        await schedule(home, message, delay=delay)
    await home.cut_power(down=HOUR)
    await clock.wait(10)
    await home.cut_power(down=0)
    await clock.wait(HOUR)
    assert times == [("A", HOUR), ("B", HOUR + 1), ("C", HOUR + 2), ("Later", 2 * HOUR)]


async def test_nothing_changes_that_cannot_be_saved(home, times, clock, full_disk):
    kept = await schedule(home, "Kept", delay=100)
    with full_disk():
        for action, data in (
            ("schedule_delivery", {"action": "test.send"}),
            ("update_delivery", {"delivery_id": kept, "delay": 0}),
            ("cancel_delivery", {"delivery_id": kept}),
        ):
            with pytest.raises(HomeAssistantError, match="could not be saved"):
                await home.call(action, **data)
    await clock.wait(200)
    assert (times, home.repairs) == ([("Kept", 100)], {})


async def test_spacing_holds_when_catching_up_and_only_within_a_lane(home, times, clock):
    for message in "ABC":
        await schedule(home, message, spacing=600)
    home.hass.states.async_set("notify.other", "unknown")
    await schedule(home, "Other", spacing=600, target={"entity_id": "notify.other"})
    await clock.wait(100)
    await home.restart(down=HOUR - 100)
    await clock.wait(700)
    await schedule(home, "D", spacing=600)
    await clock.wait(600)
    assert times == [("A", 0), ("Other", 1), ("B", HOUR), ("C", HOUR + 600), ("D", HOUR + 1200)]


async def test_edits_and_cancelling(home, times, clock):
    edited, cancelled = await schedule(home, delay=100), await schedule(home, delay=100)
    await home.call("update_delivery", delivery_id=edited, data={"message": "New"}, delay=50)
    await home.call("cancel_delivery", delivery_id=cancelled)
    await clock.wait(200)
    assert times == [("New", 50)]
    for action in ("update_delivery", "cancel_delivery"):
        assert await refused(home, action, delivery_id=cancelled) == "unknown_delivery"
        assert await refused(home, action, delivery_id=edited) == "delivery_already_sent"


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("action", ["update_delivery", "cancel_delivery"])
async def test_a_change_that_races_with_sending_wins_or_is_refused(home, times, action, turns):
    delivery_id = await schedule(home, "Old", delay=100)
    await home.clock.wait(99)
    change = {"data": {"message": "New"}} if action == "update_delivery" else {}

    async def race():
        await asyncio.sleep(0.999 if turns == 0 else 1)
        for _ in range(turns - 1):
            await asyncio.sleep(0)
        data = {"delivery_id": delivery_id} | change
        try:
            await home.hass.services.async_call("feedwatch", action, data, blocking=True)
        except ServiceValidationError:
            return ["Old"]
        return ["New"] if change else []

    expected = await home.clock.finish(race())
    await home.clock.wait(100)
    assert [message for message, _ in times] == expected
    assert turns or expected != ["Old"]


async def test_a_stop_lets_a_running_call_end(home, clock):
    home.register("test.slow", lambda call: home.calls.append(call) or asyncio.sleep(5))
    await schedule(home, action="test.slow")
    await home.restart()
    await clock.wait(200)
    assert (home.recorded, await listed(home)) == (["Hello"], ["sent"])


async def test_retries_for_a_day_then_fails_and_can_be_revived(home, times, clock, caplog):
    attempts = fail_with(home, HomeAssistantError("https://example.org/a?key=hush is down"))
    delivery_id = await schedule(home, action="test.fail")
    await clock.wait(2 * HOUR)
    await home.restart()
    await clock.wait(23 * HOUR)
    minutes = [round((at - attempts[0]).total_seconds() / 60) for at in attempts]
    assert minutes == [0, 1, 3, 7, 15, 31, *range(63, 1444, 60)]
    (event,) = home.events["delivery_failed"]
    assert event["error"] == "The action failed: https://example.org/a is down"
    assert (await listed(home), list(home.repairs)) == (["failed"], ["delivery_failed"])
    assert "hush" not in caplog.text

    await home.call("update_delivery", delivery_id=delivery_id, name="Other")
    assert await listed(home) == ["failed"]
    await home.call("update_delivery", delivery_id=delivery_id, action="test.send", delay=0)
    assert (await listed(home), home.repairs) == (["sent"], {})


@pytest.mark.parametrize("error", [probatio.Invalid("no"), ServiceValidationError("no")])
async def test_rejected_data_fails_at_once(home, error):
    attempts = fail_with(home, error)
    await schedule(home, action="test.fail")
    await home.clock.wait(HOUR)
    assert (len(attempts), await listed(home, "error")) == (1, ["The action refused the call: no"])


async def test_waits_for_an_action_or_a_target_that_is_not_there_yet(home, times, clock):
    await schedule(home, "Action", delay=5)
    await schedule(home, "Target", delay=6, target={"entity_id": "notify.phone"})
    send = home.actions.pop("test.send")
    await home.restart(down=0)
    await clock.wait(30)
    home.register("test.send", send)
    await clock.wait(70)
    home.hass.states.async_set("notify.phone", "unknown")
    await clock.wait(100)
    assert times == [("Action", 65), ("Target", 186)]


@pytest.mark.parametrize("jump", [HOUR, -HOUR])
async def test_follows_the_wall_clock_when_it_jumps(home, times, clock, jump):
    await schedule(home, "Before")
    await schedule(home, delay=600)
    await clock.wait(10)
    clock.jump(jump)
    await schedule(home, "Now")
    await clock.wait(2 * HOUR)
    sent = dict(times)
    assert len(times) == 3
    assert 0 <= sent["Now"] - (jump + 10) <= 1
    assert sent["Hello"] == max(600, jump + 10)


async def test_runs_with_the_rights_of_who_scheduled_it(home, clock):
    stays, leaves = await home.user(admin=True), await home.user(admin=True)
    for user in (stays, leaves, None):
        await schedule(home, user=user, action="test.record", delay=10)
    await home.hass.auth.async_remove_user(leaves)
    await clock.wait(20)
    assert [call.context.user_id for call in home.calls] == [stays.id, None]
    assert "has been deleted" in home.events["delivery_failed"][0]["error"]


async def test_a_demoted_user_loses_the_right(home, clock):
    user = await home.user(admin=True)
    await schedule(home, user=user, action="feedwatch.get_feeds", data={}, delay=10)
    await home.hass.auth.async_update_user(user, group_ids=["system-users"])
    await clock.wait(20)
    assert await listed(home) == ["failed"]


async def test_an_edit_borrows_nobodys_rights(home, clock):
    first, second = await home.user(admin=True), await home.user(admin=True)
    delivery_id = await schedule(home, user=first, action="test.record", delay=10)
    await home.call("update_delivery", second, delivery_id=delivery_id, target={"entity_id": "all"})
    await clock.wait(20)
    assert (home.calls[0].context.user_id, home.calls[0].data["entity_id"]) == (second.id, "all")


async def test_an_action_that_only_responds(home):
    home.register("test.ask", lambda call: {}, supports_response=SupportsResponse.ONLY)
    await schedule(home, action="test.ask")
    assert await listed(home) == ["sent"]


async def test_a_script_can_schedule_itself(home, clock):
    again = {
        "action": "feedwatch.schedule_delivery",
        "data": {"action": "script.loop", "delay": 60},
    }
    steps = [{"action": "test.record", "data": {"message": "run"}}, again]
    home.config["script"] = {"loop": {"sequence": steps}}
    await home.restart()
    await home.call("script.turn_on", entity_id="script.loop")
    await clock.wait(150)
    assert home.recorded == ["run"] * 3


async def test_a_headline_stays_text_through_a_real_rest_command(home, internet, news, clock):
    site = internet.site()
    command = {"url": site.url, "method": "post", "payload": "{{ text }}"}
    home.config["rest_command"] = {"post": command}
    await home.restart()
    await home.add(news)
    data = {
        "action": "rest_command.post",
        "data": {"text": "{{ trigger.item.title }}"},
        "delay": 60,
    }
    step = {"action": "feedwatch.schedule_delivery", "data": data}
    await home.automate({"triggers": {"trigger": "feedwatch.new_item"}, "actions": step})
    news.publish("Sums: {{ 6 * 7 }} {% if")
    await home.poll()
    await home.restart()
    await clock.wait(60)
    assert [one.body for one in site.requests] == ["Sums: {{ 6 * 7 }} {% if"]


async def test_keeps_the_latest_100_that_were_sent(home, times, clock):
    for number in range(103):
        await schedule(home, str(number))
    await clock.wait(110)
    assert await listed(home, "name") == [str(number) for number in range(3, 103)]


async def test_a_full_outbox_refuses(home, times, monkeypatch):
    monkeypatch.setattr(deliveries, "MAX_WAITING", 2)
    for _ in range(2):
        await schedule(home, delay=60)
    assert await refused(home, "schedule_delivery", action="test.send") == "too_many_deliveries"


async def enable_calendar(home):
    assert home.hass.states.get("calendar.feedwatch_outbox") is None
    home.entities.async_update_entity("calendar.feedwatch_outbox", disabled_by=None)
    await home.reload()


async def test_the_calendar_starts_disabled_and_shows_names_and_no_data(home, times):
    await enable_calendar(home)
    await schedule(home, "hush", name="Read this", at="2027-03-26 18:00")
    await schedule(home, "hush", name="Next week", at="2027-04-02 18:00")
    calendar = "calendar.feedwatch_outbox"
    found = await home.call("calendar.get_events", entity_id=calendar, duration={"days": 1})
    (event,) = found[calendar]["events"]
    assert (event["summary"], event["start"]) == ("Read this", "2027-03-26T18:00:00+01:00")
    assert home.attributes(calendar)["message"] == "Read this"
    assert not home.attributes(calendar).get("supported_features")
    assert "hush" not in f"{found} {home.attributes(calendar)}"
