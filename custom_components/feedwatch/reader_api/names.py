"""How the API spells feeds, folders, states, items and places in a list."""

import re
from math import isfinite
from struct import Struct

from ..core.digest import digest
from ..core.items.query import Cursor

STATE = "user/-/state/com.google/"
FOLDER = "user/-/label/"
FEED = "feed/"
READING_LIST = f"{STATE}reading-list"
READ = f"{STATE}read"
STARRED = f"{STATE}starred"
UNREAD = (f"{STATE}kept-unread", f"{STATE}unread")

_ITEM = "tag:google.com,2005:reader/item/"
_ANY_USER = re.compile(r"^user/[^/]*/")
_HEX_ID = re.compile(rf"{re.escape(_ITEM)}([0-9a-fA-F]{{1,16}})|([0-9a-fA-F]{{16}})")
_CURSOR = Struct(">dqq")


def stream_name(text: str) -> str:
    """A stream or a tag as we spell it. Apps may name their user in it."""
    return _ANY_USER.sub("user/-/", text)


def feed_stream(feed_id: str) -> str:
    """A number, since apps mangle an address. No other feed ever has it."""
    return f"{FEED}{digest(feed_id) % 10**15}"


def long_item_id(item_id: int) -> str:
    """An item's id in its contents."""
    return f"{_ITEM}{item_id:016x}"


def item_id_of(text: str) -> int:
    """Read any spelling, or raise ValueError. Our ids never have 16 decimal digits."""
    found = _HEX_ID.fullmatch(text)
    number = int(found[1] or found[2], 16) if found else int(text)
    if not 0 <= number < 2**63:
        raise ValueError(text)
    return number


def continuation(cursor: Cursor) -> str:
    """Digits, which no app needs to escape. It holds its place when marks or items change."""
    return str(int.from_bytes(_CURSOR.pack(cursor.listed_at, cursor.date, cursor.id)))


def cursor_of(text: str) -> Cursor:
    """Read a continuation, or raise ValueError or OverflowError."""
    cursor = Cursor(*_CURSOR.unpack(int(text).to_bytes(_CURSOR.size)))
    if not isfinite(cursor.listed_at) or cursor.id <= 0:
        raise ValueError(text)
    return cursor
