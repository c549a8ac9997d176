"""How each feed's polls have gone, when it is next, and what its server is owed."""

import asyncio
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util import dt as dt_util
from homeassistant.util.signal_type import SignalType

from ..const import DOMAIN, SIGNAL_ANY_FEED, SIGNAL_FEED
from ..core.items.clock import AgeClock
from ..core.schedule.scheduler import TICK_SECONDS, Plan, Scheduler
from ..core.schedule.state import PollState
from ..notices.times import local_time, now
from ..source.address import host_of
from ..source.errors import FeedError
from ..source.http.fetch import retry_after_seconds
from ..storage.schedule import ScheduleFile, StoredSchedule
from .forecast import Forecast

SIGNAL_QUEUE: SignalType[()] = SignalType(f"{DOMAIN}_queue")
"""A poll may be able to start sooner than it seemed."""


@dataclass(frozen=True, slots=True)
class Summary:
    """What the integration's own sensors show."""

    next_due_at: int | None
    new_items_today: int
    failing_feeds: int
    queue_delay: int


def _today() -> str:
    return dt_util.now().date().isoformat()


class Schedule:
    """The owner of every feed's `PollState`."""

    def __init__(self, hass: HomeAssistant) -> None:
        self.scheduler = Scheduler(dt_util.get_default_time_zone())
        self.forecast = Forecast(self.scheduler, self.notify)
        self.file = ScheduleFile(hass, self._stored)
        self.clock = AgeClock(now(), now())
        self._hass = hass
        # The summary is made at every tick and poll, so it must not have to visit each feed.
        self._failing: set[str] = set()
        self._last_tick = now()
        self._day, self._items_that_day = "", 0

    @property
    def failing(self) -> int:
        """How many feeds have a problem."""
        return len(self._failing)

    def state(self, feed_id: str) -> PollState:
        """How a feed's polls have gone."""
        plan = self.scheduler.plans.get(feed_id)
        return plan.state if plan else PollState()

    def summary(self, *, running: bool) -> Summary:
        """The figures for all feeds."""
        first = self.forecast.first
        return Summary(
            next_due_at=None if first is None else int(first),
            new_items_today=self._items_today(),
            failing_feeds=self.failing,
            queue_delay=int(self.scheduler.delay(now())) if running else 0,
        )

    @callback
    def restore(self, stored: StoredSchedule, plans: Mapping[str, Plan]) -> None:
        """Go on from a stored schedule."""
        self.scheduler.hosts.holds = dict(stored.holds)
        self._day, self._items_that_day = stored.day, stored.items_that_day
        polled_at = (
            max((plan.state.last_poll_at or 0 for plan in plans.values()), default=0) or now()
        )
        self.clock = stored.clock or AgeClock(polled_at, polled_at)
        self.replan(plans)
        for feed_id in stored.refreshes:
            if feed_id in plans:
                self.scheduler.refresh(feed_id, now())
        self.forecast.update((), now())

    @callback
    def put(self, feed_id: str, plan: Plan) -> None:
        """Add a feed or change its plan, and queue it if it is due before the next tick."""
        if plan.state != self.state(feed_id):
            self.file.save_soon()
        self._put(feed_id, plan)
        if not self.scheduler.is_running(feed_id):  # The end of its poll does the same.
            self.admit(feed_id)
            async_dispatcher_send(self._hass, SIGNAL_QUEUE)
        self.forecast.update_one(feed_id, now())

    @callback
    def admit(self, feed_id: str) -> None:
        """Queue a feed if it is due before the next tick."""
        if feed_id in self.scheduler.plans and self.scheduler.admit(now(), (feed_id,)):
            self.forecast.is_stale = True

    @callback
    def begin(self, feed_id: str, state: PollState) -> None:
        """Note that a feed's poll is running."""
        self.scheduler.begin(feed_id)
        self.scheduler.put(feed_id, replace(self.scheduler.plans[feed_id], state=state))
        self.forecast.is_stale = True

    @callback
    def finish(self, feed_id: str, state: PollState, announced: int) -> None:
        """Note how a poll has gone, unless its feed was deleted meanwhile."""
        self._items_that_day, self._day = self._items_today() + announced, _today()
        if plan := self.scheduler.plans.get(feed_id):
            self.put(feed_id, replace(plan, state=state, via=None))

    @callback
    def replan(self, plans: Mapping[str, Plan]) -> None:
        """Follow a change that concerns many feeds, such as the quiet hours or the time zone."""
        self.scheduler.set_zone(dt_util.get_default_time_zone())
        for feed_id, plan in plans.items():
            self._put(feed_id, plan)
        self.scheduler.tick(now())
        self._show(self.scheduler.plans)

    @callback
    def remove(self, feed_id: str) -> None:
        """Forget a feed."""
        self.scheduler.remove(feed_id)
        self.forecast.remove(feed_id)
        self._failing.discard(feed_id)
        self.file.save_soon()
        async_dispatcher_send(self._hass, SIGNAL_QUEUE)
        self.notify(feed_id)

    @callback
    def refresh(self, feed_ids: Iterable[str]) -> None:
        """Put feeds at the front. If one is held, raise FeedError after queueing the rest."""
        refusal, queued = None, []
        for feed_id in feed_ids:
            try:
                for host in self.scheduler.plans[feed_id].hosts:
                    self.check_hold(host)
            except FeedError as error:
                refusal = error
            else:
                self.scheduler.refresh(feed_id, now())
                queued.append(feed_id)
        self._show(queued)
        if refusal:
            raise refusal

    @callback
    def tick(self) -> None:
        """Queue what is due before the next tick."""
        last_tick, self._last_tick = self._last_tick, now()
        admitted = self.scheduler.tick(self._last_tick)
        if not 0 <= self._last_tick - last_tick < 3 * TICK_SECONDS:
            self._show(self.scheduler.plans)  # The clock has jumped.
        elif admitted or self.forecast.is_stale:
            self._show(())

    def places_in_queue(self) -> dict[str, int]:
        """The order of the queued feeds, whose times are brought up to date."""
        self.forecast.update((), now())
        return {feed_id: place for place, feed_id in enumerate(self.scheduler.forecast(now()))}

    def held_until(self, feed_id: str) -> float | None:
        """The end of the hold that a feed waits for, if any."""
        hosts = self.scheduler.plans[feed_id].hosts
        return max(
            filter(None, (self.scheduler.hosts.held_until(h, now()) for h in hosts)), default=None
        )

    def check_hold(self, host: str) -> None:
        """Raise FeedError for a host that has asked for a pause."""
        if until := self.scheduler.hosts.held_until(host, now()):
            raise FeedError("host_held", host=host, until=local_time(until))

    @callback
    def hold(self, host: str, retry_after: str | None) -> None:
        """Follow a server's wish for a pause."""
        self.scheduler.hold(host, now(), retry_after_seconds(retry_after, now()))
        self.file.save_soon(urgent=True)
        plans = self.scheduler.plans
        self.forecast.update([key for key, plan in plans.items() if host in plan.hosts], now())

    async def async_ask(self, host: str, *, wait: bool) -> None:
        """Note a request that the queue has not timed. With `wait`, keep the host's spacing."""
        self.check_hold(host)
        while wait and (delay := self.scheduler.hosts.free_at(host, now()) - now()) > 0:
            await asyncio.sleep(min(delay, TICK_SECONDS))
            self.check_hold(host)
        self.scheduler.hosts.asked(host, now())

    @callback
    def notify(self, feed_id: str) -> None:
        """Tell a feed's entities, and the dashboards."""
        async_dispatcher_send(self._hass, SIGNAL_FEED.format(feed_id))
        async_dispatcher_send(self._hass, SIGNAL_ANY_FEED, feed_id)

    def _put(self, feed_id: str, plan: Plan) -> None:
        if plan.state.led_to and (via := host_of(plan.state.led_to)) != plan.host:
            plan = replace(plan, via=via)
        self.scheduler.put(feed_id, plan)
        (self._failing.add if plan.state.problem else self._failing.discard)(feed_id)

    def _show(self, feed_ids: Collection[str]) -> None:
        """What starts at once shows its next time only afterwards, which spares a state."""
        async_dispatcher_send(self._hass, SIGNAL_QUEUE)
        self.forecast.update([key for key in feed_ids if not self.scheduler.is_running(key)], now())

    def _items_today(self) -> int:
        return self._items_that_day if self._day == _today() else 0

    def _stored(self) -> StoredSchedule:
        return StoredSchedule(
            feeds={feed_id: plan.state for feed_id, plan in self.scheduler.plans.items()},
            holds=dict(self.scheduler.hosts.holds),
            refreshes=tuple(self.scheduler.refreshes),
            day=self._day,
            items_that_day=self._items_that_day,
            has_database=True,
            clock=self.clock,
        )
