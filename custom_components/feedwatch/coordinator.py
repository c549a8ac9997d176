"""The tick that asks what is due, and the timer that starts each poll."""

import asyncio
from datetime import datetime, timedelta
from functools import partial
from typing import override

from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.event import async_call_later
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator

from .const import DOMAIN, LOGGER
from .core.schedule.scheduler import TICK_SECONDS
from .core.schedule.state import started
from .feeds.collection import Feeds
from .feeds.polls import start_poll
from .notices.times import now
from .polling.poll import PollStart
from .polling.schedule import SIGNAL_QUEUE, Summary


class FeedCoordinator(DataUpdateCoordinator[Summary]):
    """A tick queues what is due, and a timer starts each poll at its slot."""

    def __init__(self, hass: HomeAssistant, feeds: Feeds) -> None:
        super().__init__(
            hass,
            LOGGER,
            config_entry=feeds.entry,
            name=DOMAIN,
            update_interval=timedelta(seconds=TICK_SECONDS),
            always_update=False,
        )
        self._feeds = feeds
        self._schedule = feeds.schedule
        self._running = False
        self._polls: dict[str, asyncio.Task[None]] = {}
        self._cancel_timer: CALLBACK_TYPE | None = None
        self.data = self._schedule.summary(running=False)
        feeds.entry.async_on_unload(async_dispatcher_connect(hass, SIGNAL_QUEUE, self._on_queue))
        # A coordinator ticks only while it has a listener, and every entity may be disabled.
        feeds.entry.async_on_unload(self.async_add_listener(lambda: None))

    @callback
    def start(self) -> None:
        """Begin to poll. Before Home Assistant has started, events reach no automation."""
        self._running = True
        self._feeds.pruning.tick()
        self._start_polls()

    @override
    async def async_shutdown(self) -> None:
        """End the polls. One that is being committed goes on to its end."""
        self._running = False
        await super().async_shutdown()
        self._stop_timer()
        for feed in self._feeds:
            feed.cancel_poll()
        await asyncio.gather(*self._polls.values(), return_exceptions=True)

    @override
    async def _async_update_data(self) -> Summary:
        self._schedule.tick()
        self._start_polls()
        self._feeds.alerts.look_at_clock()
        if self._running:
            self._feeds.pruning.tick()
        return self._schedule.summary(running=self._running)

    @callback
    def _on_queue(self) -> None:
        self._start_polls()
        if not self._polls:
            self.hass.loop.call_soon(self._publish)

    @callback
    def _start_polls(self, _fired_at: datetime | None = None) -> None:
        """Start what may start now, and set the timer for the next."""
        self._stop_timer()
        if not self._running:
            return
        trials = self._feeds.trials
        for feed_id in trials.keys() - self._polls.keys():
            trial = trials.pop(feed_id)
            poll = self._start_poll(feed_id, PollStart(trial.at, trial=trial))
            self._feeds.by_id[feed_id].add_chore(poll)
        at = now()
        while (start := self._schedule.scheduler.next_start(at)) and start.at <= at:
            self._start_poll(start.id, PollStart(at, start.refresh))
        if start:
            job = HassJob(self._start_polls, cancel_on_shutdown=True)
            self._cancel_timer = async_call_later(self.hass, start.at - at, job)

    def _start_poll(self, feed_id: str, start: PollStart) -> asyncio.Task[None]:
        feed = self._feeds.by_id[feed_id]
        self._schedule.begin(feed_id, started(feed.state, start.at))
        task = self._polls[feed_id] = start_poll(self._feeds, feed, start)
        task.add_done_callback(partial(self._on_end, feed_id))
        return task

    def _on_end(self, feed_id: str, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            LOGGER.error("Unexpected error after a poll", exc_info=error)
        if feed := self._feeds.by_id.get(feed_id):
            feed.poll = None
            self._feeds.plan(feed)
        del self._polls[feed_id]
        self._schedule.scheduler.finish(feed_id)
        self._schedule.admit(feed_id)
        self._start_polls()
        # Each state is a row for the recorder. While more polls wait, the tick sums them up.
        if self._cancel_timer is None or self._schedule.failing != self.data.failing_feeds:
            self._publish()

    def _stop_timer(self) -> None:
        if self._cancel_timer:
            self._cancel_timer()
            self._cancel_timer = None

    def _publish(self) -> None:
        """Update the integration's sensors. `async_set_updated_data` would put off the tick."""
        if (summary := self._schedule.summary(running=self._running)) != self.data:
            self.data = summary
            self.async_update_listeners()
