"""What a poll loads, and its one transaction."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from sqlite3 import Connection
from typing import NamedTuple

from ..core.identity.seen import Seen
from ..core.items.decide import Decision
from ..core.schedule.state import PollState
from . import alerts, feeds, items, seen
from .alerts import PackedAlert
from .sql import number_of


@dataclass(frozen=True, slots=True)
class StoredItems:
    """What an answer is compared with."""

    backlog: items.Rows = field(default_factory=dict)
    listed: items.Rows = field(default_factory=dict)
    latest: Collection[str] = ()
    present: Mapping[int, Seen] = field(default_factory=dict)
    gone: Sequence[seen.Row] = ()
    alerts: Sequence[tuple[str, bytes]] = ()
    activity: Mapping[str, bool] = field(default_factory=dict)
    """By key, whether each item is active that a change of `alerts` may make an alert."""


class Packed(NamedTuple):
    """What a decision changes, as it is stored."""

    versions: Sequence[items.PackedItem] = ()
    alerts: Sequence[tuple[str, PackedAlert | None]] = ()


def load(
    db: Connection, feed_id: str, now: float, *, for_document: bool, for_new_mode: bool
) -> StoredItems:
    """With no document to read, a poll needs only the backlog and the alerts."""
    stored = StoredItems(items.backlog(db, feed_id), alerts=alerts.rows(db, feed_id))
    if for_document or for_new_mode:
        stored = replace(
            stored,
            listed=items.in_document(db, feed_id),
            latest=items.latest(db, feed_id, now),
            present=seen.present(db, feed_id),
            gone=seen.gone(db, feed_id),
            activity=alerts.activity(db, feed_id, now) if for_new_mode else {},
        )
    return stored


def save(
    db: Connection,
    feed_id: str,
    state: PollState,
    decision: Decision,
    packed: Packed,
    now: float,
) -> None:
    """Write what a poll has changed."""
    feeds.save_record(db, feed_id, decision.record, state)
    feed = number_of(db, feed_id)
    seen.change(db, feed, decision.seen)
    alerts.change(db, feed, dict(packed.alerts))
    items.change(db, feed, decision.library, packed.versions, now)
