"""The fingerprints of the items that each feed has seen."""

from collections.abc import Collection, Sequence
from sqlite3 import Connection
from typing import Any

from ..core.identity.fingerprint import Fingerprint
from ..core.identity.seen import Seen, SeenChange, key_text
from .sql import FEED, OFFSET, as_list, each, places

_COLUMNS = "key, guid, link, title, text, date, plain_guid, plain_link, number"
_PLACES = places(_COLUMNS.split())


type Row = tuple[Any, ...]


def present(db: Connection, feed_id: str) -> dict[int, Seen]:
    """The items of a feed's last document."""
    rows = db.execute(
        f"SELECT entry, {_COLUMNS} FROM present WHERE feed = {FEED}", {"feed": feed_id}
    )
    return {row[0] + OFFSET: _seen(row[1:]) for row in rows}


def gone(db: Connection, feed_id: str) -> list[Row]:
    """The items that have left, the latest first."""
    query = f"SELECT {_COLUMNS} FROM gone WHERE feed = {FEED} ORDER BY turn DESC"
    return db.execute(query, {"feed": feed_id}).fetchall()


def fitting(rows: Sequence[Row], clues: Collection[int]) -> list[Seen]:
    """Those of the gone items whose key, or item of whose digests, is a clue."""
    as_stored = {form for clue in clues for form in (key_text(clue), clue - OFFSET)}
    return [_seen(row) for row in rows if not as_stored.isdisjoint(row)]


def change(db: Connection, feed: int, seen: SeenChange) -> None:
    """Take in the difference that a document makes. An item in the backlog is never forgotten."""
    db.executemany(
        "DELETE FROM present WHERE feed = ? AND entry = ?",
        ((feed, entry - OFFSET) for entry in seen.removed),
    )
    db.executemany(
        f"INSERT OR REPLACE INTO present (feed, entry, {_COLUMNS}) VALUES (?, ?, {_PLACES})",
        ((feed, entry - OFFSET, *_row(item)) for entry, item in seen.added.items()),
    )
    if seen.returned:
        returned = {"feed": feed, "keys": as_list(map(key_text, seen.returned))}
        db.execute(f"DELETE FROM gone WHERE feed = :feed AND key IN {each('keys')}", returned)
    if seen.left:
        _add_gone(db, feed, seen.left, seen.room)


def _add_gone(db: Connection, feed: int, left: Sequence[Seen], room: int) -> None:
    query = "SELECT coalesce(max(turn), 0) FROM gone WHERE feed = ?"
    (last,) = db.execute(query, (feed,)).fetchone()
    db.executemany(
        f"INSERT INTO gone (feed, turn, {_COLUMNS}) VALUES (?, ?, {_PLACES})",
        ((feed, turn, *_row(item)) for turn, item in enumerate(left, last + 1)),
    )
    db.execute(
        """DELETE FROM gone WHERE feed = :feed
        AND turn <= (SELECT turn FROM gone WHERE feed = :feed ORDER BY turn DESC LIMIT :room, 1)
        AND key NOT IN (
            SELECT key FROM items INDEXED BY items_waiting WHERE feed = :feed AND waiting
        )""",
        {"feed": feed, "room": room},
    )


def _seen(row: Sequence[Any]) -> Seen:
    key, guid, link, title, text, date, plain_guid, plain_link, number = row
    fingerprint = Fingerprint(
        guid + OFFSET,
        link + OFFSET,
        title + OFFSET,
        text + OFFSET,
        date,
        0 if plain_guid is None else plain_guid + OFFSET,
        0 if plain_link is None else plain_link + OFFSET,
        number,
    )
    return Seen(int(key, 16), fingerprint)


def _row(seen: Seen) -> tuple[object, ...]:
    traits = seen.fingerprint
    digests = (digest - OFFSET for digest in (traits.guid, traits.link, traits.title, traits.text))
    # Most items have neither, and NULL takes no room.
    plain = (
        digest - OFFSET if digest else None for digest in (traits.plain_guid, traits.plain_link)
    )
    return key_text(seen.key), *digests, traits.date, *plain, traits.number
