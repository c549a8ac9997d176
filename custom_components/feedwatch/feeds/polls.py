"""Starts a feed's poll, and does what follows from it."""

import asyncio

from ..const import DOMAIN, LOGGER
from ..core.items.decide import Decision
from ..core.schedule.state import PollState, Problem, failed, travelled
from ..notices.issues import Issue, count_loss
from ..notices.messages import describe
from ..notices.times import now
from ..polling.deciding import problem_of
from ..polling.poll import PollStart, async_poll
from ..source.errors import FeedError
from ..storage.database import StorageError
from .collection import Feeds
from .feed import Feed
from .moves import async_find_imported, async_follow_move, is_untried
from .settings import clean_name


def start_poll(feeds: Feeds, feed: Feed, start: PollStart) -> asyncio.Task[None]:
    """Start a poll, which `feed.cancel_poll` can end."""
    # Not eager: a poll that needs no request would end inside the loop that starts polls.
    feed.poll = feeds.hass.async_create_background_task(
        _async_run(feeds, feed, start), f"{DOMAIN} poll", eager_start=False
    )
    return feed.poll


async def _async_run(feeds: Feeds, feed: Feed, start: PollStart) -> None:
    """Whatever goes wrong is a failed poll with a reason."""
    before, had_title, redirects = feed.state, bool(feed.record.title), list[str]()
    try:
        if is_untried(feed) and not start.trial:
            await async_find_imported(feeds, feed, start, redirects.append)
            return
        decision = await async_poll(feeds.tools, feed, start)
    except Exception as error:  # noqa: BLE001 - no error may leave a feed looking fine
        state = failed(feed.state, start.at, _problem(feed, error), 0)
        led_to = next(reversed(redirects), before.led_to)
        feeds.schedule.finish(feed.id, travelled(state, now() - start.at, led_to), 0)
        decision = Decision(record=feed.record)
    feed.poll = None
    if feed.id in feeds.by_id:
        _log_change(feed, before)
        _follow_up(feeds, feed, decision, had_title=had_title)
        await async_follow_move(feeds, feed)


def _problem(feed: Feed, error: Exception) -> Problem:
    if isinstance(error, FeedError):
        return problem_of(error)
    if isinstance(error, StorageError):
        return Problem("storage_failed", (("error", error.cause),))
    LOGGER.error("Unexpected error while polling %s", feed.name, exc_info=error)
    return Problem("unexpected", (("error", type(error).__name__),))


def _follow_up(feeds: Feeds, feed: Feed, decision: Decision, *, had_title: bool) -> None:
    if decision.overflow:
        count_loss(feeds.hass, Issue.BACKLOG_OVERFLOW, feed.id, feed.name, decision.overflow)
    feeds.articles.follow_poll(feed, decision.announced)
    feeds.follow_detection(feed)
    if decision.changes_items:
        feeds.refilter(feed)
        if feed.summary.is_overfull:
            feeds.pruning.prune([feed])
    # An import had no name for it, and made no request to find one.
    if feed.name == feed.host and not had_title and (title := clean_name(feed.record.title)):
        subentry = feeds.entry.subentries[feed.id]
        feeds.hass.config_entries.async_update_subentry(feeds.entry, subentry, title=title)


def _log_change(feed: Feed, before: PollState) -> None:
    if feed.problem and not before.problem:
        LOGGER.warning("Cannot poll %s: %s", feed.name, describe(feed.problem))
    elif before.problem and not feed.problem:
        LOGGER.info("%s works again", feed.name)
