"""The library as users read it and mark it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from sqlite3 import Connection
from typing import Literal, NamedTuple

from ..core.items.models import Item
from ..core.items.words import fold
from .items import unpack
from .sql import FEED, IS_ACTIVE, NEWEST_FIRST, STORY, named, places
from .trigrams import COLUMNS, trigrams_of

MAX_SEARCH_WORDS = 50

type Mark = Literal["unread", "saved", "played"]


class Cursor(NamedTuple):
    """Where an item stands in the library's order. A page goes on after one."""

    listed_at: float
    date: int
    id: int


@dataclass(frozen=True, slots=True, kw_only=True)
class ItemQuery:
    """Which items are asked for. They must meet all that is given."""

    keys: Sequence[str] | None = None
    since: float | None = None
    """Found from this time on. For those that were there before, their date counts."""
    search: str = ""
    unread_only: bool = False
    saved_only: bool = False
    unplayed_only: bool = False
    active_only: bool = False
    audio_only: bool = False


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


def find(
    db: Connection,
    feed_ids: Collection[str],
    choice: ItemQuery,
    now: float,
    limit: int,
    after: Cursor | None = None,
    *,
    content: bool = False,
) -> list[LibraryItem]:
    """The newest items of some feeds that meet a choice."""
    if not (numbers := _numbers(db, feed_ids)):
        return []  # SQLite finds no plan for an empty list on a partial index.
    values: dict[str, object] = {"now": now, "since": choice.since, "limit": limit}
    tests = [f"feed IN ({numbers})", *_tests(choice, values)]
    if after:
        values |= after._asdict()
        tests.append(
            """listed_at <= :listed_at
            AND (listed_at < :listed_at OR date < :date OR (date = :date AND id > :id))"""
        )
    # Sorting ids alone keeps the large rows out of it.
    ids = f"""SELECT id FROM items {_index(choice)} WHERE {" AND ".join(tests)}
        ORDER BY {NEWEST_FIRST} LIMIT :limit"""
    rows = db.execute(
        f"""SELECT subentry, item, {"content" if content else "''"}, listed_at, date, items.id,
            found_at, unread, saved, played, {IS_ACTIVE}, {STORY}
        FROM items JOIN bodies USING (id) JOIN feeds ON feeds.id = feed
        WHERE items.id IN ({ids}) ORDER BY {NEWEST_FIRST}""",
        values,
    )
    return [
        LibraryItem(
            feed_id,
            unpack(body, text),
            Cursor(listed_at, date, item_id),
            time=listed_at if date or found_at else None,
            read=not unread,
            saved=bool(saved),
            played=bool(played),
            active=bool(active),
            story=story,
        )
        for feed_id, body, text, listed_at, date, item_id, found_at, *marks, story in rows
        for unread, saved, played, active in [marks]
    ]


def mark(
    db: Connection,
    feed_ids: Collection[str],
    keys: Collection[str] | None,
    name: Mark,
    value: bool,
    *,
    with_duplicates: bool = False,
) -> set[str]:
    """Set a mark on the items with these keys, or on all. Return the feeds that this changed."""
    chosen = f"feed IN ({_numbers(db, feed_ids)})" + ("" if keys is None else " AND key = :key")
    wheres = [chosen]
    if with_duplicates:
        wheres.append(f"story IN (SELECT {STORY} FROM items WHERE {chosen}) AND {STORY} NOT NULL")
    changed = {
        feed
        for key in ([None] if keys is None else keys)
        for where in wheres
        for (feed,) in db.execute(
            f"""UPDATE items SET {name} = :value
            WHERE {where} AND {"NOT" if value else ""} {name} RETURNING feed""",
            {"key": key, "value": value},
        ).fetchall()
    }
    rows = db.execute(f"SELECT subentry FROM feeds WHERE id IN ({places(changed)})", [*changed])
    return {feed_id for (feed_id,) in rows}


def activity(db: Connection, feed_ids: Collection[str], since: float) -> dict[str, Activity]:
    """The times of feeds' items, by which the library orders them."""
    times = f"SELECT listed_at FROM items WHERE feed = {FEED} AND listed_at >= :since"

    def of(feed_id: str) -> Activity:
        newest = db.execute(f"{times} ORDER BY 1 DESC LIMIT 1", {"feed": feed_id, "since": 0})
        recent = db.execute(times, {"feed": feed_id, "since": since})
        return Activity(next((at for (at,) in newest), None), [at for (at,) in recent])

    return {feed_id: of(feed_id) for feed_id in feed_ids}


def _numbers(db: Connection, feed_ids: Collection[str]) -> str:
    rows = db.execute(f"SELECT id FROM feeds WHERE subentry IN ({places(feed_ids)})", [*feed_ids])
    return ", ".join(str(number) for (number,) in rows)


def _index(choice: ItemQuery) -> str:
    """SQLite has no statistics here, so it is told which index is the smallest."""
    if choice.keys is not None:
        return ""
    if choice.saved_only or choice.unread_only:
        return f"INDEXED BY items_{'saved' if choice.saved_only else 'unread'}"
    return f"INDEXED BY items_{'present' if choice.active_only else 'newest'}"


def _tests(choice: ItemQuery, values: dict[str, object]) -> Iterator[str]:
    """Yield the conditions of a choice, and add their parameters to `values`."""
    simple = {
        "coalesce(found_at, listed_at) >= :since": choice.since is not None,
        "unread": choice.unread_only,
        "saved": choice.saved_only,
        "NOT played": choice.unplayed_only,
        "has_audio": choice.audio_only,
        IS_ACTIVE: choice.active_only,
    }
    yield from (test for test, asked in simple.items() if asked)
    if choice.keys is not None:
        names, keys = named("key", list(choice.keys))
        values |= keys
        yield f"key IN ({names})"
    longest = sorted(set(fold(choice.search).split()), key=len, reverse=True)[:MAX_SEARCH_WORDS]
    if fitting := [
        f"{column} & {bits} = {bits}"
        for column, *masks in zip(COLUMNS, *map(trigrams_of, longest), strict=True)
        if (bits := reduce(or_, masks, 0))
    ]:
        # The plus keeps SQLite on the index that gives the order.
        yield f"+items.id IN (SELECT id FROM trigrams WHERE {' AND '.join(fitting)})"
    if words := named("word", longest)[1]:
        values |= words
        tests = " AND ".join(f"instr(words, :{name})" for name in words)
        yield f"(SELECT {tests} FROM words WHERE words.id = items.id)"
