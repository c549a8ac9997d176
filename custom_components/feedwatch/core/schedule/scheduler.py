"""Which feed is polled next, and when: the due-check, the queue and the hosts put together."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import tzinfo
from math import floor, inf
from typing import NamedTuple

from ..settings import MAX_FEEDS
from .due import due_since, feed_due_at, is_feed_due
from .hosts import Hosts, site_of, spacing_seconds
from .queue import Slot, SoftQueue
from .quiet import QuietHours, after_quiet
from .state import PollState

TICK_SECONDS = 30
# A tick may come a little late, so each one looks a little past the next.
HORIZON_SECONDS = TICK_SECONDS + 5
START_GAP_SECONDS = 1
# Feeds that may take long wait for one of these places. The others need none.
MAX_RUNNING = 8
# One server that hangs must leave places for the others.
MAX_RUNNING_PER_HOST = 4
RAMP_SECONDS = 300
SHARE_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Plan:
    """All that the scheduler knows of a feed."""

    host: str
    period: int
    state: PollState
    quiet: QuietHours | None = None
    active: bool = True
    """False if only a refresh polls it."""
    via: str | None = None
    """The host that it is redirected to."""

    @property
    def hosts(self) -> tuple[str, ...]:
        """The hosts that a poll will ask."""
        return (self.host,) if self.via is None else (self.host, self.via)

    @property
    def may_take_long(self) -> bool:
        """Whether the feed has yet to show that it is quick."""
        return self.state.slow or not (self.state.last_poll_at or self.state.last_attempt_at)


class Start(NamedTuple):
    """A poll, and the time at which it may start."""

    at: float
    id: str
    refresh: bool


class Scheduler:
    """Decides; the caller brings the time and does the polling.

    A feed's slot is the second at which it came due, however long ago, so what has waited
    longest goes first. Slots follow from the plans, and the same queue is there after a restart
    or a change of the clock. Only `refreshes` and the hosts' holds need storing beside them.
    """

    def __init__(self, zone: tzinfo) -> None:
        self.hosts = Hosts()
        self._zone = zone
        self.plans: dict[str, Plan] = {}
        """By feed. Only `put` and `remove` change them."""
        self._asleep_until: dict[str, float] = {}  # Spares a tick asking the same again.
        self._queue = SoftQueue()
        # A slot gives the order, and this the time: a crowd on one host takes many slots that it
        # cannot use, and those seconds stay open to other hosts.
        self._ready: dict[str, float] = {}
        self._running: dict[str, str] = {}
        self._refreshed: dict[str, float] = {}
        self._ramps: dict[QuietHours | None, tuple[float, int]] = {}
        self._sharing: Counter[QuietHours | None] = Counter()
        self._last_start = self._now = -inf

    @property
    def refreshes(self) -> list[str]:
        """The feeds that wait at the front, in order."""
        return [slot.id for slot in self._queue if slot.priority]

    def put(self, feed_id: str, plan: Plan) -> None:
        """Add a feed or change its plan. `admit` or the next tick finds its new slot."""
        if old := self.plans.get(feed_id):
            self._sharing[old.quiet] -= 1
        self._sharing[plan.quiet] += 1
        self.plans[feed_id] = plan
        self._asleep_until[feed_id] = -inf if plan.active else inf
        if (asked := plan.state.last_attempt_at or plan.state.last_poll_at) and not old:
            self.hosts.asked(plan.host, asked)
        if (slot := self._queue.get(feed_id)) and not slot.priority and plan != old:
            self._queue.unschedule(feed_id)

    def remove(self, feed_id: str) -> None:
        """Forget a feed."""
        self._sharing[self.plans.pop(feed_id).quiet] -= 1
        self._queue.unschedule(feed_id)
        for table in (self._asleep_until, self._ready, self._refreshed):
            table.pop(feed_id, None)

    def set_zone(self, zone: tzinfo) -> None:
        """Follow a change of the time zone, which moves the quiet hours."""
        self._zone = zone
        self._drop_slots()

    def tick(self, now: float) -> bool:
        """Queue what is due before the next tick. Return whether there was any."""
        self._read_clock(now)
        self.hosts.settle(now)
        horizon = now + HORIZON_SECONDS
        awake = [
            feed_id
            for feed_id, at in self._asleep_until.items()
            if at <= horizon and feed_id not in self._queue
        ]
        for feed_id in awake:
            plan = self.plans[feed_id]
            self._asleep_until[feed_id] = feed_due_at(now, plan.state, plan.period)
        return self.admit(now, awake)

    def admit(self, now: float, feed_ids: Iterable[str]) -> bool:
        """Queue those of the feeds that are due before the next tick."""
        horizon = now + HORIZON_SECONDS
        due = [
            # A feed with no history starts so far back that an import takes no coming second.
            (due_since(now, plan.state, plan.period) or now - MAX_FEEDS, feed_id)
            for feed_id in feed_ids
            if feed_id not in self._queue
            and (plan := self.plans[feed_id]).active
            and is_feed_due(horizon, plan.state, plan.period)
            and feed_id not in self._running
        ]
        for since, feed_id in sorted(due):
            self._schedule(feed_id, since, now)
        return bool(due)

    def refresh(self, feed_id: str, now: float) -> None:
        """Put a feed at the front, unless it was put there a moment ago."""
        if not 0 <= now - self._refreshed.get(feed_id, -inf) < SHARE_SECONDS:
            self._refreshed[feed_id] = self._ready[feed_id] = now
            self._queue.schedule_priority(feed_id)

    def hold(self, host: str, now: float, seconds: float | None) -> None:
        """Follow a server's wish for a pause. Its feeds keep their places in the queue."""
        self.hosts.hold(host, now, seconds)
        until = self.hosts.held_until(host, now) or now
        for slot in self._queue:
            if host in self.plans[slot.id].hosts:
                self._ready[slot.id] = max(until, self._ready[slot.id])

    def next_start(self, now: float) -> Start | None:
        """The next poll. If its time has come, it counts as running from here on.

        None means that nothing can start before a tick, a refresh or the end of a poll.
        """
        if self._read_clock(now):
            self.tick(now)
        while (start := self._choose(now)) and start.at <= now:
            plan = self.plans[start.id]
            if not start.refresh and after_quiet(now, plan.quiet, self._zone) > now:
                self._schedule(start.id, now, now)  # It has waited into the quiet hours.
                continue
            self.begin(start.id)
            self._last_start = now
            self.hosts.asked(plan.host, now)
            break
        return start

    def begin(self, feed_id: str) -> None:
        """Note that a poll is running. It stands for the one that was queued, if any."""
        self._queue.unschedule(feed_id)
        self._running[feed_id] = self.plans[feed_id].host

    def is_running(self, feed_id: str) -> bool:
        """Whether the feed is being polled."""
        return feed_id in self._running

    def finish(self, feed_id: str) -> None:
        """Note that a poll has ended."""
        del self._running[feed_id]

    def forecast(self, now: float) -> dict[str, float]:
        """When each queued feed will start if servers answer promptly, in queue order."""
        seconds = SoftQueue()
        free: dict[str, float] = {}
        starts = {}
        for slot in self._queue:
            plan = self.plans[slot.id]
            at = max(
                self._earliest(slot, now), *(free.get(site_of(host), now) for host in plan.hosts)
            )
            if not slot.priority:
                at = after_quiet(at, plan.quiet, self._zone)
            starts[slot.id] = at = max(at, seconds.schedule(floor(at), slot.id))
            free |= {site_of(host): at + spacing_seconds(host) for host in plan.hosts}
        return starts

    def next_attempt_at(self, feed_id: str, now: float) -> float | None:
        """When a feed will be polled if no other is in its way. None for never."""
        plan = self.plans[feed_id]
        slot = self._queue.get(feed_id)
        if slot and slot.priority:
            return self._earliest(slot, now)
        if not plan.active:
            return None
        due = self._earliest(slot, now) if slot else feed_due_at(now, plan.state, plan.period)
        return after_quiet(max(due, self._free_at(plan, now)), plan.quiet, self._zone)

    def delay(self, now: float) -> float:
        """How long the first poll in line has been kept waiting by other polls."""
        for slot in self._queue:
            if not self._held_until(self.plans[slot.id], now):
                return max(0, now - self._ready[slot.id])
        return 0

    def _schedule(self, feed_id: str, since: float, now: float) -> None:
        quiet = self.plans[feed_id].quiet
        ready = max(since, now)
        if (end := after_quiet(ready, quiet, self._zone)) > ready:
            # Feeds join in the order in which they come due, and each keeps its place.
            ramp_end, rank = self._ramps.get(quiet, (end, 0))
            rank = rank if ramp_end == end else 0
            self._ramps[quiet] = (end, rank + 1)
            sharing = self._sharing[quiet]
            since = ready = end + RAMP_SECONDS * (rank % sharing) // sharing
        self._ready[feed_id] = self._held_until(self.plans[feed_id], ready) or ready
        self._queue.schedule(floor(since), feed_id)

    def _earliest(self, slot: Slot, now: float) -> float:
        return max(
            self._ready[slot.id],
            self._last_start + START_GAP_SECONDS,
            self._free_at(self.plans[slot.id], now),
        )

    def _free_at(self, plan: Plan, now: float) -> float:
        return max(self.hosts.free_at(host, now) for host in plan.hosts)

    def _held_until(self, plan: Plan, now: float) -> float:
        return max(self.hosts.held_until(host, now) or 0 for host in plan.hosts)

    def _choose(self, now: float) -> Start | None:
        """The head, or a poll for another host that fits in before it without delaying it."""
        places = MAX_RUNNING - len(self._running)
        busy = Counter(self._running.values())
        passed, length = set(), len(self._queue)
        head = best = None
        for slot in self._queue:
            # No slot is further from its feed's time than the queue is long.
            if best and best.at <= max(now, slot.time - length):
                break
            plan = self.plans[slot.id]
            if (hosts := plan.hosts) in passed or slot.id in self._running:
                continue
            no_place = places < (2 if head else 1) and plan.may_take_long and not slot.priority
            if no_place or busy.get(plan.host, 0) >= MAX_RUNNING_PER_HOST:
                continue
            passed.add(hosts)
            if head and self._ready[slot.id] + START_GAP_SECONDS > head.at:
                continue
            start = Start(self._earliest(slot, now), slot.id, slot.priority)
            fits = head is None or start.at + START_GAP_SECONDS <= head.at
            if fits and (best is None or start.at < best.at):
                best = start
            if head is None and not self._held_until(plan, now):
                head = start
        return best

    def _read_clock(self, now: float) -> bool:
        """Return whether the clock has moved back, which leaves all slots too far ahead."""
        moved_back, self._now = now < self._now, now
        if moved_back:
            self._last_start = min(self._last_start, now)
            self._drop_slots()
            self._asleep_until = dict.fromkeys(self.plans, -inf)
            self._ready = dict.fromkeys(self.refreshes, now)
        return moved_back

    def _drop_slots(self) -> None:
        self._ramps.clear()
        for slot in list(self._queue):
            if not slot.priority:
                self._queue.unschedule(slot.id)
