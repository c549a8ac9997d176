"""Deleting the items that have had their time, and mending times that a wrong clock has given."""

from collections.abc import Sequence
from sqlite3 import Connection

from ..core.items.clock import Jump
from ..core.items.retention import RetentionRow, surplus
from . import read_marks
from .feeds import subentries_of
from .sql import FEED, NEWEST_FIRST, as_list, each

# The clock is looked at much more often than this.
_BETWEEN_LOOKS_SECONDS = 120
_PAGES_AT_ONCE = 500


def prune(
    db: Connection, feed_ids: Sequence[str], now: float, keep_days: int, limit: int
) -> tuple[int, list[str]]:
    """Delete at most `limit` items. Return how many of the feeds are done, and which lost any."""
    pruned = []
    for done, feed_id in enumerate(feed_ids):
        if item_ids := surplus(_rows(db, feed_id), now, keep_days):
            pruned.append(feed_id)
            oldest = as_list(item_ids[::-1][:limit])
            db.execute(f"DELETE FROM items WHERE id IN {each('ids')}", {"ids": oldest})
        if (limit := limit - len(item_ids)) < 0:
            return done, pruned
    return len(feed_ids), pruned


def count(db: Connection) -> int:
    """How many items all feeds keep."""
    return int(db.execute("SELECT count(*) FROM items").fetchone()[0])


def merge_search(db: Connection) -> bool:
    """Take some deleted items' words out of the search's index. Return whether there are more."""
    before = db.total_changes
    db.execute(f"INSERT INTO search (search, rank) VALUES ('merge', -{_PAGES_AT_ONCE})")
    return db.total_changes - before > 1


def restamp(db: Connection, wrong: Jump, now: float) -> set[str]:
    """What happened while the clock was wrong has happened now. Return the feeds that it concerns.

    A clock that was behind showed times at which earlier items were really found. Their ids tell.
    """
    margin = _BETWEEN_LOOKS_SECONDS
    times = {"start": wrong.start - margin, "end": wrong.end + margin, "now": now}
    db.execute("UPDATE items SET left_at = :now WHERE left_at BETWEEN :start AND :end", times)
    rows = db.execute(
        f"""UPDATE items SET stored_at = :now,
            found_at = iif(found_at IS NULL, NULL, :now),
            announced_at = iif(announced_at IS NULL, NULL, :now),
            listed_at = iif(date, min(date, :now), iif(found_at IS NULL, listed_at, :now))
        WHERE stored_at BETWEEN :start AND :end AND id > (
            SELECT coalesce(max(id), 0) FROM items WHERE stored_at BETWEEN :end AND :now - {margin}
        ) RETURNING feed""",
        times,
    )
    return subentries_of(db, rows.fetchall())


def _rows(db: Connection, feed_id: str) -> list[RetentionRow]:
    (feed,) = db.execute(f"SELECT {FEED}", {"feed": feed_id}).fetchone()
    # An announcement is kept for as long as any of its news waits in an inbox.
    rows = db.execute(
        f"""SELECT items.id, stored_at, left_at, hidden, items.id IN {each("awaited")},
            saved OR waiting OR key IN (
                SELECT key FROM news WHERE key NOT NULL
                AND announcement IN (SELECT id FROM announcements WHERE subentry = :feed)
            )
        FROM feeds JOIN items ON feed = feeds.id WHERE subentry = :feed ORDER BY {NEWEST_FIRST}""",
        {"feed": feed_id, "awaited": as_list(read_marks.awaited(db, feed))},
    )
    return list(map(RetentionRow._make, rows))
