"""Follows the feeds that hold alerts: which are active, and when one ends."""

import asyncio
from collections.abc import Mapping
from datetime import datetime
from math import inf
from sqlite3 import Connection

from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.event import async_call_later
from homeassistant.util.signal_type import SignalType

from ..const import DOMAIN, LOGGER, SIGNAL_LIBRARY
from ..core.alerts.cap import highest_severity, holds_until
from ..core.items.models import Item
from ..core.news import Announcement, Kind, News
from ..inbox.inboxes import get_inboxes
from ..notices.times import now
from ..polling.announce import announce
from ..storage import alerts as stored
from ..storage import news
from ..storage.database import StorageError, get_database
from .feed import ActiveAlerts, Feed

MAX_HEADLINES = 20

SIGNAL_ALERTS_SETTING: SignalType[Feed] = SignalType(f"{DOMAIN}_alerts_setting")


class Alerts:
    """An end follows from what is stored, so a restart or a server that is down misses none."""

    def __init__(self, hass: HomeAssistant, feeds: Mapping[str, Feed]) -> None:
        self._hass = hass
        self._feeds = feeds
        self._database = get_database(hass)
        self._running = False
        self._one_at_a_time = asyncio.Lock()
        self._expiries: dict[str, float] = {}
        self._cancel_timer: CALLBACK_TYPE | None = None

    async def async_load(self) -> None:
        """Find what is active, for the sensors."""
        for feed in [feed for feed in self._feeds.values() if feed.settings.alerts]:
            await self._async_show(feed)

    @callback
    def start(self) -> None:
        """Begin to tell of ends, also of those that came while Home Assistant was down."""
        self._running = True
        for feed in list(self._feeds.values()):
            self.check(feed)

    async def async_stop(self) -> None:
        """Let a check that is under way finish."""
        self._running = False
        self.look_at_clock()
        async with self._one_at_a_time:
            pass

    @callback
    def check(self, feed: Feed) -> None:
        """Follow a change of a feed's items or settings."""
        if feed.settings.alerts and self._running:
            feed.add_chore(
                self._hass.async_create_task(self._async_check(feed), f"{DOMAIN} alerts")
            )

    @callback
    def follow_setting(self, feed: Feed) -> None:
        """The feed's setting `alerts` was turned on or off."""
        feed.alerts = ActiveAlerts()
        self._database.write_soon(stored.stop_watching, feed.id)
        self.check(feed)
        async_dispatcher_send(self._hass, SIGNAL_ALERTS_SETTING, feed)

    @callback
    def look_at_clock(self, _fired_at: datetime | None = None) -> None:
        """End what has expired, and set the timer. A timer alone would miss a jump of the clock."""
        if self._cancel_timer:
            self._cancel_timer()
            self._cancel_timer = None
        if not self._running:
            return
        for feed_id in [one for one, at in self._expiries.items() if at <= now()]:
            del self._expiries[feed_id]
            if feed := self._feeds.get(feed_id):
                self.check(feed)
        if (first := min(self._expiries.values(), default=inf)) < inf:
            job = HassJob(self.look_at_clock, cancel_on_shutdown=True)
            self._cancel_timer = async_call_later(self._hass, first - now(), job)

    async def _async_check(self, feed: Feed) -> None:
        async with self._one_at_a_time:
            if not (self._running and feed.settings.alerts):
                return
            try:
                if ended := await self._database.write_or_defer(stored.watch, feed.id, now()):
                    await self._async_end(feed, ended)
                await self._async_show(feed)
            except StorageError as error:
                LOGGER.error("Cannot follow the alerts of %s: %s", feed.name, error.cause)

    async def _async_end(self, feed: Feed, ended: list[Item]) -> None:
        told = tuple(News(Kind.ITEM_ENDED, (item,)) for item in ended)
        post = await get_inboxes(self._hass).async_address(Announcement(feed.origin, told))

        def commit(db: Connection) -> None:
            stored.end(db, feed.id, [item.key for item in ended])
            news.save(db, post)

        await self._database.write_or_defer(commit)
        announce(self._hass, post, {})
        async_dispatcher_send(self._hass, SIGNAL_LIBRARY)

    async def _async_show(self, feed: Feed) -> None:
        active = await self._database.async_read(stored.active, feed.id, now())
        headlines = tuple(item.title for item in active[:MAX_HEADLINES])
        feed.alerts = ActiveAlerts(len(active), highest_severity(active), headlines)
        feed.notify()
        self._expiries[feed.id] = min(map(holds_until, active), default=inf)
        self.look_at_clock()
