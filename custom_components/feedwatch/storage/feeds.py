"""Each feed's own row, and the one transaction of a poll."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from ..core.items.decide import Decision, FeedRecord
from ..core.items.library import MOST
from ..core.items.models import Item
from ..core.schedule.state import PollState
from . import alerts, items, seen
from . import formats as f
from .sql import FEED, NEWEST_FIRST, number_of

HEADLINES = 10

_read_brief = f.record(
    Item,
    **dict.fromkeys(("title", "summary", "link", "image", "audio"), f.text),
    **dict.fromkeys(("published", "updated"), f.whole),
)


class Headline(NamedTuple):
    """What an entity shows of an item."""

    title: str
    summary: str
    link: str | None
    image: str | None
    audio: str | None
    date: int | None


@dataclass(frozen=True, slots=True)
class FeedSummary:
    """What stays in memory of a feed's library."""

    headlines: tuple[Headline, ...] = ()
    unread: int = 0
    backlog: int = 0
    is_overfull: bool = False


class StoredFeed(NamedTuple):
    """A feed as a start finds it."""

    record: FeedRecord
    state: PollState
    """A copy that is ahead of the schedule file after a power cut."""
    paused: bool
    summary: FeedSummary


def load(db: Connection) -> dict[str, StoredFeed]:
    """All feeds."""
    rows = db.execute("SELECT subentry, record, state, paused FROM feeds").fetchall()
    return {
        feed_id: StoredFeed(
            f.load(f.read_record, record),
            f.load(f.read_state, state),
            bool(paused),
            summary(db, feed_id),
        )
        for feed_id, record, state, paused in rows
    }


def summary(db: Connection, feed_id: str) -> FeedSummary:
    """What the entities show of a feed's items."""
    this = {"feed": feed_id}
    newest = db.execute(
        f"""SELECT item FROM items JOIN bodies USING (id) WHERE feed = {FEED}
        ORDER BY {NEWEST_FIRST} LIMIT {HEADLINES}""",
        this,
    )
    headlines = tuple(
        Headline(one.title, one.summary, one.link, one.image, one.audio, one.date)
        for one in (f.load(_read_brief, body) for (body,) in newest)
    )
    unread, backlog, count = db.execute(
        f"""SELECT
        (SELECT count(*) FROM items INDEXED BY items_unread WHERE feed = {FEED} AND unread),
        (SELECT count(*) FROM items INDEXED BY items_waiting WHERE feed = {FEED} AND waiting),
        (SELECT count(*) FROM items WHERE feed = {FEED})""",
        this,
    ).fetchone()
    return FeedSummary(headlines, unread, backlog, count > MOST)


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
    for one in records:
        save_record(db, *one)


def save_paused(db: Connection, feed_id: str, paused: bool) -> None:
    """Pause a feed, or resume it."""
    db.execute("UPDATE feeds SET paused = ? WHERE id = ?", (paused, number_of(db, feed_id)))


def save_poll(
    db: Connection, feed_id: str, decision: Decision, versions: Collection[items.Packed], now: float
) -> None:
    """Write what a poll has changed in the seen items and the library."""
    feed = number_of(db, feed_id)
    if decision.is_other_feed:
        items.clear(db, feed)
    items.put(db, feed, versions, now)
    items.leave_backlog(db, feed, decision.moved)
    seen.change(db, feed, decision.seen)
    items.arrive(db, feed, decision.relisted)
    if decision.is_whole:
        items.depart(db, feed)
    items.drop(db, feed, decision.dropped, ends_alerts=not decision.is_refiltered)
    alerts.cancel(db, feed, decision.cancelled)
    if decision.is_new_address:
        alerts.stop_watching(db, feed_id)


def drop_items(db: Connection, feed_id: str, keys: Iterable[str]) -> None:
    """Take out items that new filters keep out."""
    items.drop(db, number_of(db, feed_id), keys)


def delete(db: Connection, feed_ids: Iterable[str]) -> None:
    """Delete feeds with their seen items and libraries. What waits in an inbox stays."""
    db.executemany("DELETE FROM feeds WHERE subentry = ?", ((one,) for one in feed_ids))
