"""Articles from items' pages. They are stored apart, so that none is an edit of its item."""

from collections.abc import Collection
from sqlite3 import Connection

from . import bodies
from .sql import FEED, as_list, each

MAX_ATTEMPTS = 3


def has(db: Connection, item_id: int) -> bool:
    """Whether an item's article is stored."""
    return db.execute("SELECT 1 FROM articles WHERE id = ?", (item_id,)).fetchone() is not None


def put(db: Connection, item_id: int, text: bytes) -> None:
    """Keep an article, as `bodies.pack` made its text, unless its item has gone meanwhile."""
    db.execute(
        "INSERT OR IGNORE INTO articles SELECT id, ? FROM items WHERE id = ?", (text, item_id)
    )
    give_up(db, item_id)
    bodies.reindex(db, item_id)


def want(db: Connection, feed_id: str, keys: Collection[str]) -> None:
    """Note that the articles of these items are to be fetched."""
    db.execute(
        f"""INSERT OR IGNORE INTO wanted_articles (id) SELECT id FROM items
        WHERE key IN {each("keys")} AND +feed = {FEED} AND id NOT IN (SELECT id FROM articles)""",
        {"feed": feed_id, "keys": as_list(keys)},
    )


def wanted(db: Connection, feed_id: str) -> list[str]:
    """The keys of a feed's items whose articles are to be fetched, the newest first."""
    rows = db.execute(
        f"""SELECT key FROM wanted_articles CROSS JOIN items USING (id) WHERE feed = {FEED}
        ORDER BY listed_at DESC, id""",
        {"feed": feed_id},
    )
    return [key for (key,) in rows]


def count_attempt(db: Connection, item_id: int) -> None:
    """Note a request for a wanted article. After the last one, it is no longer wanted."""
    db.execute("UPDATE wanted_articles SET attempts = attempts + 1 WHERE id = ?", (item_id,))
    db.execute(
        "DELETE FROM wanted_articles WHERE id = ? AND attempts >= ?", (item_id, MAX_ATTEMPTS)
    )


def give_up(db: Connection, item_id: int) -> None:
    """Want an item's article no longer."""
    db.execute("DELETE FROM wanted_articles WHERE id = ?", (item_id,))
