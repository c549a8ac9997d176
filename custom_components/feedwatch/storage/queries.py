"""The library as users read it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from sqlite3 import Connection
from typing import Any, NamedTuple

from ..core.items.models import Item
from ..core.items.query import NO_ALERT, Cursor, ItemQuery
from . import search
from .bodies import SHOWN_BODIES, SHOWN_ITEM, SHOWN_TEXT, unpack
from .damage import readable
from .readers import IS_UNREAD, POSITION, WITH_CHOSEN, has_mark
from .sql import FEED, IS_ACTIVE, IS_SHOWN, NEWEST_FIRST, OLDEST_FIRST, STORY, as_list, each
from .topics import IS_SELECTED

_ALERTS = "SELECT feed, key, severity FROM alerts WHERE severity NOT NULL"
_BY_ID = "items CROSS JOIN chosen USING (feed)"


class Text(Enum):
    """How much of an item's body is loaded. Its plain text takes time to make from its HTML."""

    NONE = auto()
    HTML = auto()
    WHOLE = auto()


@dataclass(frozen=True, slots=True)
class LibraryItem:
    """An item of the library."""

    feed_id: str
    item: Item
    place: Cursor
    time: float | None
    """When it is listed. None for an undated item that was there before its feed was added."""
    stored_at: float
    read: bool
    saved: bool
    played: bool
    position: int
    """How many seconds of its audio were heard."""
    active: bool
    story: int | None


class Activity(NamedTuple):
    """How much a feed publishes."""

    last_item_at: float | None
    recent: list[float]
    """The times of its items since a given time."""


def matching(
    db: Connection,
    feed_names: Mapping[str, str],
    query: ItemQuery,
    now: float,
    limit: int = -1,
    after: Cursor | None = None,
) -> list[Cursor]:
    """The items of some feeds that meet as much of a query as SQL can test, in its order."""
    tests, values = _conditions(db, feed_names, query, now)
    order = OLDEST_FIRST if query.oldest_first else NEWEST_FIRST
    beyond = ">" if query.oldest_first else "<"
    is_later = f"(listed_at, date, -items.id) {beyond} (:listed_at, :date, -:id)"
    values |= after._asdict() if after else {}
    is_among_alerts = after is None or after.severity != NO_ALERT

    def select(columns: str, tables: str, order: str, limit: int, *more: str) -> list[Cursor]:
        rows = db.execute(
            f"""{WITH_CHOSEN} SELECT listed_at, date, items.id, {columns} FROM {tables}
            WHERE {" AND ".join((*tests, *more))} ORDER BY {order} LIMIT :limit""",
            values | {"limit": limit},
        )
        return list(map(Cursor._make, rows))

    alerts: list[Cursor] = []
    if query.alerts_first and is_among_alerts:
        tables = f"({_ALERTS}) CROSS JOIN items USING (feed, key) CROSS JOIN chosen USING (feed)"
        later = [f"iif(severity = :severity, {is_later}, severity < :severity)"] if after else []
        alerts = select("severity", tables, f"severity DESC, {order}", limit, *later)
        after, limit = None, limit - len(alerts)
    if query.alerts_first:
        tests.append(f"+items.id NOT IN (SELECT id FROM ({_ALERTS}) JOIN items USING (feed, key))")
    later = [f"listed_at {beyond}= :listed_at", is_later] if after else []
    tables = _tables(query)
    if limit > 0 and values.get("match") and not query.oldest_first and tables != _BY_ID:
        tables, narrowing = _narrow_search(db, [*tests, *later], values, tables, limit)
        later.append(narrowing)
    return alerts + select(str(NO_ALERT), tables, order, limit, *later)


def counts(db: Connection, feed_ids: Collection[str], query: ItemQuery, now: float) -> Counter[str]:
    """By feed, how many items meet a query that has no search and no filter."""
    tests, values = _conditions(db, dict.fromkeys(feed_ids, ""), query, now)
    rows = db.execute(
        f"""{WITH_CHOSEN} SELECT subentry, (
            SELECT count(*) FROM items {_index(query)}
            WHERE feed = chosen.feed AND {" AND ".join(tests)}
        ) FROM chosen""",
        values,
    )
    return Counter(dict(rows))


def load(
    db: Connection,
    feed_ids: Collection[str],
    cursors: Sequence[Cursor],
    user_id: str | None,
    now: float,
    *,
    text: Text,
) -> list[LibraryItem]:
    """The items that stand at these places, in their order and with a user's marks."""
    places = {cursor.id: cursor for cursor in cursors}

    def library_item(
        item_id: int, feed_id: str, item: bytes, body: bytes | None, *columns: Any
    ) -> LibraryItem:
        time, stored_at, unread, saved, played, position, active, story = columns
        return LibraryItem(
            feed_id,
            unpack(item, body, with_content=text is Text.WHOLE),
            places[item_id],
            time=time,
            stored_at=stored_at,
            read=not unread,
            saved=bool(saved),
            played=bool(played),
            position=position,
            active=bool(active),
            story=story,
        )

    rows = db.execute(
        f"""{WITH_CHOSEN}
        SELECT items.id, subentry, {SHOWN_ITEM}, {"NULL" if text is Text.NONE else SHOWN_TEXT},
            iif(date OR found_at, listed_at, NULL), stored_at, {IS_UNREAD}, {has_mark("saved")},
            {has_mark("played")}, {POSITION}, {IS_ACTIVE}, {STORY}
        FROM items {SHOWN_BODIES} CROSS JOIN chosen USING (feed) WHERE items.id IN {each("ids")}""",
        {"feeds": as_list(feed_ids), "user": user_id, "ids": as_list(places), "now": now},
    )
    by_id = {found.place.id: found for found in readable("bodies", rows, library_item)}
    return [by_id[item_id] for item_id in places if item_id in by_id]


def kept_keys(db: Connection, feed_ids: Collection[str], query: ItemQuery, now: float) -> set[str]:
    """The keys of the items that meet a query that has no search and no filter."""
    tests, values = _conditions(db, dict.fromkeys(feed_ids, ""), query, now)
    select = f"{WITH_CHOSEN} SELECT key FROM {_tables(query)} WHERE {' AND '.join(tests)}"
    return {key for (key,) in db.execute(select, values)}


def newest_id(db: Connection) -> int:
    """The id of the item that was stored last."""
    return int(db.execute("SELECT coalesce(max(id), 0) FROM items").fetchone()[0])


def activity(db: Connection, feed_ids: Collection[str], since: float) -> dict[str, Activity]:
    """The times of feeds' items, by which the library orders them."""
    times = f"SELECT listed_at FROM items WHERE feed = {FEED} AND {IS_SHOWN} AND listed_at >= :at"

    def of(feed_id: str) -> Activity:
        newest = db.execute(f"{times} ORDER BY 1 DESC LIMIT 1", {"feed": feed_id, "at": 0})
        recent = db.execute(times, {"feed": feed_id, "at": since})
        return Activity(next((at for (at,) in newest), None), [at for (at,) in recent])

    return {feed_id: of(feed_id) for feed_id in feed_ids}


def _narrow_search(
    db: Connection, tests: list[str], values: dict[str, object], tables: str, limit: int
) -> tuple[str, str]:
    """The tables and a further test with which a search need not read every match. Adds values.

    The index gives matches by id, which is nearly by time. None of the newest is older than all
    of the last that were stored.
    """
    last_stored = dict(
        db.execute(
            f"""{WITH_CHOSEN} SELECT items.id, listed_at FROM search(:match) AS found
            CROSS JOIN items ON items.id = found.rowid CROSS JOIN chosen USING (feed)
            WHERE {" AND ".join(tests)} ORDER BY found.rowid DESC LIMIT :limit""",
            values | {"limit": limit, "first_id": None},
        )
    )
    if len(last_stored) < limit:
        values |= {"ids": as_list(last_stored), "first_id": None}
        return _BY_ID, f"items.id IN {each('ids')}"
    values["oldest"] = min(last_stored.values())
    (values["first_id"],) = db.execute(
        f"""{WITH_CHOSEN} SELECT min(items.id) FROM {_tables(ItemQuery())}
        WHERE {IS_SHOWN} AND listed_at >= :oldest""",
        values,
    ).fetchone()
    return tables, "listed_at >= :oldest"


def _tables(query: ItemQuery) -> str:
    """SQLite has no statistics here, so it is told where to begin. Keys are looked up once."""
    if query.keys is not None or query.ids is not None:
        return _BY_ID
    return f"chosen CROSS JOIN items {_index(query)} USING (feed)"


def _index(query: ItemQuery) -> str:
    """The smallest index that holds what a query asks for."""
    if query.saved_only or query.unread_only:
        return f"INDEXED BY items_{'saved' if query.saved_only else 'unread'}"
    return f"INDEXED BY items_{'of_feed' if query.active_only else 'newest'}"


def _conditions(
    db: Connection, feed_names: Mapping[str, str], query: ItemQuery, now: float
) -> tuple[list[str], dict[str, object]]:
    """The tests of a query, and their parameters."""
    values: dict[str, object] = {
        "feeds": as_list(feed_names),
        "user": query.user_id,
        "now": now,
        "first_id": 0,
        "keys": as_list(query.keys or ()),
        "ids": as_list(query.ids or ()),
        "narrowed": as_list(query.within),
        "selections": as_list(name for names in query.within.values() for name in names),
        "included": search.holding_any(query.filter.include),
        "since": query.since,
        "stored_since": query.stored_since,
        "stored_before": query.stored_before,
        "through": query.through,
    }
    asked = {
        IS_SHOWN: True,
        f"key IN {each('keys')}": query.keys is not None,
        f"items.id IN {each('ids')}": query.ids is not None,
        f"(subentry NOT IN {each('narrowed')} OR {IS_SELECTED})": bool(query.within),
        search.is_found("included"): bool(values["included"]),
        "coalesce(found_at, listed_at) >= :since": query.since is not None,
        "stored_at >= :stored_since": query.stored_since is not None,
        "stored_at < :stored_before": query.stored_before is not None,
        "+items.id <= :through": query.through is not None,
        IS_UNREAD: query.unread_only,
        f"NOT ({IS_UNREAD})": query.read_only,
        has_mark("saved"): query.saved_only,
        f"NOT ({has_mark('played')})": query.unplayed_only,
        "has_audio": query.audio_only,
        IS_ACTIVE: query.active_only,
    }
    tests = [test for test, is_asked in asked.items() if is_asked]
    if query.search:
        rows = db.execute(
            f"SELECT id, subentry FROM feeds WHERE subentry IN {each('feeds')}", values
        )
        names = {number: feed_names[feed_id] for number, feed_id in rows}
        tests += search.tests(query.search, names, values)
    return tests, values
