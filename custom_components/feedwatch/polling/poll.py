"""One poll: fetch, read and decide. It changes nothing, and returns its outcome."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Protocol

from ..const import LOGGER
from ..core.identity.fingerprint import fingerprint_of
from ..core.identity.recognition import Recognition, clues, recognise
from ..core.identity.seen import Seen, SeenItems
from ..core.items.decide import (
    Decision,
    FeedItems,
    FeedRecord,
    FirstPoll,
    PollInput,
    Validators,
    decide,
    release,
)
from ..core.items.models import Document, Item
from ..core.news import Announcement, Origin
from ..core.schedule.due import may_release, period_seconds
from ..core.schedule.state import (
    DUPLICATE,
    GONE,
    POLLS_TO_MOVE,
    PollState,
    Problem,
    failed,
    succeeded,
    travelled,
)
from ..core.settings import Existing, Settings
from ..inbox.inboxes import Inboxes
from ..notices.times import now
from ..source.address import same_origin
from ..source.errors import FeedError
from ..source.http.fetch import Answer
from ..storage import items, seen
from ..storage.database import Database, StorageError
from ..storage.feeds import FeedSummary
from ..storage.news import RoutedAnnouncement
from ..worker.pool import Worker
from .client import Client, RequestTiming, read_answer
from .finder import FeedFinder


@dataclass(frozen=True, slots=True)
class TrialFetch:
    """The answer that a form or an action got when it tried a feed. It counts as a poll."""

    at: float
    answer: Answer
    document: Document
    existing: Existing = Existing.NONE


@dataclass(frozen=True, slots=True)
class Outcome:
    """All that follows from a poll, ready to be applied."""

    state: PollState
    decision: Decision
    versions: Collection[items.Packed]
    post: RoutedAnnouncement | None


@dataclass(frozen=True, slots=True)
class PollDependencies:
    """What every poll works with."""

    client: Client
    database: Database
    worker: Worker
    inboxes: Inboxes


class Polled(Protocol):
    """What a poll reads of its feed."""

    id: str
    settings: Settings
    record: FeedRecord
    summary: FeedSummary
    added_at: float | None

    @property
    def origin(self) -> Origin:
        """The feed as its news names it."""


@dataclass(slots=True, kw_only=True)
class Poll:
    """A poll of `feed` that starts `at`, in `state`."""

    tools: PollDependencies
    feed: Polled
    state: PollState
    at: float
    twin_at: Callable[[str], str | None]
    """The name of another feed that announces what is at an address."""
    refresh: bool = False
    trial: TrialFetch | None = None
    _led_to: str | None = None
    _document: Document | None = None
    """The answer, where it has been read already."""
    _found_at: str | None = None
    """The address of the feed, where the imported one was a web page."""

    async def async_run(self) -> Outcome:
        """Poll. Whatever goes wrong is a failed poll with a reason."""
        try:
            return await self._async_succeed()
        except FeedError as error:
            problem = Problem(error.reason, tuple(error.details.items()))
        except StorageError as error:
            problem = Problem("storage_failed", (("error", error.cause),))
        except Exception as error:  # noqa: BLE001 - no error may leave a feed looking fine
            LOGGER.exception("Unexpected error while polling %s", self.feed.settings.name)
            problem = Problem("unexpected", (("error", type(error).__name__),))
        if may_release(self.at, self.state, period_seconds(self.feed.settings.fetches_per_day)):
            with suppress(StorageError):
                decision = await self._async_release(self.feed.record)
                state = failed(self.state, self.at, problem, len(decision.announced))
                return await self._async_outcome(state, decision)
        return self.failure(problem)

    def failure(self, problem: Problem) -> Outcome:
        """The outcome of this poll if it fails, and changes nothing else."""
        state = self._travelled(failed(self.state, self.at, problem, 0))
        return Outcome(state, Decision(record=self.feed.record), [], None)

    async def _async_succeed(self) -> Outcome:
        answer = await self._async_fetch()
        settings = self.feed.settings
        self._led_to = answer.url if answer.url != settings.url else None
        twin = self._led_to and self.twin_at(self._led_to)
        decision = await self._async_decide(answer, settings, is_twin=bool(twin))
        moved_to = _acceptable_move(settings, answer.moved_to)
        state = succeeded(self.state, self.at, len(decision.announced), moved_to)
        if self._found_at:
            state = replace(state, moved_to=self._found_at, moved_polls=POLLS_TO_MOVE)
            record = replace(decision.record, urls=(settings.url, self._found_at))
            decision = replace(decision, record=record)
        if twin:
            state = replace(state, problem=Problem(DUPLICATE, (("name", twin),)))
        return await self._async_outcome(state, decision)

    async def _async_fetch(self) -> Answer:
        if self.trial:
            self._document = self.trial.document
            return self.trial.answer
        if self.state.gone and not self.refresh:
            raise FeedError(GONE)  # The server is left alone; only the backlog is still due.
        settings, record = self.feed.settings, self.feed.record
        # After a crash, the items may be stored and the address that they came from not.
        if self.feed.added_at and record.urls[-1:] != (settings.url,):
            return await self._async_search(settings)
        validators = record.validators if record.is_current(settings) else None
        return await self.tools.client.async_poll(settings, validators, self._on_hop)

    async def _async_search(self, settings: Settings) -> Answer:
        """An imported address has never been tried, and may be a web page."""

        def check(url: str) -> None:
            if url != settings.url and (twin := self.twin_at(url)):
                raise FeedError(DUPLICATE, name=twin)

        found = await FeedFinder(
            client=self.tools.client,
            worker=self.tools.worker,
            settings=settings,
            check=check,
            turn=RequestTiming.QUEUED,
            after=None if self.refresh else self.state.problem,
            on_hop=self._on_hop,
        ).async_run()
        if found.url != settings.url:
            self._found_at = found.url
        if settings.reading == self.feed.settings.reading:
            self._document = found.document
        return found.answer

    def _on_hop(self, url: str) -> None:
        self._led_to = url

    async def _async_decide(self, answer: Answer, settings: Settings, *, is_twin: bool) -> Decision:
        record, database = self.feed.record, self.tools.database
        validators = Validators(answer.etag, answer.last_modified, answer.digest)
        if answer.body is None:
            return await self._async_release(record)
        if record.is_current(settings) and answer.digest == record.validators.body != 0:
            return await self._async_release(replace(record, validators=validators))

        present = await database.async_read(seen.present, self.feed.id)
        document, found = await self._async_recognise(answer, settings, present)
        known = [key for key in found.items if key in found.known]
        listed = FeedItems()
        if known or self.feed.summary.backlog:
            listed = await database.async_read(items.for_poll, self.feed.id, known, now())
        # What a twin has found is the other feed's to announce.
        keys = {key for key in found.items if not is_twin or key in listed.listed}
        read = {key: found.items[key] for key in keys}
        occasion = await self._async_occasion(record, settings, listed, read)
        decision = await self.tools.worker.async_run(decide, occasion, document, found)
        # The rest of a cut-off document must be asked for again.
        record = replace(
            decision.record, validators=validators if document.complete else Validators()
        )
        return replace(decision, record=record, updated=() if is_twin else decision.updated)

    async def _async_recognise(
        self, answer: Answer, settings: Settings, present: Mapping[int, Seen]
    ) -> tuple[Document, Recognition]:
        record, worker = self.feed.record, self.tools.worker

        known = present if record.is_current(settings) else ()
        document = self._document or await worker.async_run(read_answer, answer, settings, known)
        prints = {entry: fingerprint_of(item) for entry, item in document.items.items()}
        wanted = clues(prints[entry] for entry in prints.keys() - present.keys())
        gone = (
            await self.tools.database.async_read(seen.gone, self.feed.id, wanted) if wanted else []
        )

        def compare() -> Recognition:
            known = SeenItems(present, gone)
            anew = record.is_read_anew(settings)
            return recognise(document, prints, known, settings.identify_by, read_anew=anew)

        return document, await worker.async_run(compare)

    async def _async_release(self, record: FeedRecord) -> Decision:
        if not self.feed.summary.backlog:
            return Decision(record=record)
        backlog = await self.tools.database.async_read(items.for_poll, self.feed.id, (), now())
        occasion = await self._async_occasion(record, self.feed.settings, backlog, {})
        return await self.tools.worker.async_run(release, occasion)

    async def _async_occasion(
        self, record: FeedRecord, settings: Settings, listed: FeedItems, read: Mapping[str, Item]
    ) -> PollInput:
        waiting = {key: one.item for key, one in listed.listed.items() if one.waiting}
        versions = waiting | dict(read)
        wanted = await self.tools.worker.async_passing(settings.filter, versions)
        return PollInput(
            record=record,
            settings=settings,
            now=now(),
            items=listed,
            wanted=set(wanted),
            first_poll=self._first_poll(),
        )

    def _first_poll(self) -> FirstPoll:
        """A feed with a last poll and an empty record has lost its items."""
        since = self.state.last_poll_at or self.feed.added_at
        return since or (self.trial.existing if self.trial else Existing.NONE)

    async def _async_outcome(self, state: PollState, decision: Decision) -> Outcome:
        post, versions = None, []
        if decision.versions:
            packing = (items.pack(listed, decision.shared_links) for listed in decision.versions)
            versions = await self.tools.worker.async_run(lambda: list(packing))
        if news := decision.news:
            post = await self.tools.inboxes.async_address(Announcement(self.feed.origin, news))
        return Outcome(self._travelled(state), decision, versions, post)

    def _travelled(self, state: PollState) -> PollState:
        """A failure before any redirect says nothing about where the address leads."""
        led_to = self._led_to or (self.state.led_to if state.failures else None)
        return travelled(state, now() - self.at, led_to)


def _acceptable_move(settings: Settings, moved_to: str | None) -> str | None:
    """A redirect never makes a feed less private."""
    if moved_to is None or moved_to == settings.url:
        return None
    if settings.url.startswith("https:") and not moved_to.startswith("https:"):
        return None
    if any(settings.credentials) and not same_origin(settings.url, moved_to):
        return None
    return moved_to
