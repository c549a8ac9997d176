"""Gives a home the database of long use, by copying the rows of items that it has really read.

It goes by the tables that it finds, so it works on earlier versions too.
"""

import random
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from sqlite3 import Connection, connect

from ..harness import FeedServer
from ..report import progress
from .bench import Bench
from .feeds import HOSTS, RollingFeed
from .generate import ITEMS, news
from .polls import Reader
from .subject import Subject

DAY = 86400
# Just under the default of `keep_days`, so that no pruning changes what is measured.
DAYS = 29
REMEMBERED = 5000
ONE_BY_ONE = 20_000


@contextmanager
def aged_home(
    bench: Bench,
    feeds: int | Sequence[RollingFeed],
    items: int,
    *,
    unread: int = 0,
    in_document: int = ITEMS,
) -> Iterator[tuple[FeedServer, Reader]]:
    """Run a home with these feeds, or so many generated ones, and so many items in all."""
    if isinstance(feeds, int):
        feeds = [RollingFeed(news(number, in_document)) for number in range(feeds)]
    with FeedServer(HOSTS) as server, bench.ours() as subject:
        subject.client.set_up_feedwatch()
        devices = subject.add_feeds(server, subject.path, feeds, existing_items="none")
        subject.stop()
        add_items(subject, items, DAYS, unread)
        bench.wait_for_turn()
        subject.start()
        yield server, Reader(subject, list(feeds), devices=devices)
        subject.kill()  # The next part waits, and a stop takes long.


def add_items(subject: Subject, total: int, days: float, unread: int = 0) -> None:
    """Fill a stopped home's library up to `total` items. The newest `unread` copies are unread."""
    progress(f"filling {subject.name} with {total:,} items")
    chance, now = random.Random(0), time.time()
    with _database(subject) as db:
        by_feed: dict[int, list[tuple[int, str]]] = {}
        for feed, item_id, key in db.execute("SELECT feed, id, key FROM items"):
            by_feed.setdefault(feed, []).append((item_id, key))
        originals = list(by_feed.values())
        last_id, present = db.execute("SELECT max(id), count(*) FROM items").fetchone()
        # In the order of time, so that a feed's rows lie as far apart as they would.
        copies = (
            (
                last_id + turn,
                *chance.choice(originals[turn % len(originals)]),
                f"{chance.getrandbits(64):016x}",
                now - days * DAY * (total - turn) / total,
                turn > total - present - unread,
            )
            for turn in range(1, total - present + 1)
        )
        db.execute("CREATE TEMP TABLE copies (new_id, source, old_key, new_key, at, is_unread)")
        db.executemany("INSERT INTO copies VALUES (?, ?, ?, ?, ?, ?)", copies)
        db.create_function("with_key", 3, _with_key)
        times = ("listed_at", "stored_at", "found_at", "announced_at", "left_at")
        changes = dict.fromkeys(times, "at") | dict.fromkeys(("present", "watched"), "0")
        changes |= {"key": "new_key", "date": "CAST(at AS INTEGER)", "story": "random()"}
        _copy(db, "items", changes | {"unread": "is_unread"})
        _copy(db, "bodies", {"item": "with_key(item, old_key, new_key)"})
        _copy(db, "trigrams", {})
        _copy_words(db)


def fill_memory(subject: Subject) -> None:
    """Have each feed of a stopped home remember as many items that have left it as it can."""
    with _database(subject) as db:
        db.execute(
            """WITH turns (turn) AS (SELECT 1 UNION ALL SELECT turn + 1 FROM turns LIMIT ?)
            INSERT OR REPLACE INTO gone (feed, turn, key, guid, link, title, text, date)
            SELECT id, turn, lower(hex(randomblob(8))), random(), random(), random(), random(),
                unixepoch() - abs(random() % 30000000)
            FROM feeds CROSS JOIN turns""",
            (REMEMBERED,),
        )


def count_items(subject: Subject) -> int:
    """Return how many items the library holds."""
    with closing(connect(f"file:{subject.storage}/feedwatch.db?mode=ro", uri=True)) as db:
        return int(db.execute("SELECT count(*) FROM items").fetchone()[0])


def _copy(db: Connection, table: str, changes: Mapping[str, str]) -> None:
    if columns := [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]:
        values = ", ".join({**changes, "id": "new_id"}.get(name, name) for name in columns)
        db.execute(
            f"INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table} ON id = source"
        )


def _copy_words(db: Connection) -> None:
    """FTS5 makes a segment of each write. Filled at once, it would go on merging large ones."""
    rows = "SELECT new_id, words FROM copies CROSS JOIN words ON id = source"
    (last,) = db.execute("SELECT coalesce(max(new_id), 0) FROM copies").fetchone()
    db.execute(f"INSERT INTO words {rows} WHERE new_id <= ?", (last - ONE_BY_ONE,))
    for row in db.execute(f"{rows} WHERE new_id > ?", (last - ONE_BY_ONE,)).fetchall():
        db.execute("INSERT INTO words VALUES (?, ?)", row)
        db.commit()


def _with_key(body: str | bytes, old_key: str, new_key: str) -> str | bytes:
    if isinstance(body, str):
        return body.replace(old_key, new_key)
    return zlib.compress(zlib.decompress(body).replace(old_key.encode(), new_key.encode()))


@contextmanager
def _database(subject: Subject) -> Iterator[Connection]:
    """Without a log, which halves the writing. Feedwatch turns that on again."""
    with closing(connect(subject.storage / "feedwatch.db")) as db, db:
        for pragma in ("journal_mode = OFF", "synchronous = OFF", "cache_size = -500000"):
            db.execute(f"PRAGMA {pragma}")
        yield db
