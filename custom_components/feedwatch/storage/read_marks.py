"""Read marks: a watermark for each reader and feed, and its exceptions."""

from collections.abc import Collection, Set
from sqlite3 import Connection

from ..core.items.marks import ReadMarks
from . import readers
from .readers import HOUSEHOLD
from .sql import as_list, each


def mark(db: Connection, feed: int, item_ids: Collection[int], reader: int, read: bool) -> bool:
    """Mark items of a feed, the household's for everyone. Return whether that changed any."""
    everyone = readers.numbers(db)
    revived = set() if read else _revive(db, item_ids)
    items = _markable(db, feed)
    if revived:
        for other in everyone:
            _change(db, feed, other, items, revived, read=True)
    marked = items.intersection(item_ids)
    if read and marked:
        db.execute(
            """INSERT INTO watermarks (feed, reader, has_marked) VALUES (?, ?, 1)
            ON CONFLICT DO UPDATE SET has_marked = 1 WHERE NOT has_marked""",
            (feed, reader),
        )
    for_whom = everyone if reader == HOUSEHOLD else [reader, HOUSEHOLD] if read else [reader]
    changes = [_change(db, feed, number, items, marked, read=read) for number in for_whom]
    if HOUSEHOLD not in for_whom:
        _release(db, feed, items, marked)
    return any(changes)


def forget(db: Connection, feed: int, reader: int) -> None:
    """Delete a user's marks of a feed. What only they had read is unread for the household."""
    items = _markable(db, feed)
    read = _load(db, feed, reader).read_of(items)
    for table in ("watermarks", "exceptions"):
        db.execute(f"DELETE FROM {table} WHERE feed = ? AND reader = ?", (feed, reader))
    _release(db, feed, items, read)


def awaited(db: Connection, feed: int) -> set[int]:
    """A feed's items that are unread for someone who has ever marked one of them read."""
    query = "SELECT reader FROM watermarks WHERE feed = ? AND has_marked"
    if not (regulars := db.execute(query, (feed,)).fetchall()):
        return set()
    items = _markable(db, feed)
    return items - items.intersection(*(_load(db, feed, *row).read_of(items) for row in regulars))


def _markable(db: Connection, feed: int) -> set[int]:
    """A feed's items, hidden or not, but for those that are read for all with no mark."""
    rows = db.execute("SELECT id FROM items WHERE feed = ? AND unread", (feed,))
    return {item_id for (item_id,) in rows}


def _revive(db: Connection, item_ids: Collection[int]) -> set[int]:
    """Make those of the items markable that are not."""
    rows = db.execute(
        f"UPDATE items SET unread = 1 WHERE id IN {each('ids')} AND NOT unread RETURNING id",
        {"ids": as_list(item_ids)},
    )
    return {item_id for (item_id,) in rows}


def _release(db: Connection, feed: int, items: Set[int], item_ids: Set[int]) -> None:
    """Make those of some items unread for the household that no user has read."""
    for reader in set(readers.numbers(db)) - {HOUSEHOLD}:
        item_ids = item_ids - _load(db, feed, reader).read_of(item_ids)
    _change(db, feed, HOUSEHOLD, items, item_ids, read=False)


def _load(db: Connection, feed: int, reader: int) -> ReadMarks:
    whose = "WHERE feed = ? AND reader = ?"
    through = db.execute(f"SELECT through FROM watermarks {whose}", (feed, reader)).fetchone()
    rows = db.execute(f"SELECT item FROM exceptions {whose}", (feed, reader))
    return ReadMarks(through[0] if through else 0, {item_id for (item_id,) in rows})


def _change(
    db: Connection, feed: int, reader: int, items: Set[int], marked: Set[int], *, read: bool
) -> bool:
    old = _load(db, feed, reader)
    new, whose = old.changed(items, marked, read), {"feed": feed, "reader": reader}
    if new.through != old.through:
        db.execute(
            """INSERT INTO watermarks (feed, reader, through) VALUES (:feed, :reader, :through)
            ON CONFLICT DO UPDATE SET through = :through""",
            whose | {"through": new.through},
        )
    db.execute(
        f"DELETE FROM exceptions WHERE feed = :feed AND reader = :reader AND item IN {each('ids')}",
        whose | {"ids": as_list(old.exceptions - new.exceptions)},
    )
    db.execute(
        "INSERT INTO exceptions SELECT :feed, :reader, value FROM json_each(:ids)",
        whose | {"ids": as_list(sorted(new.exceptions - old.exceptions))},
    )
    return new != old
