"""The one way to the kept items, for actions, dashboards and all other callers."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterable, Mapping
from dataclasses import replace
from itertools import batched
from sqlite3 import Connection
from typing import Any

from homeassistant.core import HomeAssistant

from ..core.items.query import Cursor, ItemQuery, needs_content
from ..core.items.words import holds_phrases, split_search
from ..notices.messages import RefusedError
from ..notices.times import now
from ..polling.feed import PolledFeed
from ..storage import feeds as stored
from ..storage import marks, queries
from ..storage.database import get_database
from ..storage.feeds import FeedSummary
from ..storage.marks import Mark
from ..storage.queries import Activity, LibraryItem
from ..worker.filtering import FilterRun
from ..worker.pool import get_query_worker

PAGE = 200
# Each look sorts all that matches, so few looks keep a long query linear.
LOOK_GROWTH = 8
# Polls and deliveries get a turn between so many.
MARKS_AT_ONCE = 500
ACTIVITY_DAYS = 30


class Library:
    """The items that all feeds keep. `feeds` are those that are there, by id."""

    def __init__(self, hass: HomeAssistant, feeds: Mapping[str, PolledFeed]) -> None:
        self._hass = hass
        self._feeds = feeds
        self._database = get_database(hass)

    async def async_find[F: PolledFeed](
        self,
        feeds: Iterable[F],
        query: ItemQuery,
        limit: int,
        *,
        after: Cursor | None = None,
        content: bool = False,
        **moved: Any,
    ) -> list[tuple[F, LibraryItem]]:
        """The items of feeds, merged. The next page comes `after` the last one's place."""
        query = replace(query, **{k.replace("passing", "filter"): v for k, v in moved.items()})
        by_id = {feed.id: feed for feed in feeds}
        names = {feed.id: feed.name for feed in by_id.values()}
        found: list[tuple[F, LibraryItem]] = []
        shares, stories = Counter[str](), set[int | None]()
        async for page in self._async_pages(names, query, limit, after, content=content):
            for item in page:
                is_told = query.skip_duplicates and item.story is not None and item.story in stories
                if is_told or item.feed_id not in names:
                    continue
                found.append((by_id[item.feed_id], item))
                stories.add(item.story)
                shares[item.feed_id] += 1
                if shares[item.feed_id] == query.max_per_feed:
                    del names[item.feed_id]
            if len(found) >= limit:
                break
        return found[:limit]

    async def async_missing(self, feeds: Iterable[PolledFeed], keys: Collection[str]) -> set[str]:
        """Those of the keys that none of the feeds has."""
        feed_ids = [feed.id for feed in feeds]
        return set(keys) - await self._database.async_query(queries.kept_keys, feed_ids, keys)

    async def async_newest_id(self) -> int:
        """What a later query gives as `through`, to take only what is there now."""
        return await self._database.async_query(queries.newest_id)

    async def async_mark(
        self,
        feeds: Iterable[PolledFeed],
        keys: Collection[str] | None,
        mark: Mark,
        value: bool,
        *,
        query: ItemQuery | None = None,
        with_duplicates: bool = False,
    ) -> None:
        """Set or clear a mark on the items with these keys, or on all that meet a query."""
        query = replace(query or ItemQuery(), keys=None if keys is None else tuple(keys))
        names = {feed.id: feed.name for feed in feeds}

        def change(db: Connection, item_ids: list[int]) -> dict[str, FeedSummary]:
            return stored.summaries(db, marks.mark(db, item_ids, mark, value))

        async def mark_all() -> None:
            item_ids = await self._async_ids(names, query)
            item_ids = await self._database.async_query(
                marks.to_change, item_ids, mark, value, with_duplicates=with_duplicates
            )
            for some in batched(item_ids, MARKS_AT_ONCE, strict=False):
                self.show(await self._database.write_or_defer(change, list(some)))

        await asyncio.shield(self._hass.async_create_task(mark_all()))

    async def async_activity(self, feeds: Iterable[PolledFeed]) -> dict[str, Activity]:
        """By feed: its newest item's time, and the times of those of the last 30 days."""
        feed_ids, since = [feed.id for feed in feeds], now() - ACTIVITY_DAYS * 86400
        return await self._database.async_query(queries.activity, feed_ids, since)

    def show(self, summaries: Mapping[str, FeedSummary]) -> None:
        """Tell the entities and dashboards of changed items."""
        for feed_id, summary in summaries.items():
            if feed := self._feeds.get(feed_id):
                feed.show(summary)

    async def _async_ids(self, names: Mapping[str, str], query: ItemQuery) -> list[int]:
        if query.filter or split_search(query.search).phrases:
            pages = self._async_pages(names, query, PAGE, None, content=False)
            return [item.place.id async for page in pages for item in page]
        return await self._database.async_query(
            lambda db: [cursor.id for cursor in queries.matching(db, names, query, now())]
        )

    async def _async_pages(
        self,
        names: Mapping[str, str],
        query: ItemQuery,
        size: int,
        after: Cursor | None,
        *,
        content: bool,
    ) -> AsyncIterator[list[LibraryItem]]:
        """A feed that the caller takes out of `names` is not asked again."""
        ask, phrases = self._database.async_query, split_search(query.search).phrases
        run = FilterRun(self._hass, query.filter, strict=True)
        content = content or bool(phrases) or needs_content(query.filter)
        is_last = False
        while not is_last:
            asked = dict(names)
            cursors = await ask(queries.matching, asked, query, now(), size, after)
            is_last, size = len(cursors) < size, max(PAGE, len(cursors) * LOOK_GROWTH)
            for some in batched(cursors, PAGE, strict=False):
                page = await ask(queries.load, some, now(), content=content)
                if query.filter or phrases:
                    page = await get_query_worker(self._hass).async_run(
                        _passing, page, run, phrases
                    )
                yield page
                after = some[-1]
                if len(names) < len(asked):
                    is_last, size = False, PAGE
                    break


def _passing(
    page: list[LibraryItem], run: FilterRun, phrases: Collection[str]
) -> list[LibraryItem]:
    try:
        return [
            found
            for found in page
            if (not phrases or holds_phrases(found.item, phrases))
            and run.passes(found.item, active=found.active)
        ]
    except TimeoutError:
        raise RefusedError("pattern_too_slow") from None
