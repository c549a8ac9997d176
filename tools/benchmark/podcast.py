"""One very large feed: how long it holds up the event loop, and what memory it leaves behind."""

import statistics
import time
from collections.abc import Callable

from ..harness import FeedServer, wait_until
from ..report import mib, ms, progress, stall, table, under
from .bench import Bench
from .feeds import RollingFeed
from .generate import news, podcast
from .subject import Subject

# Enough for memory to level off, and for a full garbage collection if polls bring one on.
POLLS = 20
# For the write, and because refreshes within 10 s share a request.
AFTERMATH = 10


def large_podcast(bench: Bench) -> None:
    """Print the figures of adding the feed and of later polls."""
    feed, count = RollingFeed(podcast()), bench.size(POLLS)
    with FeedServer() as server, bench.ours() as subject:
        client = subject.client
        client.set_up_feedwatch()
        # A small feed first, so that the parsers' code is not counted as the podcast's memory.
        client.add_feed(server.serve("/small", RollingFeed(news(0)).document))
        time.sleep(AFTERMATH)
        resident, url = subject.read().resident, server.serve("/podcast", feed.document)

        def row(what: str, name: str, act: Callable[[], object], times: int) -> tuple[str, ...]:
            with subject.profiled(name):
                cpu, stalls = zip(*(_watch(subject, act) for _ in range(times)), strict=True)
            progress(f"stalls: {[ms(one) for one in stalls]}")
            kept = subject.read().resident - resident
            memory = mib(kept), under(kept, len(feed.body), mib)
            return what, ms(statistics.median(cpu)), stall(max(stalls)), *memory

        def poll() -> None:
            feed.publish()
            client.call("feedwatch.refresh")

        rows = [
            row("Adding it", "add", lambda: client.add_feed(url), 1),
            row(f"Each of {count} polls with one new episode", "polls", poll, count),
        ]
    head = ("", "CPU off the event loop", "Longest stall", "Memory not given back", "Target")
    table(f"A podcast feed of {len(feed.body) / 1e6:.0f} MB", head, rows)


def _watch(subject: Subject, act: Callable[[], object]) -> tuple[float, float]:
    """Return the CPU and the longest stall of an act that announces one episode.

    The event loop's own CPU is left out, because most of that is the watching.
    """
    before = subject.read()
    subject.stall()
    act()
    wait_until(lambda: (subject.read() - before).announced, "the episode", 300)
    time.sleep(AFTERMATH)
    longest, spent = subject.stall(go_on=False), subject.read() - before
    if spent.announced != 1:
        raise RuntimeError(f"{spent.announced} items were announced, not one")
    return spent.cpu - spent.loop_cpu, longest
