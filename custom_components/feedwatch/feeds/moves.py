"""Jobs that give a feed another address: a move, and the feed of an imported web page."""

from collections.abc import Callable
from dataclasses import replace

from ..const import LOGGER
from ..core.schedule.state import DUPLICATE, new_address
from ..notices.times import now
from ..polling.client import RequestTiming, read_answer
from ..polling.feed import twin_of
from ..polling.finder import FeedFinder
from ..polling.poll import PollStart, TrialFetch
from ..source.address import without_secrets
from ..source.errors import FeedError
from ..storage import feeds as stored
from .collection import Feeds, Prepared
from .feed import Feed
from .manage import at_found_address


def is_untried(feed: Feed) -> bool:
    """Whether a feed's address was imported, and may be a web page.

    After a crash, the items may be stored and the address that they came from not.
    """
    return feed.added_at is not None and feed.record.urls[-1:] != (feed.settings.url,)


async def async_find_imported(
    feeds: Feeds, feed: Feed, start: PollStart, on_redirect: Callable[[str], None]
) -> None:
    """Find the feed that an imported address means, as the form would. Raises FeedError."""

    def check(url: str) -> None:
        if twin := twin_of(feed, url, feeds):
            raise FeedError(DUPLICATE, name=twin.name)

    found = await FeedFinder(
        client=feeds.tools.client,
        worker=feeds.tools.worker,
        settings=feed.settings,
        check=check,
        turn=RequestTiming.QUEUED,
        after=None if start.refresh else feed.problem,
        on_hop=on_redirect,
    ).async_run()
    feed.poll = None
    trial = TrialFetch(start.at, found.answer, found.document)
    selected = {"list_selector": found.list_selector} if found.list_selector else {}
    _store(feeds, feed, found.url, trial, **selected)


async def async_follow_move(feeds: Feeds, feed: Feed) -> None:
    """Take the address that enough polls in a row have named, once it works."""
    if (url := new_address(feed.state)) is None or feeds.at_address(url, but=feed):
        return
    if url != feed.record.moved_to or url == feed.state.led_to:
        # The record learns both addresses first, so that no crash makes this another feed.
        feed.record = replace(feed.record, urls=(feed.settings.url, url))
        feeds.database.write_soon(stored.save_record, feed.id, feed.record, feed.state)
        trial = None
    elif (trial := await _async_try(feeds, feed, url)) is None:
        return
    LOGGER.info("%s has moved to %s", feed.name, without_secrets(url))
    _store(feeds, feed, url, trial)


async def _async_try(feeds: Feeds, feed: Feed, url: str) -> TrialFetch | None:
    """A document can name any address, so that is tried as a redirect there would be."""
    old, at, tools = feed.settings, now(), feeds.tools
    settings = replace(old, url=url)
    feeds.plan(feed, replace(feed.state, moved_polls=0))
    try:
        answer = await tools.client.async_try(settings, old.url, RequestTiming.NEXT, lambda _: None)
        document = await tools.worker.async_run(
            read_answer, answer, settings, (), tools.client.language
        )
    except FeedError as error:
        LOGGER.debug("The new address of %s does not work yet: %s", feed.name, error.reason)
        return None
    leads_back = old.url in (answer.url, document.moved_to)
    is_taken = feeds.at_address(answer.url, but=feed)
    is_changed = feed.id not in feeds.by_id or feed.settings != old
    if leads_back or is_taken or is_changed or not document.entries:
        return None
    return TrialFetch(at, answer, document)


def _store(feeds: Feeds, feed: Feed, url: str, trial: TrialFetch | None, **more: str) -> None:
    data = at_found_address(feed.data, url) | more
    feeds.update(feed, Prepared(feed.name, data, trial, feed.paused))
