"""What a user can say about a watched page."""

from dataclasses import replace

from ..storage import feeds as stored
from .collection import Feeds
from .feed import Feed


async def async_accept_empty_list(feeds: Feeds, feed: Feed) -> None:
    """Take it as no failure that the selector finds nothing, until the list has rows again."""
    async with feed.lock:
        feed.record = replace(feed.record, list_is_empty=True)
        state = replace(feed.state, problem=None, failures=0, failing_since=None)
        await feeds.database.write_or_defer(stored.save_record, feed.id, feed.record, state)
    if feed.id in feeds.by_id:
        feeds.plan(feed, state)
        feed.notify()
