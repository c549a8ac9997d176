"""Runs a feed's poll, and applies its outcome: commit, then announce."""

import asyncio
from dataclasses import replace
from functools import partial
from sqlite3 import Connection

from ..const import DOMAIN, LOGGER
from ..core.items.decide import FeedRecord
from ..core.schedule.state import PollState, Problem, new_address
from ..notices.issues import Issue, count_loss
from ..notices.messages import describe
from ..notices.times import now
from ..polling.announce import announce
from ..polling.poll import Outcome, Poll, TrialFetch
from ..source.address import without_secrets
from ..storage import feeds as stored
from ..storage import news
from ..storage.database import StorageError
from ..storage.feeds import FeedSummary
from ..storage.news import ItemStatus
from .collection import Feeds
from .feed import Feed
from .manage import at_found_address
from .settings import clean_name


def start_poll(
    feeds: Feeds, feed: Feed, at: float, *, refresh: bool = False, trial: TrialFetch | None = None
) -> asyncio.Task[None]:
    """Start a poll. Cancelling `feed.poll` ends it, unless its outcome is being applied."""
    poll = Poll(
        tools=feeds.tools,
        feed=feed,
        state=feed.state,
        at=at,
        twin_at=partial(_twin_at, feeds, feed),
        refresh=refresh,
        trial=trial,
    )
    # Not eager: a poll that needs no request would end inside the loop that starts polls.
    create = partial(
        feeds.hass.async_create_background_task, name=f"{DOMAIN} poll", eager_start=False
    )
    feed.poll = polling = create(poll.async_run())

    async def apply() -> None:
        await asyncio.wait([polling])
        feed.poll = None
        if feed.id not in feeds.by_id:
            return
        if polling.cancelled():
            feeds.plan(feed)
            return
        try:
            await _async_apply(feeds, feed, polling.result())
        except StorageError as error:
            problem = Problem("storage_failed", (("error", error.cause),))
            await _async_apply(feeds, feed, poll.failure(problem))

    return create(apply())


def _twin_at(feeds: Feeds, feed: Feed, url: str) -> str | None:
    """With other credentials, the same address is another feed."""
    other = feeds.at_address(url, but=feed)
    is_same = other and (
        not any(other.settings.credentials)
        or other.settings.credentials == feed.settings.credentials
    )
    return other.name if other and is_same else None


async def _async_apply(feeds: Feeds, feed: Feed, outcome: Outcome) -> None:
    decision, state, post = outcome.decision, outcome.state, outcome.post
    had_title, statuses = bool(feed.record.title), dict[str, ItemStatus]()
    if decision.changes_items or _essence(decision.record) != _essence(feed.record):
        summary, statuses = await feeds.database.write_or_defer(_commit, feed.id, outcome, now())
        feeds.unsaved.discard(feed.id)
    else:
        summary = None
        if decision.record != feed.record:
            feeds.unsaved.add(feed.id)

    if feed.id in feeds.by_id:
        _log_change(feed, state)
        feed.record = decision.record
        if decision.announced:
            feeds.schedule.count_items(len(decision.announced))
        if summary:
            feeds.library.show({feed.id: summary})
        if decision.overflow:
            count_loss(feeds.hass, Issue.BACKLOG_OVERFLOW, feed.id, feed.name, decision.overflow)
        feeds.plan(feed, state)
    if post:
        announce(feeds.hass, post, statuses)
    if feed.id in feeds.by_id:
        _follow_up(feeds, feed, changed=summary is not None, had_title=had_title)


def _commit(
    db: Connection, feed_id: str, outcome: Outcome, at: float
) -> tuple[FeedSummary, dict[str, ItemStatus]]:
    """The one transaction of a poll that found something."""
    stored.save_record(db, feed_id, outcome.decision.record, outcome.state)
    stored.save_poll(db, feed_id, outcome.decision, outcome.versions, at)
    statuses = {}
    if outcome.post:
        news.save(db, outcome.post)
        statuses = news.statuses(db, outcome.post.announcement, at)
    return stored.summary(db, feed_id), statuses


def _essence(record: FeedRecord) -> tuple[object, ...]:
    """What must be on disk at once. A new validator or title can wait."""
    return record.urls, record.filter, record.reading, record.emptied_at


def _follow_up(feeds: Feeds, feed: Feed, *, changed: bool, had_title: bool) -> None:
    if changed:
        feeds.refilter(feed)  # The filter may have changed during the poll.
        feeds.alerts.check(feed)
        if feed.summary.is_overfull:
            feeds.prune([feed])
    update = partial(
        feeds.hass.config_entries.async_update_subentry,
        feeds.entry,
        feeds.entry.subentries[feed.id],
    )
    # An import had no name for it, and made no request to find one.
    if feed.name == feed.host and not had_title and (title := clean_name(feed.record.title)):
        update(title=title)
    if (url := new_address(feed.state)) and not feeds.at_address(url, but=feed):
        # The record learns both addresses first, so that no crash makes this another feed.
        feeds.save_record(feed, replace(feed.record, urls=(feed.settings.url, url)))
        LOGGER.info("%s has moved to %s", feed.name, without_secrets(url))
        update(data=at_found_address(feed.data, url))


def _log_change(feed: Feed, state: PollState) -> None:
    if state.problem and not feed.problem:
        LOGGER.warning("Cannot poll %s: %s", feed.name, describe(state.problem))
    elif feed.problem and not state.problem:
        LOGGER.info("%s works again", feed.name)
