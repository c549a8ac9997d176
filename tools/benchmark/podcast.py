"""One very large feed: how long it holds up the event loop, and what memory it leaves behind."""

import time
from collections.abc import Callable
from pathlib import Path

from ..harness import FeedServer
from ..report import mib, ms, progress, table, verdict
from .feeds import RollingFeed
from .generate import news, podcast
from .subject import Subject

WATCH = 45
STALL_LIMIT = 0.1


def large_podcast(folder: Path) -> None:
    """Print the figures of adding the feed and of two later polls."""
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

        def watch(what: str, act: Callable[[], object], items: int) -> tuple[str, ...]:
            before = subject.read()
            stalls = client.subscribe("probe/stall", seconds=WATCH)
            act()
            stall = client.event(stalls, WATCH + 60)
            after = subject.read()
            if (after - before).announced != items:
                raise RuntimeError(f"{what} announced {(after - before).announced} items")
            kept = after.resident - resident
            return (
                what,
                ms(stall),
                verdict("under 100 ms", stall < STALL_LIMIT),
                mib(kept),
                verdict("less than the document", kept < len(feed.body)),
            )

        rows = [watch("Adding it", lambda: client.add_feed(url), 1)]
        for what in ("A poll with one new episode", "Another"):
            feed.publish()
            rows.append(watch(what, lambda: client.call("feedwatch.refresh"), 1))
    head = ("", "Longest stall of the event loop", "Target", "Memory not given back", "Target")
    table(f"A podcast feed of {len(feed.body) / 1e6:.0f} MB", head, rows)
