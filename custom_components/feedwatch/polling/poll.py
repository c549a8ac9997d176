"""One poll: fetch, load, read and decide, commit, announce."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from sqlite3 import Connection
from typing import NamedTuple

from homeassistant.core import HomeAssistant

from ..core.alerts.state import mode_of
from ..core.alerts.timing import is_fresh
from ..core.items.decide import Decision, PollInput
from ..core.items.models import Document
from ..core.items.record import FeedRecord
from ..core.news import Announcement
from ..core.schedule.due import is_due_in_full, may_release, period_seconds
from ..core.schedule.state import GONE, PollState, Problem, failed, succeeded, travelled
from ..core.settings import Existing, Settings
from ..inbox.inboxes import Inboxes
from ..notices.times import now
from ..source.address import same_origin
from ..source.errors import FeedError
from ..source.http.fetch import Answer
from ..storage import feeds as stored_feeds
from ..storage import news, polls
from ..storage.database import Database
from ..storage.feeds import FeedSummary
from ..storage.news import ItemStatus, RoutedAnnouncement
from ..storage.polls import StoredItems
from ..worker.filtering import FilterRun
from ..worker.pool import Worker
from .announce import announce
from .client import Client
from .deciding import Decided, Fetched, Twin, problem_of, read_and_decide
from .feed import PolledFeed, twin_of
from .schedule import Schedule


@dataclass(frozen=True, slots=True)
class PollDependencies:
    """What every poll works with."""

    hass: HomeAssistant
    client: Client
    database: Database
    worker: Worker
    inboxes: Inboxes
    schedule: Schedule
    feeds: Collection[PolledFeed]


@dataclass(frozen=True, slots=True)
class TrialFetch:
    """The answer that a form or an action got when it tried a feed. It counts as a poll."""

    at: float
    answer: Answer
    document: Document
    existing: Existing = Existing.NONE


class PollStart(NamedTuple):
    """When a poll starts, and why."""

    at: float
    refresh: bool = False
    trial: TrialFetch | None = None
    asks: bool = True
    """False for one that only ends alerts or follows `alerts`, and is none to the schedule."""


class _Committed(NamedTuple):
    summary: FeedSummary | None
    statuses: Mapping[str, ItemStatus]


async def async_poll(deps: PollDependencies, feed: PolledFeed, start: PollStart) -> Decision:
    """Poll a feed. A bad answer is a failed poll, and only the database's errors are raised."""
    # Fetch.
    redirects: list[str] = []
    fetched = await _async_fetch(deps, feed, start, redirects)

    async with feed.lock:
        # Load.
        poll = _input(deps.hass, feed, start)
        stored = await _async_load(deps.database, feed, poll, fetched)

        # Read and decide.
        period = period_seconds(poll.settings.fetches_per_day)
        releases = start.asks and may_release(start.at, feed.state, period)
        step = partial(read_and_decide, poll, fetched, stored or StoredItems(), releases=releases)
        decided = await deps.worker.async_run(step) if stored else step()
        decision, routed = decided.decision, None
        state = _state_after(feed, start, fetched, decided, redirects)
        if decision.news or decision.edits:
            announcement = Announcement(feed.origin, decision.news, decision.edits)
            routed = await deps.inboxes.async_address(announcement)

        # Commit.
        if start.asks:
            feed.poll = None
        committed = await _async_commit(deps.database, feed, state, decided, routed)

    # Announce.
    deps.schedule.finish(feed.id, state if start.asks else feed.state, len(decision.announced))
    if committed.summary:
        feed.show(committed.summary)
    if routed:
        announce(deps.hass, routed, committed.statuses)
    return decision


async def _async_fetch(
    deps: PollDependencies, feed: PolledFeed, start: PollStart, redirects: list[str]
) -> Fetched:
    settings, state, document = feed.settings, feed.state, None
    if not start.asks:
        return Fetched(is_fresh=is_fresh(state, start.at))
    if start.trial:
        answer, document = start.trial.answer, start.trial.document
    elif state.gone and not start.refresh:
        return Fetched(problem=Problem(GONE))  # The server is left alone; only the backlog is due.
    else:
        in_full = start.refresh or is_due_in_full(start.at, state)
        known = None if in_full or not feed.record.is_current(settings) else feed.record.validators
        try:
            answer = await deps.client.async_poll(settings, known, redirects.append)
        except FeedError as error:
            return Fetched(problem=problem_of(error))
    other = twin_of(feed, answer.url, deps.feeds)
    twin = Twin(other.name, FilterRun(deps.hass, other.settings.filter).passes) if other else None
    return Fetched(answer, document=document, twin=twin)


def _input(hass: HomeAssistant, feed: PolledFeed, start: PollStart) -> PollInput:
    """A feed with a last poll and no known item has a new address, or has lost its record."""
    since = feed.state.last_poll_at or feed.added_at
    return PollInput(
        record=feed.record,
        settings=feed.settings,
        now=now(),
        passes=FilterRun(hass, feed.settings.filter).passes,
        first_poll=since or (start.trial.existing if start.trial else Existing.NONE),
        was_failing=feed.problem is not None,
        detects_alerts=feed.detects_alerts,
        language=hass.config.language,
    )


async def _async_load(
    database: Database, feed: PolledFeed, poll: PollInput, fetched: Fetched
) -> StoredItems | None:
    """None for most polls, which need no thread: nothing has changed, is waiting or has ended."""
    is_changed, alerts = fetched.is_changed(poll.record, poll.settings), feed.summary.alerts
    is_new_mode = mode_of(poll.settings) is not poll.record.alert_mode
    has_ends = alerts.is_owed or (alerts.next_end or inf) <= poll.now
    if not (is_changed or is_new_mode or has_ends or feed.summary.backlog):
        return None
    return await database.async_read(
        polls.load, feed.id, poll.now, for_document=is_changed, for_new_mode=is_new_mode
    )


def _state_after(
    feed: PolledFeed, start: PollStart, fetched: Fetched, decided: Decided, redirects: list[str]
) -> PollState:
    before, count, answer = feed.state, len(decided.decision.announced), fetched.answer
    if not start.asks:
        return before
    if decided.failure:
        state = failed(before, start.at, decided.failure, count)
    elif answer:
        moved_to = _acceptable_move(
            feed.settings, answer.moved_to, decided.decision.record.moved_to
        )
        state = succeeded(before, start.at, count, moved_to, in_full=answer.body is not None)
        state = replace(state, problem=decided.duplicate)
    # A failure before any redirect says nothing about where the address leads.
    led_to = answer.url if answer else next(reversed(redirects), before.led_to)
    return travelled(state, now() - start.at, None if led_to == feed.settings.url else led_to)


def _acceptable_move(settings: Settings, *named: str | None) -> str | None:
    """A move never makes a feed less private."""
    for url in named:
        if url is None or url == settings.url:
            continue
        is_downgrade = settings.url.startswith("https:") and not url.startswith("https:")
        is_leak = any(settings.credentials) and not same_origin(settings.url, url)
        return None if is_downgrade or is_leak else url
    return None


async def _async_commit(
    database: Database,
    feed: PolledFeed,
    state: PollState,
    decided: Decided,
    routed: RoutedAnnouncement | None,
) -> _Committed:
    """One transaction, or none if the poll has found nothing."""
    decision, at = decided.decision, now()

    def commit(db: Connection) -> _Committed:
        polls.save(db, feed.id, state, decision, decided.packed, at)
        statuses = {}
        if routed:
            news.save(db, routed)
            statuses = news.statuses(db, routed.announcement, at)
        return _Committed(stored_feeds.summary(db, feed.id), statuses)

    if decision.changes_items or _essence(decision.record) != _essence(feed.record):
        committed = await database.write_or_defer(commit)
        feed.is_record_saved = True
    else:
        committed = _Committed(None, {})
        feed.is_record_saved &= decision.record == feed.record
    feed.record = decision.record
    return committed


def _essence(record: FeedRecord) -> tuple[object, ...]:
    """What must be on disk at once. A new validator or title can wait."""
    return (
        record.urls,
        record.reading,
        record.partial_since,
        record.declares_alerts,
        record.alert_mode,
    )
