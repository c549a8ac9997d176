"""From a server's answer to an automation's run, while something else keeps Feedwatch busy."""

import statistics
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from functools import partial
from secrets import token_hex
from urllib.parse import urlsplit

from ..harness import FeedServer
from ..report import ms
from .ageing import aged_home
from .bench import Bench
from .figures import Figure
from .library import MANY_ITEMS, QUERIES, get_items, median_time
from .polls import POLLED, Reader
from .restarts import SETTLE

FEEDS = 500
# Short documents, or adding the feeds would take most of the run.
IN_DOCUMENT = 10
KEYS = 10_000
AUTOMATION = {
    "id": "latency",
    "triggers": [{"trigger": "feedwatch.new_item"}],
    "actions": [{"event": "ran", "event_data": {"url": "{{ trigger.item.feed_url }}"}}],
}


def latency(bench: Bench) -> list[Figure]:
    """The delays while searches run one after the other, and the time of a large mark."""
    feeds, items = bench.size(FEEDS), bench.size(MANY_ITEMS)
    with (
        aged_home(bench, feeds, items, unread=items // 2, in_document=IN_DOCUMENT) as (
            server,
            home,
        ),
        closing(home.subject.another_client()) as searcher,
    ):

        def search() -> None:
            for query in QUERIES.values():
                get_items(searcher, *query)

        with home.subject.profiled("searching"):
            delays = delays_while(search, server, home, bench.size(POLLED))
        unread = searcher.ask("feedwatch.get_items", limit=1000, unread_only=True)["items"]
        keys = [item["key"] for item in unread]
        keys += [token_hex(8) for _ in range(bench.size(KEYS) - len(keys))]
        marking = median_time(partial(searcher.call, "feedwatch.mark_read", keys=keys), 1)
    what = f"From a server's answer to the run, with {feeds} feeds and a search running"
    return [
        Figure(f"{what}: median", statistics.median(delays), ms),
        Figure(f"The worst of those {len(delays)}", max(delays), ms),
        Figure(f"`mark_read` with {len(keys):,} keys there", marking, ms),
    ]


def delays_while(
    work: Callable[[], object], server: FeedServer, home: Reader, count: int
) -> list[float]:
    """Repeat `work` on another thread while `count` feeds bring one new item each."""
    client, done = home.subject.client, threading.Event()

    def repeat() -> None:
        while not done.is_set():
            work()

    home.subject.set_automations([AUTOMATION])
    runs = client.subscribe("subscribe_events", event_type="ran")
    for feed in home.feeds[:count]:
        feed.publish()
    time.sleep(SETTLE)
    first = len(server.requests)
    with ThreadPoolExecutor() as pool:
        working = pool.submit(repeat)
        try:
            client.call("feedwatch.refresh", device_id=home.devices[:count])
            events = [client.event(runs) for _ in range(count)]
        finally:
            done.set()
    working.result()
    answered_at = {request.path: request.at for request in server.requests[first:]}
    return [
        datetime.fromisoformat(event["time_fired"]).timestamp()
        - answered_at[urlsplit(event["data"]["url"]).path]
        for event in events
    ]
