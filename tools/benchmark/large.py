"""Feeds of very many items, or too many bytes: what they cost, and what they do to others."""

import gzip
import itertools
import time
from datetime import datetime

from ..harness import CommandError, Document, FeedServer, wait_until
from ..report import at_most, mib, ms, progress, stall, table, under
from .bench import Bench
from .feeds import Behaviour, RollingFeed
from .generate import crumbs, news
from .subject import Subject

CRUMBS = 20_000
# With so many, one can be refreshed every second.
ALERT_FEEDS = 12
WAIT_LIMIT = 2.0
# When to stop, as shares of the time that the large feed takes.
STOPS = (0.2, 0.8)
AFTERMATH = 3
AFTER_EMPTY = (1000, 10_000)
# Refreshes within 10 s share a request.
BETWEEN_REFRESHES = 11
REFUSALS = 12
TOO_LARGE = 33 * 2**20


def large(bench: Bench) -> None:
    """Print the figures of three cases."""
    with FeedServer(ALERT_FEEDS + 1) as server, bench.ours() as subject:
        subject.client.set_up_feedwatch()
        _refusals(subject, server)
        _after_empty(subject, server, [bench.size(count) for count in AFTER_EMPTY])
        _LargeFeed(subject, server, bench.size(CRUMBS)).report()


def _refusals(subject: Subject, server: FeedServer) -> None:
    # Compressed, because a length that is declared is refused before anything is read.
    body = gzip.compress(crumbs(1).ljust(TOO_LARGE))
    document = Document(body, headers={"Content-Encoding": "gzip"})
    subject.client.add_feed(server.serve("/small", Document(crumbs(1))))
    time.sleep(AFTERMATH)
    before = subject.read()
    for number in range(REFUSALS):
        try:
            subject.client.add_feed(server.serve(f"/too-large/{number}", document, number))
        except CommandError as error:
            if "too_large" not in str(error):
                raise
        else:
            raise RuntimeError("A feed that is too large was added")
    time.sleep(AFTERMATH)
    kept = (subject.read() - before).resident
    row = ("Memory kept, in all", mib(kept), under(kept, TOO_LARGE, mib))
    table(f"`add_feed` refused as too large, {REFUSALS} times", ("", "Result", "Target"), [row])


def _after_empty(subject: Subject, server: FeedServer, counts: list[int]) -> None:
    """A feed of so many items gives an empty answer, and then as many others."""
    client, cpu = subject.client, []
    batches = client.subscribe("subscribe_events", event_type="feedwatch_new_batch")
    for count in counts:
        progress(f"an empty answer, then {count} items")
        path = f"/after-empty/{count}"
        device = client.add_feed(server.serve(path, Document(crumbs(count))), existing_items="none")
        server.serve(path, Document(crumbs(0)))
        client.call("feedwatch.refresh", device_id=device)
        _second_request(server, path)
        time.sleep(BETWEEN_REFRESHES)
        server.serve(path, Document(crumbs(count, first=count)))
        with subject.profiled(f"after-empty-{count}"):
            before = subject.read()
            client.call("feedwatch.refresh", device_id=device)
            client.event(batches, 600)
            time.sleep(AFTERMATH)
            cpu.append((subject.read() - before).cpu)
        client.call("feedwatch.remove_feed", device_id=device)
    client.command("unsubscribe_events", subscription=batches)
    ratio, linear = cpu[1] / cpu[0], counts[1] / counts[0]
    head = ("", *(f"{count:,} items" for count in counts), "Ratio", "Target")
    row = ("CPU of the poll", *map(ms, cpu), f"{ratio:.1f}", at_most(ratio, linear * 1.25))
    table("An empty answer, then only new items", head, [row])


def _second_request(server: FeedServer, path: str) -> float:
    return wait_until(lambda: [one.at for one in server.requests if one.path == path][1:], path)[0]


class _LargeFeed:
    def __init__(self, subject: Subject, server: FeedServer, count: int) -> None:
        self._subject, self._server, self._count = subject, server, count
        self._paths = (f"/crumbs/{number}" for number in itertools.count())
        self._body = crumbs(count)

    def report(self) -> None:
        progress("a large feed")
        with self._subject.profiled("crumbs"):
            took, waits, longest = self._alerts()
        idle = self._stop()
        stops = [self._stop(took * share) for share in STOPS]
        progress(f"the longest waits of alerts: {[ms(wait) for wait in sorted(waits)[-5:]]}")
        more = max(stops) - idle
        rows = [
            ("From its request to its events", f"{took:.1f} s", ""),
            ("Longest stall of the event loop", stall(longest), ""),
            (
                f"Longest wait of {len(waits)} alerts in other feeds, from request to event",
                ms(max(waits)),
                under(max(waits), WAIT_LIMIT, ms),
            ),
            ("A stop at rest", ms(idle), ""),
            (f"Longest of {len(stops)} stops, beyond that", ms(more), under(more, WAIT_LIMIT, ms)),
        ]
        title = f"While a feed of {self._count:,} items and {mib(len(self._body))} is read"
        table(title, ("", "Result", "Target"), rows)

    def _begin(self) -> tuple[str, str, float]:
        """Have a feed polled that has just grown large. Return its path, its device, and when."""
        client, server, path = self._subject.client, self._server, next(self._paths)
        url = server.serve(path, Document(crumbs(1)), ALERT_FEEDS)
        device = client.add_feed(url, existing_items="none")
        server.serve(path, Document(self._body), ALERT_FEEDS)
        client.call("feedwatch.refresh", device_id=device)
        return path, device, _second_request(server, path)

    def _alerts(self) -> tuple[float, list[float], float]:
        """Return how long the large feed took, how long each alert waited, and the worst stall."""
        client, server = self._subject.client, self._server
        feeds = [RollingFeed(news(number, 3)) for number in range(ALERT_FEEDS)]
        devices = self._subject.add_feeds(server, "/alert/", feeds, existing_items="none")
        for feed in feeds:
            feed.behaviour = Behaviour.NEW_ITEM
        batches = client.subscribe("subscribe_events", event_type="feedwatch_new_batch")
        time.sleep(5)  # For the spacing of requests to a host.
        self._subject.stall()
        _, large, began = self._begin()
        took, waits = None, []
        for number in itertools.cycle(range(ALERT_FEEDS)):
            client.call("feedwatch.refresh", device_id=devices[number])
            while (event := client.event(batches))["data"]["device_id"] == large:
                took = _fired_at(event) - began
            asked = max(one.at for one in server.requests if one.path == f"/alert/{number}")
            waits.append(_fired_at(event) - asked)
            if took is not None:
                break
        longest = self._subject.stall(go_on=False)
        client.call("feedwatch.remove_feed", device_id=[*devices, large])
        return took or 0, waits, longest

    def _stop(self, after: float | None = None) -> float:
        """Return how long a stop takes at rest, or so long `after` the large feed's request."""
        if after is not None:
            path, device, began = self._begin()
            self._server.serve(path, Document(crumbs(1)), ALERT_FEEDS)
            time.sleep(max(0, began + after - time.time()))
        else:
            time.sleep(AFTERMATH)
        started = time.monotonic()
        self._subject.stop()
        took = time.monotonic() - started
        self._subject.start()
        if after is not None:
            self._subject.client.call("feedwatch.remove_feed", device_id=device)
        return took


def _fired_at(event: dict[str, str]) -> float:
    return datetime.fromisoformat(event["time_fired"]).timestamp()
