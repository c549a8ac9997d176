"""The library as polls and filters change it."""

from collections.abc import Collection, Iterable, Mapping
from sqlite3 import Connection
from typing import Any, NamedTuple

from ..core.alerts.messages import holds_until
from ..core.items import edits
from ..core.items.library import LibraryChange, ListedItem
from ..core.items.models import Item
from ..core.items.words import vocabulary
from . import alerts, bodies
from . import formats as f
from .damage import readable
from .sql import FEED, IS_SHOWN, NEWEST_FIRST, as_list, each, stored_story

# An item that returns is compared with its last version if it is among so many that left last.
RECENTLY_LEFT = edits.MAX_RECENT

_LISTED = f"""SELECT key, id, item, text, updates, found_at, listed_at, announced_at, waiting,
    hidden, has_passed FROM items JOIN bodies USING (id) WHERE feed = {FEED}"""

type Rows = Mapping[str, tuple[Any, ...]]
"""Listed items by key, still packed. A poll needs few of them, and cannot yet tell which."""


class PackedItem(NamedTuple):
    """An item's version as it is stored. Making it beforehand spares the database's thread."""

    listed: ListedItem
    body: bodies.Body
    words: str


def pack(listed: ListedItem) -> PackedItem:
    """Make an item ready to be stored."""
    return PackedItem(listed, bodies.pack(listed.item), vocabulary(listed.item))


def unpack(rows: Iterable[tuple[Any, ...]]) -> dict[str, ListedItem]:
    """The items in some of the `Rows`, by key."""
    return {listed.item.key: listed for listed in readable("bodies", rows, _listed)}


def backlog(db: Connection, feed_id: str) -> Rows:
    """The items that wait to be announced, in their order."""
    return _rows(db, feed_id, "AND waiting ORDER BY found_at DESC, id")


def in_document(db: Connection, feed_id: str) -> Rows:
    """The items that the next document is likely to hold."""
    left = f"AND left_at NOT NULL ORDER BY left_at DESC LIMIT {RECENTLY_LEFT}"
    return _rows(db, feed_id, "AND left_at IS NULL") | _rows(db, feed_id, left)


def latest(db: Connection, feed_id: str, now: float) -> set[str]:
    """The keys of the items whose edits are announced."""
    values = {"feed": feed_id, "since": now - edits.RECENT_SECONDS}
    shown = f"SELECT key FROM items WHERE feed = {FEED} AND {IS_SHOWN}"
    return {
        key
        for which in (
            f"ORDER BY {NEWEST_FIRST} LIMIT {edits.NEWEST}",
            f"AND announced_at > :since ORDER BY announced_at DESC LIMIT {edits.MAX_RECENT}",
        )
        for (key,) in db.execute(f"{shown} {which}", values)
    }


def change(
    db: Connection, feed: int, library: LibraryChange, versions: Iterable[PackedItem], now: float
) -> None:
    """Write what a poll has changed, once the seen items are written."""
    this = {"feed": feed, "now": now}
    # As a new item it needs a new id: what users have seen or marked is told by ids.
    db.execute(
        f"DELETE FROM items WHERE key IN {each('keys')} AND +feed = :feed AND NOT saved",
        this | {"keys": as_list(library.renewed)},
    )
    put(db, feed, versions, now)
    db.executemany(
        "UPDATE items SET waiting = 0, announced_at = ? WHERE feed = ? AND key = ?",
        ((listed.announced_at, feed, listed.item.key) for listed in library.released),
    )
    db.execute(
        f"""UPDATE items SET left_at = NULL
        WHERE key IN {each("keys")} AND +feed = :feed AND left_at NOT NULL""",
        this | {"keys": as_list(library.present)},
    )
    db.execute(
        f"""UPDATE items SET left_at = :now
        WHERE key IN {each("keys")} AND +feed = :feed AND left_at IS NULL""",
        this | {"keys": as_list(library.left)},
    )
    if library.is_whole:
        depart(db, feed, now)
    alerts.cancel(db, feed, library.cancelled)


def put(db: Connection, feed: int, versions: Iterable[PackedItem], now: float) -> None:
    """Add items, or replace their versions. Marks stay, and so does an item's past."""
    for listed, body, words in versions:
        item = listed.item
        changing = {
            "date": item.date or 0,
            "updates": f.dump(listed.updates),
            "waiting": listed.waiting,
            "hidden": listed.hidden,
            "has_audio": item.audio is not None,
            "story": stored_story(item.link),
            "holds_until": holds_until(item),
        }
        values = changing | {
            "feed": feed,
            "key": item.key,
            "found_at": listed.found_at,
            "stored_at": listed.found_at or now,
            "listed_at": listed.listed_at,
            "announced_at": listed.announced_at,
            "has_passed": listed.has_passed,
            "unread": listed.unread,
        }
        ((item_id,),) = db.execute(
            f"""INSERT INTO items ({", ".join(values)}) VALUES (:{", :".join(values)})
            ON CONFLICT DO UPDATE SET ({", ".join(changing)}) = (:{", :".join(changing)}),
                listed_at = iif(:date AND NOT date, :listed_at, listed_at),
                announced_at = coalesce(:announced_at, announced_at),
                has_passed = has_passed OR :has_passed
            RETURNING id""",
            values,
        ).fetchall()
        bodies.put(db, item_id, item, body, words)


def depart(db: Connection, feed: int, now: float) -> None:
    """Note that the items which a complete document lacks have left. Alerts have their rules."""
    db.execute(
        """UPDATE items SET left_at = :now WHERE feed = :feed AND left_at IS NULL
        AND key NOT IN (SELECT key FROM present WHERE feed = :feed)
        AND key NOT IN (SELECT key FROM alerts WHERE feed = :feed)""",
        {"feed": feed, "now": now},
    )


def skip_ids(db: Connection, now: float) -> None:
    """After a restore, pass over the ids that were given since the backup, which apps keep."""
    db.execute(
        "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = 'items'", (int(now * 1000),)
    )


def ids_of(db: Connection, feed_id: str) -> list[int]:
    """All of a feed's items, hidden or not."""
    rows = db.execute(f"SELECT id FROM items WHERE feed = {FEED}", {"feed": feed_id})
    return [item_id for (item_id,) in rows]


def versions_of(db: Connection, item_ids: Iterable[int], *, content: bool) -> dict[int, Item]:
    """The latest version of each of these items."""
    rows = db.execute(
        f"SELECT id, item, {'text' if content else 'NULL'} FROM bodies WHERE id IN {each('ids')}",
        {"ids": as_list(item_ids)},
    )
    return dict(readable("bodies", rows, lambda item_id, *body: (item_id, bodies.unpack(*body))))


def hide(db: Connection, feed_id: str, hidden: Collection[int]) -> None:
    """Hide these items of a feed, and show the others."""
    is_hidden = f"(id IN {each('hidden')})"
    has_passed = f"(NOT {is_hidden} OR announced_at NOT NULL)"
    db.execute(
        f"""UPDATE items
        SET hidden = {is_hidden}, has_passed = {has_passed}
        WHERE feed = {FEED} AND (hidden, has_passed) != ({is_hidden}, {has_passed})""",
        {"feed": feed_id, "hidden": as_list(hidden)},
    )


def _rows(db: Connection, feed_id: str, which: str) -> dict[str, tuple[Any, ...]]:
    return {row[0]: row[1:] for row in db.execute(f"{_LISTED} {which}", {"feed": feed_id})}


def _listed(_id: int, item: bytes, text: bytes, updates: str, *columns: Any) -> ListedItem:
    found_at, listed_at, announced_at, waiting, hidden, has_passed = columns
    return ListedItem(
        item=bodies.unpack(item, text),
        found_at=found_at,
        listed_at=listed_at,
        announced_at=announced_at,
        updates=f.load(f.many(f.number), updates),
        waiting=bool(waiting),
        hidden=bool(hidden),
        has_passed=bool(has_passed),
    )
