"""Which alerts are active, and whose end is yet to be told. Those are `watched`."""

from collections.abc import Collection, Iterable
from sqlite3 import Connection

from ..core.alerts.cap import identifier_of
from ..core.items.models import Item
from .bodies import unpack
from .sql import FEED, IS_ACTIVE, NEWEST_FIRST


def active(db: Connection, feed_id: str, now: float) -> list[Item]:
    """A feed's active items, newest first and without their text."""
    rows = db.execute(
        f"""SELECT item FROM items JOIN bodies USING (id)
        WHERE feed = {FEED} AND NOT hidden AND {IS_ACTIVE} ORDER BY {NEWEST_FIRST}""",
        {"feed": feed_id, "now": now},
    )
    return [unpack(body) for (body,) in rows]


def watch(db: Connection, feed_id: str, now: float) -> list[Item]:
    """Watch the active items. Return the watched ones that have ended, oldest first.

    One that waits in the backlog ends once it has been announced.
    """
    this = {"feed": feed_id, "now": now}
    db.execute(
        f"""UPDATE items SET watched = 1
        WHERE feed = {FEED} AND NOT hidden AND {IS_ACTIVE} AND NOT watched""",
        this,
    )
    rows = db.execute(
        f"""SELECT item, text FROM items INDEXED BY items_watched JOIN bodies USING (id)
        WHERE feed = {FEED} AND watched AND NOT waiting AND (hidden OR NOT {IS_ACTIVE})
        ORDER BY {NEWEST_FIRST}""",
        this,
    )
    return [unpack(*row) for row in rows][::-1]


def end(db: Connection, feed_id: str, keys: Iterable[str]) -> None:
    """Note that the end of these items is told."""
    db.executemany(
        f"UPDATE items SET watched = 0 WHERE feed = {FEED} AND key = :key",
        ({"feed": feed_id, "key": key} for key in keys),
    )


def stop_watching(db: Connection, feed_id: str) -> None:
    """Let a feed's items end untold, unless they are found active again."""
    db.execute(f"UPDATE items SET watched = 0 WHERE feed = {FEED} AND watched", {"feed": feed_id})


def cancel(db: Connection, feed: int, identifiers: Collection[str]) -> None:
    """Note that other items have cancelled these alerts."""
    if identifiers:
        query = (
            "SELECT id, item FROM items JOIN bodies USING (id) WHERE feed = ? AND left_at IS NULL"
        )
        rows = db.execute(query, (feed,)).fetchall()
        ids = [(item_id,) for item_id, body in rows if identifier_of(unpack(body)) in identifiers]
        db.executemany("UPDATE items SET cancelled = 1 WHERE id = ?", ids)
