"""One very large feed: how long it holds up the event loop, and what memory it leaves behind."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from ..harness import FeedServer, wait_until
from ..report import STALL_LIMIT, mib, ms, progress, table, verdict
from .feeds import RollingFeed
from .generate import news, podcast
from .subject import Subject

# Enough for memory to level off, and for a full garbage collection if polls bring one on.
POLLS = 20
# For the write, and because refreshes within 10 s share a request.
AFTERMATH = 12


def large_podcast(folder: Path, count: int) -> None:
    """Print the figures of adding the feed and of later polls."""
    progress("podcast")
    feed = RollingFeed(podcast())
    with FeedServer() as server, Subject(folder / "podcast") as subject:
        client = subject.client
        client.set_up_feedwatch()
        # A small feed first, so that the parsers' code is not counted as the podcast's memory.
        client.add_feed(server.serve("/small", RollingFeed(news(0)).document))
        time.sleep(10)
        resident = subject.read().resident
        url = server.serve("/podcast", feed.document)

        def row(what: str, stalls: Sequence[float]) -> tuple[str, ...]:
            kept = subject.read().resident - resident
            return (
                what,
                ms(max(stalls)),
                verdict("under 100 ms", max(stalls) < STALL_LIMIT),
                mib(kept),
                verdict("less than the document", kept < len(feed.body)),
            )

        def poll() -> None:
            feed.publish()
            client.call("feedwatch.refresh")

        adding = row("Adding it", [_watch(subject, lambda: client.add_feed(url))])
        polls = [_watch(subject, poll) for _ in range(count)]
        progress(f"stalls: {[ms(stall) for stall in polls]}")
        rows = [adding, row(f"{count} polls, each with one new episode", polls)]
    head = ("", "Longest stall of the event loop", "Target", "Memory not given back", "Target")
    table(f"A podcast feed of {len(feed.body) / 1e6:.0f} MB", head, rows)


def _watch(subject: Subject, act: Callable[[], object]) -> float:
    """Return the longest stall during an act that announces one episode."""
    before = subject.read()
    subject.stall()
    act()
    wait_until(lambda: (subject.read() - before).announced, "the episode", 300)
    time.sleep(AFTERMATH)
    stall, spent = subject.stall(), subject.read() - before
    if spent.announced != 1:
        raise RuntimeError(f"{spent.announced} items were announced, not one")
    return stall
