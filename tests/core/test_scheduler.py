from datetime import UTC, time
from zoneinfo import ZoneInfo

import pytest

from custom_components.feedwatch.core.schedule.hosts import Hold, Hosts
from custom_components.feedwatch.core.schedule.quiet import QuietHours
from custom_components.feedwatch.core.schedule.scheduler import Plan, Scheduler
from custom_components.feedwatch.core.schedule.state import PollState
from custom_components.feedwatch.core.settings import Settings

from .builders import DAY, HOUR, NOW

# NOW is 08:00 UTC.
MORNING = QuietHours(time(7), time(9))


def plan(host, due_in, period=HOUR, **more):
    return Plan(host, period, PollState(last_poll_at=NOW + due_in - period), **more)


def slow_plan(host, due_in):
    return Plan(host, HOUR, PollState(last_poll_at=NOW + due_in - HOUR, slow=True))


def scheduler_of(**plans):
    scheduler = Scheduler(UTC)
    for name, one in plans.items():
        scheduler.put(name, one)
    scheduler.tick(NOW)
    return scheduler


def starts(scheduler, now=NOW, *, hanging=()):
    """Run the queue until it stands still. Return each feed's start, in seconds from NOW."""
    started = {}
    while start := scheduler.next_start(now):
        if start.at > now:
            now = start.at
            continue
        started[start.id] = now - NOW
        if start.id not in hanging:
            scheduler.finish(start.id)
    return started


def test_a_tick_queues_only_what_is_due_before_the_next():
    scheduler = scheduler_of(soon=plan("a", 29.5), later=plan("b", 90))
    assert starts(scheduler) == {"soon": 29.5}
    assert scheduler.next_attempt_at("later", NOW) == NOW + 90


def test_one_start_a_second_and_the_longest_wait_first():
    scheduler = scheduler_of(a=plan("a", -10), b=plan("b", -DAY), c=plan("c", -500))
    assert starts(scheduler) == {"b": 0, "c": 1, "a": 2}


def test_other_hosts_fill_the_pause_but_never_delay_the_head():
    others = {f"o{n}": plan(f"host{n}", -50 + n) for n in range(6)}
    scheduler = scheduler_of(a1=plan("a", -100), a2=plan("a", -99), **others)
    expected = {"a1": 0, "o0": 1, "o1": 2, "o2": 3, "o3": 4, "a2": 5, "o4": 6, "o5": 7}
    assert scheduler.forecast(NOW) == {name: NOW + at for name, at in expected.items()}
    assert starts(scheduler) == expected


def test_looking_ahead_leaves_the_last_place_to_the_head():
    hanging = {f"h{n}": slow_plan(f"host{n}", -200 + n) for n in range(7)}
    others = {"a1": slow_plan("a", -100), "a2": slow_plan("a", -99), "b": slow_plan("b", -5)}
    scheduler = scheduler_of(**hanging, **others)
    started = starts(scheduler, hanging=[*hanging, "b"])
    assert (started["a1"], started["a2"], started["b"]) == (7, 12, 13)


def test_a_quick_feed_waits_for_no_slow_one():
    hanging = {f"f{n}": slow_plan(f"host{n}", -100 + n) for n in range(24)}
    started = starts(scheduler_of(**hanging, quick=plan("b", 20)), hanging=hanging)
    assert (len(started), started["quick"]) == (9, 20)


def test_at_most_eight_slow_ones_run_at_once():
    plans = {f"f{n}": slow_plan(f"host{n}", -100 + n) for n in range(10)}
    scheduler = scheduler_of(**plans)
    assert len(starts(scheduler, hanging=plans)) == 8
    assert scheduler.delay(NOW + 20) == 20
    scheduler.finish("f0")
    assert starts(scheduler, NOW + 20, hanging=plans) == {"f8": 20}


def test_a_host_that_hangs_leaves_places_for_others():
    hanging = {f"f{n}": plan("slow", -100 + n) for n in range(20)}
    started = starts(scheduler_of(**hanging, fast=plan("b", 30)), hanging=hanging)
    assert started == {"f0": 0, "f1": 5, "f2": 10, "f3": 15, "fast": 30}


def test_a_held_host_blocks_no_other_and_is_no_delay():
    scheduler = scheduler_of(a1=plan("a", -100), a2=plan("a", -99), b=plan("b", 10))
    scheduler.hold("a", NOW, 600)
    assert scheduler.delay(NOW + 5) == 0
    assert scheduler.next_attempt_at("a1", NOW) == NOW + 600
    assert starts(scheduler) == {"b": 10, "a1": 600, "a2": 605}
    assert scheduler.delay(NOW + 700) == 0


@pytest.mark.parametrize(
    ("asked", "held"), [([None], 60), ([10 * DAY], DAY), ([600, 5], 600), ([5, 600], 600), ([0], 0)]
)
def test_length_of_a_hold(asked, held):
    hosts = Hosts()
    for seconds in asked:
        hosts.hold("a", NOW, seconds)
    assert hosts.free_at("a", NOW) == NOW + held


@pytest.mark.parametrize(("back", "left"), [(100, 600), (2 * DAY, 600)])
def test_a_clock_that_moved_back_lengthens_no_hold(back, left):
    hosts = Hosts()
    hosts.holds["a"] = Hold(NOW, NOW + 600)
    hosts.asked("a", NOW)
    hosts.settle(NOW - back)
    assert hosts.free_at("a", NOW - back) == NOW - back + max(left, 5)


def test_a_clock_that_moved_back_makes_queued_feeds_due():
    scheduler = scheduler_of(a=plan("a", 20), b=plan("b", 20))
    scheduler.refresh("b", NOW)
    assert starts(scheduler, NOW - DAY) == {"b": -DAY, "a": -DAY + 1}


def test_a_restart_keeps_the_pause_after_the_last_request():
    assert starts(scheduler_of(a1=plan("a", HOUR - 2), a2=plan("a", -100))) == {"a2": 3}


def test_quiet_hours_end_in_a_ramp_of_five_minutes():
    plans = {f"f{n}": plan(f"host{n}", -100 + n, quiet=MORNING) for n in range(5)}
    scheduler = scheduler_of(**plans, awake=plan("x", 0))
    assert scheduler.next_attempt_at("f1", NOW) == NOW + HOUR + 60
    assert scheduler.delay(NOW) == 0
    assert starts(scheduler) == {"awake": 0} | {f"f{n}": HOUR + 60 * n for n in range(5)}


def test_a_poll_that_waits_into_quiet_hours_waits_them_out():
    quiet = QuietHours(time(8, 0, 3), time(9))
    scheduler = scheduler_of(a1=plan("a", -100), a2=plan("a", -99, quiet=quiet))
    assert scheduler.forecast(NOW)["a2"] == NOW + HOUR
    assert starts(scheduler) == {"a1": 0, "a2": HOUR}


def test_a_new_time_zone_moves_the_quiet_hours():
    scheduler = scheduler_of(a=plan("a", -5, quiet=MORNING))
    scheduler.set_zone(ZoneInfo("Asia/Tokyo"))
    scheduler.tick(NOW)
    assert starts(scheduler) == {"a": 0}


def test_whose_quiet_hours_apply():
    own = QuietHours(time(1), time(2))
    assert Settings(url="").quiet_hours(MORNING) == MORNING
    assert Settings(url="", quiet=own).quiet_hours(MORNING) == own
    assert Settings(url="", quiet=own, ignore_quiet_hours=True).quiet_hours(MORNING) is None


def test_a_refresh_goes_first_in_spite_of_period_quiet_hours_and_pause():
    paused = plan("b", 1000, quiet=MORNING, active=False)
    scheduler = scheduler_of(old=plan("a", -DAY), paused=paused)
    assert scheduler.next_attempt_at("paused", NOW) is None
    scheduler.refresh("paused", NOW)
    assert scheduler.refreshes == ["paused"]
    assert scheduler.next_attempt_at("paused", NOW) == NOW
    assert scheduler.forecast(NOW) == {"paused": NOW, "old": NOW + 1}
    assert starts(scheduler) == {"paused": 0, "old": 1}


def test_refreshes_within_ten_seconds_share_a_request():
    scheduler = scheduler_of(a=plan("a", 1000))
    requests = []
    for at in (0, 1, 9, 10):
        scheduler.refresh("a", NOW + at)
        requests += starts(scheduler, NOW + at).values()
    assert requests == [0, 10]


def test_a_refresh_waits_for_the_running_poll_of_its_feed():
    scheduler = scheduler_of(a=plan("a", 0))
    starts(scheduler, hanging="a")
    assert not scheduler.tick(NOW + 30)
    scheduler.refresh("a", NOW + 30)
    assert starts(scheduler, NOW + 30) == {}
    scheduler.finish("a")
    assert starts(scheduler, NOW + 40) == {"a": 40}


def test_a_changed_or_removed_feed_leaves_the_queue():
    scheduler = scheduler_of(a=plan("a", 5), b=plan("b", 5), c=plan("c", 5))
    scheduler.put("a", plan("a", 5, active=False))
    scheduler.remove("b")
    scheduler.put("c", plan("c", 5))
    scheduler.tick(NOW)
    assert list(starts(scheduler)) == ["c"]


def test_an_import_takes_no_coming_second_from_a_feed_that_is_due():
    imported = {f"f{n}": Plan("big", HOUR, PollState()) for n in range(500)}
    assert starts(scheduler_of(**imported, mine=plan("a", 12)))["mine"] == 12


def test_a_crowd_on_one_host_keeps_no_other_waiting_after_quiet_hours():
    crowd = {f"f{n}": plan("big", -100, quiet=MORNING) for n in range(500)}
    scheduler = scheduler_of(**crowd, alerts=plan("a", HOUR + 12, period=DAY))
    scheduler.tick(NOW + HOUR)
    assert scheduler.forecast(NOW + HOUR)["alerts"] == NOW + HOUR + 12
    assert starts(scheduler, NOW + HOUR)["alerts"] == HOUR + 12
