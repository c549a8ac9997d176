"""Each feed's own row, and what stays in memory of its library."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import NamedTuple, Self

from ..core.items.models import Item
from ..core.items.record import FeedRecord
from ..core.items.retention import MOST
from ..core.schedule.state import PollState
from . import alerts
from . import formats as f
from .alerts import AlertSummary
from .bodies import SHOWN_BODIES, SHOWN_ITEM, unpack
from .damage import readable
from .readers import IS_UNREAD, WITH_CHOSEN
from .sql import FEED, IS_SHOWN, NEWEST_FIRST, as_list, each, number_of

HEADLINES = 10


class Headline(NamedTuple):
    """What an entity shows of an item."""

    title: str
    summary: str
    link: str | None
    image: str | None
    audio: str | None
    date: int | None

    @classmethod
    def of(cls, item: Item) -> Self:
        """An item's headline."""
        return cls(item.title, item.summary, item.link, item.image, item.audio, item.date)


@dataclass(frozen=True, slots=True)
class FeedSummary:
    """What the entities show of a feed's items."""

    headlines: tuple[Headline, ...] = ()
    unread: int = 0
    """How many nobody has read."""
    saved: int = 0
    """How many anyone has saved."""
    backlog: int = 0
    is_overfull: bool = False
    alerts: AlertSummary = field(default_factory=AlertSummary)


class StoredFeed(NamedTuple):
    """A feed as a start finds it."""

    record: FeedRecord
    state: PollState
    """A copy that is ahead of the schedule file after a power cut."""
    paused: bool
    filter: str
    """What tells the filters by which its items are hidden."""
    summary: FeedSummary


def load(db: Connection) -> dict[str, StoredFeed]:
    """All feeds. One whose record is damaged starts with none."""

    def value[T](feed_id: str, read: f.Reader[T], stored: str) -> T:
        values = readable("feeds", [(feed_id,)], lambda _: f.load(read, stored))
        return next(values, read({}))

    rows = db.execute("SELECT subentry, record, state, paused, filter FROM feeds").fetchall()
    return {
        feed_id: StoredFeed(
            value(feed_id, f.read_record, record),
            value(feed_id, f.read_state, state),
            bool(paused),
            applied_filter,
            summary(db, feed_id),
        )
        for feed_id, record, state, paused, applied_filter in rows
    }


def summary(db: Connection, feed_id: str) -> FeedSummary:
    """A feed's summary."""
    this, items = {"feed": feed_id}, f"WHERE feed = {FEED}"
    newest = db.execute(
        f"""SELECT id, {SHOWN_ITEM} FROM items {SHOWN_BODIES} {items} AND {IS_SHOWN}
        ORDER BY {NEWEST_FIRST} LIMIT {HEADLINES}""",
        this,
    )
    headlines = tuple(readable("bodies", newest, lambda _, item: Headline.of(unpack(item))))
    unread, saved, backlog, count = db.execute(
        f"""{WITH_CHOSEN} SELECT
        (SELECT count(*) FROM chosen CROSS JOIN items INDEXED BY items_unread USING (feed)
            WHERE {IS_UNREAD} AND {IS_SHOWN}),
        (SELECT count(*) FROM items INDEXED BY items_saved {items} AND saved),
        (SELECT count(*) FROM items INDEXED BY items_waiting {items} AND waiting),
        (SELECT count(*) FROM items {items})""",
        this | {"feeds": as_list([feed_id]), "user": None},
    ).fetchone()
    return FeedSummary(headlines, unread, saved, backlog, count > MOST, alerts.summary(db, feed_id))


def summaries(db: Connection, feed_ids: Iterable[str]) -> dict[str, FeedSummary]:
    """The summaries of several feeds."""
    return {feed_id: summary(db, feed_id) for feed_id in feed_ids}


def subentries_of(db: Connection, rows: Iterable[tuple[int]]) -> set[str]:
    """The ids of the feeds that rows refer to."""
    numbers = {"numbers": as_list({number for (number,) in rows})}
    found = db.execute(f"SELECT subentry FROM feeds WHERE id IN {each('numbers')}", numbers)
    return {feed_id for (feed_id,) in found}


def counts(db: Connection, feed_id: str) -> tuple[int, int]:
    """How many items a feed remembers, and how many it keeps."""
    present, gone, kept = (
        db.execute(
            f"SELECT count(*) FROM {table} WHERE feed = {FEED}", {"feed": feed_id}
        ).fetchone()[0]
        for table in ("present", "gone", "items")
    )
    return present + gone, kept


def save_record(db: Connection, feed_id: str, record: FeedRecord, state: PollState) -> None:
    """Replace what is known of a feed's last document."""
    row = (f.dump(record), f.dump(state), number_of(db, feed_id))
    db.execute("UPDATE feeds SET record = ?, state = ? WHERE id = ?", row)


def save_records(db: Connection, records: Iterable[tuple[str, FeedRecord, PollState]]) -> None:
    """The same for several feeds."""
    for feed_id, record, state in records:
        save_record(db, feed_id, record, state)


def save_paused(db: Connection, feed_id: str, paused: bool) -> None:
    """Pause a feed, or resume it."""
    db.execute("UPDATE feeds SET paused = ? WHERE id = ?", (paused, number_of(db, feed_id)))


def save_filter(db: Connection, feed_id: str, applied: str) -> None:
    """Note by which filters a feed's items are hidden."""
    db.execute("UPDATE feeds SET filter = ? WHERE id = ?", (applied, number_of(db, feed_id)))


def delete(db: Connection, feed_ids: Iterable[str]) -> None:
    """Delete feeds with their seen items and libraries. What waits in an inbox stays."""
    db.executemany("DELETE FROM feeds WHERE subentry = ?", ((feed_id,) for feed_id in feed_ids))
