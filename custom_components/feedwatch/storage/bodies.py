"""What items say: packed with zlib, and indexed for the search."""

import zlib
from dataclasses import replace
from sqlite3 import Connection
from typing import NamedTuple

from ..core.items.articles import is_rewritten
from ..core.items.models import Item
from ..core.items.words import vocabulary
from . import formats as f
from .damage import readable
from .sql import as_list, each

# A saved item is shown as it was when it was saved, and an article in place of the feed's text.
SHOWN_BODIES = """JOIN bodies USING (id) LEFT JOIN saved_versions USING (id)
    LEFT JOIN articles USING (id)"""
SHOWN_ITEM = "coalesce(saved_versions.item, bodies.item)"
SHOWN_TEXT = "coalesce(articles.text, saved_versions.text, bodies.text)"


class Body(NamedTuple):
    """An item as it is stored. Its text is apart, since lists do without it."""

    item: bytes
    text: bytes


def pack(item: Item) -> Body:
    """An item's stored form. Where it has HTML, its plain text follows from that."""
    text = Item(html=item.html) if item.html else Item(content=item.content)
    return Body(_compress(replace(item, content="", html="")), _compress(text))


def unpack(item: bytes, text: bytes | None = None, *, with_content: bool = True) -> Item:
    """A stored item, with its text if that was read too. Wording its HTML takes time."""
    if text is None:
        return _decompress(item)
    body = _decompress(text)
    content = _plain_text(body.html) if body.html and with_content else body.content
    return replace(_decompress(item), content=content, html=body.html)


def put(db: Connection, item_id: int, item: Item, body: Body, words: str) -> None:
    """Store an item's version. If a saved one says something else, that stays beside it."""
    query = "SELECT id, item, saved FROM bodies JOIN items USING (id) WHERE id = ?"
    rows = db.execute(query, (item_id,)).fetchall()
    for old, is_saved in readable("bodies", rows, lambda _, old, saved: (unpack(old), saved)):
        if is_saved and (old.known_title, old.text_digest) != (item.known_title, item.text_digest):
            copy = "INSERT OR IGNORE INTO saved_versions SELECT * FROM bodies WHERE id = ?"
            db.execute(copy, (item_id,))
        elif not is_saved and is_rewritten(old, item):
            _drop_article(db, item_id)
    db.execute("INSERT OR REPLACE INTO bodies VALUES (?, ?, ?)", (item_id, *body))
    if db.execute("SELECT 1 FROM articles WHERE id = ?", (item_id,)).fetchone():
        reindex(db, item_id)
    elif not db.execute("SELECT 1 FROM saved_versions WHERE id = ?", (item_id,)).fetchone():
        _put_words(db, item_id, words)


def drop_saved_versions(db: Connection, item_ids: list[int]) -> None:
    """Show the latest versions of those of these items that are no longer saved."""
    unsaved = db.execute(
        f"""SELECT id FROM saved_versions JOIN items USING (id)
        WHERE id IN {each("ids")} AND NOT saved""",
        {"ids": as_list(item_ids)},
    )
    for (item_id,) in unsaved.fetchall():
        if is_saved_story_gone(db, item_id):
            _drop_article(db, item_id)
        db.execute("DELETE FROM saved_versions WHERE id = ?", (item_id,))
        reindex(db, item_id)


def is_saved_story_gone(db: Connection, item_id: int) -> bool:
    """Whether an item is shown as it was saved, and its page now tells another story."""
    query = """SELECT id, saved_versions.item, bodies.item
        FROM saved_versions JOIN bodies USING (id) WHERE id = ?"""
    rows = db.execute(query, (item_id,)).fetchall()
    return any(readable("bodies", rows, lambda _, old, new: is_rewritten(unpack(old), unpack(new))))


def reindex(db: Connection, item_id: int) -> None:
    """Have the search find an item by what is shown of it."""
    query = f"SELECT id, {SHOWN_ITEM}, {SHOWN_TEXT} FROM items {SHOWN_BODIES} WHERE id = ?"
    rows = db.execute(query, (item_id,)).fetchall()
    for item in readable("bodies", rows, lambda _, *body: unpack(*body)):
        _put_words(db, item_id, vocabulary(item))


def _drop_article(db: Connection, item_id: int) -> None:
    db.execute("DELETE FROM articles WHERE id = ?", (item_id,))


def _put_words(db: Connection, item_id: int, words: str) -> None:
    """REPLACE would pass over the trigger that takes the old words out of the index."""
    db.execute("DELETE FROM words WHERE id = ? AND words != ?", (item_id, words))
    db.execute("INSERT OR IGNORE INTO words VALUES (?, ?)", (item_id, words))


def _plain_text(html: str) -> str:
    from ..source.html.plain import plain_text  # The parser is large, so it loads on first use.

    return plain_text(html)


def _compress(item: Item) -> bytes:
    return zlib.compress(f.dump(item).encode())


def _decompress(packed: bytes) -> Item:
    return f.load(f.read_item, zlib.decompress(packed))
