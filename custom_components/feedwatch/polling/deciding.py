"""The third step of a poll: read and decide. It blocks, and changes nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..core.identity.fingerprint import fingerprint_of
from ..core.identity.recognition import Recognition, clues, recognise
from ..core.identity.seen import SeenItems
from ..core.items.decide import Decision, PollInput, decide, release
from ..core.items.models import Document, Item
from ..core.items.record import FeedRecord, Validators
from ..core.schedule.state import DUPLICATE, Problem
from ..core.settings import Settings
from ..source.errors import FeedError
from ..source.http.fetch import Answer
from ..storage import items, seen
from ..storage.polls import StoredItems
from ..worker.pool import raise_if_cancelled
from .client import read_answer


class Twin(NamedTuple):
    """Another feed, to whose address a poll was redirected."""

    name: str
    passes: Callable[[Item], bool]


@dataclass(frozen=True, slots=True)
class Fetched:
    """What a request has brought: an answer, or why there is none."""

    answer: Answer | None = None
    problem: Problem | None = None
    document: Document | None = None
    """The answer, where it has been read already."""
    twin: Twin | None = None

    def is_changed(self, record: FeedRecord, settings: Settings) -> bool:
        """Whether there is a document to read."""
        if self.answer is None or self.answer.body is None:
            return False
        return not (
            record.is_current(settings) and self.answer.digest == record.validators.body != 0
        )


@dataclass(frozen=True, slots=True)
class Decided:
    """A decision, ready to be committed."""

    decision: Decision
    versions: Sequence[items.PackedItem] = ()
    failure: Problem | None = None
    duplicate: Problem | None = None


def problem_of(error: FeedError) -> Problem:
    """An error as a value."""
    return Problem(error.reason, tuple(error.details.items()))


def read_and_decide(
    poll: PollInput, fetched: Fetched, stored: StoredItems, *, failure_releases: bool
) -> Decided:
    """The backlog is released whatever the answer, but by failures only once a period."""
    poll = replace(poll, listed=items.unpack(stored.backlog.values()), latest=stored.latest)
    failure = fetched.problem
    if fetched.answer:
        try:
            decision = _take_in(poll, fetched, fetched.answer, stored)
        except FeedError as error:
            failure = problem_of(error)
    if failure:
        decision = release(poll, {}) if failure_releases else Decision(record=poll.record)
    versions = []
    for listed in decision.library.versions:
        raise_if_cancelled()
        versions.append(items.pack(listed))
    duplicate = fetched.twin and Problem(DUPLICATE, (("name", fetched.twin.name),))
    return Decided(decision, versions, failure, duplicate)


def _take_in(poll: PollInput, fetched: Fetched, answer: Answer, stored: StoredItems) -> Decision:
    record, settings = poll.record, poll.settings
    validators = Validators(answer.etag, answer.last_modified, answer.digest)
    if answer.body is None:
        return release(poll, {})
    if not fetched.is_changed(record, settings):
        return release(replace(poll, record=replace(record, validators=validators)), {})
    known = stored.present.keys() if record.is_current(settings) else ()
    document = fetched.document or read_answer(answer, settings, known)
    if fetched.twin:
        return _leave_to(fetched.twin, poll, document, stored)
    found = _recognise(poll, document, stored)
    read = items.unpack(stored.listed[key] for key in found.items if key in stored.listed)
    return decide(replace(poll, listed={**poll.listed, **read}), document, found, validators)


def _recognise(poll: PollInput, document: Document, stored: StoredItems) -> Recognition:
    prints = {entry: fingerprint_of(item) for entry, item in document.items.items()}
    wanted = clues(prints[entry] for entry in prints.keys() - stored.present.keys())
    remembered = SeenItems(stored.present, seen.fitting(stored.gone, wanted))
    read_anew = poll.record.is_read_anew(poll.settings)
    return recognise(document, prints, remembered, poll.settings.identify_by, read_anew=read_anew)


def _leave_to(twin: Twin, poll: PollInput, document: Document, stored: StoredItems) -> Decision:
    """What the twin announces counts as seen. The rest is still new when the redirect ends."""
    entries = [entry for entry in document.entries if not entry.item or twin.passes(entry.item)]
    found = _recognise(poll, replace(document, entries=entries, complete=False), stored)
    urls = poll.record.urls or (poll.settings.url,)
    record = replace(poll.record, urls=urls, validators=Validators())
    return replace(release(replace(poll, record=record), {}), seen=found.change)
