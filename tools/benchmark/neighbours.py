"""What long filters and a feed of very many items do to the rest of Home Assistant."""

import itertools
import random
import time
from datetime import datetime
from pathlib import Path

from ..harness import Document, FeedServer, wait_until
from ..report import ms, progress, stall, table, under
from .feeds import Behaviour, RollingFeed
from .generate import WORDS, crumbs, news
from .subject import Subject

FILTER_WORDS = 500
BURST = 100
CRUMBS = 20_000
# With so many, one can be refreshed every second.
ALERT_FEEDS = 12
WAIT_LIMIT = 2.0
# When to stop, as shares of the time that the large feed takes.
STOPS = (0.1, 0.5, 0.9)
AFTERMATH = 3


def neighbours(folder: Path, rounds: int) -> None:
    """Print the figures of both."""
    with FeedServer(ALERT_FEEDS + 1) as server, Subject(folder / "neighbours") as subject:
        subject.client.set_up_feedwatch()
        _filters(subject, server, rounds)
        _LargeFeed(subject, server).report()


def _filters(subject: Subject, server: FeedServer, rounds: int) -> None:
    progress("filters")
    numbers = itertools.count()
    _burst(subject, server, next(numbers), ["warm-up"])
    samples: dict[int, list[tuple[float, ...]]] = {1: [], FILTER_WORDS: []}
    for _, count in itertools.product(range(rounds), samples):
        samples[count].append(_burst(subject, server, (n := next(numbers)), _terms(n, count)))
    rows = []
    for count, figures in samples.items():
        cpu, in_burst, in_update = zip(*figures, strict=True)
        middle = sorted(cpu)[rounds // 2]
        rows.append((str(count), ms(middle), stall(max(in_burst)), stall(max(in_update))))
    head = ("Words", "CPU of the burst", "Longest stall in it", "Longest stall in `update_feed`")
    table(f"A burst of {BURST} items, with a filter on the feed and on a trigger", head, rows)


def _terms(seed: int, count: int) -> list[str]:
    """Words, phrases and wildcards that no item holds, so that each item meets them all."""
    words = random.Random(seed).sample(WORDS, count)
    forms = itertools.cycle(("{}x", "{}x", "{}x", "the {}x", "{}x*"))
    return [form.format(word) for form, word in zip(forms, words, strict=False)]


def _burst(
    subject: Subject, server: FeedServer, number: int, terms: list[str]
) -> tuple[float, float, float]:
    """Return the CPU of a burst and its runs, its longest stall, and that of a new filter."""
    client, path = subject.client, f"/burst/{number}"
    trigger = {"trigger": "feedwatch.new_item", "options": {"exclude": terms}}
    subject.set_automations([{"id": "words", "triggers": [trigger], "actions": [{"event": "ran"}]}])
    runs = client.subscribe("subscribe_events", event_type="ran")
    url = server.serve(path, Document(news(number * 4, 1)), number)
    device = client.add_feed(url, existing_items="none", max_items=BURST, exclude=terms)
    server.serve(path, Document(news(number * 4, 1 + BURST)), number)
    time.sleep(AFTERMATH)

    subject.stall()
    before = subject.read()
    client.call("feedwatch.refresh", device_id=device)
    for _ in range(BURST):
        client.event(runs)
    time.sleep(AFTERMATH)
    spent, in_burst = subject.read() - before, subject.stall()
    client.call("feedwatch.update_feed", device_id=device, exclude=[f"x{term}" for term in terms])
    in_update = subject.stall()
    client.call("feedwatch.remove_feed", device_id=device)
    client.command("unsubscribe_events", subscription=runs)
    return spent.cpu, in_burst, in_update


class _LargeFeed:
    def __init__(self, subject: Subject, server: FeedServer) -> None:
        self._subject, self._server = subject, server
        self._paths = (f"/crumbs/{number}" for number in itertools.count())
        self._body = crumbs(CRUMBS)
        subject.set_automations([])

    def report(self) -> None:
        progress("a large feed")
        took, waits, longest = self._alerts()
        idle = self._stop()
        stops = [self._stop(took * share) for share in STOPS]
        progress(f"alerts: {[ms(wait) for wait in waits]}; stops: {[ms(one) for one in stops]}")
        more = max(stops) - idle
        rows = [
            ("From its request to its events", ms(took), ""),
            ("Longest stall of the event loop", stall(longest), ""),
            (
                f"Longest wait of {len(waits)} alerts in other feeds, from request to event",
                ms(max(waits)),
                under(max(waits), WAIT_LIMIT, ms),
            ),
            ("A stop at rest", ms(idle), ""),
            (f"Longest of {len(stops)} stops, beyond that", ms(more), under(more, WAIT_LIMIT, ms)),
        ]
        title = f"While a feed of {CRUMBS:,} items and {len(self._body) / 2**20:.1f} MiB is read"
        table(title, ("", "Result", "Target"), rows)

    def _begin(self) -> tuple[str, str, float]:
        """Have a feed polled that has just grown large. Return its path, its device, and when."""
        client, server, path = self._subject.client, self._server, next(self._paths)
        url = server.serve(path, Document(crumbs(1)), ALERT_FEEDS)
        device = client.add_feed(url, existing_items="none")
        server.serve(path, Document(self._body), ALERT_FEEDS)
        client.call("feedwatch.refresh", device_id=device)
        asked = wait_until(lambda: [r.at for r in server.requests if r.path == path][1:], path)
        return path, device, asked[0]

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
        longest = self._subject.stall()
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
