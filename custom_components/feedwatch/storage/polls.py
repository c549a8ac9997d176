"""What a poll loads, and its one transaction."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from sqlite3 import Connection

from ..core.identity.seen import Seen
from ..core.items.decide import Decision
from ..core.schedule.state import PollState
from . import feeds, items, seen
from .sql import number_of


@dataclass(frozen=True, slots=True)
class StoredItems:
    """What an answer is compared with."""

    backlog: items.Rows = field(default_factory=dict)
    listed: items.Rows = field(default_factory=dict)
    latest: Collection[str] = ()
    present: Mapping[int, Seen] = field(default_factory=dict)
    gone: Sequence[seen.Row] = ()


def load(db: Connection, feed_id: str, now: float, *, backlog_only: bool = False) -> StoredItems:
    """With no document to read, a poll needs only the backlog."""
    if backlog_only:
        return StoredItems(items.backlog(db, feed_id))
    return StoredItems(
        items.backlog(db, feed_id),
        items.in_document(db, feed_id),
        items.latest(db, feed_id, now),
        seen.present(db, feed_id),
        seen.gone(db, feed_id),
    )


def save(
    db: Connection,
    feed_id: str,
    state: PollState,
    decision: Decision,
    versions: Sequence[items.PackedItem],
    now: float,
) -> None:
    """Write what a poll has changed."""
    feeds.save_record(db, feed_id, decision.record, state)
    feed = number_of(db, feed_id)
    seen.change(db, feed, decision.seen)
    items.change(db, feed, decision.library, versions, now)
