"""The library as users read it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, NamedTuple

from ..core.items.models import Item
from ..core.items.query import Cursor, ItemQuery
from ..core.items.words import fold_for_search, split_search
from .bodies import SHOWN_BODIES, SHOWN_ITEM, SHOWN_TEXT, unpack
from .damage import readable
from .sql import FEED, IS_ACTIVE, IS_SHOWN, NEWEST_FIRST, OLDEST_FIRST, STORY, as_list, each

MAX_SEARCH_WORDS = 50
MAX_TRIGRAMS = 100


@dataclass(frozen=True, slots=True)
class LibraryItem:
    """An item of the library."""

    feed_id: str
    item: Item
    place: Cursor
    time: float | None
    """When it is listed. None for an undated item that was there before its feed was added."""
    read: bool
    saved: bool
    played: bool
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
    rows = db.execute(
        f"SELECT id, subentry FROM feeds WHERE subentry IN {each('feeds')}",
        {"feeds": as_list(feed_names)},
    )
    names = {number: feed_names[feed_id] for number, feed_id in rows}
    values: dict[str, object] = {"now": now, "limit": limit, "feeds": as_list(names)}
    # With the plus, keys are looked up once, and not once for each feed.
    tests = [f"{'' if query.keys is None else '+'}feed IN {each('feeds')}", IS_SHOWN]
    tests += (*_tests(query, values), *_search_tests(query.search, names, values))
    if after:
        values |= after._asdict()
        beyond = ">" if query.oldest_first else "<"
        tests.append(f"listed_at {beyond}= :listed_at")
        tests.append(f"(listed_at, date, -id) {beyond} (:listed_at, :date, -:id)")
    rows = db.execute(
        f"""SELECT listed_at, date, id FROM items {_index(query)} WHERE {" AND ".join(tests)}
        ORDER BY {OLDEST_FIRST if query.oldest_first else NEWEST_FIRST} LIMIT :limit""",
        values,
    )
    return list(map(Cursor._make, rows))


def load(
    db: Connection, cursors: Sequence[Cursor], now: float, *, content: bool
) -> list[LibraryItem]:
    """The items that stand at these places, in their order."""
    rows = db.execute(
        f"""SELECT items.id, subentry, {SHOWN_ITEM}, {SHOWN_TEXT if content else "NULL"},
            listed_at, date, found_at, NOT unread, saved, played, {IS_ACTIVE}, {STORY}
        FROM items {SHOWN_BODIES} JOIN feeds ON feeds.id = feed WHERE items.id IN {each("ids")}""",
        {"ids": as_list(cursor.id for cursor in cursors), "now": now},
    )
    by_id = {found.place.id: found for found in readable("bodies", rows, _library_item)}
    return [by_id[cursor.id] for cursor in cursors if cursor.id in by_id]


def kept_keys(db: Connection, feed_ids: Collection[str], keys: Collection[str]) -> set[str]:
    """Those of the keys that one of the feeds shows."""
    rows = db.execute(
        f"""SELECT key FROM items WHERE key IN {each("keys")} AND {IS_SHOWN}
        AND +feed IN (SELECT id FROM feeds WHERE subentry IN {each("feeds")})""",
        {"keys": as_list(keys), "feeds": as_list(feed_ids)},
    )
    return {key for (key,) in rows}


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


def _library_item(
    item_id: int, feed_id: str, item: bytes, text: bytes | None, *columns: Any
) -> LibraryItem:
    listed_at, date, found_at, read, saved, played, active, story = columns
    return LibraryItem(
        feed_id,
        unpack(item, text),
        Cursor(listed_at, date, item_id),
        time=listed_at if date or found_at else None,
        read=bool(read),
        saved=bool(saved),
        played=bool(played),
        active=bool(active),
        story=story,
    )


def _index(query: ItemQuery) -> str:
    """SQLite has no statistics here, so it is told which index is the smallest."""
    if query.keys is not None:
        return ""
    if query.saved_only or query.unread_only:
        return f"INDEXED BY items_{'saved' if query.saved_only else 'unread'}"
    return f"INDEXED BY items_{'of_feed' if query.active_only else 'newest'}"


def _tests(query: ItemQuery, values: dict[str, object]) -> Iterator[str]:
    """Yield the conditions of a query, and add their parameters to `values`."""
    values |= {"since": query.since, "through": query.through, "keys": as_list(query.keys or ())}
    asked = {
        f"key IN {each('keys')}": query.keys is not None,
        "coalesce(found_at, listed_at) >= :since": query.since is not None,
        "+id <= :through": query.through is not None,
        "unread": query.unread_only,
        "saved": query.saved_only,
        "NOT played": query.unplayed_only,
        "has_audio": query.audio_only,
        IS_ACTIVE: query.active_only,
    }
    return (test for test, is_asked in asked.items() if is_asked)


def _search_tests(
    search: str, names: Mapping[int, str], values: dict[str, object]
) -> Iterator[str]:
    """Each word must be in the item or in its feed's name. The index only narrows that down."""
    words = sorted(split_search(search).words, key=len, reverse=True)[:MAX_SEARCH_WORDS]
    folded = {number: fold_for_search(name) for number, name in names.items()} if words else {}
    groups: dict[tuple[int, ...], list[str]] = {}
    for word in words:
        named = tuple(number for number, name in folded.items() if word in name)
        groups.setdefault(named, []).append(word)
    for group, (named, some) in enumerate(groups.items()):
        parameters = {f"word_{group}_{place}": word for place, word in enumerate(some)}
        values |= parameters | {f"named_{group}": as_list(named), f"match_{group}": _trigrams(some)}
        holds_all = " AND ".join(f"instr(words, :{name})" for name in parameters)
        test = f"(SELECT {holds_all} FROM words WHERE words.id = items.id)"
        if values[f"match_{group}"]:
            test = f"+id IN (SELECT rowid FROM search(:match_{group})) AND {test}"
        yield f"(+feed IN {each(f'named_{group}')} OR {test})"


def _trigrams(words: list[str]) -> str:
    """An FTS5 query. The index holds no positions, so it is asked for each trigram on its own."""
    runs = dict.fromkeys(word[at : at + 3] for word in words for at in range(len(word) - 2))
    return " ".join([f'"{run}"' for run in runs if run.isprintable()][:MAX_TRIGRAMS])
