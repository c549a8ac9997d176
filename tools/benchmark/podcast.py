"""One very large feed: how long it holds up the event loop, and what memory it leaves behind."""

import time
from collections.abc import Callable
from pathlib import Path

from ..harness import FeedServer, wait_until
from ..report import mib, ms, progress, table, verdict
from .feeds import RollingFeed
from .generate import news, podcast
from .subject import Subject

# For the write, and because refreshes within 10 s share a request.
AFTERMATH = 12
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

        def watch(what: str, act: Callable[[], object]) -> tuple[str, ...]:
            before = subject.read()
            client.command("probe/stall")
            act()
            wait_until(lambda: (subject.read() - before).announced, "the episode", 300)
            time.sleep(AFTERMATH)
            stall, after = client.command("probe/stall"), subject.read()
            if (after - before).announced != 1:
                raise RuntimeError(f"{what} announced {(after - before).announced} items")
            kept = after.resident - resident
            return (
                what,
                f"{(after - before).cpu:.1f} s",
                ms(stall),
                verdict("under 100 ms", stall < STALL_LIMIT),
                mib(kept),
                verdict("less than the document", kept < len(feed.body)),
            )

        rows = [watch("Adding it", lambda: client.add_feed(url))]
        for what in ("A poll with one new episode", "A second", "A third"):
            feed.publish()
            rows.append(watch(what, lambda: client.call("feedwatch.refresh")))
    head = (
        "",
        "CPU",
        "Longest stall",
        "Target",
        "Memory not given back",
        "Target",
    )
    table(f"A podcast feed of {len(feed.body) / 1e6:.0f} MB", head, rows)
