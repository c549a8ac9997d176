"""A large library: its size, and how long lists and searches take."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from ..harness import Client
from ..report import mib, ms
from .ageing import aged_home, count_items
from .bench import Bench
from .feeds import spread
from .figures import Figure
from .generate import WORDS
from .restarts import SETTLE

FEEDS = 100
MONTH_OF_ITEMS, MANY_ITEMS = 30_000, 100_000
LIMIT = 50
TRIES = 15
# What is asked, and whether it finds anything.
QUERIES: dict[str, tuple[dict[str, Any], bool]] = {
    "A search for a common word": ({"search": "the"}, True),
    "A search for a rare word": ({"search": WORDS[len(WORDS) // 10]}, True),
    "A search that finds nothing": ({"search": "xylophone"}, False),
}


def database_size(bench: Bench) -> list[Figure]:
    """The size of the database with a month of items."""
    feeds = spread(bench.feeds, bench.size(FEEDS))
    with aged_home(bench, feeds, bench.size(MONTH_OF_ITEMS)) as (_, home):
        home.subject.stop()
        items, size = count_items(home.subject), home.subject.database_size()
    return [Figure(f"The database with {items:,} items", size, mib)]


def searches(bench: Bench) -> list[Figure]:
    """The time of `get_items`."""
    items = bench.size(MANY_ITEMS)
    queries = {f"The newest {LIMIT} of {items:,} items": ({}, True), **QUERIES}
    with aged_home(bench, bench.size(FEEDS), items) as (_, home):
        time.sleep(SETTLE)
        with home.subject.profiled("lists"):
            return [
                Figure(what, median_time(partial(get_items, home.subject.client, *query)), ms)
                for what, query in queries.items()
            ]


def get_items(client: Client, query: dict[str, Any], finds: bool) -> None:
    """Ask for a page of items, and raise unless it finds what it should."""
    found = client.ask("feedwatch.get_items", limit=LIMIT, **query)["items"]
    if bool(found) != finds:
        raise RuntimeError(f"{query} gave {len(found)} items")


def median_time(work: Callable[[], object], tries: int = TRIES) -> float:
    """Return the median seconds by the clock."""
    times = []
    for _ in range(tries):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)
