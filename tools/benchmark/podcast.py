"""One very large feed: how long it holds up the event loop, and what memory it leaves behind."""

import time
from collections.abc import Callable
from pathlib import Path

from ..harness import FeedServer
from ..report import mib, ms, progress, table, verdict
from .feeds import RollingFeed
from .generate import news, podcast
from .subject import Subject

ADDING = 60
POLLING = 20
STALL_LIMIT = 0.1


def large_podcast(folder: Path) -> None:
    """Print the figures of adding the feed and of three later polls."""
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

        def watch(what: str, act: Callable[[], object], seconds: int) -> tuple[str, ...]:
            before = subject.read()
            stalls = client.subscribe("probe/stall", seconds=seconds)
            started = time.monotonic()
            act()
            if time.monotonic() - started > seconds:
                raise RuntimeError(f"{what} went on after the watch had ended")
            stall = client.event(stalls, seconds + 60)
            after = subject.read()
            if (after - before).announced != 1:
                raise RuntimeError(f"{what} announced {(after - before).announced} items")
            kept = after.resident - resident
            return (
                what,
                ms(stall),
                verdict("under 100 ms", stall < STALL_LIMIT),
                mib(kept),
                verdict("less than the document", kept < len(feed.body)),
            )

        rows = [watch("Adding it", lambda: client.add_feed(url), ADDING)]
        for what in ("A poll with one new episode", "A second", "A third"):
            feed.publish()
            rows.append(watch(what, lambda: client.call("feedwatch.refresh"), POLLING))
    head = ("", "Longest stall of the event loop", "Target", "Memory not given back", "Target")
    table(f"A podcast feed of {len(feed.body) / 1e6:.0f} MB", head, rows)
