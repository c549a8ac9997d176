"""Announcements, and the inboxes that wait for their news.

An announcement holds each version of an item once, however many inboxes refer to it. It stays
until its events are fired and no inbox waits for it.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from sqlite3 import Connection
from typing import Any, NamedTuple

from ..core.identity.stories import REMEMBER_SECONDS, story_of
from ..core.news import Announcement, Kind, News, Origin, TriggerRef, Waiting
from . import formats as f
from .sql import FEED, IS_ACTIVE, OFFSET, STORY


@dataclass(frozen=True, slots=True)
class RoutedAnnouncement:
    """An announcement with its number, and what each inbox gets of it."""

    id: int
    announcement: Announcement
    inboxes: Mapping[str, Sequence[Waiting]]


class ItemStatus(NamedTuple):
    """What the library says of an item now."""

    active: bool
    story: int | None


class Taken(NamedTuple):
    """Stories that a trigger has taken."""

    stories: Collection[int]
    by: TriggerRef
    feed_id: str
    at: float


class StoredInboxes(NamedTuple):
    """The inboxes as a start finds them."""

    waiting: dict[str, list[Waiting]]
    known: set[str]
    """The inboxes whose automations were there when that was last looked at."""
    last_id: int


def save(db: Connection, post: RoutedAnnouncement, *, announced: bool = False) -> None:
    """Store an announcement and its rows in the inboxes."""
    origin = astuple(post.announcement.origin)
    db.execute("INSERT INTO announcements VALUES (?, ?, ?, ?, ?, ?)", (post.id, *origin, announced))
    for number, news in enumerate(post.announcement.news):
        # A batch is the new items before it.
        item = None if news.kind is Kind.NEW_BATCH else news.items[0]
        versions = (one and f.dump(one) for one in (item, news.previous))
        db.execute(
            "INSERT INTO news VALUES (?, ?, ?, ?, ?, ?, ?)",
            (post.id, number, str(news.kind), item and item.key, news.omitted, *versions),
        )
    db.executemany(
        "INSERT INTO waiting VALUES (?, ?, ?, ?, ?, ?)",
        (
            (post.id, one.number, inbox, f.dump(one.takers), one.done, one.replay)
            for inbox, rows in post.inboxes.items()
            for one in rows
        ),
    )


def unannounced(db: Connection) -> list[RoutedAnnouncement]:
    """The announcements whose events a crash may have kept from firing."""
    ids = db.execute("SELECT id FROM announcements WHERE NOT announced ORDER BY id").fetchall()
    return [
        RoutedAnnouncement(one, Announcement(_origin(db, one), _all_news(db, one)), {})
        for (one,) in ids
    ]


def mark_announced(db: Connection, post_id: int) -> None:
    """Note that an announcement's events are fired."""
    db.execute("UPDATE announcements SET announced = 1 WHERE id = ?", (post_id,))
    _tidy(db, [post_id])


def statuses(db: Connection, announcement: Announcement, now: float) -> dict[str, ItemStatus]:
    """How the items of an announcement stand, by key."""
    query = f"SELECT {IS_ACTIVE}, {STORY} FROM items WHERE feed = {FEED} AND key = :key"
    found = {}
    for item in {item.key: item for news in announcement.news for item in news.items}.values():
        values = {"feed": announcement.origin.feed_id, "key": item.key, "now": now}
        if row := db.execute(query, values).fetchone():
            found[item.key] = ItemStatus(bool(row[0]), row[1])
        else:
            story = story_of(item.link)
            found[item.key] = ItemStatus(False, story and story - OFFSET)
    return found


def load_inboxes(db: Connection) -> StoredInboxes:
    """What waits, oldest first."""
    waiting: dict[str, list[Waiting]] = {}
    rows = db.execute(
        """SELECT inbox, announcement, number, kind, takers, done, replay
        FROM waiting JOIN news USING (announcement, number) ORDER BY announcement, number"""
    )
    for inbox, post_id, number, kind, takers, done, replay in rows:
        one = Waiting(
            post_id, number, Kind(kind), f.load(f.many(_taker), takers), done, bool(replay)
        )
        waiting.setdefault(inbox, []).append(one)
    known = {name for (name,) in db.execute("SELECT name FROM inboxes")}
    (last_id,) = db.execute("SELECT max(id) FROM announcements").fetchone()
    return StoredInboxes(waiting, known, last_id or 0)


def load_news(
    db: Connection, waiting: Waiting, now: float
) -> tuple[Announcement, dict[str, ItemStatus]] | None:
    """The one piece of news that a row refers to, and how its items stand. None if it is gone."""
    if not (news := _news(db, waiting.announcement, waiting.number)):
        return None
    announcement = Announcement(_origin(db, waiting.announcement), (news,))
    return announcement, statuses(db, announcement, now)


def advance(db: Connection, inbox: str, waiting: Waiting, taken: Taken | None) -> None:
    """Note that a row's next taker has had its turn."""
    if waiting.done + 1 == len(waiting.takers):
        remove(db, [(inbox, waiting)])
    else:
        db.execute(
            "UPDATE waiting SET done = done + 1 WHERE (announcement, number, inbox) = (?, ?, ?)",
            (waiting.announcement, waiting.number, inbox),
        )
    if taken:
        by = (inbox, taken.by.trigger, taken.by.position, taken.feed_id, taken.at)
        rows = ((story, *by) for story in taken.stories)
        db.executemany("INSERT OR REPLACE INTO stories VALUES (?, ?, ?, ?, ?, ?)", rows)


def remove(db: Connection, rows: Collection[tuple[str, Waiting]]) -> None:
    """Take rows out of their inboxes."""
    db.executemany(
        "DELETE FROM waiting WHERE (announcement, number, inbox) = (?, ?, ?)",
        ((one.announcement, one.number, inbox) for inbox, one in rows),
    )
    _tidy(db, {one.announcement for _, one in rows})


def takers_of(
    db: Connection, inbox: str, stories: Iterable[int], feed_id: str, now: float
) -> list[tuple[int, TriggerRef]]:
    """The triggers of an inbox that have lately taken these stories from another feed."""
    query = """SELECT trigger, position FROM stories
        WHERE story = ? AND inbox = ? AND subentry != ? AND at > ?"""
    return [
        (story, TriggerRef(*row))
        for story in stories
        for row in db.execute(query, (story, inbox, feed_id, now - REMEMBER_SECONDS))
    ]


def forget_stories(db: Connection, now: float) -> None:
    """Delete the stories that were taken too long ago to count."""
    db.execute("DELETE FROM stories WHERE at <= ?", (now - REMEMBER_SECONDS,))


def rename_inbox(db: Connection, old: str, new: str) -> None:
    """Give an inbox's rows and stories to another. What that has already, it keeps."""
    for table in ("waiting", "stories"):
        db.execute(f"UPDATE OR IGNORE {table} SET inbox = ? WHERE inbox = ?", (new, old))
        db.execute(f"DELETE FROM {table} WHERE inbox = ?", (old,))


def know_inboxes(db: Connection, added: Iterable[str], removed: Iterable[str]) -> None:
    """Note which inboxes have an automation."""
    db.executemany("INSERT OR IGNORE INTO inboxes VALUES (?)", ((name,) for name in added))
    db.executemany("DELETE FROM inboxes WHERE name = ?", ((name,) for name in removed))


def _tidy(db: Connection, post_ids: Iterable[int]) -> None:
    db.executemany(
        """DELETE FROM announcements WHERE id = :id AND announced
        AND NOT EXISTS (SELECT 1 FROM waiting WHERE announcement = :id)""",
        ({"id": one} for one in post_ids),
    )


def _origin(db: Connection, post_id: int) -> Origin:
    query = "SELECT subentry, device, name, url FROM announcements WHERE id = ?"
    return Origin(*db.execute(query, (post_id,)).fetchone())


def _all_news(db: Connection, post_id: int) -> tuple[News, ...]:
    numbers = db.execute("SELECT number FROM news WHERE announcement = ? ORDER BY 1", (post_id,))
    return tuple(news for (number,) in numbers.fetchall() if (news := _news(db, post_id, number)))


def _news(db: Connection, post_id: int, number: int) -> News | None:
    query = "SELECT kind, item, previous, omitted FROM news WHERE (announcement, number) = (?, ?)"
    if not (row := db.execute(query, (post_id, number)).fetchone()):
        return None
    kind, item, previous, omitted = row
    members = "SELECT item FROM news WHERE announcement = ? AND number < ? ORDER BY number"
    bodies = [item] if item else [body for (body,) in db.execute(members, (post_id, number))]
    items = tuple(f.load(f.read_item, body) for body in bodies)
    return News(Kind(kind), items, previous and f.load(f.read_item, previous), omitted)


def _taker(stored: Any) -> TriggerRef:
    trigger, position, keys = stored
    return TriggerRef(trigger, position, None if keys is None else f.texts(keys))
