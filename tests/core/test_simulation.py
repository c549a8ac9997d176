"""A week of 1,000 feeds on 30 hosts, with all that can go wrong, on the pure rules."""

import heapq
from collections import defaultdict
from dataclasses import replace
from datetime import datetime, time
from itertools import count, pairwise
from random import Random
from zoneinfo import ZoneInfo

import pytest

from custom_components.feedwatch.core.schedule.due import period_seconds
from custom_components.feedwatch.core.schedule.quiet import QuietHours, is_quiet
from custom_components.feedwatch.core.schedule.scheduler import TICK_SECONDS, Plan, Scheduler
from custom_components.feedwatch.core.schedule.state import (
    PollState,
    Problem,
    failed,
    started,
    succeeded,
    travelled,
)

from .builders import DAY, HOUR

ZONE = ZoneInfo("Europe/Berlin")
NIGHT = QuietHours(time(22), time(6, 30))
EARLY = QuietHours(time(1), time(2, 30))  # Its end is skipped in March and comes twice in October.


class Week:
    """Drives a scheduler as the coordinator does. `real` is true time; the clock may be off."""

    def __init__(self, seed, start, rates, feeds=1000):
        self.random = Random(seed)
        self.real = self.start = datetime.fromisoformat(start).replace(tzinfo=ZONE).timestamp()
        self.error = self.longest_delay = 0
        self.events, self.serials = [], count()
        self.plans = {
            f"feed{n}": Plan(
                host=f"host{self.random.randrange(30)}",
                period=period_seconds(self.random.choice(rates)),
                state=PollState(),
                quiet=self.random.choice([None, None, NIGHT, EARLY]),
            )
            for n in range(feeds)
        }
        self.running, self.wake_at = set(), None
        self.trouble, self.held_until, self.holds = {}, {}, defaultdict(list)
        self.polls, self.requests, self.starts = defaultdict(list), defaultdict(list), []
        self.jumped_at = self.start
        self.last_good = {}
        self.boot()

    @property
    def now(self):
        return self.real + self.error

    def later(self, seconds, action, *arguments):
        heapq.heappush(self.events, (self.real + seconds, next(self.serials), action, arguments))

    def run(self):
        while self.real < self.start + 7 * DAY:
            if self.wake_at is not None and self.wake_at < self.events[0][0]:
                self.real = max(self.real, self.wake_at)
            else:
                at, _, action, arguments = heapq.heappop(self.events)
                self.real = max(self.real, at)
                action(*arguments)
            while (start := self.scheduler.next_start(self.now)) and start.at <= self.now:
                self.begin(start.id)
            self.wake_at = start and start.at - self.error + 1e-6

    def boot(self, holds=()):
        self.scheduler = Scheduler(ZONE)
        self.scheduler.hosts.holds = dict(holds)
        for name, plan in self.plans.items():
            self.scheduler.put(name, plan)
        self.scheduler.tick(self.now)

    def tick(self):
        self.scheduler.tick(self.now)
        self.longest_delay = max(self.longest_delay, self.scheduler.delay(self.now))
        self.later(TICK_SECONDS, self.tick)

    def restart(self, down):
        self.real += down
        self.running.clear()
        self.boot(self.scheduler.hosts.holds)

    def suspend(self, seconds):
        self.real += seconds

    def jump(self, seconds):
        self.error += seconds
        self.jumped_at = self.real
        # No clock can tell how much of a wait is left.
        self.held_until.clear()
        self.last_good.clear()

    def outage(self, host, kind, seconds):
        self.trouble[host] = (kind, self.real + seconds)

    def overload(self, seconds):
        """Ask for five times the polls that can be started."""
        periods = {name: self.plans[name].period for name in list(self.plans)[:300]}
        self.set_periods(dict.fromkeys(periods, 60))
        self.later(seconds, self.set_periods, periods)

    def set_periods(self, periods):
        for name, period in periods.items():
            self.plans[name] = replace(self.plans[name], period=period)
            self.scheduler.put(name, self.plans[name])

    def set_state(self, name, state):
        self.plans[name] = replace(self.plans[name], state=state)

    def begin(self, name):
        plan = self.plans[name]
        assert not (plan.quiet and is_quiet(self.now, plan.quiet, ZONE))
        assert self.real >= self.held_until.get(plan.host, 0)
        assert self.real - self.last_good.get(name, 0) >= plan.period
        assert len(self.running) < 8 or not plan.may_take_long
        for log in (self.polls[name], self.requests[plan.host], self.starts):
            log.append((self.real, self.jumped_at))
        self.set_state(name, started(plan.state, self.now))
        kind, until = self.trouble.get(plan.host, (None, 0))
        kind = kind if self.real < until else None
        poll = (name, self.now, self.real)
        self.running.add(poll)
        self.later(30 if kind == "hangs" else self.random.uniform(0.1, 3), self.end, poll, kind)

    def end(self, poll, trouble):
        if poll not in self.running:
            return
        self.running.remove(poll)
        name, at, real = poll
        plan = self.plans[name]
        if trouble == "limits":
            seconds = self.random.choice([None, 30, 1800])
            self.scheduler.hold(plan.host, self.now, seconds)
            until = self.real + (seconds or 60)
            self.held_until[plan.host] = max(until, self.held_until.get(plan.host, 0))
            self.holds[plan.host].append((self.real, until))
        if trouble:
            self.set_state(name, failed(plan.state, at, Problem(trouble), 0))
        else:
            self.set_state(name, succeeded(plan.state, at, 0, None))
            if real >= self.jumped_at:
                self.last_good[name] = real
        self.set_state(name, travelled(self.plans[name].state, self.real - real, None))
        self.scheduler.finish(name)
        self.scheduler.put(name, self.plans[name])
        self.scheduler.admit(self.now, [name])


def troubled_week(seed, start):
    week = Week(seed, start, [1, 2, 4, 12, 24])
    pick = week.random
    week.tick()
    for _ in range(40):
        host, kind = f"host{pick.randrange(30)}", pick.choice(["down", "hangs", "limits"])
        week.later(pick.uniform(0, 7 * DAY), week.outage, host, kind, pick.uniform(60, 5 * HOUR))
    for day, (action, seconds) in enumerate(
        [
            (week.restart, 20),
            (week.suspend, 2 * HOUR),
            (week.jump, -HOUR),
            (week.restart, HOUR),
            (week.jump, 3 * HOUR),
            (week.jump, -2 * HOUR),
        ]
    ):
        week.later(day * DAY + pick.uniform(0.6, 0.7) * DAY, action, seconds)
    week.later(pick.uniform(0, 6 * DAY), week.overload, 3 * HOUR)
    week.run()
    return week


def gaps(log):
    """The true time from each start to the next, but not across a jump of the clock."""
    return [b - a for (a, era), (b, next_era) in pairwise(log) if era == next_era]


@pytest.mark.parametrize(
    ("seed", "start"), [(1, "2027-03-25"), (2, "2027-10-28")], ids=["spring", "autumn"]
)
def test_a_week(seed, start):
    week = troubled_week(seed, start)
    assert week.longest_delay > 120, "the overload never happened"
    assert min(gaps(week.starts)) >= 1
    assert min(min(gaps(log)) for log in week.requests.values()) >= 5
    for name, plan in week.plans.items():
        times = [week.start, *(at for at, _ in week.polls[name]), week.real]
        quiet = {None: 0, EARLY: 2.5 * HOUR, NIGHT: 9.5 * HOUR}[plan.quiet]
        for a, b in pairwise(times):
            held = sum(end - at for at, end in week.holds[plan.host] if a < end and at < b)
            # Two hours of downtime or of a clock set back, and then a full queue.
            assert b - a <= plan.period + quiet + held + 2.5 * HOUR, name


def test_a_daily_feed_that_is_due_in_quiet_hours_is_polled_every_day():
    week = Week(4, "2027-03-25T03:00", [1], feeds=50)
    week.tick()
    week.run()
    for name, plan in week.plans.items():
        days = [datetime.fromtimestamp(at, ZONE).day for at, _ in week.polls[name]]
        assert days[:7] == [25, 26, 27, 28, 29, 30, 31], (name, plan)
