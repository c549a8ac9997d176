"""Small things that the queries share."""

from collections.abc import Sized
from sqlite3 import Connection

# SQLite's integers have a sign, and digests have none.
OFFSET = 2**63

FEED = "(SELECT id FROM feeds WHERE subentry = :feed)"
NEWEST_FIRST = "listed_at DESC, date DESC, items.id"
IS_ACTIVE = "(present AND NOT cancelled AND holds_until > :now)"
# A link that several items of one feed share tells no story.
STORY = """(
    SELECT items.story WHERE NOT EXISTS (
        SELECT 1 FROM items AS other
        WHERE other.story = items.story AND other.feed = items.feed AND other.id != items.id
    )
)"""


def places(values: Sized) -> str:
    """A parameter for each value."""
    return ", ".join("?" * len(values))


def named(prefix: str, values: list[str] | list[int]) -> tuple[str, dict[str, object]]:
    """The same for a statement with named parameters: their names, and their values."""
    parameters: dict[str, object] = {f"{prefix}{n}": value for n, value in enumerate(values)}
    return ", ".join(f":{name}" for name in parameters), parameters


def number_of(db: Connection, feed_id: str) -> int:
    """The row of a feed, which is added if it has none."""
    found = db.execute("SELECT id FROM feeds WHERE subentry = ?", (feed_id,)).fetchone()
    add = "INSERT INTO feeds (subentry) VALUES (?) RETURNING id"
    return int((found or db.execute(add, (feed_id,)).fetchall()[0])[0])
