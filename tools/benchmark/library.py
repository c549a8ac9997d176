"""A large library: its size by `keep_days`, how long a list takes, and what pruning does."""

import shutil
import statistics
import time
from typing import Any

from ..harness import FeedServer
from ..report import mib, ms, stall, table, under
from .ageing import ITEMS_A_DAY, age
from .bench import Bench
from .feeds import HOSTS, RollingFeed
from .generate import ITEMS, WORDS, news
from .restarts import SETTLE
from .subject import Subject

FEEDS = 100
KEEP_DAYS = (7, 30, 100)
LOWERED = 90
LIMIT = 50
TRIES = 15
# What is asked, its target in seconds, and whether it finds anything.
QUERIES: tuple[tuple[str, dict[str, Any], float, bool], ...] = (
    (f"The newest {LIMIT}", {}, 0.02, True),
    ("A search for a common word", {"search": "the"}, 0.3, True),
    ("A search for a rare word", {"search": WORDS[len(WORDS) // 2]}, 0.3, True),
    ("A search that finds nothing", {"search": "xylophone"}, 0.3, False),
)


def library(bench: Bench) -> None:
    """Print the figures of aged feeds."""
    count = bench.size(FEEDS)
    with FeedServer(HOSTS) as server, bench.ours() as subject:
        subject.client.set_up_feedwatch()
        subject.add_feeds(server, "/", [RollingFeed(news(number)) for number in range(count)])
        subject.stop()
        database, sizes = subject.storage / "feedwatch.db", []
        fresh = shutil.copy(database, bench.folder / "fresh.db")
        sizes.append(("Just added", f"{count * ITEMS:,}", mib(subject.database_size())))
        for days in KEEP_DAYS:
            shutil.copy(fresh, database)
            age(subject, days)
            items = f"{count * days * ITEMS_A_DAY:,}"
            sizes.append((f"Aged, `keep_days` {days}", items, mib(subject.database_size())))
        # All this is over before the first pruning after a start, which keeps only 30 days.
        subject.start()
        time.sleep(SETTLE)
        with subject.profiled("lists"):
            lists = [_ask(subject, *query) for query in QUERIES]
        subject.stall()
        started = time.monotonic()
        subject.client.command("probe/prune", keep_days=LOWERED)
        took, longest = time.monotonic() - started, subject.stall(go_on=False)
        subject.read_merged()
        lowered = f"Then lowered to {LOWERED}, in {took:.0f} s; longest stall {stall(longest)}"
        sizes.append((lowered, f"{count * LOWERED * ITEMS_A_DAY:,}", mib(subject.database_size())))
    table(f"The database of {count} feeds", ("", "Items", "Size"), sizes)
    head = ("`get_items`", "By the clock", "Target", "CPU of the database", "CPU of the event loop")
    table(f"Lists of {items} items", head, lists)


def _ask(
    subject: Subject, what: str, choice: dict[str, Any], target: float, finds: bool
) -> tuple[str, ...]:
    times, before = [], subject.read()
    for _ in range(TRIES):
        started = time.perf_counter()
        found = subject.client.ask("feedwatch.get_items", limit=LIMIT, **choice)["items"]
        times.append(time.perf_counter() - started)
        if bool(found) != finds:
            raise RuntimeError(f"{what} gave {len(found)} items")
    spent, took = subject.read() - before, statistics.median(times)
    cpu = (ms(seconds / TRIES) for seconds in (spent.database_cpu, spent.loop_cpu))
    return what, ms(took), under(took, target, ms), *cpu
