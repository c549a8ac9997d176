"""Read, saved and played marks."""

from sqlite3 import Connection
from typing import Literal

from . import bodies
from .feeds import subentries_of
from .sql import STORY, as_list, each

type Mark = Literal["unread", "saved", "played"]


def to_change(
    db: Connection, item_ids: list[int], name: Mark, value: bool, *, with_duplicates: bool
) -> list[int]:
    """Those of these items, and maybe of their stories, that are not yet marked so. By feed."""
    chosen = f"id IN {each('ids')}"
    if with_duplicates:
        chosen += f" OR story IN (SELECT {STORY} FROM items WHERE {chosen}) AND {STORY} NOT NULL"
    rows = db.execute(
        f"SELECT id FROM items WHERE ({chosen}) AND {name} != :value ORDER BY +feed",
        {"ids": as_list(item_ids), "value": value},
    )
    return [item_id for (item_id,) in rows]


def mark(db: Connection, item_ids: list[int], name: Mark, value: bool) -> set[str]:
    """Set or clear a mark. Return the feeds that this changed."""
    rows = db.execute(
        f"UPDATE items SET {name} = :value WHERE id IN {each('ids')} RETURNING feed",
        {"ids": as_list(item_ids), "value": value},
    )
    feed_ids = subentries_of(db, rows.fetchall())
    if name == "unread" and not value:
        db.execute(
            f"UPDATE feeds SET has_reader = 1 WHERE subentry IN {each('ids')} AND NOT has_reader",
            {"ids": as_list(feed_ids)},
        )
    if name == "saved":
        bodies.drop_saved_versions(db, item_ids)
    return feed_ids
