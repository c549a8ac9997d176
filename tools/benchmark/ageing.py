"""Gives a stopped home the database of a year's use, through the storage's own code."""

import random
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from sqlite3 import Connection, connect

from custom_components.feedwatch.coordinator import PRUNE_SECONDS
from custom_components.feedwatch.core.deliveries import Delivery
from custom_components.feedwatch.core.identity.fingerprint import Fingerprint
from custom_components.feedwatch.core.identity.seen import MAX_GONE, Seen, SeenChange, key_text
from custom_components.feedwatch.core.items.library import DEFAULT_KEEP_DAYS, ListedItem
from custom_components.feedwatch.source.document import read_document
from custom_components.feedwatch.storage import deliveries, feeds, items, seen
from custom_components.feedwatch.storage.sql import number_of

from ..report import progress
from .generate import ITEMS, crumbs, news
from .subject import Reading, Subject

DAY = 86400
ITEMS_A_DAY = 10
PRUNINGS_A_DAY = DAY // PRUNE_SECONDS
# The days of items that a library holds just before it is pruned.
YEAR_OF_USE = DEFAULT_KEEP_DAYS + 1 / PRUNINGS_A_DAY
# All feeds share so many texts, each under a key and a story of its own.
TEXTS = 500
SOME_KEY = "k" * 16


def age(subject: Subject, days: float, in_document: int = ITEMS, *, text: bool = True) -> None:
    """Fill each feed's memory, and give it the library that it would have with `days` kept.

    The items `in_document` count as the newest of those. All older ones have been read,
    and are bare titles without `text`.
    """
    progress(f"ageing {subject.name} to {days:.0f} days")
    chance, now = random.Random(0), time.time()
    body = news(0, TEXTS) if text else crumbs(TEXTS)
    document = read_document(body, "application/xml", "https://example.org/")
    texts = [
        items.pack(ListedItem(item=replace(entry.item, key=SOME_KEY), listed_at=now))
        for entry in document.entries
        if entry.item
    ]

    def item_at(at: float) -> items.Packed:
        one = chance.choice(texts)
        key = key_text(chance.getrandbits(64))
        item = replace(one.listed.item, key=key, published=int(at))
        return one._replace(
            listed=ListedItem(item=item, found_at=at, listed_at=at, announced_at=at),
            body=one.body.replace(SOME_KEY, key),
            story=chance.getrandbits(63),
        )

    def fill(db: Connection) -> None:
        numbers = [number_of(db, feed_id) for feed_id in feeds.load(db)]
        seen.change(db, numbers[0], SeenChange(left=[_seen(chance, now) for _ in range(MAX_GONE)]))
        _share_memory(db, numbers[0], numbers[1:])
        # In the order of time, so that a feed's rows lie as far apart as they would.
        step = DAY / ITEMS_A_DAY / len(numbers)
        for turn in reversed(range(in_document * len(numbers), round(days * DAY / step))):
            items.put(db, numbers[turn % len(numbers)], [item_at(now - turn * step)], now)

    _change(subject, fill)


def prune(subject: Subject, baseline: Subject) -> Reading:
    """Return the cost of one pruning."""
    with subject.profiled("pruning"):
        before = subject.read_merged() - baseline.read()
        subject.client.command("probe/prune", keep_days=DEFAULT_KEEP_DAYS)
        return subject.read_merged() - baseline.read() - before


def add_deliveries(subject: Subject, action: str, count: int) -> None:
    """Add deliveries for the next month."""
    first = time.time() + DAY
    waiting = [
        Delivery(
            id=f"{number:026}",
            name=f"Delivery {number}",
            action=action,
            data=f'{{"message": "{"Some text. " * 30}"}}',
            at=first + number * 240,
        )
        for number in range(count)
    ]
    _change(subject, lambda db: deliveries.change(db, waiting))


def _share_memory(db: Connection, source: int, others: list[int]) -> None:
    """Copying one feed's memory is ten times as quick as making another."""
    for table in ("gone", "sieves"):
        db.execute(f"DELETE FROM {table} WHERE feed != ?", (source,))
        columns = (name for _, name, *_ in db.execute(f"PRAGMA table_info({table})"))
        values = ", ".join("?1" if name == "feed" else name for name in columns)
        db.executemany(
            f"INSERT INTO {table} SELECT {values} FROM {table} WHERE feed = ?2",
            ((number, source) for number in others),
        )


def _seen(chance: random.Random, now: float) -> Seen:
    key, guid, link, title, text = (chance.getrandbits(64) for _ in range(5))
    return Seen(key, Fingerprint(guid, link, title, text, int(now - 365 * DAY * chance.random())))


def _change(subject: Subject, job: Callable[[Connection], None]) -> None:
    """Without a log, which halves the writing. Feedwatch turns that on again."""
    with closing(connect(subject.storage / "feedwatch.db")) as db, db:
        for pragma in ("journal_mode = OFF", "synchronous = OFF", "cache_size = -500000"):
            db.execute(f"PRAGMA {pragma}")
        job(db)
