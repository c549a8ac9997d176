"""Small things that the queries share."""

from collections.abc import Iterable, Sized
from sqlite3 import Connection, complete_statement

from homeassistant.helpers.json import json_dumps

from ..core.identity.stories import story_of

# SQLite's integers have a sign, and digests have none.
OFFSET = 2**63

FEED = "(SELECT id FROM feeds WHERE subentry = :feed)"
NEWEST_FIRST = "listed_at DESC, date DESC, items.id"
OLDEST_FIRST = "listed_at, date, items.id DESC"
# SQLite uses the partial indexes only where a query spells this as they do.
IS_SHOWN = "(NOT hidden OR saved)"
IS_ACTIVE = "(left_at IS NULL AND NOT cancelled AND holds_until > :now)"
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


def each(parameter: str) -> str:
    """The values of a parameter that is given `as_list`, for `IN`."""
    return f"(SELECT value FROM json_each(:{parameter}))"


def as_list(values: Iterable[str | int]) -> str:
    """Any number of values as one parameter."""
    return json_dumps(list(values))


def stored_story(link: str | None) -> int | None:
    """What the column `story` holds for a link."""
    story = story_of(link)
    return story and story - OFFSET


def number_of(db: Connection, feed_id: str) -> int:
    """The row of a feed, which is added if it has none."""
    found = db.execute("SELECT id FROM feeds WHERE subentry = ?", (feed_id,)).fetchone()
    add = "INSERT INTO feeds (subentry) VALUES (?) RETURNING id"
    return int((found or db.execute(add, (feed_id,)).fetchall()[0])[0])


def run_script(db: Connection, script: str) -> None:
    """Run statements within the caller's transaction, which `executescript` would commit."""
    statement = ""
    for line in script.splitlines(keepends=True):
        if complete_statement(statement := statement + line):
            db.execute(statement)
            statement = ""
