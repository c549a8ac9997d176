"""One very large feed: its CPU, and how long it holds up the event loop."""

import statistics
import time
from collections.abc import Callable

from ..harness import FeedServer, wait_until
from ..report import ms, secs
from .bench import Bench
from .feeds import RollingFeed
from .figures import Figure
from .generate import news, podcast
from .subject import Subject

BYTES = 26_000_000
# For the write, and because refreshes within 10 s share a request.
AFTERMATH = 10


def large_podcast(bench: Bench) -> list[Figure]:
    """The figures of adding the feed and of later polls."""
    feed = RollingFeed(podcast(bench.size(BYTES)))
    with FeedServer() as server, bench.ours() as subject:
        client, url = subject.client, server.serve("/podcast", feed.document)
        client.set_up_feedwatch()
        # A small feed first, so that loading the parsers is not counted.
        client.add_feed(server.serve("/small", RollingFeed(news(0)).document))
        time.sleep(AFTERMATH)

        def poll() -> None:
            feed.publish()
            client.call("feedwatch.refresh")

        with subject.profiled("add"):
            adding, first_stall = _watch(subject, lambda: client.add_feed(url))
        with subject.profiled("polls"):
            cpu, stalls = zip(*(_watch(subject, poll) for _ in range(bench.rounds)), strict=True)
    return [
        Figure(f"CPU of adding a podcast of {bench.size(BYTES) / 1e6:.0f} MB", adding, secs),
        Figure("CPU of its poll with one new episode", statistics.median(cpu), ms),
        Figure("The longest stall in either", max(first_stall, *stalls), ms),
    ]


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
