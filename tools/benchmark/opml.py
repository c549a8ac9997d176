"""Importing many feeds at once."""

import time

from ..harness import FeedServer
from ..report import ms, secs
from .bench import Bench
from .feeds import HOSTS, RollingFeed
from .figures import Figure
from .generate import news

FEEDS = 500


def import_opml(bench: Bench) -> list[Figure]:
    """How long the action takes, and how long it holds up the event loop."""
    count, document = bench.size(FEEDS), RollingFeed(news(0)).document
    with FeedServer(HOSTS) as server, bench.ours() as subject:
        subject.client.set_up_feedwatch()
        outlines = "".join(
            f'<outline text="Feed {n}" xmlUrl="{server.serve(f"/{n}", document, n)}"/>'
            for n in range(count)
        )
        opml = f'<opml version="2.0"><body>{outlines}</body></opml>'
        bench.wait_for_turn()
        with subject.profiled("action"):
            subject.stall()
            started = time.monotonic()
            result = subject.client.ask("feedwatch.import_opml", opml=opml)
            took, stall = time.monotonic() - started, subject.stall(go_on=False)
        subject.kill()  # The next part waits, and a stop takes long.
    if result["skipped"]:
        raise RuntimeError(f"The import skipped {result['skipped']}")
    return [
        Figure(f"Importing {count} feeds, until the action returns", took, secs),
        Figure("The longest stall in the import", stall, ms),
    ]
