"""Changes many marks in transactions so small that polls and deliveries get their turn."""

from collections.abc import Iterator
from itertools import batched, groupby
from operator import itemgetter
from sqlite3 import Connection

from ..core.items.marks import Mark
from ..storage import feeds as stored
from ..storage import marks
from ..storage.feeds import FeedSummary
from ..storage.marks import IdsByFeed

# Each counts once for every reader whose marks are looked at.
FEEDS_AT_ONCE = 20
ITEMS_AT_ONCE = 1000


def in_batches(items: IdsByFeed, mark: Mark, readers: int) -> Iterator[IdsByFeed]:
    """Read marks cost by the feed, and the others by the item."""
    for feed_ids in batched(items, max(1, FEEDS_AT_ONCE // readers), strict=False):
        if mark == "read":
            yield {feed_id: items[feed_id] for feed_id in feed_ids}
            continue
        rows = ((feed_id, item_id) for feed_id in feed_ids for item_id in items[feed_id])
        for some in batched(rows, max(1, ITEMS_AT_ONCE // readers), strict=False):
            by_feed = groupby(some, itemgetter(0))
            yield {feed_id: [item_id for _, item_id in group] for feed_id, group in by_feed}


def change_marks(
    db: Connection, items: IdsByFeed, user_id: str | None, mark: Mark, value: bool
) -> tuple[IdsByFeed, dict[str, FeedSummary]]:
    """One transaction. Return what it has changed, and the summaries of those feeds."""
    changed = marks.mark(db, items, user_id, mark, value)
    return changed, stored.summaries(db, changed)
