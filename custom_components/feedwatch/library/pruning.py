"""Deletes the items that have had their time, by a clock that has proved itself."""

import asyncio
from collections.abc import Collection, Coroutine, Iterable
from sqlite3 import Connection
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback

from ..const import DOMAIN, LOGGER, OPTION_KEEP_DAYS
from ..core.items.clock import Jump, advance
from ..core.items.retention import DEFAULT_KEEP_DAYS
from ..notices.times import now
from ..polling.feed import PolledFeed
from ..polling.schedule import Schedule
from ..storage import feeds as stored
from ..storage import news, retention
from ..storage.database import StorageError, get_database
from ..storage.feeds import FeedSummary
from .library import Library

# Items that go together share most of the pages that are written.
EVERY_SECONDS = 6 * 3600
# A start has enough to do.
FIRST_SECONDS = 360
ITEMS_AT_ONCE = 200
FEEDS_AT_ONCE = 20
PAUSE_SECONDS = 0.5
LARGE_SHARE = 0.25


class Pruning:
    """Looks after the age of all feeds' items."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        schedule: Schedule,
        library: Library,
        feeds: Collection[PolledFeed],
    ) -> None:
        self._hass = hass
        self._entry = entry
        self._schedule = schedule
        self._library = library
        self._feeds = feeds
        self._database = get_database(hass)
        self._pruned_at: float | None = None

    @callback
    def tick(self) -> None:
        """Look at the clock, and prune if it is time."""
        before = self._schedule.clock
        clock, wrong = advance(before, now())
        self._schedule.clock = clock
        if bool(clock.jump) != bool(before.jump):
            self._schedule.file.save_soon()
        if wrong:
            self._in_background(self._async_restamp(wrong))
        if self._pruned_at is None:
            self._pruned_at = clock.time - EVERY_SECONDS + FIRST_SECONDS
        if abs(clock.time - self._pruned_at) >= EVERY_SECONDS:
            self._pruned_at = clock.time
            self.prune(self._feeds)

    @callback
    def prune(self, feeds: Iterable[PolledFeed]) -> None:
        """Begin to delete a few items at a time, and give their room back."""
        self._in_background(self._async_prune([feed.id for feed in feeds]))

    async def _async_prune(self, feed_ids: list[str]) -> None:
        keep_days = self._entry.options.get(OPTION_KEEP_DAYS, DEFAULT_KEEP_DAYS)
        time = min(self._schedule.clock.time, now())

        def prune(db: Connection, some: list[str]) -> tuple[int, dict[str, FeedSummary]]:
            done, pruned = retention.prune(db, some, time, keep_days, ITEMS_AT_ONCE)
            return done, stored.summaries(db, pruned)

        before = await self._database.async_read(retention.count)
        while feed_ids:
            done, summaries = await self._database.write_or_defer(prune, feed_ids[:FEEDS_AT_ONCE])
            feed_ids = feed_ids[done:]
            self._library.show(summaries)
            await asyncio.sleep(PAUSE_SECONDS if summaries else 0)
        # The index sheds words by itself as new ones come, which is too slow for a large pruning.
        merges = await self._database.async_read(retention.count) < before * (1 - LARGE_SHARE)
        while merges:
            merges = await self._database.write_or_defer(retention.merge_search)
        await self._database.write_or_defer(news.forget_stories, time)
        await self._database.async_shrink()

    async def _async_restamp(self, wrong: Jump) -> None:
        def restamp(db: Connection, at: float) -> dict[str, FeedSummary]:
            return stored.summaries(db, retention.restamp(db, wrong, at))

        self._library.show(await self._database.write_or_defer(restamp, now()))

    def _in_background(self, work: Coroutine[Any, Any, None]) -> None:
        async def run() -> None:
            try:
                await work
            except StorageError as error:
                LOGGER.error("Cannot look after the library: %s", error.cause)

        self._entry.async_create_background_task(self._hass, run(), f"{DOMAIN} pruning")
