"""The fingerprints of the items that each feed has seen."""

from collections.abc import Collection, Sequence
from sqlite3 import Connection
from typing import Any

from ..core.fingerprint import Fingerprint
from ..core.seen import Seen, SeenChange, key_text
from .sql import FEED, OFFSET, named, places

# With more clues than this, reading all gone items is quicker than asking for some.
_MAX_CLUES = 500
_COLUMNS = "key, guid, link, title, text, date, plain_guid, plain_link, number"
_PLACES = places(_COLUMNS.split())


def present(db: Connection, feed_id: str) -> dict[int, Seen]:
    """The items of a feed's last document, by the digests of their entries."""
    rows = db.execute(
        f"SELECT entry, {_COLUMNS} FROM present WHERE feed = {FEED}", {"feed": feed_id}
    )
    return {entry + OFFSET: _seen(row) for entry, *row in rows}


def gone(db: Connection, feed_id: str, clues: Collection[int]) -> list[Seen]:
    """The items that have left and fit a clue, the latest first."""
    query, values = f"SELECT {_COLUMNS} FROM gone WHERE feed = {FEED}", dict[str, object]()
    if len(clues) <= _MAX_CLUES:
        keys, values = named("key", [key_text(clue) for clue in clues])
        digests, more = named("digest", [clue - OFFSET for clue in clues])
        traits = " OR ".join(f"{name} IN ({digests})" for name in ("guid", "link", "title", "text"))
        query, values = f"{query} AND (key IN ({keys}) OR {traits})", values | more
    rows = db.execute(f"{query} ORDER BY turn DESC", values | {"feed": feed_id})
    return [_seen(row) for row in rows]


def change(db: Connection, feed: int, seen: SeenChange) -> None:
    """Take in the difference that a document makes. An item in the backlog is never forgotten."""
    db.executemany(
        "DELETE FROM present WHERE feed = ? AND entry = ?",
        ((feed, entry - OFFSET) for entry in seen.removed),
    )
    db.executemany(
        f"INSERT OR REPLACE INTO present (feed, entry, {_COLUMNS}) VALUES (?, ?, {_PLACES})",
        ((feed, entry - OFFSET, *_row(one)) for entry, one in seen.added.items()),
    )
    for start in range(0, len(seen.returned), _MAX_CLUES):
        keys = [key_text(key) for key in seen.returned[start : start + _MAX_CLUES]]
        db.execute(f"DELETE FROM gone WHERE feed = ? AND key IN ({places(keys)})", (feed, *keys))
    if seen.left:
        _add_gone(db, feed, seen.left, seen.room)


def _add_gone(db: Connection, feed: int, left: Sequence[Seen], room: int) -> None:
    (last,) = db.execute("SELECT max(turn) FROM gone WHERE feed = ?", (feed,)).fetchone()
    db.executemany(
        f"INSERT INTO gone (feed, turn, {_COLUMNS}) VALUES (?, ?, {_PLACES})",
        ((feed, turn, *_row(one)) for turn, one in enumerate(left, (last or 0) + 1)),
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
    one = seen.fingerprint
    digests = (digest - OFFSET for digest in (one.guid, one.link, one.title, one.text))
    # Most items have neither, and NULL takes no room.
    plain = (digest - OFFSET if digest else None for digest in (one.plain_guid, one.plain_link))
    return key_text(seen.key), *digests, one.date, *plain, one.number
