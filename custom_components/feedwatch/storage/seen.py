"""The fingerprints of the items that each feed has seen.

Every new item is looked for among the thousands that are gone. Indexes would cost ten written
pages for each, so every block of gone items has a sieve, which costs one.
"""

from collections.abc import Collection, Sequence
from itertools import batched, groupby
from sqlite3 import Connection
from typing import Any

from ..core.identity.fingerprint import Fingerprint
from ..core.identity.seen import Seen, SeenChange, key_text
from . import sieve
from .sql import FEED, OFFSET, places

_BLOCK = 64
_KEYS_AT_ONCE = 500
# With this many clues, reading all gone items is quicker than sifting.
_MANY_CLUES = 5000
_COLUMNS = "key, guid, link, title, text, date, plain_guid, plain_link, number"
_PLACES = places(_COLUMNS.split())


def present(db: Connection, feed_id: str) -> dict[int, Seen]:
    """The items of a feed's last document."""
    rows = db.execute(
        f"SELECT entry, {_COLUMNS} FROM present WHERE feed = {FEED}", {"feed": feed_id}
    )
    return {row[0] + OFFSET: _seen(row[1:]) for row in rows}


def gone(db: Connection, feed_id: str, clues: Collection[int]) -> list[Seen]:
    """The items that have left and fit a clue, the latest first."""
    blocks = db.execute(
        f"SELECT feed, block, bits FROM sieves WHERE feed = {FEED} ORDER BY block DESC",
        {"feed": feed_id},
    )
    wanted = list(map(sieve.bits_of, clues)) if len(clues) < _MANY_CLUES else None
    query = f"SELECT {_COLUMNS} FROM gone WHERE feed = ?1 AND {_in('?2')} ORDER BY turn DESC"
    return [
        one
        for feed, block, bits in blocks.fetchall()
        if wanted is None or sieve.may_hold(bits, wanted)
        for one in map(_seen, db.execute(query, (feed, block)))
        if any(digest in clues for digest in _digests(one))
    ]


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
    for keys in batched(map(key_text, seen.returned), _KEYS_AT_ONCE, strict=False):
        db.execute(f"DELETE FROM gone WHERE feed = ? AND key IN ({places(keys)})", (feed, *keys))
    if seen.left:
        _add_gone(db, feed, seen.left, seen.room)


def _add_gone(db: Connection, feed: int, left: Sequence[Seen], room: int) -> None:
    query = "SELECT coalesce(max(turn), 0) FROM gone WHERE feed = ?"
    (last,) = db.execute(query, (feed,)).fetchone()
    db.executemany(
        f"INSERT INTO gone (feed, turn, {_COLUMNS}) VALUES (?, ?, {_PLACES})",
        ((feed, turn, *_row(one)) for turn, one in enumerate(left, last + 1)),
    )
    for block, turns in groupby(enumerate(left, last + 1), lambda turn: turn[0] // _BLOCK):
        query = "SELECT bits FROM sieves WHERE feed = ? AND block = ?"
        (bits,) = db.execute(query, (feed, block)).fetchone() or (sieve.EMPTY,)
        bits = sieve.with_digests(bits, (digest for _, one in turns for digest in _digests(one)))
        db.execute(
            "INSERT INTO sieves VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET bits = excluded.bits",
            (feed, block, bits),
        )
    if (last + len(left)) // _BLOCK > last // _BLOCK:
        _forget(db, feed, room)


def _forget(db: Connection, feed: int, room: int) -> None:
    """Keep the latest gone items. Counting them is slow, so this is done once for each block."""
    db.execute(
        """DELETE FROM gone WHERE feed = :feed
        AND turn <= (SELECT turn FROM gone WHERE feed = :feed ORDER BY turn DESC LIMIT :room, 1)
        AND key NOT IN (
            SELECT key FROM items INDEXED BY items_waiting WHERE feed = :feed AND waiting
        )""",
        {"feed": feed, "room": room},
    )
    db.execute(
        f"""DELETE FROM sieves WHERE feed = :feed
        AND NOT EXISTS (SELECT 1 FROM gone WHERE feed = :feed AND {_in("block")})""",
        {"feed": feed},
    )


def _in(block: str) -> str:
    return f"turn >= {block} * {_BLOCK} AND turn < ({block} + 1) * {_BLOCK}"


def _digests(seen: Seen) -> tuple[int, ...]:
    return seen.key, *seen.fingerprint.traits[:4]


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
