"""When to poll. This is the one place that reads the clock for feeds."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from math import inf
from typing import override

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.event import async_call_later
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator
from homeassistant.util import dt as dt_util

from .client import Client
from .const import DOMAIN, LOGGER
from .core.decide import Decision
from .core.scheduler import TICK_SECONDS, Plan, Scheduler
from .feed import Feed
from .feed_settings import quiet_hours_of
from .messages import RefusedError, local_time
from .poll import Checked, Poll
from .schedule_file import ScheduleFile
from .source.http.fetch import retry_after_seconds
from .store_formats import StoredSchedule


@dataclass(frozen=True, slots=True)
class Summary:
    """What the integration's own sensors show."""

    next_due_at: int | None
    new_items_today: int
    failing_feeds: int
    queue_delay: int


def now() -> float:
    """The wall clock."""
    return dt_util.utcnow().timestamp()


def _today() -> str:
    return dt_util.now().date().isoformat()


class FeedCoordinator(DataUpdateCoordinator[Summary]):
    """A tick queues what is due, and a timer starts each poll at its slot."""

    config_entry: ConfigEntry

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry, version: str) -> None:
        super().__init__(
            hass,
            LOGGER,
            config_entry=entry,
            name=DOMAIN,
            update_interval=timedelta(seconds=TICK_SECONDS),
            always_update=False,
        )
        self.feeds: dict[str, Feed] = {}
        self.client = Client(hass, version, self._hold)
        self.scheduler = Scheduler(dt_util.get_default_time_zone())
        self.file = ScheduleFile(hass, self._stored)
        self.after_poll: Callable[[Feed, Decision], None] = lambda feed, decision: None
        self._running = False
        self._polls: dict[str, asyncio.Task[None]] = {}
        self._checked: dict[str, Checked] = {}
        self._cancel_timer: CALLBACK_TYPE | None = None
        # The summary is made at every tick and poll, so it must not have to visit each feed.
        self._attempts: dict[str, float] = {}
        self._failing: set[str] = set()
        self._forecast_is_stale = True
        self._last_tick = now()
        self._day, self._items_that_day = "", 0

    @callback
    def restore(self, stored: StoredSchedule) -> None:
        """Go on from a stored schedule, once the feeds are there."""
        self.scheduler.hosts.holds = dict(stored.holds)
        self._day, self._items_that_day = stored.day, stored.items_that_day
        for feed_id in stored.refreshes:
            if feed_id in self.feeds and not self.feeds[feed_id].file.unreadable:
                self.scheduler.refresh(feed_id, now())
        self.replan(self.feeds.values())

    @callback
    def start(self) -> None:
        """Begin to poll. Before Home Assistant has started, events reach no automation."""
        self._running = True
        self._start_polls()

    async def async_stop(self) -> None:
        """End the polls, and write all that is not on disk."""
        self._running = False
        self._start_polls()
        for task in self._polls.values():
            task.cancel()
            self.file.save_on_close()
        await asyncio.gather(*self._polls.values(), return_exceptions=True)
        await asyncio.gather(*(feed.file.async_close() for feed in self.feeds.values()))
        await self.file.async_close()

    @callback
    def put(self, feed: Feed, checked: Checked | None = None, *, restart: bool = False) -> None:
        """Add a feed or follow its settings. `restart` ends a poll that asks the old way."""
        self.feeds[feed.id] = feed
        if restart and (task := self._polls.get(feed.id)):
            task.cancel()
        if checked:
            self._checked[feed.id] = checked
        self._plan(feed)
        self._start_polls()
        self._plan_next(feed)
        self._publish()

    @callback
    def remove(self, feed: Feed) -> None:
        """Forget a feed."""
        del self.feeds[feed.id]
        self._checked.pop(feed.id, None)
        self._attempts.pop(feed.id, None)
        self._failing.discard(feed.id)
        self.scheduler.remove(feed.id)
        if task := self._polls.get(feed.id):
            task.cancel()
        self.file.save_soon()
        self._publish()

    @callback
    def replan(self, feeds: Iterable[Feed]) -> None:
        """Follow a change that concerns many feeds, such as the quiet hours or the time zone."""
        self.scheduler.set_zone(dt_util.get_default_time_zone())
        for feed in feeds:
            self._plan(feed)
        self.scheduler.tick(now())
        self._start_polls()
        self._show_times(self.feeds)
        self._publish()

    @callback
    def refresh(self, feeds: Iterable[Feed]) -> None:
        """Put feeds at the front. If one has to be left out, say why after queueing the rest."""
        refusal = None
        queued = []
        for feed in feeds:
            try:
                self.check_hold(feed.host)
                if feed.file.unreadable:
                    raise RefusedError("storage_unreadable")
            except RefusedError as error:
                refusal = error
            else:
                self.scheduler.refresh(feed.id, now())
                queued.append(feed.id)
        self.file.save_on_close()
        self._start_polls()
        self._show_times(queued)
        self._publish()
        if refusal:
            raise refusal

    async def async_wait_for_poll(self, feed: Feed) -> None:
        """Return when the feed's running poll, if it has one, has ended."""
        if task := self._polls.get(feed.id):
            await asyncio.wait([task])

    def check_hold(self, host: str) -> None:
        """Refuse a request to a host that has asked for a pause."""
        if until := self.scheduler.hosts.held_until(host, now()):
            raise RefusedError("host_held", host=host, until=local_time(until))

    def in_queue_order(self, feeds: Iterable[Feed]) -> list[Feed]:
        """Feeds in the order of their next polls, and last those that have none."""
        self._show_times(())
        places = {feed_id: i for i, feed_id in enumerate(self.scheduler.forecast(now()))}
        return sorted(feeds, key=lambda f: (f.next_attempt_at or inf, places.get(f.id, 0), f.name))

    @override
    async def _async_update_data(self) -> Summary:
        last_tick, self._last_tick = self._last_tick, now()
        admitted = self.scheduler.tick(self._last_tick)
        self._start_polls()
        if not 0 <= self._last_tick - last_tick < 3 * TICK_SECONDS:
            self._show_times(self.feeds)  # The clock has jumped.
        elif admitted or self._forecast_is_stale:
            self._show_times(())
        return self._summary()

    def _plan(self, feed: Feed) -> None:
        device = dr.async_get(self.hass).async_get(feed.device_id)
        stopped = (
            feed.paused
            or feed.file.unreadable
            or self.config_entry.pref_disable_polling
            or (device is not None and device.disabled)
            or (feed.state.gone and not feed.record.backlog)
            or feed.id in self._checked
        )
        quiet = feed.settings.quiet_hours(quiet_hours_of(self.config_entry.options))
        self.scheduler.put(feed.id, Plan(feed.host, feed.period, feed.state, quiet, not stopped))
        (self._failing.add if feed.problem else self._failing.discard)(feed.id)

    def _plan_next(self, feed: Feed) -> None:
        """Queue a feed whose next poll comes before the next tick, and show where it stands."""
        if feed.id not in self._polls and self.scheduler.admit(now(), (feed.id,)):
            self._forecast_is_stale = True
        self._start_polls()
        self._show(feed, self.scheduler.next_attempt_at(feed.id, now()))

    @callback
    def _start_polls(self, _fired_at: datetime | None = None) -> None:
        """Start what may start now, and set the timer for the next."""
        if self._cancel_timer:
            self._cancel_timer()
            self._cancel_timer = None
        if not self._running:
            return
        for feed_id in self._checked.keys() - self._polls.keys():
            checked = self._checked.pop(feed_id)
            self.scheduler.begin(feed_id)
            self._start_poll(feed_id, checked.at, checked=checked)
        at = now()
        while (start := self.scheduler.next_start(at)) and start.at <= at:
            self._start_poll(start.id, at, refresh=start.refresh)
        if start:
            job = HassJob(self._start_polls, cancel_on_shutdown=True)
            self._cancel_timer = async_call_later(self.hass, start.at - at, job)

    def _start_poll(
        self, feed_id: str, at: float, *, refresh: bool = False, checked: Checked | None = None
    ) -> None:
        feed = self.feeds[feed_id]
        poll = Poll(self.hass, self.client, feed, at, now, refresh, checked)
        run = poll.async_run(partial(self._on_result, feed))
        # Not eager: a poll that needs no request would end inside the loop that starts polls.
        self._polls[feed_id] = task = self.config_entry.async_create_background_task(
            self.hass, run, f"{DOMAIN} poll", eager_start=False
        )
        task.add_done_callback(partial(self._on_end, feed))
        self._forecast_is_stale = True

    def _on_result(self, feed: Feed, decision: Decision) -> None:
        if decision.announced:
            self._items_that_day = self._items_today() + len(decision.announced)
            self._day = _today()
        self.file.save_soon()
        self._plan(feed)
        self._plan_next(feed)
        # Each state is a row for the recorder. While more polls wait, the tick sums them up.
        if self._cancel_timer is None or len(self._failing) != self.data.failing_feeds:
            self._publish()
        self.after_poll(feed, decision)

    def _on_end(self, feed: Feed, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            LOGGER.error("Unexpected error while polling %s", feed.name, exc_info=error)
        del self._polls[feed.id]
        self.scheduler.finish(feed.id)
        if self._running and feed.id in self.feeds:
            self._plan(feed)
            self.scheduler.admit(now(), (feed.id,))
        self._start_polls()

    def _hold(self, host: str, retry_after: str | None) -> None:
        self.scheduler.hold(host, now(), retry_after_seconds(retry_after, now()))
        self.file.save_soon()
        self._show_times(feed.id for feed in self.feeds.values() if feed.host == host)

    def _show_times(self, feed_ids: Iterable[str]) -> None:
        """Bring the next attempt up to date, for these feeds and all in the queue."""
        at = now()
        exact = {feed_id: self.scheduler.next_attempt_at(feed_id, at) for feed_id in feed_ids}
        self._forecast_is_stale = False
        for feed_id, attempt_at in (exact | self.scheduler.forecast(at)).items():
            feed = self.feeds[feed_id]
            shown = feed.next_attempt_at
            # A long queue drifts a little with every poll. That is not worth a thousand states.
            drift = abs(attempt_at - shown) if attempt_at and shown else None
            if attempt_at != shown and (feed_id in exact or drift is None or drift >= 1):
                self._show(feed, attempt_at)

    def _show(self, feed: Feed, attempt_at: float | None) -> None:
        feed.next_attempt_at = attempt_at
        self._attempts[feed.id] = attempt_at or inf
        feed.notify()

    def _items_today(self) -> int:
        return self._items_that_day if self._day == _today() else 0

    def _summary(self) -> Summary:
        first = min(self._attempts.values(), default=inf)
        return Summary(
            next_due_at=None if first == inf else int(first),
            new_items_today=self._items_today(),
            failing_feeds=len(self._failing),
            queue_delay=int(self.scheduler.delay(now())) if self._running else 0,
        )

    def _publish(self) -> None:
        """Update the integration's sensors. `async_set_updated_data` would put off the tick."""
        if (summary := self._summary()) != self.data:
            self.data = summary
            self.async_update_listeners()

    def _stored(self) -> StoredSchedule:
        return StoredSchedule(
            feeds={feed.id: feed.state for feed in self.feeds.values()},
            holds=dict(self.scheduler.hosts.holds),
            refreshes=tuple(self.scheduler.refreshes),
            day=self._day,
            items_that_day=self._items_that_day,
        )
