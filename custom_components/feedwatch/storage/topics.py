"""The stored matches of topics. A selection is what one topic takes of one feed."""

from collections.abc import Collection, Iterable
from sqlite3 import Connection
from typing import NamedTuple

from ..core.items.models import Item
from ..core.items.topics import Selection
from . import search
from .bodies import SHOWN_BODIES, SHOWN_ITEM, SHOWN_TEXT, unpack
from .damage import readable
from .readers import IS_UNREAD, WITH_CHOSEN
from .sql import FEED, IS_ACTIVE, IS_SHOWN, as_list, each, number_of

_HOLDS_NOW = f"""(while_active IS NULL
    OR while_active = (SELECT {IS_ACTIVE} FROM items WHERE id = matches.item))"""
IS_SELECTED = f"""+items.id IN (
    SELECT item FROM matches WHERE {_HOLDS_NOW}
    AND selection IN (SELECT id FROM selections WHERE name IN {each("selections")})
)"""
_SHOWN_MATCHES = f"""matches CROSS JOIN items ON items.id = item
    WHERE selection = selections.id AND {IS_SHOWN} AND {_HOLDS_NOW}"""


class Match(NamedTuple):
    """An item that a selection takes."""

    selection: str
    item_id: int
    while_active: bool | None
    """Under a rule on `active`, the value that it needs. That changes with no new version."""


class StoredVersion(NamedTuple):
    """What is shown of an item, still packed."""

    id: int
    feed_id: str
    item: bytes
    text: bytes


class SelectionSummary(NamedTuple):
    """What a topic's sensors need of one feed."""

    unread: int = 0
    newest_at: float | None = None
    """When its newest item is listed, if that is known."""
    version: object = None
    """Differs once an item has come, gone, moved or been edited."""


def keep_only(db: Connection, names: Collection[str]) -> set[str]:
    """Delete all other selections, and the unfinished ones. Return those that are left."""
    db.execute(
        f"DELETE FROM selections WHERE NOT is_complete OR name NOT IN {each('names')}",
        {"names": as_list(names)},
    )
    return {name for (name,) in db.execute("SELECT name FROM selections")}


def begin(db: Connection, feed_id: str, names: Iterable[str]) -> None:
    """Add empty selections. From here on, changes to the feed's items are noted."""
    feed = number_of(db, feed_id)
    rows = [(feed, name) for name in names]
    db.executemany("DELETE FROM selections WHERE feed = ? AND name = ?", rows)
    db.executemany("INSERT INTO selections (feed, name) VALUES (?, ?)", rows)


def complete(db: Connection, names: Iterable[str], matches: Iterable[Match]) -> None:
    """Fill the selections that were begun."""
    _add(db, matches, 0)
    query = f"UPDATE selections SET is_complete = 1 WHERE name IN {each('names')}"
    db.execute(query, {"names": as_list(names)})


def candidates(db: Connection, feed_id: str, selections: Iterable[Selection]) -> list[int]:
    """Those of a feed's items, hidden or not, that any of the selections may take."""
    queries = [
        search.holding_all(word for text in selection.texts for word in text.split())
        or search.holding_any(selection.filter.include)
        for selection in selections
    ]
    words = " OR ".join(f"({query})" for query in queries)
    rows = db.execute(
        f"SELECT id FROM items WHERE feed = {FEED} AND {search.is_found('words')}",
        {"feed": feed_id, "words": words, "first_id": 0 if all(queries) else None},
    )
    return [item_id for (item_id,) in rows]


def versions(db: Connection, item_ids: Iterable[int]) -> list[StoredVersion]:
    """Those of the items that are still there."""
    rows = db.execute(
        f"""SELECT items.id, subentry, {SHOWN_ITEM}, {SHOWN_TEXT} FROM items {SHOWN_BODIES}
        CROSS JOIN feeds ON feeds.id = feed WHERE items.id IN {each("ids")}""",
        {"ids": as_list(item_ids)},
    )
    return list(map(StoredVersion._make, rows))


def unpacked(version: StoredVersion, *, with_content: bool) -> Item | None:
    """None for one that is damaged."""
    rows = [(version.id, version.item, version.text if with_content else None)]
    return next(readable("bodies", rows, lambda _, *body: unpack(*body)), None)


def changed(db: Connection, limit: int) -> tuple[list[int], list[StoredVersion]]:
    """The numbers of the oldest changes that are not matched yet, and their items."""
    query = "SELECT change, item FROM changed_items ORDER BY change LIMIT ?"
    items = dict(db.execute(query, (limit,)))
    return list(items), versions(db, items.values()) if items else []


def rematch(db: Connection, through: int, matches: Iterable[Match]) -> None:
    """Replace the matches of the items that were changed, up to the change of this number."""
    db.execute(
        """DELETE FROM matches WHERE (selection, item) IN (
            SELECT selections.id, item FROM changed_items CROSS JOIN items ON items.id = item
            CROSS JOIN selections USING (feed) WHERE change <= ?
        )""",
        (through,),
    )
    _add(db, matches, through)
    db.execute("DELETE FROM changed_items WHERE change <= ?", (through,))


def unread(
    db: Connection, feed_ids: Iterable[str], user_id: str | None, now: float
) -> list[tuple[str, str, int]]:
    """For each selection of some feeds: its feed, its name, and a user's unread items in it."""
    return db.execute(
        f"""{WITH_CHOSEN} SELECT subentry, name, (
            SELECT count(*) FROM {_SHOWN_MATCHES} AND {IS_UNREAD}
            AND item >= min(through, coalesce(first_exception, through))
        ) FROM chosen CROSS JOIN selections USING (feed) WHERE is_complete""",
        {"feeds": as_list(feed_ids), "user": user_id, "now": now},
    ).fetchall()


def summaries(db: Connection, feed_ids: Iterable[str], now: float) -> dict[str, SelectionSummary]:
    """By name, for the selections of some feeds that show any item."""
    rows = db.execute(
        f"""{WITH_CHOSEN}
        SELECT name, count(*) FILTER (WHERE {IS_UNREAD}), max(listed_at),
            total(item), total(listed_at), max(change)
        FROM chosen CROSS JOIN selections USING (feed) CROSS JOIN {_SHOWN_MATCHES} GROUP BY name""",
        {"feeds": as_list(feed_ids), "user": None, "now": now},
    )
    return {name: SelectionSummary(count, at, version) for name, count, at, *version in rows}


def forget(db: Connection) -> None:
    """After damage, nothing tells which matches are missing."""
    db.execute("DELETE FROM selections")


def _add(db: Connection, matches: Iterable[Match], change: int) -> None:
    """An item or a feed may have been deleted meanwhile."""
    db.executemany(
        """INSERT OR REPLACE INTO matches SELECT selections.id, items.id, :while_active, :change
        FROM selections, items WHERE name = :selection AND items.id = :item_id""",
        (match._asdict() | {"change": change} for match in matches),
    )
