"""Feedwatch beside the built-in feedreader, the floor, and a process that does nothing."""

import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from ..harness import FeedServer
from ..report import count, kib, ms
from .bench import Bench, running
from .feeds import HOSTS, Behaviour, spread
from .figures import Figure
from .polls import POLLED, Reader, poll_costs, poll_every_minute
from .restarts import start_costs
from .subject import Reading, Subject

AFTER_RESTART = 120
# For what adding a feed puts off.
AFTERMATH = 10
RIVAL = "feedreader"


class _Pair:
    """feedreader and Feedwatch, each with its own copy of the same feeds."""

    def __init__(self, bench: Bench, way: Behaviour) -> None:
        self.theirs, self.ours = self.readers = [
            _reader(bench, subject, way)
            for subject in (bench.plain(f"feedreader-{way.label}"), bench.ours(way.label))
        ]
        self.subjects = [reader.subject for reader in self.readers]

    def read(self, baseline: Subject) -> list[Reading]:
        plain = baseline.read()
        return [subject.read() - plain for subject in self.subjects]

    def add(self, server: FeedServer, numbers: Iterable[int]) -> None:
        theirs, ours = self.subjects
        if not self.ours.devices:
            ours.client.set_up_feedwatch()
        for number in numbers:
            theirs.add_to_feedreader(self.theirs.serve(server, number))
            self.ours.devices.append(ours.client.add_feed(self.ours.serve(server, number)))
        # feedreader's hour cannot be changed. Its feeds do all fall due at once after a start.
        self.theirs.prompt = partial(
            theirs.client.call_soon,
            "homeassistant.update_entity",
            entity_id=theirs.entities("feedreader"),
        )


def polls(bench: Bench) -> list[Figure]:
    """The CPU of each kind of poll, all measured in the same minutes, and the memory."""
    pairs = {way: _Pair(bench, way) for way in Behaviour}
    baseline, floor = bench.plain("baseline"), _reader(bench, bench.plain("floor"))
    readers = [floor, *(reader for pair in pairs.values() for reader in pair.readers)]
    # Memory is read of this pair, because feedreader drops its entries when it is answered 304.
    busy, feeds = pairs[Behaviour.NEW_ITEM], len(floor.feeds)
    with FeedServer(HOSTS) as server, running(baseline, *(reader.subject for reader in readers)):
        urls = [floor.serve(server, number) for number in range(feeds)]
        floor.prompt = partial(floor.subject.client.command, "probe/floor", urls=urls)
        empty = busy.read(baseline)
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda pair: pair.add(server, range(feeds)), pairs.values()))
        time.sleep(AFTERMATH)
        poll_every_minute(server, readers)
        least, *costs = poll_costs(server, baseline, readers, bench.rounds)
        full = busy.read(baseline)

    theirs, ours = (dict(zip(pairs, costs[side::2], strict=True)) for side in (0, 1))
    their_memory, our_memory = ((b - a).resident / feeds for a, b in zip(empty, full, strict=True))
    return [
        *(
            Figure(f"CPU of a poll {way.value}", ours[way]["cpu"], ms, RIVAL, theirs[way]["cpu"])
            for way in pairs
        ),
        Figure("The same", ours[Behaviour.NOT_MODIFIED]["cpu"], ms, "the floor", least["cpu"]),
        Figure(
            f"Memory for each of {feeds} feeds, code included", our_memory, kib, RIVAL, their_memory
        ),
    ]


def restart(bench: Bench) -> list[Figure]:
    """The CPU and the requests of a restart and the time after it."""
    pair, baseline = _Pair(bench, Behaviour.NOT_MODIFIED), bench.plain("baseline")
    seconds = bench.size(AFTER_RESTART)
    with FeedServer(HOSTS) as server, running(baseline, *pair.subjects):
        pair.add(server, range(len(pair.ours.feeds)))
        starts = start_costs(baseline, pair.subjects, bench.rounds)
        with pair.ours.subject.profiled("after"):
            before = pair.read(baseline)
            time.sleep(seconds)
            later = [b - a for a, b in zip(before, pair.read(baseline), strict=True)]
    their_cpu, our_cpu = (start.cpu + rest.cpu for start, rest in zip(starts, later, strict=True))
    their_requests, our_requests = (
        sum(
            request.at >= subject.launched_at and request.path.startswith(subject.path)
            for request in server.requests
        )
        for subject in pair.subjects
    )
    return [
        Figure(f"CPU of a restart and the next {seconds} s", our_cpu, ms, RIVAL, their_cpu),
        Figure("Requests in that time", our_requests, count, RIVAL, their_requests),
    ]


def _reader(bench: Bench, subject: Subject, way: Behaviour = Behaviour.NOT_MODIFIED) -> Reader:
    return Reader(subject, spread(bench.feeds, bench.size(POLLED)), way)
