"""What a filter of many words costs, and how long it holds up the event loop."""

import itertools
import random
import statistics
import time

from ..harness import Document, FeedServer
from ..report import ms, stall, table
from .bench import Bench
from .feeds import HOSTS
from .generate import WORDS, news
from .subject import Subject

COUNTS = (1, 500)
BURST = 100
AFTERMATH = 2


def filters(bench: Bench) -> None:
    """Print the figures of a burst with one word and with many."""
    cpu: dict[int, list[float]] = {count: [] for count in COUNTS}
    with FeedServer(HOSTS) as server, bench.ours() as subject:
        subject.client.set_up_feedwatch()
        numbers = itertools.count()
        # Watching for stalls takes CPU, so those bursts are others. They come first, and cold.
        stalls = {n: _Burst(subject, server, next(numbers), n).stalls() for n in reversed(COUNTS)}
        for _, count in itertools.product(range(bench.rounds), COUNTS):
            cpu[count].append(_Burst(subject, server, next(numbers), count).cpu())
    rows = [(str(n), ms(statistics.median(cpu[n])), *map(stall, stalls[n])) for n in COUNTS]
    head = ("Words", "CPU of the burst", "Longest stall in it", "Longest stall in `update_feed`")
    table(f"A burst of {BURST} items, with a filter on the feed and on a trigger", head, rows)


def _terms(seed: int, count: int) -> list[str]:
    """Words, phrases and wildcards that no item holds, so that each item meets them all."""
    words = random.Random(seed).sample(WORDS, count)
    forms = itertools.cycle(("{}x", "{}x", "{}x", "the {}x", "{}x*"))
    return [form.format(word) for form, word in zip(forms, words, strict=False)]


class _Burst:
    """A feed that is about to publish, and an automation, with the same words to exclude."""

    def __init__(self, subject: Subject, server: FeedServer, number: int, words: int) -> None:
        self._subject, self._terms, path = subject, _terms(number, words), f"/{number}"
        trigger = {"trigger": "feedwatch.new_item", "options": {"exclude": self._terms}}
        subject.set_automations([{"id": "a", "triggers": [trigger], "actions": [{"event": "ran"}]}])
        url = server.serve(path, Document(news(number * 4, 1)), number)
        self._device = subject.client.add_feed(
            url, existing_items="none", max_items=BURST, exclude=self._terms
        )
        server.serve(path, Document(news(number * 4, 1 + BURST)), number)
        time.sleep(AFTERMATH)

    def cpu(self) -> float:
        """Return the CPU of the poll and of the runs."""
        with self._subject.profiled(f"{len(self._terms)}-words"):
            before = self._subject.read()
            self._run()
            spent = self._subject.read() - before
        self._subject.client.call("feedwatch.remove_feed", device_id=self._device)
        # The recorder does the same whatever the filter, at moments of its own.
        return spent.cpu - spent.recorder_cpu

    def stalls(self) -> tuple[float, float]:
        """Return the longest stall in the burst, and in a change of all the words."""
        subject, call = self._subject, self._subject.client.call
        subject.stall()
        self._run()
        in_burst = subject.stall()
        call(
            "feedwatch.update_feed", device_id=self._device, exclude=[f"x{t}" for t in self._terms]
        )
        time.sleep(AFTERMATH)
        in_update = subject.stall(go_on=False)
        call("feedwatch.remove_feed", device_id=self._device)
        return in_burst, in_update

    def _run(self) -> None:
        client = self._subject.client
        runs = client.subscribe("subscribe_events", event_type="ran")
        client.call("feedwatch.refresh", device_id=self._device)
        for _ in range(BURST):
            client.event(runs)
        time.sleep(AFTERMATH)
        client.command("unsubscribe_events", subscription=runs)
