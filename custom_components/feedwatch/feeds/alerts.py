"""The clock of the feeds that hold alerts: it ends what expires between polls."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from math import inf

from homeassistant.core import CALLBACK_TYPE, HassJob, callback
from homeassistant.helpers.event import async_call_later
from homeassistant.util.signal_type import SignalType

from ..const import DOMAIN, LOGGER
from ..core.alerts.state import mode_of
from ..core.alerts.timing import blind_at, look_at
from ..core.schedule.state import PollState
from ..notices.issues import Issue, clear_issue, raise_issue
from ..notices.times import now
from ..polling.poll import PollDependencies, PollStart, async_poll
from ..storage.database import StorageError
from .feed import Feed

# A poll that is due within this time may find an alert extended, so its end is left to that.
IMMINENT_SECONDS = 5
SLOW_SECONDS = 3600

SIGNAL_ALERTS_SETTING: SignalType[Feed] = SignalType(f"{DOMAIN}_alerts_setting")


class Alerts:
    """An end follows from what is stored, so a restart or a server that is down misses none."""

    def __init__(self, deps: PollDependencies, plan: Callable[[Feed], None]) -> None:
        self._deps = deps
        self._plan = plan
        self._running = False
        self._feeds: dict[str, Feed] = {}
        self._settling: dict[str, asyncio.Task[None]] = {}
        self._looks: dict[str, float] = {}
        """By feed: the time of the look that is planned."""
        self._looked_at: dict[str, float] = {}
        self._cancel_timer: CALLBACK_TYPE | None = None

    @callback
    def start(self) -> None:
        """Begin to tell of ends, also of those that came while Home Assistant was down."""
        self._running = True
        self.look_at_clock()

    async def async_stop(self) -> None:
        """Let what is under way finish."""
        self._running = False
        self.look_at_clock()
        await asyncio.gather(*self._settling.values(), return_exceptions=True)

    @callback
    def follow(self, feed: Feed) -> None:
        """Follow a change of a feed's settings, alerts or polls."""
        if feed.settings.alerts and feed.period >= SLOW_SECONDS:
            raise_issue(self._deps.hass, Issue.SLOW_ALERTS, feed.id, name=feed.name)
        elif feed.id in self._feeds:
            clear_issue(self._deps.hass, Issue.SLOW_ALERTS, feed.id)
        if feed.settings.alerts or _is_mode_changed(feed):
            self._feeds[feed.id] = feed
            self._settle_if_due(feed)
            self._set_timer()
        else:
            self.forget(feed)

    @callback
    def forget(self, feed: Feed) -> None:
        """Follow a feed no longer."""
        for table in (self._feeds, self._looks, self._looked_at):
            table.pop(feed.id, None)

    def period_of(self, feed: Feed, state: PollState) -> int:
        """The time from a feed's last poll to its next, which is shorter for a look at an end."""
        asked_at = state.last_attempt_at or state.last_poll_at or 0
        if self._looks.pop(feed.id, inf) <= asked_at + 1:
            self._looked_at[feed.id] = asked_at
        looked_at = self._looked_at.get(feed.id, -inf)
        at = look_at(feed.summary.alerts.ends, state, looked_at if looked_at <= now() else -inf)
        if at is None or at >= (state.last_poll_at or 0) + feed.period:
            return feed.period
        self._looks[feed.id] = at
        return round(at - (state.last_poll_at or 0))

    @callback
    def look_at_clock(self, _fired_at: datetime | None = None) -> None:
        """Do what is due. A timer alone would miss a jump of the clock."""
        for feed in list(self._feeds.values()):
            self._settle_if_due(feed)
            if (blind_at(feed.state) or inf) <= now():
                feed.notify()
        self._set_timer()

    def _set_timer(self) -> None:
        if self._cancel_timer:
            self._cancel_timer()
            self._cancel_timer = None
        at, feeds = now(), self._feeds.values()
        ends = [end for feed in feeds for end in feed.summary.alerts.ends[:1] if end > at]
        if self._running and ends:
            job = HassJob(self.look_at_clock, cancel_on_shutdown=True)
            self._cancel_timer = async_call_later(self._deps.hass, min(ends) - at, job)

    def _settle_if_due(self, feed: Feed) -> None:
        is_due = _is_mode_changed(feed) or min(feed.summary.alerts.ends, default=inf) <= now()
        if not (is_due and self._running) or feed.poll or feed.id in self._settling:
            return
        next_poll = self._deps.schedule.scheduler.next_attempt_at(feed.id, now())
        if next_poll is None or next_poll > now() + IMMINENT_SECONDS:
            settle = self._async_settle(feed)
            task = self._deps.hass.async_create_task(settle, f"{DOMAIN} alerts", eager_start=False)
            self._settling[feed.id] = task
            feed.add_chore(task)

    async def _async_settle(self, feed: Feed) -> None:
        """A poll with no request. If it fails, the next tick tries again."""
        try:
            await async_poll(self._deps, feed, PollStart(now(), asks=False))
        except StorageError as error:
            LOGGER.error("Cannot follow the alerts of %s: %s", feed.name, error.cause)
            return
        finally:
            del self._settling[feed.id]
        if feed.id in self._feeds:
            self._plan(feed)


def _is_mode_changed(feed: Feed) -> bool:
    """Before its first document a feed has nothing to follow."""
    return bool(feed.record.urls) and mode_of(feed.settings) is not feed.record.alert_mode
