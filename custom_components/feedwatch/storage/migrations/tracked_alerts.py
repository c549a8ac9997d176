"""Alerts with their messages, in place of items that are watched for their end."""

from dataclasses import replace
from sqlite3 import Connection

from ...core.alerts.messages import holds_until, with_message
from ...core.alerts.model import EndReason
from ...core.alerts.state import Ending, TrackedAlert
from ...core.alerts.tracking import tracked_message
from ...core.items.models import Item
from ...source.xml.cap_values import message_in_fields
from .. import alerts, bodies
from ..damage import readable
from ..sql import run_script

_TABLE = """
CREATE TABLE alerts (
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    key TEXT NOT NULL,
    alert BLOB NOT NULL,
    title TEXT,
    severity INTEGER,
    next_end INTEGER,
    is_owed INTEGER NOT NULL,
    UNIQUE (feed, key)
);
"""
_DETECTED = """UPDATE feeds SET record = json_set(record, '$.declares_alerts', json('true'))
    WHERE id = (SELECT feed FROM items WHERE id = ?) AND json_valid(record)"""


def migrate(db: Connection) -> None:
    """Give the items that may be active their alerts, and follow those whose end is untold."""
    run_script(db, _TABLE)
    query = """SELECT id, item FROM items JOIN bodies USING (id)
        WHERE left_at IS NULL OR watched OR waiting"""
    rows = db.execute(query).fetchall()
    for item_id, item in readable("bodies", rows, lambda *row: (row[0], bodies.unpack(row[1]))):
        if message := message_in_fields(item):
            _replace(db, item_id, with_message(item, message))
    rows = db.execute(
        """SELECT id, item, text, feed, stored_at, left_at, cancelled
        FROM items JOIN bodies USING (id) WHERE watched AND NOT waiting"""
    ).fetchall()
    for feed, key, alert in readable("bodies", rows, _watched):
        alerts.change(db, feed, {key: alerts.pack(alert)})
    run_script(db, "DROP INDEX items_watched;\nALTER TABLE items DROP COLUMN watched;\n")


def _replace(db: Connection, item_id: int, item: Item) -> None:
    db.execute("UPDATE bodies SET item = ? WHERE id = ?", (bodies.pack(item).item, item_id))
    db.execute("UPDATE items SET holds_until = ? WHERE id = ?", (holds_until(item), item_id))
    db.execute(_DETECTED, (item_id,))


def _watched(
    _id: int,
    packed: bytes,
    text: bytes,
    feed: int,
    stored_at: float,
    left_at: float | None,
    cancelled: int,
) -> tuple[int, str, TrackedAlert]:
    item = bodies.unpack(packed, text)
    message = replace(tracked_message(0, item, stored_at), left_at=left_at)
    if message.live and not cancelled and left_at is None:
        return feed, item.key, TrackedAlert(messages=(message,))
    reason = EndReason.WITHDRAWN if message.live and not cancelled else EndReason.CANCELLED
    owed = (Ending(item=item, reason=reason),)
    message.withdrawn = reason is EndReason.WITHDRAWN
    message.live = message.live if message.withdrawn else ()
    return feed, item.key, TrackedAlert(messages=(message,), owed=owed)
