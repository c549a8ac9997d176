"""Announcements, and the inboxes that wait for their news.

An announcement holds each version of an item once, however many inboxes refer to it. It stays
until its events are fired and no inbox waits for it.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from sqlite3 import Connection
from typing import Any, NamedTuple

from ..core.identity.stories import REMEMBER_SECONDS
from ..core.news import Announcement, Kind, News, Origin, TriggerRef, Waiting
from . import formats as f
from .damage import readable
from .sql import FEED, IS_ACTIVE, STORY, stored_story

_ITEM = f"FROM items WHERE feed = {FEED} AND key = :key"


class PassedItem(NamedTuple):
    """An item that passed a trigger's filters until it was edited."""

    key: str
    inbox: str
    trigger: TriggerRef


@dataclass(frozen=True, slots=True)
class RoutedAnnouncement:
    """An announcement with its number, and what each inbox gets of it."""

    id: int
    announcement: Announcement
    inboxes: Mapping[str, Sequence[Waiting]]
    from_edits: RoutedAnnouncement | None = None
    """What its edits mean to single triggers. That fires no events."""
    passed: Sequence[PassedItem] = ()


class ItemStatus(NamedTuple):
    """What the library says of an item now."""

    active: bool
    story: int | None


class TakenStories(NamedTuple):
    """Stories that an automation has taken from a feed."""

    stories: Collection[int]
    feed_id: str
    at: float


class StoredInboxes(NamedTuple):
    """The inboxes as a start finds them."""

    waiting: dict[str, list[Waiting]]
    known: set[str]
    """The inboxes whose automations were there when that was last looked at."""
    last_id: int


def save(db: Connection, routed: RoutedAnnouncement, *, announced: bool = False) -> None:
    """Store an announcement and its rows in the inboxes. One with no news is not stored."""
    origin, all_news = routed.announcement.origin, routed.announcement.news
    if all_news:
        values = (routed.id, *astuple(origin), announced)
        db.execute("INSERT INTO announcements VALUES (?, ?, ?, ?, ?, ?)", values)
    for number, news in enumerate(all_news):
        # A batch is the new items before it.
        item = None if news.kind is Kind.NEW_BATCH else news.items[0]
        head = (routed.id, number, str(news.kind), item and item.key, news.omitted)
        # No event or run gets an item's HTML.
        versions = (v and f.dump(replace(v, html="")) for v in (item, news.previous))
        db.execute(
            "INSERT INTO news VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*head, *versions, news.reason and str(news.reason), news.user_id),
        )
    db.executemany(
        "INSERT INTO waiting VALUES (?, ?, ?, ?, ?, ?)",
        (
            (routed.id, row.number, inbox, f.dump(row.triggers), row.done, row.replay)
            for inbox, rows in routed.inboxes.items()
            for row in rows
        ),
    )
    for key, inbox, trigger in routed.passed:
        db.execute(
            f"INSERT OR REPLACE INTO passed SELECT id, :inbox, :id, :position {_ITEM}",
            {"feed": origin.feed_id, "key": key, "inbox": inbox, **trigger._asdict()},
        )
    if routed.from_edits:
        save(db, routed.from_edits, announced=True)


def unannounced(db: Connection) -> list[RoutedAnnouncement]:
    """The announcements whose events a crash may have kept from firing."""
    ids = db.execute("SELECT id FROM announcements WHERE NOT announced ORDER BY id").fetchall()
    return [
        RoutedAnnouncement(id_, Announcement(_origin(db, id_), _all_news(db, id_)), {})
        for (id_,) in ids
    ]


def mark_announced(db: Connection, announcement_id: int) -> None:
    """Note that an announcement's events are fired."""
    db.execute("UPDATE announcements SET announced = 1 WHERE id = ?", (announcement_id,))
    _delete_if_done(db, [announcement_id])


def statuses(db: Connection, announcement: Announcement, now: float) -> dict[str, ItemStatus]:
    """How the items of an announcement stand, by key."""
    found = {}
    for item in {item.key: item for news in announcement.news for item in news.items}.values():
        values = {"feed": announcement.origin.feed_id, "key": item.key, "now": now}
        if row := db.execute(f"SELECT {IS_ACTIVE}, {STORY} {_ITEM}", values).fetchone():
            found[item.key] = ItemStatus(bool(row[0]), row[1])
        else:
            found[item.key] = ItemStatus(False, stored_story(item.link))
    return found


def load_inboxes(db: Connection) -> StoredInboxes:
    """What waits, oldest first."""
    waiting: dict[str, list[Waiting]] = {}
    rows = db.execute(
        """SELECT announcement, number, kind, triggers, done, replay, inbox
        FROM waiting JOIN news USING (announcement, number) ORDER BY announcement, number"""
    )
    for inbox, row in readable("waiting", rows, _read_waiting):
        waiting.setdefault(inbox, []).append(row)
    known = {name for (name,) in db.execute("SELECT name FROM inboxes")}
    (last_id,) = db.execute("SELECT max(id) FROM announcements").fetchone()
    return StoredInboxes(waiting, known, last_id or 0)


def load_news(
    db: Connection, waiting: Waiting, now: float
) -> tuple[Origin, News, dict[str, ItemStatus]] | None:
    """The one piece of news that a row refers to, and how its items stand. None if it is gone."""
    if not (news := _news(db, waiting.announcement, waiting.number)):
        return None
    origin = _origin(db, waiting.announcement)
    return origin, news, statuses(db, Announcement(origin, (news,)), now)


def advance(db: Connection, inbox: str, waiting: Waiting, taken: TakenStories | None) -> None:
    """Note that a row's next trigger has run."""
    if waiting.done + 1 == len(waiting.triggers):
        remove(db, inbox, [waiting])
    else:
        db.execute(
            "UPDATE waiting SET done = done + 1 WHERE (announcement, number, inbox) = (?, ?, ?)",
            (waiting.announcement, waiting.number, inbox),
        )
    if taken:
        rows = ((story, inbox, taken.feed_id, taken.at) for story in taken.stories)
        db.executemany("INSERT OR REPLACE INTO stories VALUES (?, ?, ?, ?)", rows)


def remove(db: Connection, inbox: str, rows: Collection[Waiting]) -> None:
    """Take rows out of an inbox."""
    db.executemany(
        "DELETE FROM waiting WHERE (announcement, number, inbox) = (?, ?, ?)",
        ((row.announcement, row.number, inbox) for row in rows),
    )
    _delete_if_done(db, {row.announcement for row in rows})


def taken_elsewhere(
    db: Connection, inbox: str, stories: Iterable[int], feed_id: str, now: float
) -> set[int]:
    """Those of the stories that an inbox has lately taken from another feed."""
    query = "SELECT 1 FROM stories WHERE story = ? AND inbox = ? AND subentry != ? AND at > ?"
    values = (inbox, feed_id, now - REMEMBER_SECONDS)
    return {story for story in stories if db.execute(query, (story, *values)).fetchone()}


def passed_before(
    db: Connection, inbox: str, feed_id: str, keys: Iterable[str]
) -> list[PassedItem]:
    """Which triggers of an inbox these items have passed before an earlier edit."""
    query = (
        f"SELECT trigger, position FROM passed WHERE item = (SELECT id {_ITEM}) AND inbox = :inbox"
    )
    return [
        PassedItem(key, inbox, TriggerRef(*row))
        for key in keys
        for row in db.execute(query, {"feed": feed_id, "key": key, "inbox": inbox})
    ]


def forget_stories(db: Connection, now: float) -> None:
    """Delete the stories that were taken too long ago to count."""
    db.execute("DELETE FROM stories WHERE at <= ?", (now - REMEMBER_SECONDS,))


def rename_inbox(db: Connection, old: str, new: str) -> None:
    """Give an inbox's rows and memory to another. What that has already, it keeps."""
    for table in ("waiting", "stories", "passed"):
        db.execute(f"UPDATE OR IGNORE {table} SET inbox = ? WHERE inbox = ?", (new, old))
        db.execute(f"DELETE FROM {table} WHERE inbox = ?", (old,))


def know_inboxes(db: Connection, added: Iterable[str], removed: Iterable[str]) -> None:
    """Note which inboxes have an automation."""
    db.executemany("INSERT OR IGNORE INTO inboxes VALUES (?)", zip(added))
    db.executemany("DELETE FROM inboxes WHERE name = ?", zip(removed))


def _delete_if_done(db: Connection, announcement_ids: Iterable[int]) -> None:
    db.executemany(
        """DELETE FROM announcements WHERE id = ? AND announced
        AND NOT EXISTS (SELECT 1 FROM waiting WHERE announcement = announcements.id)""",
        zip(announcement_ids),
    )


def _origin(db: Connection, announcement_id: int) -> Origin:
    query = "SELECT subentry, device, name, url FROM announcements WHERE id = ?"
    return Origin(*db.execute(query, (announcement_id,)).fetchone())


def _all_news(db: Connection, announcement_id: int) -> tuple[News, ...]:
    query = "SELECT number FROM news WHERE announcement = ? ORDER BY number"
    numbers = db.execute(query, (announcement_id,)).fetchall()
    return tuple(news for (number,) in numbers if (news := _news(db, announcement_id, number)))


def _news(db: Connection, announcement_id: int, number: int) -> News | None:
    def read(_id: int, kind: str, item: str | None, previous: str | None, *rest: Any) -> News:
        members = "SELECT item FROM news WHERE announcement = ? AND number < ? ORDER BY number"
        bodies = [(item,)] if item else db.execute(members, (announcement_id, number))
        items = tuple(f.load(f.read_item, body) for (body,) in bodies)
        return News(Kind(kind), items, f.load(f.read_item, previous) if previous else None, *rest)

    rows = db.execute(
        """SELECT announcement, kind, item, previous, omitted, reason, user_id
        FROM news WHERE (announcement, number) = (?, ?)""",
        (announcement_id, number),
    )
    return next(readable("news", rows.fetchall(), read), None)


def _read_waiting(*row: Any) -> tuple[str, Waiting]:
    announcement_id, number, kind, triggers, done, replay, inbox = row
    refs = f.load(f.many(_read_trigger), triggers)
    return inbox, Waiting(announcement_id, number, Kind(kind), refs, done, bool(replay))


def _read_trigger(stored: Any) -> TriggerRef:
    trigger_id, position, keys = stored
    return TriggerRef(trigger_id, position, None if keys is None else f.texts(keys))
