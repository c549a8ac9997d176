"""The one repair about imported feeds that have never worked.

It follows from the feeds' stored states, so it is back after a restart and shrinks by itself.
"""

from homeassistant.core import callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from ..const import SIGNAL_ANY_FEED
from ..notices.issues import Issue, clear_issue, raise_issue
from ..notices.messages import describe
from .collection import Feeds
from .feed import Feed


class ImportedFeeds:
    """Watches the feeds that were added with no request, until each has had a good poll."""

    def __init__(self, feeds: Feeds) -> None:
        self._feeds = feeds
        self._waiting: set[str] = set()
        """Those whose first polls are still to come."""
        self._failed: dict[str, str] = {}
        """A line for each of the others."""
        self._shown: list[str] | None = None

    @callback
    def start(self) -> None:
        """Keep up the repair until the entry is unloaded."""
        feeds = self._feeds
        for feed in feeds:
            self._note(feed.id)
        self._show()
        stop = async_dispatcher_connect(feeds.hass, SIGNAL_ANY_FEED, self._on_feed)
        feeds.entry.async_on_unload(stop)

    @callback
    def _on_feed(self, feed_id: str) -> None:
        before = feed_id in self._waiting, self._failed.get(feed_id)
        self._note(feed_id)
        if before != (feed_id in self._waiting, self._failed.get(feed_id)):
            self._show()

    def _note(self, feed_id: str) -> None:
        self._waiting.discard(feed_id)
        self._failed.pop(feed_id, None)
        if (feed := self._feeds.by_id.get(feed_id)) is None or not _is_unproved(feed):
            return
        if feed.problem:
            self._failed[feed_id] = f"{feed.name}: {describe(feed.problem)}"
        elif self._will_be_polled_soon(feed):
            self._waiting.add(feed_id)

    def _will_be_polled_soon(self, feed: Feed) -> bool:
        """One that is paused, or whose server wants a rest, must not hold up the report."""
        schedule = self._feeds.schedule
        plan = schedule.scheduler.plans.get(feed.id)
        return plan is not None and plan.active and not schedule.held_until(feed.id)

    def _show(self) -> None:
        """A new import takes the repair away for a while, so that one that was ignored returns."""
        lines = [] if self._waiting else sorted(self._failed.values())
        if lines and lines != self._shown:
            raise_issue(self._feeds.hass, Issue.IMPORT_FAILED, count=len(lines), lines=lines)
        elif not lines and self._shown != []:
            clear_issue(self._feeds.hass, Issue.IMPORT_FAILED)
        self._shown = lines


def _is_unproved(feed: Feed) -> bool:
    return feed.added_at is not None and feed.state.last_poll_at is None
