"""Importing many feeds at once."""

import time

from ..harness import FeedServer, wait_until
from ..report import ms, progress, stall, table
from .bench import Bench
from .feeds import HOSTS, RollingFeed
from .generate import news

FEEDS = 500


def import_opml(bench: Bench) -> None:
    """Print how long the action takes, and how long until every feed has been asked for."""
    count, document = bench.size(FEEDS), RollingFeed(news(0)).document
    with FeedServer(HOSTS) as server, bench.ours() as subject:
        client = subject.client
        client.set_up_feedwatch()
        outlines = "".join(
            f'<outline text="Feed {n}" xmlUrl="{server.serve(f"/{n}", document, n)}"/>'
            for n in range(count)
        )
        opml = f'<opml version="2.0"><body>{outlines}</body></opml>'
        with subject.profiled("action"):
            subject.stall()
            before, started = subject.read(), time.time()
            result = client.ask("feedwatch.import_opml", opml=opml)
            took, spent = time.time() - started, subject.read() - before
            in_action = subject.stall()
        if result["skipped"]:
            raise RuntimeError(f"The import skipped {result['skipped']}")
        progress(f"imported with {spent.cpu:.1f} s of CPU; longest stall {ms(in_action)}")
        wait_until(lambda: len({r.path for r in server.requests}) == count, "every poll", 3 * count)
        rows = [
            ("The action, by the clock", f"{took:.1f} s"),
            ("The action, CPU", f"{spent.cpu:.1f} s"),
            ("Until every feed has been polled", f"{time.time() - started:.0f} s"),
            ("Requests in that time", str(len(server.requests))),
            ("Longest stall of the event loop in the action", stall(in_action)),
            ("Longest stall from then until that time", stall(subject.stall())),
        ]
    table(f"Importing {count} feeds from OPML", ("", "Result"), rows)
