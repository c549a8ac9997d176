"""The one way to the kept items, for actions, dashboards and all other callers."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterable, Mapping
from dataclasses import replace
from itertools import batched

from homeassistant.auth import EVENT_USER_REMOVED
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import Context, Event, HomeAssistant
from homeassistant.helpers.dispatcher import async_dispatcher_send

from ..const import LOGGER, SIGNAL_LIBRARY
from ..core.items.marks import Mark, is_near_end
from ..core.items.query import Cursor, ItemQuery, needs_content
from ..core.items.topics import sought_in_items
from ..core.items.words import holds_phrases, split_search
from ..inbox.inboxes import get_inboxes
from ..notices.messages import RefusedError
from ..notices.times import now
from ..polling.feed import PolledFeed
from ..storage import marks, queries
from ..storage.database import StorageError, get_database
from ..storage.feeds import FeedSummary
from ..storage.queries import Activity, LibraryItem, Text
from ..worker.filtering import FilterRun
from ..worker.pool import get_query_worker
from .marks import change_marks, in_batches
from .members import Members
from .scope import Scope
from .topic_matches import TopicMatches
from .unread import UnreadCounts

PAGE = 200
# Each look sorts all that matches, so few looks keep a long query linear.
LOOK_GROWTH = 8
ACTIVITY_DAYS = 30


class Library:
    """The items that all feeds keep. `feeds` are those that are there, by id."""

    def __init__(self, hass: HomeAssistant, feeds: Mapping[str, PolledFeed]) -> None:
        self._hass = hass
        self._feeds = feeds
        self._database = get_database(hass)
        self._async_ask = self._database.async_query
        self._members = Members(hass, feeds, self.show)
        self.matches = TopicMatches(hass)
        self._unread = UnreadCounts(hass, self.matches)

    async def async_follow_users(self, entry: ConfigEntry) -> None:
        """Delete the marks of deleted users. A new one gets theirs at the next look or mark."""

        async def update(_event: Event | None = None) -> None:
            try:
                await self._members.async_update()
            except StorageError as error:
                LOGGER.error("Cannot update the users' marks: %s", error.cause)

        entry.async_on_unload(self._hass.bus.async_listen(EVENT_USER_REMOVED, update))
        await update()

    async def async_find[F: PolledFeed](
        self,
        feeds: Iterable[F],
        query: ItemQuery,
        limit: int,
        *,
        after: Cursor | None = None,
        content: bool = False,
        html: bool = False,
    ) -> list[tuple[F, LibraryItem]]:
        """The items of feeds, merged. The next page comes `after` the last one's place."""
        query = await self._async_prepare(scope := Scope.of(feeds), query)
        by_id = {feed.id: feed for feed in scope}
        names, text = _names(scope), Text.HTML if html else Text.NONE
        found: list[tuple[F, LibraryItem]] = []
        shares, stories = Counter[str](), set[int | None]()
        pages = self._async_pages(names, query, limit, after, Text.WHOLE if content else text)
        async for page in pages:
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

    async def async_cursors(
        self,
        feeds: Iterable[PolledFeed],
        query: ItemQuery,
        limit: int | None = None,
        *,
        after: Cursor | None = None,
    ) -> list[Cursor]:
        """The places alone. Only a filter or a phrase has the items read for that."""
        query = await self._async_prepare(scope := Scope.of(feeds), query)
        names = _names(scope)
        if query.filter or split_search(query.search).phrases:
            pages = self._async_pages(names, query, PAGE, after, Text.NONE)
            return [item.place async for page in pages for item in page][:limit]
        limit = -1 if limit is None else limit
        return await self._async_ask(queries.matching, names, query, now(), limit, after)

    async def async_unread(
        self, feeds: Iterable[PolledFeed], user_id: str | None
    ) -> dict[str, int]:
        """By feed, how many items are unread for a user."""
        await self._members.async_admit(user_id)
        return await self._unread.async_of(Scope.of(feeds), user_id)

    async def async_newest_id(self) -> int:
        """What a later query gives as `through`, to take only what is there now."""
        return await self._async_ask(queries.newest_id)

    async def async_mark(
        self,
        feeds: Iterable[PolledFeed],
        query: ItemQuery,
        mark: Mark,
        value: bool,
        *,
        with_duplicates: bool = False,
        context: Context | None = None,
    ) -> None:
        """Set or clear a mark on all that meets a query: for its user, or else for everyone.

        Saving is refused if one of the query's keys is no longer kept.
        """
        if mark == "saved" and value and query.keys:
            await self._async_require_keys(Scope.of(feeds), query)

        async def mark_all() -> None:
            user_id = await self._members.async_member(query.user_id)
            skips_read = mark == "read" and value and user_id and not with_duplicates
            wanted = replace(query, unread_only=True) if skips_read else query
            item_ids = [cursor.id for cursor in await self.async_cursors(feeds, wanted)]
            items = await self._async_ask(
                marks.by_feed, item_ids, query.through, with_duplicates=with_duplicates
            )
            readers = 2 if user_id and value else len(self._members) + 1
            for some in in_batches(items, mark, readers):
                changed, summaries = await self._database.write_or_defer(
                    change_marks, some, user_id, mark, value
                )
                self.show(summaries)
                if mark == "saved" and value:
                    await self._async_tell_saved(changed, context or Context(user_id=user_id))

        await asyncio.shield(self._hass.async_create_task(mark_all()))

    async def async_set_position(
        self, feed: PolledFeed, query: ItemQuery, position: float, duration: float | None
    ) -> None:
        """Note how far the episode that meets a query was heard. Near its end, it is played."""
        for _, episode in await self.async_find([feed], query, 1):
            if is_near_end(position, duration or episode.item.duration):
                await self.async_mark([feed], query, "played", True)
                return
            user_id = await self._members.async_member(query.user_id)
            await self._database.write_or_defer(
                marks.save_position, episode.place.id, user_id, int(position)
            )
            async_dispatcher_send(self._hass, SIGNAL_LIBRARY)

    async def async_activity(self, feeds: Iterable[PolledFeed]) -> dict[str, Activity]:
        """By feed: its newest item's time, and the times of those of the last 30 days."""
        feed_ids, since = [feed.id for feed in feeds], now() - ACTIVITY_DAYS * 86400
        return await self._async_ask(queries.activity, feed_ids, since)

    def show(self, summaries: Mapping[str, FeedSummary]) -> None:
        """Tell the entities and dashboards of changed items."""
        for feed_id, summary in summaries.items():
            if feed := self._feeds.get(feed_id):
                feed.show(summary)

    async def _async_prepare[F: PolledFeed](self, scope: Scope[F], query: ItemQuery) -> ItemQuery:
        """The query for a scope, once its user has marks and its topics have their items."""
        await self._members.async_admit(query.user_id)
        if scope.within:
            await self.matches.async_update(scope.within)
        return replace(query, within=scope.within)

    async def _async_require_keys[F: PolledFeed](self, scope: Scope[F], query: ItemQuery) -> None:
        query = await self._async_prepare(scope, query)
        kept = await self._async_ask(queries.kept_keys, _names(scope), query, now())
        if missing := set(query.keys or ()) - kept:
            raise RefusedError("no_such_item", key=", ".join(sorted(missing))[:100])

    async def _async_tell_saved(self, items: marks.IdsByFeed, context: Context) -> None:
        feeds = [self._feeds[feed_id] for feed_id in items if feed_id in self._feeds]
        ids = tuple(item_id for item_ids in items.values() for item_id in item_ids)
        query = ItemQuery(ids=ids, oldest_first=True)
        async for page in self._async_pages(_names(feeds), query, PAGE, None, Text.WHOLE):
            for found in page:
                if feed := self._feeds.get(found.feed_id):
                    await get_inboxes(self._hass).async_item_saved(feed.origin, found.item, context)

    async def _async_pages(
        self,
        names: Mapping[str, str],
        query: ItemQuery,
        size: int,
        after: Cursor | None,
        text: Text,
    ) -> AsyncIterator[list[LibraryItem]]:
        """A feed that the caller takes out of `names` is not asked again."""
        ask, phrases = self._async_ask, _phrases_by_feed(query.search, names)
        run = FilterRun(self._hass, query.filter, strict=True)
        text = Text.WHOLE if phrases or needs_content(query.filter) else text
        is_last = False
        while not is_last:
            asked = dict(names)
            cursors = await ask(queries.matching, asked, query, now(), size, after)
            is_last, size = len(cursors) < size, max(PAGE, len(cursors) * LOOK_GROWTH)
            for some in batched(cursors, PAGE, strict=False):
                page = await ask(queries.load, asked, some, query.user_id, now(), text=text)
                if query.filter or phrases:
                    page = await get_query_worker(self._hass).async_run(
                        _passing, page, run, phrases
                    )
                yield page
                after = some[-1]
                if len(names) < len(asked):
                    is_last, size = False, PAGE
                    break


def _names(feeds: Iterable[PolledFeed]) -> dict[str, str]:
    return {feed.id: feed.name for feed in feeds}


def _phrases_by_feed(search: str, names: Mapping[str, str]) -> dict[str, set[str]]:
    """The phrases that items must hold. SQL tests only their words."""
    if not (phrases := set(split_search(search).phrases)):
        return {}
    return {key: phrases.intersection(sought_in_items(search, names[key])) for key in names}


def _passing(
    page: list[LibraryItem], run: FilterRun, phrases: Mapping[str, Collection[str]]
) -> list[LibraryItem]:
    try:
        return [
            found
            for found in page
            if (not phrases or holds_phrases(found.item, phrases[found.feed_id]))
            and run.passes(found.item, active=found.active)
        ]
    except TimeoutError:
        raise RefusedError("pattern_too_slow") from None
