"""Feedwatch beside the built-in feedreader, the floor, and a process that does nothing."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from functools import partial

from ..harness import FeedServer
from ..report import at_most, kib, ms, progress, table, verdict
from .bench import Bench, running
from .feeds import HOSTS, Behaviour
from .polls import Figures, Reader, poll_costs, poll_every_minute
from .restarts import start_costs
from .subject import THREADS, Reading, Subject

AFTER_RESTART = 300
# For what adding a feed puts off.
AFTERMATH = 10
SHARE_TARGETS = {Behaviour.NEW_ITEM: 0.15}
FLOOR_TARGETS = {Behaviour.NOT_MODIFIED: 1.3, Behaviour.SAME_BODY: 1.5}
HEAD = ("", "feedreader", "Feedwatch", "Share", "Target")

type Row = tuple[str, ...]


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


def polls(bench: Bench) -> None:
    """Print the CPU of each kind of poll, all measured in the same minutes, and the memory."""
    count, pairs = len(bench.feeds), {way: _Pair(bench, way) for way in Behaviour}
    baseline, floor = bench.plain("baseline"), _reader(bench, bench.plain("floor"))
    readers = [floor, *(reader for pair in pairs.values() for reader in pair.readers)]
    # Memory is read of this pair, because feedreader drops its entries when it is answered 304.
    busy = pairs[Behaviour.NEW_ITEM]
    with FeedServer(HOSTS) as server, running(baseline, *(one.subject for one in readers)):
        _prepare_floor(server, floor)
        empty = busy.read(baseline)
        for pair in pairs.values():
            pair.add(server, range(1))
        time.sleep(AFTERMATH)
        one = busy.read(baseline)
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda pair: pair.add(server, range(1, count)), pairs.values()))
        poll_every_minute(server, readers)
        least, *costs = poll_costs(server, baseline, readers, bench.rounds)
        full = busy.read(baseline)

    theirs, ours = (dict(zip(pairs, costs[side::2], strict=True)) for side in (0, 1))
    with_code = [(b - a).resident / count for a, b in zip(empty, full, strict=True)]
    further = [(b - a).resident / (count - 1) for a, b in zip(one, full, strict=True)]
    rows = [
        _row(
            f"CPU of a poll {way.value}",
            [theirs[way]["cpu"], ours[way]["cpu"]],
            ms,
            SHARE_TARGETS.get(way),
        )
        for way in pairs
    ]
    rows.append(_row("Memory per feed, code included", with_code, kib))
    rows.append(_row("Memory per feed after the first", further, kib, 0.12))
    table(f"Polls of {_describe(bench)}", HEAD, rows)
    _over_the_floor(ours, least)


def floor_alone(bench: Bench) -> None:
    """Print the polls over the floor without feedreader, which takes most of the CPU."""
    baseline, floor = bench.plain("baseline"), _reader(bench, bench.plain("floor"))
    ours = [_reader(bench, bench.ours(way.label), way) for way in Behaviour]
    readers = [floor, *ours]
    with FeedServer(HOSTS) as server, running(baseline, *(one.subject for one in readers)):
        _prepare_floor(server, floor)
        for reader in ours:
            reader.subject.client.set_up_feedwatch()
            reader.devices = reader.subject.add_feeds(server, reader.subject.path, reader.feeds)
        poll_every_minute(server, readers)
        least, *costs = poll_costs(server, baseline, readers, bench.rounds)
    _over_the_floor(dict(zip(Behaviour, costs, strict=True)), least)


def restart(bench: Bench) -> None:
    """Print the CPU and the requests of a restart and the time after it."""
    pair, baseline = _Pair(bench, Behaviour.NOT_MODIFIED), bench.plain("baseline")
    seconds = bench.size(AFTER_RESTART)
    with FeedServer(HOSTS) as server, running(baseline, *pair.subjects):
        pair.add(server, range(len(bench.feeds)))
        starts = start_costs(baseline, pair.subjects, bench.rounds)
        with pair.ours.subject.profiled("after"):
            before = pair.read(baseline)
            time.sleep(seconds)
            later = [b - a for a, b in zip(before, pair.read(baseline), strict=True)]
    progress(f"the next {seconds} s: {[ms(each.cpu) for each in later]}")
    requests = [
        sum(
            one.at >= each.launched_at and one.path.startswith(each.path) for one in server.requests
        )
        for each in pair.subjects
    ]
    both = [a.cpu + b.cpu for a, b in zip(starts, later, strict=True)]
    rows = [
        _row(f"CPU of a restart and the next {seconds} s", both, ms, 0.10),
        ("Requests in that time", *map(str, requests), "", verdict("none", not requests[1])),
    ]
    table(f"A restart with {_describe(bench)}", HEAD, rows)


def _reader(bench: Bench, subject: Subject, way: Behaviour = Behaviour.NOT_MODIFIED) -> Reader:
    return Reader(subject, [copy(feed) for feed in bench.feeds], way)


def _prepare_floor(server: FeedServer, floor: Reader) -> None:
    urls = [floor.serve(server, number) for number in range(len(floor.feeds))]
    floor.prompt = partial(floor.subject.client.command, "probe/floor", urls=urls)


def _over_the_floor(costs: dict[Behaviour, Figures], floor: Figures) -> None:
    def row(what: str, figures: Figures, target: float | None = None) -> Row:
        cpu, ratio = (ms(figures[key]) for key in (*THREADS, "cpu")), figures["cpu"] / floor["cpu"]
        return what, *cpu, f"{ratio:.2f}", at_most(ratio, target) if target else ""

    rows = [row(f"A poll {way.value}", one, FLOOR_TARGETS.get(way)) for way, one in costs.items()]
    head = ("CPU", "Event loop", "Recorder", "Reader", "Database", "In all", "Over the floor")
    table("Over the floor", (*head, "Target"), [*rows, row("The floor", floor)])


def _describe(bench: Bench) -> str:
    size = statistics.mean(len(feed.body) for feed in bench.feeds) / 1000
    return f"{len(bench.feeds)} feeds of {size:.0f} KB on average"


def _row(
    what: str, figures: Sequence[float], show: Callable[[float], str], target: float | None = None
) -> Row:
    theirs, ours = figures
    share = ours / theirs
    return what, show(theirs), show(ours), f"{share:.2f}", at_most(share, target) if target else ""
