"""The library as polls change it."""

from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import NamedTuple

from ..core.alerts.cap import holds_until
from ..core.identity.stories import story_of
from ..core.items import library
from ..core.items.decide import FeedItems
from ..core.items.library import ListedItem, RetentionRow
from ..core.items.models import Item
from ..core.items.words import vocabulary
from . import formats as f
from .sql import FEED, NEWEST_FIRST, OFFSET, places
from .trigrams import Trigrams, trigrams_of

_LISTED = """SELECT item, content, found_at, listed_at, announced_at, updates, waiting, unread
    FROM items {} JOIN bodies USING (id)"""


class Packed(NamedTuple):
    """An item's version as it is stored. Making it beforehand spares the database's thread."""

    listed: ListedItem
    body: str
    words: str
    trigrams: Trigrams
    story: int | None


def pack(listed: ListedItem, shared_links: Container[str] = ()) -> Packed:
    """Make an item ready to be stored."""
    item = listed.item
    story = None if item.key in shared_links else story_of(item.link)
    body, words = f.dump(replace(item, content="")), vocabulary(item)
    return Packed(listed, body, words, trigrams_of(words), story and story - OFFSET)


def unpack(body: str, content: str = "") -> Item:
    """A stored item, with its text if that was read too."""
    item = f.load(f.read_item, body)
    return replace(item, content=content) if content else item


def for_poll(db: Connection, feed_id: str, keys: Collection[str], now: float) -> FeedItems:
    """The backlog, and those of these items that are listed."""
    values = {"feed": feed_id, "since": now - library.RECENT_SECONDS}
    backlog = _LISTED.format("INDEXED BY items_waiting")
    rows = db.execute(
        f"{backlog} WHERE feed = {FEED} AND waiting ORDER BY found_at DESC, id", values
    ).fetchall()
    for key in keys:
        query = f"{_LISTED.format('')} WHERE feed = {FEED} AND key = :key AND NOT waiting"
        rows += db.execute(query, values | {"key": key})
    latest = (
        f"ORDER BY {NEWEST_FIRST} LIMIT {library.NEWEST}",
        f"AND announced_at > :since ORDER BY announced_at DESC LIMIT {library.MAX_RECENT}",
    )
    return FeedItems(
        {one.item.key: one for one in (_listed(*row) for row in rows)},
        {
            key
            for which in (latest if keys else ())
            for (key,) in db.execute(f"SELECT key FROM items WHERE feed = {FEED} {which}", values)
        },
    )


def put(db: Connection, feed: int, versions: Iterable[Packed], now: float) -> None:
    """Add items, or replace their versions. A user's marks stay."""
    for listed, body, words, trigrams, story in versions:
        item = listed.item
        once = {"feed": feed, "key": item.key, "found_at": listed.found_at, "unread": listed.unread}
        once["stored_at"] = listed.found_at or now
        changing = {
            "listed_at": listed.listed_at,
            "date": item.date or 0,
            "announced_at": listed.announced_at,
            "updates": f.dump(listed.updates),
            "waiting": listed.waiting,
            "has_audio": item.audio is not None,
            "story": story,
            "holds_until": holds_until(item),
        }
        values = once | changing
        ((item_id,),) = db.execute(
            f"""INSERT INTO items ({", ".join(values)}) VALUES (:{", :".join(values)})
            ON CONFLICT DO UPDATE SET ({", ".join(changing)}) = (:{", :".join(changing)})
            RETURNING id""",
            values,
        ).fetchall()
        db.execute("INSERT OR REPLACE INTO bodies VALUES (?, ?, ?)", (item_id, body, item.content))
        db.execute("INSERT OR REPLACE INTO words VALUES (?, ?)", (item_id, words))
        db.execute(
            f"INSERT OR REPLACE INTO trigrams VALUES (?, {places(trigrams)})", (item_id, *trigrams)
        )


def leave_backlog(db: Connection, feed: int, moved: Iterable[ListedItem]) -> None:
    """Note that items were announced, or given up."""
    db.executemany(
        "UPDATE items SET waiting = 0, announced_at = ? WHERE feed = ? AND key = ?",
        ((one.announced_at, feed, one.item.key) for one in moved),
    )


def arrive(db: Connection, feed: int, keys: Iterable[str]) -> None:
    """Note that items are in the feed's document."""
    db.executemany(
        "UPDATE items SET present = 1 WHERE feed = ? AND key = ? AND NOT present",
        ((feed, key) for key in keys),
    )


def depart(db: Connection, feed: int) -> None:
    """Note that the items which a complete document lacks have left."""
    db.execute(
        """UPDATE items INDEXED BY items_present SET present = 0 WHERE feed = :feed AND present
        AND key NOT IN (SELECT key FROM present WHERE feed = :feed)""",
        {"feed": feed},
    )


def drop(db: Connection, feed: int, keys: Iterable[str], *, ends_alerts: bool = False) -> None:
    """Take out items that the filter keeps out. Saved and waiting ones stay.

    So does an alert that has changed itself out of the filter, since its end is yet to be told.
    """
    for key in keys:
        this = {"feed": feed, "key": key, "ends": ends_alerts}
        where = "WHERE feed = :feed AND key = :key AND NOT waiting"
        db.execute(f"UPDATE items SET present = 0, watched = watched AND :ends {where}", this)
        db.execute(f"DELETE FROM items {where} AND NOT saved AND NOT watched", this)


def clear(db: Connection, feed: int) -> None:
    """Take out all items but the saved and the waiting ones."""
    db.execute("DELETE FROM items WHERE feed = ? AND NOT saved AND NOT waiting", (feed,))


def stays(db: Connection, feed_id: str) -> list[RetentionRow]:
    """What pruning needs to know of a feed's items, from the newest down."""
    # An announcement is kept for as long as any of its news waits in an inbox.
    rows = db.execute(
        f"""SELECT key, present, stored_at, saved OR waiting OR watched OR key IN (
            SELECT key FROM news WHERE key NOT NULL
            AND announcement IN (SELECT id FROM announcements WHERE subentry = :feed)
        ) FROM items WHERE feed = {FEED} ORDER BY {NEWEST_FIRST}""",
        {"feed": feed_id},
    )
    return list(map(RetentionRow._make, rows))


def prune(
    db: Connection, feed_ids: Sequence[str], now: float, keep_days: int, limit: int
) -> tuple[int, list[str]]:
    """Delete at most `limit` items. Return how many of the feeds are done, and which lost any."""
    pruned = []
    for done, feed_id in enumerate(feed_ids):
        if keys := library.surplus(stays(db, feed_id), now, keep_days):
            pruned.append(feed_id)
            db.executemany(
                f"DELETE FROM items WHERE feed = {FEED} AND key = :key",
                ({"feed": feed_id, "key": key} for key in keys[::-1][:limit]),
            )
        if (limit := limit - len(keys)) < 0:
            return done, pruned
    return len(feed_ids), pruned


def _listed(
    body: str,
    content: str,
    found_at: float | None,
    listed_at: float,
    announced_at: float | None,
    updates: str,
    waiting: int,
    unread: int,
) -> ListedItem:
    return ListedItem(
        item=unpack(body, content),
        found_at=found_at,
        listed_at=listed_at,
        announced_at=announced_at,
        updates=f.load(f.many(f.number), updates),
        waiting=bool(waiting),
        unread=bool(unread),
    )
