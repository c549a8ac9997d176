"""The third step of a poll: read and decide. It blocks, and changes nothing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..core.alerts.decide import AlertInput, decide_alerts, with_document
from ..core.alerts.state import mode_of
from ..core.identity.fingerprint import fingerprint_of
from ..core.identity.recognition import Recognition, clues, recognise
from ..core.identity.seen import SeenItems
from ..core.items.decide import Decision, PollInput, decide, release
from ..core.items.models import Document, Item
from ..core.items.pages import NO_ROWS
from ..core.items.record import FeedRecord, Validators
from ..core.schedule.state import DUPLICATE, Problem
from ..core.settings import Settings
from ..source.errors import FeedError
from ..source.http.fetch import Answer
from ..storage import alerts, items, seen
from ..storage.polls import Packed, StoredItems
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
    is_fresh: bool = False
    """Where nothing was asked: whether a good poll was a moment ago."""

    @property
    def validators(self) -> Validators | None:
        """Those of an answer that has a body."""
        if self.answer is None or self.answer.body is None:
            return None
        return Validators(self.answer.etag, self.answer.last_modified, self.answer.digest)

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
    packed: Packed
    failure: Problem | None = None
    duplicate: Problem | None = None


def problem_of(error: FeedError) -> Problem:
    """An error as a value."""
    return Problem(error.reason, tuple(error.details.items()))


def read_and_decide(
    poll: PollInput, fetched: Fetched, stored: StoredItems, *, releases: bool
) -> Decided:
    """A good answer releases the backlog. Without one, that happens only if it `releases`."""
    document, failure = None, fetched.problem
    if fetched.answer and fetched.is_changed(poll.record, poll.settings):
        try:
            document = fetched.document or _read(poll, fetched.answer, stored)
        except FeedError as error:
            failure = problem_of(error)
    if document and document.declares_alerts and poll.detects_alerts and not fetched.twin:
        poll = _with_alerts_detected(poll)

    given = _stored_alerts(poll, stored)
    backlog = items.unpack(stored.backlog.values())
    takes = mode_of(poll.settings).takes
    waiting = {key: listed for key, listed in backlog.items() if not takes(listed.item)}
    poll = replace(poll, listed=waiting, latest=stored.latest)
    if failure or not fetched.answer:
        decision = release(poll, {}) if releases else Decision(record=poll.record)
        given = replace(given, is_confirmed=fetched.is_fresh)
    else:
        decision, given = _take_in(poll, replace(fetched, document=document), stored, given)
    decision = decide_alerts(poll, given, decision)
    duplicate = fetched.twin and Problem(DUPLICATE, (("name", fetched.twin.name),))
    return Decided(decision, _pack(decision), failure, duplicate)


def _read(poll: PollInput, answer: Answer, stored: StoredItems) -> Document:
    record = poll.record
    known = stored.present.keys() if record.is_current(poll.settings) else ()
    try:
        return read_answer(answer, poll.settings, known, poll.language)
    except FeedError as error:
        if record.list_is_empty and error.reason in NO_ROWS:
            return Document(title=record.title, entries=())
        raise


def _with_alerts_detected(poll: PollInput) -> PollInput:
    """The very poll that finds the first alert follows it. No earlier item can have been one."""
    settings = replace(poll.settings, alerts=True, alerts_detected=True)
    record = replace(poll.record, alert_mode=mode_of(settings))
    return replace(poll, settings=settings, record=record)


def _stored_alerts(poll: PollInput, stored: StoredItems) -> AlertInput:
    rows = {**stored.listed, **stored.backlog}
    untracked = items.unpack(rows[key] for key in stored.activity if key in rows)
    return AlertInput(
        tracked=alerts.unpack(stored.alerts),
        untracked=list(untracked.values()),
        inactive={key for key, is_active in stored.activity.items() if not is_active},
    )


def _take_in(
    poll: PollInput, fetched: Fetched, stored: StoredItems, given: AlertInput
) -> tuple[Decision, AlertInput]:
    """Decide on the items that are no alerts, and add what the answer says of the others."""
    document = fetched.document
    validators = fetched.validators or poll.record.validators
    if document is None:
        poll = replace(poll, record=replace(poll.record, validators=validators))
        return release(poll, {}), replace(given, is_confirmed=True)
    if fetched.twin:
        return _leave_to(fetched.twin, poll, document, stored), given
    found = _recognise(poll, document, stored)
    given = with_document(given, poll, document, found, stored.present)
    takes = mode_of(poll.settings).takes
    rest = replace(found, items={key: item for key, item in found.items.items() if not takes(item)})
    read = items.unpack(stored.listed[key] for key in rest.items if key in stored.listed)
    return decide(replace(poll, listed={**poll.listed, **read}), document, rest, validators), given


def _pack(decision: Decision) -> Packed:
    versions = []
    for listed in decision.library.versions:
        raise_if_cancelled()
        versions.append(items.pack(listed))
    changed = decision.alerts.items()
    return Packed(
        versions, [(key, alerts.pack(alert) if alert else None) for key, alert in changed]
    )


def _recognise(poll: PollInput, document: Document, stored: StoredItems) -> Recognition:
    prints = {entry: fingerprint_of(item) for entry, item in document.items.items()}
    wanted = clues(prints[entry] for entry in prints.keys() - stored.present.keys())
    remembered = SeenItems(stored.present, seen.fitting(stored.gone, wanted))
    return recognise(
        document,
        prints,
        remembered,
        poll.settings.identify_by,
        read_anew=poll.record.is_read_anew(poll.settings),
        new_list=poll.record.is_new_list(poll.settings),
    )


def _leave_to(twin: Twin, poll: PollInput, document: Document, stored: StoredItems) -> Decision:
    """What the twin announces counts as seen. The rest is still new when the redirect ends."""
    entries = [entry for entry in document.entries if not entry.item or twin.passes(entry.item)]
    found = _recognise(poll, replace(document, entries=entries, complete=False), stored)
    urls = poll.record.urls or (poll.settings.url,)
    record = replace(poll.record, urls=urls, validators=Validators())
    return replace(release(replace(poll, record=record), {}), seen=found.change)
