"""The one way to the kept items, for actions, dashboards and all other callers."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable, Mapping
from sqlite3 import Connection

from homeassistant.core import HomeAssistant
from homeassistant.helpers.dispatcher import async_dispatcher_send

from ..const import SIGNAL_LIBRARY
from ..core.items.filters import Filter
from ..notices.times import now
from ..storage import feeds as stored
from ..storage import items, news, queries
from ..storage.database import get_database
from ..storage.feeds import FeedSummary
from ..storage.queries import Activity, Cursor, ItemQuery, LibraryItem, Mark
from ..worker.pool import get_worker
from .feed import Feed

__all__ = ["Activity", "Cursor", "ItemQuery", "Library", "LibraryItem"]

PAGE = 200
ACTIVITY_DAYS = 30
PRUNE_ITEMS = 200
PRUNE_FEEDS = 20
PRUNE_PAUSE_SECONDS = 0.5
# A document that is suddenly empty has usually not lost its items for good.
EMPTY_GRACE_SECONDS = 86400


class Library:
    """The items that all feeds keep. `feeds` are those that are there, by id."""

    def __init__(self, hass: HomeAssistant, feeds: Mapping[str, Feed]) -> None:
        self._hass = hass
        self._feeds = feeds
        self._database = get_database(hass)

    async def async_find(
        self,
        feeds: Iterable[Feed],
        choice: ItemQuery,
        limit: int,
        *,
        after: Cursor | None = None,
        content: bool = False,
        passing: Filter | None = None,
        skip_duplicates: bool = False,
    ) -> list[tuple[Feed, LibraryItem]]:
        """The newest items of feeds, merged. The next page comes `after` the last one's place.

        An item has its text with `content`, or if it had to pass rules.
        """
        by_id = {feed.id: feed for feed in feeds}
        size = max(limit, PAGE) if passing or skip_duplicates else limit
        found: list[tuple[Feed, LibraryItem]] = []
        told_by: dict[int | None, str] = {}
        async for page in self._async_pages(by_id, choice, size, after, content or bool(passing)):
            for one in await self._async_passing(passing, page):
                is_told = told_by.setdefault(one.story, one.feed_id) != one.feed_id
                if not (skip_duplicates and one.story is not None and is_told):
                    found.append((by_id[one.feed_id], one))
            if len(found) >= limit:
                break
        return found[:limit]

    async def async_mark(
        self,
        feeds: Iterable[Feed],
        keys: Collection[str] | None,
        mark: Mark,
        value: bool,
        *,
        with_duplicates: bool = False,
    ) -> None:
        """Set or clear a mark on the items with these keys, or on all."""
        feed_ids = [feed.id for feed in feeds]

        def change(db: Connection) -> dict[str, FeedSummary]:
            changed = queries.mark(db, feed_ids, keys, mark, value, with_duplicates=with_duplicates)
            return {feed_id: stored.summary(db, feed_id) for feed_id in changed}

        async def mark_and_show() -> None:
            self.show(await self._database.write_or_defer(change))

        await asyncio.shield(self._hass.async_create_task(mark_and_show()))

    async def async_activity(self, feeds: Iterable[Feed]) -> dict[str, Activity]:
        """By feed: its newest item's time, and the times of those of the last 30 days."""
        since = now() - ACTIVITY_DAYS * 86400
        return await self._database.async_read(queries.activity, [one.id for one in feeds], since)

    async def async_refilter(self, feed: Feed) -> None:
        """Drop the items that new filters keep out. The next poll brings those they let in."""
        wanted = feed.settings.filter
        async for page in self._async_pages([feed.id], ItemQuery(), PAGE, None, content=True):
            passing = {one.item.key for one in await self._async_passing(wanted, page)}
            if feed.settings.filter != wanted or feed.id not in self._feeds:
                return
            if keys := [one.item.key for one in page if one.item.key not in passing]:
                await self._database.write_or_defer(stored.drop_items, feed.id, keys)
                await self._async_look([feed.id])

    async def async_prune(self, feeds: Iterable[Feed], keep_days: int) -> None:
        """Delete the items that have had their time, a few at once, and give their room back."""
        settled = now() - EMPTY_GRACE_SECONDS
        rest = [feed.id for feed in feeds if (feed.record.emptied_at or 0) < settled]
        while some := rest[:PRUNE_FEEDS]:
            done, pruned = await self._database.write_or_defer(
                items.prune, some, now(), keep_days, PRUNE_ITEMS
            )
            rest = rest[done:]
            if pruned:
                await self._async_look(pruned)
                await asyncio.sleep(PRUNE_PAUSE_SECONDS)
        await self._database.write_or_defer(news.forget_stories, now())
        while await self._database.async_shrink():  # noqa: ASYNC110 - it gives others a turn
            await asyncio.sleep(PRUNE_PAUSE_SECONDS)

    def show(self, summaries: Mapping[str, FeedSummary]) -> None:
        """Tell the entities and dashboards of changed items."""
        for feed_id, summary in summaries.items():
            if feed := self._feeds.get(feed_id):
                feed.summary = summary
                feed.notify()
        if summaries:
            async_dispatcher_send(self._hass, SIGNAL_LIBRARY)

    async def _async_look(self, feed_ids: Collection[str]) -> None:
        self.show(
            await self._database.async_read(lambda db: {i: stored.summary(db, i) for i in feed_ids})
        )

    async def _async_pages(
        self,
        feed_ids: Collection[str],
        choice: ItemQuery,
        size: int,
        after: Cursor | None,
        content: bool,
    ) -> AsyncIterator[list[LibraryItem]]:
        read = self._database.async_read
        while page := await read(
            queries.find, feed_ids, choice, now(), size, after, content=content
        ):
            yield page
            if len(page) < size:
                return
            after = page[-1].place

    async def _async_passing(
        self, wanted: Filter | None, page: list[LibraryItem]
    ) -> list[LibraryItem]:
        if not wanted:
            return page
        items = {place: one.item for place, one in enumerate(page)}
        return [page[place] for place in await get_worker(self._hass).async_passing(wanted, items)]
