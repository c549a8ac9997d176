"""A short round of news from the library, for a briefing or an assistant."""

from collections.abc import Iterable
from dataclasses import replace

from ..core.items.headlines import Candidate, in_turn, lists_offers
from ..core.items.query import ItemQuery
from ..library.library import Library
from ..storage.queries import LibraryItem
from .feed import Feed

MAX_CANDIDATES = 500
# Room for the repeats and ended alerts that are passed over.
SPARE_PER_FEED = 20
OFFERS_SAMPLE = 10


async def async_headlines(
    library: Library, feeds: Iterable[Feed], query: ItemQuery, limit: int, *, news_only: bool
) -> list[tuple[Feed, LibraryItem]]:
    """With `news_only`, episodes and feeds of offers are left out."""
    query = replace(query, skip_duplicates=True, max_per_feed=limit + SPARE_PER_FEED)
    found = await library.async_find(feeds, query, MAX_CANDIDATES)
    # An alert that is a test, or has ended, would sound like a warning.
    found = [(feed, kept) for feed, kept in found if kept.active or not kept.item.alert]
    if news_only:
        priced = {feed for feed, kept in found if kept.item.price is not None}
        shops = {feed for feed in priced if await _async_lists_offers(library, feed)}
        found = [(feed, kept) for feed, kept in found if not (kept.item.audio or feed in shops)]
    candidates = [Candidate(feed.id, kept.place.listed_at, kept.item.title) for feed, kept in found]
    return [found[place] for place in in_turn(candidates)[:limit]]


async def _async_lists_offers(library: Library, feed: Feed) -> bool:
    latest = await library.async_find([feed], ItemQuery(), OFFERS_SAMPLE)
    return lists_offers([kept.item for _, kept in latest])
