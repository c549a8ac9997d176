"""Those who have marks: each user, and the household, which has read what anyone has."""

from sqlite3 import Connection

from .sql import each

HOUSEHOLD = 0
READER = f"coalesce((SELECT id FROM readers WHERE user = :user), {HOUSEHOLD})"

_EXCEPTIONS = f"FROM exceptions WHERE feed = feeds.id AND reader = {READER}"
# A row for each of `:feeds`, with the read marks of `:user`. The tests below need it joined.
WITH_CHOSEN = f"""WITH chosen AS MATERIALIZED (
    SELECT id AS feed, subentry, {READER} AS reader, coalesce(through, 0) AS through,
        (SELECT min(item) {_EXCEPTIONS}) AS first_exception,
        (SELECT max(item) {_EXCEPTIONS}) AS last_exception
    FROM feeds LEFT JOIN watermarks ON feed = id AND reader = {READER}
    WHERE subentry IN {each("feeds")}
)"""
# An item whose column `unread` is not set, as one that was there before its feed, is read for all.
IS_UNREAD = """unread AND CASE WHEN items.id BETWEEN first_exception AND last_exception
    THEN (items.id <= through) = EXISTS (
        SELECT 1 FROM exceptions WHERE (feed, reader, item) = (chosen.feed, chosen.reader, items.id)
    ) ELSE items.id > through END"""
# The household's is the one that was stored last.
POSITION = f"""coalesce((
    SELECT seconds FROM positions WHERE item = items.id AND chosen.reader IN (reader, {HOUSEHOLD})
    ORDER BY rowid DESC LIMIT 1
), 0)"""


def has_mark(mark: str) -> str:
    """The test for `saved` or `played`. The column of that name says whether anyone has."""
    return f"""{mark} AND (chosen.reader = {HOUSEHOLD} OR EXISTS (
        SELECT 1 FROM marks WHERE (item, mark, reader) = (items.id, '{mark}', chosen.reader)
    ))"""


def users(db: Connection) -> set[str]:
    """The ids of the users."""
    return {user for (user,) in db.execute(f"SELECT user FROM readers WHERE id != {HOUSEHOLD}")}


def number_of(db: Connection, user_id: str | None) -> int:
    """The row of a user, or else of the household."""
    return int(db.execute(f"SELECT {READER}", {"user": user_id}).fetchone()[0])


def numbers(db: Connection) -> list[int]:
    """The rows of all users and of the household."""
    return [number for (number,) in db.execute("SELECT id FROM readers")]


def add(db: Connection, user_id: str) -> None:
    """A user starts with the household's read marks, and what is saved or played for everyone."""
    query = "INSERT OR IGNORE INTO readers (user) VALUES (?) RETURNING id"
    for reader in db.execute(query, (user_id,)).fetchall():
        for copy in (
            "watermarks SELECT feed, ?, through, 0 FROM watermarks",
            "exceptions SELECT feed, ?, item FROM exceptions",
            "marks SELECT item, mark, ? FROM marks",
        ):
            db.execute(f"INSERT INTO {copy} WHERE reader = {HOUSEHOLD}", reader)


def delete(db: Connection, user_id: str) -> None:
    """Delete a user, once `marks.forget` has taken their marks from the household's."""
    db.execute("DELETE FROM readers WHERE user = ?", (user_id,))


def adopt(db: Connection) -> None:
    """After damage: an item that is saved or played for nobody that is known is so for everyone."""
    db.execute(f"INSERT OR IGNORE INTO readers VALUES ({HOUSEHOLD}, '')")
    for mark in ("saved", "played"):
        marked = f"SELECT item FROM marks WHERE mark = '{mark}'"
        db.execute(f"UPDATE items SET {mark} = 1 WHERE id IN ({marked})")
        db.execute(
            f"""INSERT INTO marks SELECT items.id, '{mark}', readers.id FROM items, readers
            WHERE {mark} AND items.id NOT IN ({marked})"""
        )
