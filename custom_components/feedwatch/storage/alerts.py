"""The alerts that are followed: each with its messages, and what the sensor and the clock need."""

import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from ..core.alerts.messages import alert_item, name_of
from ..core.alerts.model import Severity
from ..core.alerts.state import TrackedAlert
from . import bodies
from . import formats as f
from .damage import readable
from .sql import FEED, IS_ACTIVE, NEWEST_FIRST

MAX_HEADLINES = 20

_read_alert: f.Reader[TrackedAlert] = f.reader_of(TrackedAlert)


class PackedAlert(NamedTuple):
    """An alert's row. It has a title and a severity while it is active."""

    alert: bytes
    title: str | None
    severity: int | None
    next_end: int | None
    is_owed: bool


@dataclass(frozen=True, slots=True)
class AlertSummary:
    """A feed's active alerts that pass its filters, and what is left to do about any."""

    headlines: tuple[str, ...] = ()
    count: int = 0
    severity: Severity = Severity.UNKNOWN
    ends: tuple[int, ...] = ()
    """When these, or parts of them, expire, the first one first."""
    next_end: int | None = None
    """The first end of any alert, hidden or not."""
    is_owed: bool = False
    """Whether an end waits to be told."""


def pack(alert: TrackedAlert) -> PackedAlert:
    """Make an alert ready to be stored."""
    item = alert_item(alert.messages)
    return PackedAlert(
        zlib.compress(f.dump(alert).encode()),
        item.title if item else None,
        item.alert.severity.rank if item and item.alert else None,
        alert.next_end,
        bool(alert.owed),
    )


def unpack(rows: Sequence[tuple[str, bytes]]) -> dict[str, TrackedAlert]:
    """The alerts in rows, by key. A damaged one has no messages, and so is forgotten."""
    alerts = readable("alerts", rows, lambda key, packed: (key, _decompress(packed)))
    return {key: TrackedAlert() for key, _ in rows} | dict(alerts)


def rows(db: Connection, feed_id: str) -> list[tuple[str, bytes]]:
    """A feed's alerts, still packed."""
    query = f"SELECT key, alert FROM alerts WHERE feed = {FEED} ORDER BY rowid"
    return db.execute(query, {"feed": feed_id}).fetchall()


def activity(db: Connection, feed_id: str, now: float) -> dict[str, bool]:
    """By key, whether each item of the feed's document or backlog is active."""
    query = f"""SELECT key, {IS_ACTIVE} FROM items
        WHERE feed = {FEED} AND (left_at IS NULL OR waiting)"""
    return dict(db.execute(query, {"feed": feed_id, "now": now}))


def summary(db: Connection, feed_id: str) -> AlertSummary:
    """A feed's summary."""
    this = {"feed": feed_id}
    count, next_end, is_owed = db.execute(
        f"SELECT count(*), min(next_end), max(is_owed) FROM alerts WHERE feed = {FEED}", this
    ).fetchone()
    if not count:
        return AlertSummary()
    active = db.execute(
        f"""SELECT title, severity, next_end FROM alerts JOIN items USING (feed, key)
        WHERE feed = {FEED} AND severity NOT NULL AND NOT hidden ORDER BY {NEWEST_FIRST}""",
        this,
    ).fetchall()
    return AlertSummary(
        headlines=tuple(title for title, _, _ in active[:MAX_HEADLINES]),
        count=len(active),
        severity=list(Severity)[max((rank for _, rank, _ in active), default=0)],
        ends=tuple(sorted({end for _, _, end in active if end})),
        next_end=next_end,
        is_owed=bool(is_owed),
    )


def change(db: Connection, feed: int, alerts: Mapping[str, PackedAlert | None]) -> None:
    """Store alerts, and forget those that are None."""
    for key, packed in alerts.items():
        if packed is None:
            db.execute("DELETE FROM alerts WHERE feed = ? AND key = ?", (feed, key))
        else:
            row = (feed, key, *packed)
            db.execute("INSERT OR REPLACE INTO alerts VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def cancel(db: Connection, feed: int, names: Collection[str]) -> None:
    """In a feed whose alerts are not followed, note that other items have cancelled these."""
    if names:
        query = (
            "SELECT id, item FROM items JOIN bodies USING (id) WHERE feed = ? AND left_at IS NULL"
        )
        found = db.execute(query, (feed,)).fetchall()
        items = readable("bodies", found, lambda item_id, body: (item_id, bodies.unpack(body)))
        ids = [(item_id,) for item_id, item in items if name_of(item) in names]
        db.executemany("UPDATE items SET cancelled = 1 WHERE id = ?", ids)


def _decompress(packed: bytes) -> TrackedAlert:
    return f.load(_read_alert, zlib.decompress(packed))
